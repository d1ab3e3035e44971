"""A bot of your own, playing a whole game against the server's: `own_bot.py URL`."""

import sys
import uuid
from typing import TypeVar

from hearts_client import AuthenticatedClient, Client
from hearts_client.api.games import create_game, get_game
from hearts_client.api.moves import pass_cards, play_card
from hearts_client.models import GetGameUntil, PassRequest, Phase, PlayRequest, Problem

T = TypeVar("T")
RANKS = "23456789TJQKA"


def accepted(reply: T | Problem | None) -> T:
    if reply is None or isinstance(reply, Problem):
        sys.exit(reply.detail if reply else "The server gave an unexpected reply.")
    return reply


def main(url: str) -> None:
    created = accepted(create_game.sync(client=Client(url)))
    game_id, token = created.game.id, created.tokens.seats[0]
    assert token
    seat = AuthenticatedClient(url, token)
    while True:
        game = accepted(get_game.sync(game_id, client=seat, wait=30, until=GetGameUntil.MY_TURN))
        if game.end_reason:
            break
        if not game.you or not game.you.legal_cards:
            continue  # The wait ran out.
        # The whole strategy: pass the highest cards, and play the lowest.
        cards = sorted(game.you.legal_cards, key=lambda card: RANKS.index(card[0]))
        key = str(uuid.uuid4())
        if game.phase == Phase.PASSING:
            passed = PassRequest(cards[-3:])
            accepted(pass_cards.sync(game_id, client=seat, body=passed, idempotency_key=key))
        else:
            played = PlayRequest(cards[0])
            accepted(play_card.sync(game_id, client=seat, body=played, idempotency_key=key))
    print(f"Game {game_id} is {game.phase}. Totals: {game.totals}")


if __name__ == "__main__":
    main(sys.argv[1])
