"""The rows of `player_hands`. Each is a run: one seat's hands of one game, within one period.

A row for each hand, with its indexes, took more space than the game's packed log.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from service.store.clock import DAY_MS

PERIOD_MS = 30 * DAY_MS
"""It bounds how far past its cursor a page must look for runs that began before it."""

TOOK_QUEEN, HAS_OWN_MOVES = 1, 2
MOON_MARKS = {None: 0, "made": 4, "conceded": 8}

_HAND = struct.Struct("<IHbB")  # The time within the period, the number, the points and the marks.


class Hand(NamedTuple):
    """Hands sort by when they ended. The first four fields are a cursor."""

    ended_at: int
    game_id: str
    hand_number: int
    seat: int
    points: int
    marks: int

    @property
    def took_queen(self) -> bool:
        return bool(self.marks & TOOK_QUEEN)

    @property
    def moon(self) -> str | None:
        return next((name for name, mark in MOON_MARKS.items() if self.marks & mark), None)


def period_start(at: int) -> int:
    return at - at % PERIOD_MS


def as_runs(hands: Iterable[Hand], player_keys: Sequence[bytes | None]) -> list[dict[str, Any]]:
    """Of one game's hands. The keys are by seat."""
    runs = defaultdict(list)
    for hand in sorted(hands):
        runs[hand.seat, period_start(hand.ended_at)].append(hand)
    return [
        {
            "last_ended_at": run[-1].ended_at,
            "first_ended_at": run[0].ended_at,
            "seat": seat,
            "marks": reduce(or_, [hand.marks for hand in run]),
            "most_with_queen": max((h.points for h in run if h.took_queen), default=None),
            "most_without_queen": max((h.points for h in run if not h.took_queen), default=None),
            "player_key": player_keys[seat],
            "game_id": run[0].game_id,
            "hands": b"".join(
                [_HAND.pack(h.ended_at - start, h.hand_number, h.points, h.marks) for h in run]
            ),
        }
        for (seat, start), run in runs.items()
    ]


def hands_of(run: Any) -> Iterator[Hand]:
    start, game_id, seat = period_start(run.last_ended_at), run.game_id, run.seat
    for time, number, points, marks in _HAND.iter_unpack(run.hands):
        yield Hand(start + time, game_id, number, seat, points, marks)
