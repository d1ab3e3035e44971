"""Hints, advice and reviews: what a bot would do, with no effect on any game."""

import hashlib
import secrets
import threading
from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakValueDictionary

import orjson

from service.bots.levels import LEVELS, advise
from service.bots.validation import ImpossiblePosition, check_position
from service.games.hearts import Hearts
from service.games.history import hand_span, moves_of_hand
from service.games.retries import Retry
from service.games.table import Table
from service.rules.cards import Card, sort_cards
from service.rules.options import Rules
from service.rules.position import Position
from service.rules.refusal import Refusal, invalid
from service.sight import position_of
from service.store import derived, receipts
from service.store.errors import Conflict


def hint(hearts: Hearts, table: Table, seat: int, level: str) -> dict[str, Any]:
    # Seeded by the position alone, so that asking again, or in another game, tells nothing more.
    position = position_of(table.game, seat)
    return _advice(hearts, position, level, seed=len(position.plays))


def described_position(
    cards: Sequence[Card],
    rules: Rules | None = None,
    seat: int = 0,
    pass_direction: str | None = None,
    passed: Sequence[Card] = (),
    received: Sequence[Card] = (),
    leader: int | None = None,
    plays: Sequence[Card] = (),
    totals: Sequence[int] = (0, 0, 0, 0),
    hand_number: int = 1,
) -> Position:
    rules = rules or Rules()
    if pass_direction is None:
        began_without_a_pass = not passed and (plays or leader is not None)
        pass_direction = "hold" if began_without_a_pass else rules.pass_direction(hand_number)
    return Position(
        rules,
        seat,
        sort_cards(cards),
        pass_direction,
        sort_cards(passed),
        sort_cards(received),
        leader,
        tuple(plays),
        tuple(totals),
        hand_number,
    )


def advice(
    hearts: Hearts, position: Position, level: str, seed: str | None, retry: Retry | None
) -> tuple[dict[str, Any], bool]:
    """The advice, and whether it was given before under the same idempotency key."""
    if earlier := retry and retry.earlier_outcome(hearts.database):
        return earlier, True
    try:
        check_position(position)
    except ImpossiblePosition as error:
        raise invalid(f"/{error.field}", error.detail) from error
    entropy = secrets.token_bytes(4) if seed is None else hashlib.sha256(seed.encode()).digest()
    given = _advice(hearts, position, level, int.from_bytes(entropy[:4]))
    if retry:
        try:
            receipts.save_receipt(hearts.database, retry.receipt(given))
        except Conflict:
            return retry.earlier_outcome(hearts.database), True
    return given, False


def _advice(hearts: Hearts, position: Position, level: str, seed: int) -> dict[str, Any]:
    if LEVELS[level].instant:
        found = advise(position, level, seed)
    else:
        found = hearts.search_pool.advise(position, seed)
    options = [option._asdict() for option in found.options]
    return found._asdict() | {"options": options, "level": level}


_reviews_under_way: WeakValueDictionary[tuple[str, int], threading.Semaphore]
_reviews_under_way = WeakValueDictionary()


def review(
    hearts: Hearts, table: Table, number: int, before_search: Callable[[], None]
) -> dict[str, Any]:
    hand_span(table, number)
    if number > len(table.game.sheet.scores):
        raise Refusal("wrong_phase", f"Hand {number} was abandoned before it was scored.")
    with _reviews_under_way.setdefault((table.id, number), threading.Semaphore()):
        text = derived.find_review(hearts.database, table.id, number)
        if text is None:
            before_search()
            text = orjson.dumps(_search_review(hearts, table, number)).decode()
            derived.save_review(hearts.database, table.id, number, text)
    found: dict[str, Any] = orjson.loads(text)
    return found


def _search_review(hearts: Hearts, table: Table, number: int) -> dict[str, Any]:
    moves = list(moves_of_hand(hearts.tables, table, number))
    decisions = [(position_of(move.before, move.seat), move.cards) for move in moves]
    found = hearts.search_pool.review(decisions)
    judged = zip(moves, found["decisions"], strict=True)
    placed = [{"seq": move.entry.seq, **decision} for move, decision in judged]
    return {"hand_number": number, **found, "decisions": placed}
