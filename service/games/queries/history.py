"""Past hands, whole."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from service.games.table import Entry, Table, corrupt
from service.games.tables import Tables
from service.pacing import taking_turns
from service.records.record import Record, RecordedHand, recorded
from service.rules.cards import SEATS, Cards
from service.rules.events import CardPlayed, CardsPassed, HandScored
from service.rules.game import NEW_GAME, Game, evolve
from service.rules.refusal import Refusal


def scored_hands(tables: Tables, table: Table) -> list[RecordedHand]:
    hands, game = [], NEW_GAME
    for *_, event in taking_turns(tables.entries(table, 0, table.public_version)):
        game = evolve(game, event)
        if isinstance(event, HandScored) and game.hand:
            hands.append(recorded(game.hand, event.points))
    return hands


def record_of(tables: Tables, table: Table) -> Record:
    names = [seat.name for seat in table.roster.seats]
    return Record(table.game.sheet.rules, names, scored_hands(tables, table))


def hand_span(table: Table, number: int) -> tuple[int, int]:
    """The first and last version of a hand that is public."""
    starts = table.hand_starts
    if not 1 <= number <= len(starts):
        raise Refusal("not_found", "That hand has not been dealt.")
    if number < len(starts):
        return starts[number - 1], starts[number] - 1
    if table.game.live_hand:
        raise Refusal("hand_in_progress", f"Hand {number} is still being played.")
    return starts[-1], table.version - (table.game.phase == "finished")


class PastMove(NamedTuple):
    before: Game
    entry: Entry
    seat: int
    kind: str
    cards: Cards
    level: str | None


def moves_of_hand(tables: Tables, table: Table, number: int) -> Iterator[PastMove]:
    first, last = hand_span(table, number)
    game = tables.at(table, first).game
    for entry in tables.entries(table, first, last):
        match entry.event:
            case CardsPassed(seat, cards, level):
                yield PastMove(game, entry, seat, "pass", tuple(cards), level)
            case CardPlayed(seat, card, level):
                yield PastMove(game, entry, seat, "play", (card,), level)
        game = evolve(game, entry.event)


def hand_detail(tables: Tables, table: Table, number: int) -> dict[str, Any]:
    first, last = hand_span(table, number)
    end = tables.at(table, last)
    hand, final = end.game.hand, end.recent[-1].event
    if hand is None:
        raise corrupt()
    scored = final if isinstance(final, HandScored) else None
    holds = hand.dealt.pass_direction == "hold"
    return {
        "hand_number": number,
        **recorded(hand, scored.points if scored else None)._asdict(),
        "received": None if holds else [hand.received(seat) for seat in SEATS],
        "tricks": [trick._asdict() for trick in hand.tricks],
        "moves": [_described(move) for move in moves_of_hand(tables, table, number)],
        "totals": end.game.sheet.totals,
        "moon": scored.moon if scored else None,
        "first_version": first,
        "last_version": last,
        "proof": {
            "commitment": hand.dealt.commitment,
            "secret": hand.dealt.secret,
            "shuffled": hand.dealt.shuffled,
            "hash": end.head_hash.hex(),
        },
    }


def _described(move: PastMove) -> dict[str, Any]:
    return {
        "seq": move.entry.seq,
        "at": move.entry.at,
        "seat": move.seat,
        "kind": move.kind,
        "cards": move.cards,
        "chosen_by": move.entry.actor_kind,
        "level": move.level,
    }
