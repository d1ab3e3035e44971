"""Keeping `player_hands` in step with the log, and with who has each seat.

A new hand comes through the feed. But a seat gains or loses its player with no event, so
its hands move in the commit that changes it.
"""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from sqlalchemy import Connection, select, union

from hearts.pacing import taking_turns
from service.games.codec import NewerData
from service.games.projections.summary import games
from service.games.queries.hands import is_copied, is_own, scored_hand
from service.games.repository import Repository, skipped_if_damaged
from service.games.roster import seats
from service.games.state import GameState
from service.store.consumers import Consumer
from service.store.database import Write, replace_rows, rows_of
from service.store.errors import Conflict
from service.store.feed import FeedRow
from service.study.runs import HAS_OWN_MOVES, MOON_MARKS, TOOK_QUEEN, Hand, as_runs, hands_of
from service.study.tables import player_hands, seat_reviews

CONSUMER = "study"


def key_of(player_id: str) -> bytes:
    return hashlib.sha256(player_id.encode()).digest()[:16]


def erase_rows(connection: Connection, player_id: str) -> None:
    connection.execute(player_hands.delete().filter_by(player_key=key_of(player_id)))


def consumer(repository: Repository) -> Consumer:
    def handle(rows: Sequence[FeedRow]) -> Write:
        return _updates(repository, {row.game_id for row in rows})

    return Consumer(
        name=CONSUMER, types=("hand_scored",), handle=handle, reset=_reset, poll_seconds=2
    )


def follow_seats(repository: Repository, before: GameState, after: GameState) -> Write | None:
    has_past = before.roster is not after.roster and before.game.sheet.scores
    if has_past and _player_ids(before) != _player_ids(after):
        return _update(repository, before._replace(roster=after.roster))
    return None


def _reset(connection: Connection) -> None:
    connection.execute(player_hands.delete())
    connection.execute(seat_reviews.delete())


def _player_ids(state: GameState) -> list[str | None]:
    return [occupant.player_id for occupant in state.roster.seats]


def _updates(repository: Repository, game_ids: Collection[str]) -> Write:
    """Games that have no player, and had none, are not even loaded."""
    with_players = select(seats.c.game_id).where(
        seats.c.game_id.in_(game_ids), seats.c.player_id.is_not(None)
    )
    with_rows = select(player_hands.c.game_id).where(player_hands.c.game_id.in_(game_ids))
    concerned = sorted(row[0] for row in repository.database.rows(union(with_players, with_rows)))
    writes: list[Write] = []
    for game_id in taking_turns(concerned):
        with suppress(NewerData), skipped_if_damaged(game_id):
            writes += filter(None, [_update(repository, repository.load(game_id))])
    return lambda connection: [write(connection) for write in writes]


def _update(repository: Repository, state: GameState) -> Write | None:
    keys = [key_of(player_id) if player_id else None for player_id in _player_ids(state)]
    stored = rows_of(repository.database, player_hands, state.id)
    kept = [run for run in stored if run.player_key == keys[run.seat]]
    hands = [hand for run in kept for hand in hands_of(run)]
    added = list(_missing(repository, state, keys, {(h.hand_number, h.seat) for h in hands}))
    if len(kept) == len(stored) and not added:
        return None
    runs = as_runs(hands + added, keys)

    def write(connection: Connection) -> None:
        # The lock holds off the game's writers, so that its seats stay as they are read here.
        connection.execute(select(games.c.game_id).filter_by(game_id=state.id).with_for_update())
        seated = select(seats.c.player_id).filter_by(game_id=state.id).order_by(seats.c.seat)
        seated = seated.where(games.c.game_id == seats.c.game_id)
        if connection.scalars(seated).all() != _player_ids(state):
            raise Conflict
        replace_rows(connection, player_hands, state.id, runs)

    return write


def _missing(
    repository: Repository,
    state: GameState,
    keys: Sequence[bytes | None],
    kept: Collection[tuple[int, int]],
) -> Iterator[Hand]:
    for number in taking_turns(range(1, len(state.game.sheet.scores) + 1)):
        missing = [seat for seat, key in enumerate(keys) if key and (number, seat) not in kept]
        if not missing:
            continue
        hand = scored_hand(repository, state, number)
        for seat in missing:
            moves = hand.moves_of(seat)
            if not all(is_copied(state, move) for move in moves):
                marks = MOON_MARKS[hand.moon_for(seat)]
                marks |= TOOK_QUEEN if hand.queen_taker == seat else 0
                marks |= HAS_OWN_MOVES if any(is_own(state, move) for move in moves) else 0
                yield Hand(hand.ended_ms, state.id, number, seat, hand.score.points[seat], marks)
