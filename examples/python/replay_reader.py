"""The story of a past game, told from its events: `replay_reader.py URL GAME_ID`."""

import sys

from hearts_client import Client
from hearts_client.api.events import list_events
from hearts_client.api.games import get_game
from hearts_client.models import CardPlayedEvent, HandScoredEvent, TrickWonEvent
from own_bot import accepted


def main(url: str, game_id: str) -> None:
    client = Client(url)
    names = [seat.name for seat in accepted(get_game.sync(game_id, client=client)).seats]
    after, has_more = 0, True
    while has_more:
        page = accepted(list_events.sync(game_id, client=client, after=after))
        for event in page.events:
            match event:
                case CardPlayedEvent(data=played):
                    print(played.card, end=" ")
                case TrickWonEvent(data=trick):
                    print(f"{names[trick.seat]} takes {trick.points}")
                case HandScoredEvent(data=hand):
                    print(f"Hand {hand.hand_number}: {hand.points}, totals {hand.totals}\n")
        after, has_more = page.next_after, page.has_more


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
