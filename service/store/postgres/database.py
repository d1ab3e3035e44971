"""The store on PostgreSQL, shared by any number of nodes."""

import re
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

import psycopg
from sqlalchemy import (
    URL,
    BigInteger,
    ClauseElement,
    Connection,
    Text,
    any_,
    bindparam,
    create_engine,
    func,
    literal_column,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from service.store.batches import Batches
from service.store.database import (
    HEAD_COLUMNS,
    NO_PARAMS,
    Audience,
    Database,
    Params,
    Session,
)
from service.store.errors import Conflict, Unavailable
from service.store.postgres_append import (
    APPEND,
    APPEND_UNLESS_LOCKED,
    BUSY,
    STALE,
    STORED,
    append_params,
)
from service.store.rows import Change, Head
from service.store.schema import events, feed_origin, games
from service.store.watchdog import Watchdog

CHANNEL = "hearts_commits"
NOTICES_PER_PAYLOAD = 100  # A payload may have 8,000 bytes.
POOL_SIZE = 10
_MIGRATION_LOCK = int.from_bytes(b"hearts")
_CONNECT_DEFAULTS = {"connect_timeout": "3", "application_name": "hearts"}
_SESSION_LIMITS = "SET lock_timeout = '4s'; SET idle_in_transaction_session_timeout = '15s'"

_NOTIFY = select(func.pg_notify(literal_column(f"'{CHANNEL}'"), bindparam("payload", type_=Text)))
_NOTICE = re.compile(r"(\w+) (\d+) (\d+)")

# One string, as psycopg's adapting of a list costs more than the query.
_GAME_IDS = func.string_to_array(bindparam("game_ids", type_=Text), literal_column("' '"))
_HEADS = select(games.c.game_id, *HEAD_COLUMNS).where(games.c.game_id == any_(_GAME_IDS))

_OLDEST_RUNNING = literal_column(
    "pg_snapshot_xmin(pg_current_snapshot())::text::bigint", BigInteger
)
_HORIZON = select(feed_origin.c.origin + _OLDEST_RUNNING)
# Restored into another cluster, transaction ids start again below those already in the log.
_LAST_POSITION = select(func.max(events.c.position)).scalar_subquery()
_NEXT_TRANSACTION = literal_column(
    "pg_snapshot_xmax(pg_current_snapshot())::text::bigint", BigInteger
)
_REBASE_FEED = (
    feed_origin.update()
    .where(feed_origin.c.origin + _NEXT_TRANSACTION <= _LAST_POSITION)
    .values(origin=_LAST_POSITION + 1)
)


class Postgres(Database):
    def __init__(self, url: str, direct_url: str | None = None) -> None:
        # A second, direct URL means that the first is a pooler's, which keeps no session state.
        self._pooled = direct_url is not None
        self._url = make_url(url)
        self._direct_url = make_url(direct_url or url)
        self.engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_timeout=4,
            pool_use_lifo=True,
            pool_reset_on_return=None,
        )
        self._watchdog = Watchdog()
        self._heads: Batches[str, Head | None] = Batches(self._read_heads)
        self._appends: Batches[Change, str] = Batches(self._append_together)
        self._notices: Batches[str, None] = Batches(self._notify)

    def _connect(self) -> psycopg.Connection[Any]:
        connection = _connect(self._url)
        if self._pooled:
            connection.prepare_threshold = None
        else:
            connection.execute(_SESSION_LIMITS)
        return connection

    @contextmanager
    def _session(self, *, atomic: bool) -> Iterator[Session]:
        try:
            pooled = self.engine.raw_connection()
        except (psycopg.Error, DBAPIError, PoolTimeout) as error:
            raise _translated(error) from error
        connection: Any = pooled.driver_connection
        self._watchdog.busy(connection)
        try:
            if "cursor" not in pooled.info:
                pooled.info["cursor"] = connection.cursor()
            session = Session(pooled.info["cursor"], self.engine.dialect)
            if atomic:
                with connection.transaction():
                    yield session
            else:
                yield session
        except psycopg.Error as error:
            raise _translated(error) from error
        finally:
            self._watchdog.done(connection)
            if connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE:
                pooled.close()
            else:
                pooled.invalidate()
                # Whatever broke this connection has most likely broken the idle ones.
                self.engine.pool.dispose()

    def rows(self, statement: ClauseElement, params: Params = NO_PARAMS) -> list[Any]:
        with self._session(atomic=False) as session:
            return session.rows(statement, params)

    def transaction(self) -> AbstractContextManager[Session]:
        return self._session(atomic=True)

    def head(self, game_id: str) -> Head | None:
        return self._heads.submit(game_id)

    def _read_heads(self, game_ids: list[str]) -> list[Head | None]:
        rows = self.rows(_HEADS, {"game_ids": " ".join(game_ids)})
        found = {game_id: Head(*head) for game_id, *head in rows}
        return [found.get(game_id) for game_id in game_ids]

    def commit_append(self, change: Change) -> None:
        verdict = self._appends.submit(change)
        if verdict == STALE:
            raise Conflict
        if verdict == BUSY:
            with self._session(atomic=False) as session:
                self.append(session, change)

    def _append_together(self, changes: list[Change]) -> list[str]:
        """Whatever cannot go at once is BUSY, and left for its caller to wait for alone."""
        chosen = {change.game_id: change for change in reversed(changes)}
        try:
            verdicts = dict(self.rows(APPEND_UNLESS_LOCKED, append_params(list(chosen.values()))))
        except Conflict:  # A repeated receipt, which only trying each can find.
            return [BUSY if len(changes) > 1 else STALE] * len(changes)
        return [
            verdicts[each.game_id] if chosen[each.game_id] is each else BUSY for each in changes
        ]

    def append(self, session: Session, change: Change) -> None:
        [(_, verdict)] = session.rows(APPEND, append_params([change]))
        if verdict != STORED:
            raise Conflict

    def feed_horizon(self) -> int:
        return int(self.rows(_HORIZON)[0][0])

    def announce(self, change: Change) -> None:
        """Apart from the commit: a transaction that notifies holds a cluster-wide lock until it is
        on disk, so all moves would wait for the disk one by one. This one writes nothing.
        """
        with suppress(Unavailable):  # Readers also look by themselves, now and then.
            self._notices.submit(f"{change.game_id} {change.head.version} {change.head.revision}")

    def _notify(self, notices: list[str]) -> list[None]:
        for start in range(0, len(notices), NOTICES_PER_PAYLOAD):
            self.rows(_NOTIFY, {"payload": ",".join(notices[start : start + NOTICES_PER_PAYLOAD])})
        return [None] * len(notices)

    def listen(self, audience: Audience) -> None:
        while not audience.closed:
            try:
                with _connect(self._direct_url) as connection:
                    self._relay(connection, audience)
            except psycopg.Error:
                time.sleep(0.25)

    def _relay(self, connection: psycopg.Connection[Any], audience: Audience) -> None:
        connection.execute(f"LISTEN {CHANNEL}")
        audience.missed_some()
        while not audience.closed:
            for notification in connection.notifies(timeout=2):
                for game_id, version, revision in _NOTICE.findall(notification.payload):
                    audience.heard(game_id, int(version), int(revision))
            # A peer that vanished without closing the socket would otherwise pass for a quiet one.
            self._watchdog.busy(connection)
            try:
                connection.execute("SELECT 1")
            finally:
                self._watchdog.done(connection)

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                connection.execute(text("BEGIN; SET LOCAL lock_timeout = 0"))
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                yield connection
        except (psycopg.Error, DBAPIError) as error:
            # The operator is the one reading, and needs the host, role or right at fault.
            cause = str(getattr(error, "orig", error)).strip()
            raise Unavailable(f"The database cannot be used: {cause}") from error

    def prepare(self) -> None:
        with self.transaction() as session:
            session.run(_REBASE_FEED)

    def close(self) -> None:
        self._watchdog.stop()
        super().close()


def _connect(url: URL) -> psycopg.Connection[Any]:
    options: dict[str, Any] = url.translate_connect_args(username="user", database="dbname")
    options = _CONNECT_DEFAULTS | options | dict(url.query)
    return psycopg.connect(autocommit=True, **options)


def _translated(error: Exception) -> Exception:
    cause = getattr(error, "orig", error)
    if isinstance(cause, psycopg.errors.UniqueViolation | psycopg.errors.DeadlockDetected):
        return Conflict()
    if isinstance(cause, PoolTimeout):
        return Unavailable("The database is too busy.")
    if isinstance(cause, psycopg.errors.LockNotAvailable):
        return Unavailable("The database is locked.")
    if isinstance(cause, psycopg.errors.DiskFull):
        return Unavailable("The database's disk is full.")
    # Only the kind of error: its text can name hosts and quote rows, live cards among them.
    if getattr(cause, "sqlstate", None):
        return Unavailable(f"The database cannot be used: {type(cause).__name__}.")
    return Unavailable("The database cannot be reached.")
