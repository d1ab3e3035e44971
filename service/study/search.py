"""Finding a player's hands."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Integer, Select, bindparam, or_, select

from hearts.pacing import taking_turns
from service.games.queries.names import add_names
from service.games.services import Services
from service.store import clock
from service.store.cursors import read_cursor, write_cursor
from service.study.index import CONSUMER, key_of
from service.study.runs import MOON_MARKS, PERIOD_MS, Hand, hands_of, period_start
from service.study.tables import player_hands


class Wanted(NamedTuple):
    marks: int = 0
    """A hand must have all of them."""
    took_queen: bool | None = None
    min_points: int = -128
    since: int = 0
    before: tuple[int, str, int, int] = (2**62, "", 0, 0)

    def takes(self, hand: Hand) -> bool:
        return (
            hand.marks & self.marks == self.marks
            and hand.points >= self.min_points
            and (self.took_queen is None or self.took_queen == hand.took_queen)
            and self.since <= hand.ended_at
            and hand[:4] < self.before
        )


def find_hands(
    services: Services,
    player_id: str,
    limit: int,
    cursor: str | None = None,
    moon: str | None = None,
    since: datetime | None = None,
    **filters: Any,
) -> dict[str, Any]:
    if cursor:
        filters["before"] = tuple(read_cursor(cursor, int, str, int, int))
    if since:
        filters["since"] = round(since.timestamp() * 1000)
    hands = newest_hands(services, player_id, limit + 1, Wanted(MOON_MARKS[moon], **filters))
    page = list(map(_described, hands[:limit]))
    add_names(services.database, page)
    return {
        "hands": page,
        "next_cursor": write_cursor(*hands[limit - 1][:4]) if len(hands) > limit else None,
    }


def newest_hands(services: Services, player_id: str, count: int, wanted: Wanted) -> list[Hand]:
    """After bringing them up to date."""
    services.consumers.require_whole(CONSUMER)
    params = wanted._asdict() | {"key": key_of(player_id), "until": wanted.before[0]}
    params["next_period"] = period_start(wanted.before[0]) + PERIOD_MS
    most = count + 2
    while True:  # From the start each time, since a live game's run can move between two reads.
        runs = services.database.rows(_runs(wanted.took_queen), params | {"most": most})
        hands, is_enough = _merged(runs, count, wanted)
        if is_enough or len(runs) < most:
            return hands
        most *= 8


@cache
def _runs(took_queen: bool | None) -> Select[Any]:
    """Those that may hold a wanted hand. Most of them do."""
    run, marks = player_hands.c, bindparam("marks", type_=Integer)
    mosts = {True: run.most_with_queen, False: run.most_without_queen}
    has_points = [
        most >= bindparam("min_points")
        for took, most in mosts.items()
        if took_queen in (None, took)
    ]
    return (
        select(run.last_ended_at, run.game_id, run.seat, run.hands)
        # With `==`, PostgreSQL expects so few that it sorts all the player's runs.
        .where(run.player_key == bindparam("key"), run.marks.bitwise_and(marks) >= marks)
        .where(run.last_ended_at >= bindparam("since"), or_(*has_points))
        .where(run.last_ended_at < bindparam("next_period"))
        .where(run.first_ended_at <= bindparam("until"))
        .order_by(run.last_ended_at.desc(), run.game_id.desc())
        .limit(bindparam("most", type_=Integer))
    )


def _merged(runs: Sequence[Any], count: int, wanted: Wanted) -> tuple[list[Hand], bool]:
    """The newest hands of these runs, and whether no later run can have one that is newer."""
    hands: list[Hand] = []
    for run in taking_turns(runs):
        if len(hands) == count and hands[-1][:2] > run[:2]:
            return hands, True
        if found := list(filter(wanted.takes, hands_of(run))):
            hands = sorted(hands + found, reverse=True)[:count]
    return hands, False


def _described(hand: Hand) -> dict[str, Any]:
    return {
        "game_id": hand.game_id,
        "hand_number": hand.hand_number,
        "seat": hand.seat,
        "points": hand.points,
        "took_queen": hand.took_queen,
        "moon": hand.moon,
        "ended_at": clock.as_text(hand.ended_at),
    }
