"""Loading games from the log, through a cache that is never trusted without asking."""

import re
import threading
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, Select, Table, and_, bindparam, func, select

from hearts.pacing import taking_turns
from hearts.rules.cards import SEATS
from hearts.rules.refusal import Refusal
from service import metrics
from service.games import sight
from service.games.codec import DamagedEvent, LoggedEvent, NewerData, decode
from service.games.directory import Directory
from service.games.extensions import EXTENSIONS
from service.games.integrity import check_log
from service.games.projections import checkpoint
from service.games.projections.checkpoint import checkpoints
from service.games.projections.summary import games
from service.games.roster import (
    OWN_FIELDS,
    Occupant,
    Roster,
    next_revision,
    raised,
    removals,
    rosters,
    seats,
    tags,
)
from service.games.state import GameState, blank_state
from service.games.tokens import Token, tokens
from service.logs import log
from service.store import open_log
from service.store.chain import follows
from service.store.database import Database, Write
from service.store.deletions import Deletion, deletion_of
from service.store.errors import Unavailable
from service.store.rows import EventRow, Head

CACHED_GAMES = 2000
LONGEST_CATCH_UP = 100
GAME_ID = re.compile(r"[a-z2-7]{20}")
_OUTLASTING_A_HAND = ("game_created", "seat_changed", "hand_scored")

_USABLE = and_(
    checkpoints.c.game_id == rosters.c.game_id, checkpoints.c.version == checkpoint.VERSION
)
_TAGS = (
    select(tags.c.tag).filter_by(game_id=bindparam("game_id")).order_by(tags.c.number).subquery()
)
# A row for each token, and for each seat that has none. Seat 0 brings the host's and the guests'.
_OF_SEAT = and_(
    tokens.c.game_id == seats.c.game_id, func.coalesce(tokens.c.seat, 0) == seats.c.seat
)
_HEAD = [games.c[name] for name in Head._fields]
_OWN = [rosters.c[name] for name in OWN_FIELDS]
_OCCUPANT = [seats.c[name] for name in Occupant._fields]
_TOKEN = [tokens.c[name] for name in Token._fields]
_SEAT_AT = len(_HEAD) + 1 + len(_OWN)
_TOKEN_AT = _SEAT_AT + 1 + len(_OCCUPANT)


def _header_query() -> Select[Any]:
    tag_list = select(func.aggregate_strings(_TAGS.c.tag, "\n")).scalar_subquery()
    removed = select(func.aggregate_strings(removals.c.player_id, "\n")).where(
        removals.c.game_id == bindparam("game_id")
    )
    query = (
        select(*_HEAD, checkpoints.c.state, *_OWN, seats.c.seat, *_OCCUPANT, *_TOKEN)
        .add_columns(
            tag_list.label("tags"),
            removed.scalar_subquery().label("removed"),
            *[each.table for each in EXTENSIONS],
        )
        .join_from(rosters, seats, seats.c.game_id == rosters.c.game_id)
        .outerjoin(tokens, _OF_SEAT)
        .outerjoin(checkpoints, _USABLE)
    )
    for table in (games, *[each.table for each in EXTENSIONS]):
        query = query.outerjoin(table, table.c.game_id == rosters.c.game_id)
    return query.where(rosters.c.game_id == bindparam("game_id")).order_by(seats.c.seat)


def _is_well_typed(row: Any) -> bool:
    """SQLite lets a column hold a value of any type."""
    return type(row.timeouts) is int and bytes not in map(type, row[len(_HEAD) + 1 :])


def _roster_of(rows: Sequence[Any]) -> Roster:
    """What each row has of its own is read by place, as a look-up by column costs far more."""
    first = rows[0]._mapping
    occupants = {row[_SEAT_AT]: Occupant._make(row[_SEAT_AT + 1 : _TOKEN_AT]) for row in rows}
    held = [Token._make(row[_TOKEN_AT : _TOKEN_AT + len(_TOKEN)]) for row in rows]
    if list(occupants) != list(SEATS) or not all(map(_is_well_typed, rows)):
        raise ValueError("A seat is missing or damaged.")
    return Roster(*[first[c] for c in _OWN])._replace(
        seats=tuple(occupants.values()),
        tokens=tuple([token for token in held if token.kind]),
        tags=tuple(first["tags"].split("\n")) if first["tags"] else (),
        removed=tuple(first["removed"].split("\n")) if first["removed"] else (),
        extras={
            table.name: {c.name: first[c] for c in table.c if not c.primary_key}
            for table in [each.table for each in EXTENSIONS]
            if first[table.c.game_id]
        },
    )


