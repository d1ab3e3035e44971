"""A scored hand's decisions beside the best ones."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import orjson
from sqlalchemy import select

from service.games.projections.reviews import reviews
from service.games.queries.history import hand_span, moves_of_hand
from service.games.services import Services
from service.games.state import GameState
from service.rules.refusal import Refusal
from service.sight import position_of
from service.store.errors import Conflict

_reviews_under_way: WeakValueDictionary[tuple[str, int], threading.Semaphore]
_reviews_under_way = WeakValueDictionary()


def review(
    services: Services, state: GameState, number: int, before_search: Callable[[], None]
) -> dict[str, Any]:
    hand_span(state, number)
    if number > len(state.game.sheet.scores):
        raise Refusal("wrong_phase", f"Hand {number} was abandoned before it was scored.")
    with _reviews_under_way.setdefault((state.id, number), threading.Semaphore()):
        key = {"game_id": state.id, "hand_number": number}
        if kept := services.database.rows(select(reviews.c.review).filter_by(**key)):
            text = kept[0].review
        else:
            before_search()
            text = orjson.dumps(_search_review(services, state, number)).decode()
            with suppress(Conflict), services.database.transaction() as connection:
                connection.execute(reviews.insert(), key | {"review": text})
    found: dict[str, Any] = orjson.loads(text)
    return found


def _search_review(services: Services, state: GameState, number: int) -> dict[str, Any]:
    moves = list(moves_of_hand(services.repository, state, number))
    decisions = [(position_of(move.before, move.seat), move.cards) for move in moves]
    found = services.search_pool.review(decisions)
    judged = zip(moves, found["decisions"], strict=True)
    placed = [{"seq": move.row.seq, **decision} for move, decision in judged]
    return {"hand_number": number, **found, "decisions": placed}
