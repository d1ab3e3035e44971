"""A player's habits: the marked mistakes among their own moves, added up by theme."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import orjson
from sqlalchemy import bindparam, literal, select, union_all

from hearts.coach.themes import REVIEWER_VERSION, THEMES
from hearts.rules.refusal import Refusal
from service.games.queries.names import add_names
from service.games.services import Services
from service.store import clock
from service.study import backlog
from service.study.backlog import SeatInHand
from service.study.runs import HAS_OWN_MOVES
from service.study.search import Wanted, newest_hands
from service.study.tables import seat_reviews, wanted_reviews

EXAMPLES = 5

_GAME_IDS: Any = bindparam("game_ids", expanding=True)
# A review that is only asked for has no text, and sorts before the same one kept.
_REVIEWS = union_all(
    select(*wanted_reviews.primary_key, literal("").label("own_mistakes")).where(
        wanted_reviews.c.game_id.in_(_GAME_IDS)
    ),
    select(*seat_reviews.primary_key, seat_reviews.c.own_mistakes).where(
        seat_reviews.c.game_id.in_(_GAME_IDS), seat_reviews.c.reviewer == REVIEWER_VERSION
    ),
).order_by("own_mistakes")


class Mistake(NamedTuple):
    cost: float
    version: int
    place: SeatInHand
    ended_at: int
    points: int


def insights(
    services: Services, player_id: str, hands: int, pay_for_search: Callable[[], None]
) -> dict[str, Any]:
    """Starts as many of the missing reviews as can be paid for."""
    latest = newest_hands(services, player_id, hands, Wanted(HAS_OWN_MOVES))
    in_games = {"game_ids": list({hand.game_id for hand in latest})}
    known = {row[:3]: row[3] for row in services.database.rows(_REVIEWS, in_games)}
    by_theme, reviewed, unasked = defaultdict(list), 0, []
    for hand in latest:
        place = SeatInHand(hand.game_id, hand.hand_number, hand.seat)
        if place not in known:
            unasked.append(place)
        elif known[place]:
            reviewed += 1
            for theme, cost, version in orjson.loads(known[place]):
                by_theme[theme].append(Mistake(cost, version, place, hand.ended_at, hand.points))
    _start(services, unasked, pay_for_search)
    themes = [_summed(theme, mistakes) for theme, mistakes in by_theme.items()]
    add_names(services.database, [each for theme in themes for each in theme["examples"]])
    lost = sum(theme["points_lost"] for theme in themes)
    return {
        "hands_reviewed": reviewed,
        "hands_pending": len(latest) - reviewed,
        "points_lost_per_hand": round(lost / reviewed, 2) if reviewed else None,
        "themes": sorted(themes, key=lambda theme: -theme["points_lost"]),
    }


def _start(services: Services, places: Sequence[SeatInHand], pay: Callable[[], None]) -> None:
    paid = []
    with suppress(Refusal):  # Past the limit, the rest wait until the player asks again.
        for place in places:
            pay()
            paid.append(place)
    if paid:
        backlog.add(services.database, paid)


def _summed(theme: str, mistakes: Sequence[Mistake]) -> dict[str, Any]:
    costliest = sorted(mistakes, key=lambda each: -each.cost)[:EXAMPLES]
    return {
        "theme": theme,
        "title": THEMES[theme],
        "count": len(mistakes),
        "points_lost": round(sum(each.cost for each in mistakes), 2),
        "examples": [
            each.place._asdict()
            | {"version": each.version, "cost": each.cost, "ended_at": clock.as_text(each.ended_at)}
            | {"points": each.points}
            for each in costliest
        ],
    }