class Header(NamedTuple):
    """What can be known of a game without its events, all of one moment."""

    head: Head | None
    """None while its derived rows are missing."""
    roster: Roster
    checkpoint: str | None


class Gone(Refusal):
    """A deleted game. A private one passes for none, but to those who are given `in_full`."""

    def __init__(self, deletion: Deletion) -> None:
        facts = {"head_hash": deletion.head_hash.hex(), "deleted_at": deletion.deleted_at}
        self.in_full = Refusal("gone", "This game was deleted.", **facts)
        is_open = sight.is_open_without_token(deletion.kept["visibility"])
        told = self.in_full if is_open else no_such_game()
        super().__init__(told.code, told.detail, **told.extras)


class Repository:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.log = open_log(database, games)
        self.players = Directory()
        self.with_commit: list[Callable[[GameState, GameState], Write | None]] = []
        """Given a game's state before and after, each may add rows to the commit."""
        self.on_commit: list[Callable[[GameState, GameState], None]] = []
        """Called with a game's state before and after each commit by this process."""
        self.deleted_with_game: list[Table] = []
        """Features' tables whose rows go with their `game_id`."""
        self._header = _header_query()
        self._cache: LRUCache[str, GameState] = LRUCache(CACHED_GAMES)
        self._lock = threading.Lock()

    def cached(self, game_id: str) -> GameState | None:
        """Possibly stale: good only for a guarded commit."""
        with self._lock:
            return self._cache.get(game_id)

    def remember(self, state: GameState) -> None:
        with self._lock:
            self._cache[state.id] = state

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._cache.pop(game_id, None)

    def load(self, game_id: str, head: Head | None = None) -> GameState:
        """The game as it is now, or at a head that the caller has just read."""
        state = self.cached(game_id)
        if state:
            head = head or self.log.head(game_id)
            if head == state.head:
                return state
            state = head and self._caught_up(state, head)
        state = state or self._from_store(game_id)
        self.remember(state)
        return state

    def load_readable(self, game_ids: Iterable[str]) -> Iterator[GameState]:
        """For consumers, which a game that is damaged or gone must not stop."""
        for game_id in taking_turns(game_ids):
            with skipped_if_damaged(game_id):
                yield self.load(game_id)

    def _caught_up(self, state: GameState, head: Head) -> GameState | None:
        behind = head.version - state.version
        if head.revision != state.roster.revision or not 0 < behind <= LONGEST_CATCH_UP:
            return None
        rows = self.log.read(state.id, state.version, head.version)
        # After a restore or a failover, the stored log may not continue the cached one.
        if len(rows) != behind or not follows(state.head_hash, rows[0]):
            return None
        return self._replayed(state, rows)

    def _from_store(self, game_id: str) -> GameState:
        head, roster, saved = self.header(game_id)
        if head is None:
            raise rows_missing()
        blank = blank_state(game_id, roster)
        if saved:
            try:
                created = blank.after(self.decoded(game_id, self.log.read(game_id, through=1)))
                return self._replayed_to(checkpoint.from_checkpoint(created, saved), head)
            except Unavailable:
                raise
            except Exception:  # The log can do without its checkpoint.
                log.warning("A checkpoint is unusable", exc_info=True, extra=_about(game_id))
        return self._replayed_to(blank, head)

    def _replayed_to(self, start: GameState, head: Head) -> GameState:
        rows = self.log.read(start.id, start.version, head.version)
        if not rows or len(rows) != head.version - start.version or rows[-1].hash != head.head_hash:
            self.require_kept(start.id)
            raise corrupt()
        return self._replayed(start, rows)

    def _replayed(self, start: GameState, rows: Sequence[EventRow]) -> GameState:
        entries = self.decoded(start.id, rows)
        try:
            return start.after(entries)
        except Exception:
            self._require_sound(start.id)
            raise

    def decoded(self, game_id: str, rows: Sequence[EventRow]) -> list[LoggedEvent]:
        try:
            return list(map(decode, taking_turns(rows) if len(rows) > LONGEST_CATCH_UP else rows))
        except (DamagedEvent, NewerData):
            self._require_sound(game_id)
            raise

    def _require_sound(self, game_id: str) -> None:
        """A failure is blamed on the log only if checking the log finds a fault in it."""
        if check_log(game_id, self.header(game_id).roster, self.log.read(game_id)).fault:
            self.require_kept(game_id)
            raise corrupt()

    def require_kept(self, game_id: str) -> None:
        """For when rows are missing, as the game may have been deleted between two reads."""
        if deletion := deletion_of(self.database, game_id):
            self.forget(game_id)
            raise Gone(deletion)

    def header(self, game_id: str) -> Header:
        if not GAME_ID.fullmatch(game_id):
            raise no_such_game()
        try:
            rows = self.database.rows(self._header, {"game_id": game_id})
            roster = _roster_of(rows) if rows else None
        except ValueError as error:  # Also from a feature's column of JSON.
            raise Refusal("corrupt_game", "This game's stored seats are damaged.") from error
        if roster is None:
            self.require_kept(game_id)
            raise no_such_game()
        if player_ids := roster.player_ids:
            roster = roster._replace(profiles=self.players.profiles(player_ids))
        *head, saved = rows[0][:4]
        return Header(None if head[0] is None else Head(*head), roster, saved)

    def at(self, state: GameState, version: int) -> GameState:
        """The game as it was. Of earlier hands, only the events that outlast them are read."""
        if version == state.version:
            return state
        earlier_hands = max(bisect_right(state.hand_starts, version) - 1, 0)
        past = blank_state(state.id, state.roster)
        skipped = state.hand_starts[earlier_hands] - 1 if earlier_hands else 0
        if skipped:
            past = self._replayed(past, self.log.read(state.id, 0, skipped, _OUTLASTING_A_HAND))
            if len(past.game.sheet.scores) != earlier_hands:
                raise corrupt()
            past = past._replace(hand_starts=state.hand_starts[:earlier_hands], recent=())
        return self._replayed(past, self.log.read(state.id, skipped, version))

    def entries(self, state: GameState, after: int, through: int) -> list[LoggedEvent]:
        through = min(through, state.version)
        if after >= through:
            return []
        if state.recent and state.recent[0].row.seq <= after + 1:
            return [entry for entry in state.recent if after < entry.row.seq <= through]
        return self.decoded(state.id, self.rows(state, after, through))

    def rows(self, state: GameState, after: int, through: int) -> list[EventRow]:
        rows = self.log.read(state.id, after, through)
        if len(rows) != through - after:
            self.require_kept(state.id)
            raise corrupt()
        return rows


@contextmanager
def skipped_if_damaged(game_id: str) -> Iterator[None]:
    """For background work, which goes on with the other games."""
    try:
        yield
    except Refusal as refusal:
        if not isinstance(refusal, Gone):
            _report_once(game_id)


@lru_cache(maxsize=10_000)
def _report_once(game_id: str) -> None:
    log.error("A damaged game was skipped: %s", game_id, extra=_about(game_id))
    metrics.GAMES_SKIPPED.inc()


def _about(game_id: str) -> dict[str, object]:
    return {"fields": {"game_id": game_id}}


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no such game.")


def corrupt() -> Refusal:
    return Refusal("corrupt_game", "This game's stored log is damaged. Its audit says where.")


def rows_missing() -> Unavailable:
    return Unavailable("A game's derived rows are missing. Run `hearts rebuild`.")


def raise_revisions(connection: Connection, game_ids: Collection[str] | Select[Any]) -> None:
    """Before changing rosters in SQL. The games' rows come first, which holds off their writers."""
    now = next_revision()
    for table in (games, rosters):
        chosen = table.update().where(table.c.game_id.in_(game_ids))
        connection.execute(chosen.values(revision=raised(table.c.revision, now)))
