"""The store on one SQLite file, shared by the processes of one machine."""

import fcntl
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TextIO, TypeVar

from sqlalchemy import (
    ClauseElement,
    Connection,
    Update,
    bindparam,
    create_engine,
    func,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from service.store.batches import Batches
from service.store.database import (
    HEAD_COLUMNS,
    NO_PARAMS,
    Audience,
    Database,
    Params,
    Session,
    insert_into,
    new_columns,
)
from service.store.errors import Conflict, Unavailable
from service.store.rows import Change, Head
from service.store.schema import events, games, receipts, rosters

T = TypeVar("T")

LOCK_WAIT_SECONDS = 4.0
MIGRATION_WAIT_SECONDS = 300.0
POLL_SECONDS = 0.005

_ROW_EXISTS = ("SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_TRIGGER")
_LAST_POSITION = select(func.coalesce(func.max(events.c.position), 0))
_LAST_REVISION = select(func.coalesce(func.max(rosters.c.revision), 0))
_APPEND = insert_into(events).values(
    {column.name: bindparam(column.name) for column in events.c}
    | {"position": _LAST_POSITION.scalar_subquery() + 1}
)
_HEAD = select(*HEAD_COLUMNS).where(games.c.game_id == bindparam("game_id"))
_MARK, _UNDO, _KEEP = (text(f"{verb} one") for verb in ("SAVEPOINT", "ROLLBACK TO", "RELEASE"))
_USE_WAL = text("PRAGMA journal_mode = WAL")
_EMPTY_WAL = text("PRAGMA wal_checkpoint(TRUNCATE)")
_COPY = text("VACUUM INTO :path").bindparams(bindparam("path"))
_NEW_EVENTS = select(events.c.position, events.c.game_id, events.c.seq).where(
    events.c.position > bindparam("position")
)
_NEW_REVISIONS = select(games.c.revision, games.c.game_id).where(
    rosters.c.revision > bindparam("revision"), games.c.game_id == rosters.c.game_id
)


class SQLite(Database):
    def __init__(self, url: str) -> None:
        self.path = Path(make_url(url).database or "").resolve()
        self.engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=NullPool, paramstyle="named"
        )
        self._idle: list[sqlite3.Connection] = []
        self._writer = threading.Lock()
        self._lock_file: TextIO | None = None
        self._appends: Batches[Change, None] = Batches(self._append_each)

    def _connect(self) -> sqlite3.Connection:
        # No busy timeout: SQLite would sleep in C and stall every other request of this worker.
        connection = sqlite3.connect(
            self.path, timeout=0, isolation_level=None, check_same_thread=False
        )
        try:
            _patiently(lambda: connection.execute("PRAGMA synchronous = FULL"))
            connection.execute("PRAGMA fullfsync = ON")
            # An erased name must not linger in the free space of a page.
            connection.execute("PRAGMA secure_delete = ON")
        except BaseException:
            connection.close()
            raise
        return connection

    def _borrow(self) -> sqlite3.Connection:
        try:
            return self._idle.pop()
        except IndexError:
            return self._connect()

    def rows(self, statement: ClauseElement, params: Params = NO_PARAMS) -> list[Any]:
        try:
            connection = self._borrow()
            try:
                session = Session(connection.cursor(), self.engine.dialect)
                return _patiently(lambda: session.rows(statement, params))
            finally:
                self._idle.append(connection)
        except sqlite3.DatabaseError as error:
            raise _translated(error) from error

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        with self._write_lock(LOCK_WAIT_SECONDS) as deadline:
            connection = self._borrow()
            try:
                cursor = connection.cursor()
                _patiently(lambda: cursor.execute("BEGIN IMMEDIATE"), deadline)
                yield Session(cursor, self.engine.dialect)
                cursor.execute("COMMIT")
            finally:
                if connection.in_transaction:
                    connection.rollback()
                self._idle.append(connection)

    @contextmanager
    def _write_lock(self, patience: float) -> Iterator[float]:
        """One writer across all processes, through each commit and the checkpoint inside it.

        Most SQLite versions before 3.51.3 can lose commits if one connection writes while
        another checkpoints (the WAL-reset bug).
        """
        deadline = time.monotonic() + patience
        if not self._writer.acquire(timeout=patience):
            raise Unavailable("The database is locked.")
        try:
            lock_file = self._lock_file = self._lock_file or Path(f"{self.path}-lock").open("a")  # noqa: SIM115
            _patiently(lambda: fcntl.flock(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB), deadline)
            try:
                yield deadline
            finally:
                fcntl.flock(lock_file, fcntl.LOCK_UN)
        except (sqlite3.DatabaseError, DBAPIError, OSError) as error:
            raise _translated(error) from error
        finally:
            self._writer.release()

    def head(self, game_id: str) -> Head | None:
        rows = self.rows(_HEAD, {"game_id": game_id})
        return Head(*rows[0]) if rows else None

    def commit_append(self, change: Change) -> None:
        self._appends.submit(change)

    def _append_each(self, changes: list[Change]) -> list[Conflict | None]:
        """One transaction, so that moves made at the same moment share the wait for the disk."""
        with self.transaction() as session:
            if len(changes) == 1:
                self.append(session, changes[0])
                return [None]
            return [self._try_append(session, change) for change in changes]

    def _try_append(self, session: Session, change: Change) -> Conflict | None:
        session.run(_MARK)
        conflict = None
        try:
            self.append(session, change)
        except (Conflict, sqlite3.IntegrityError):
            session.run(_UNDO)
            conflict = Conflict()
        session.run(_KEEP)
        return conflict

    def append(self, session: Session, change: Change) -> None:
        base, columns = change.base or change.head, new_columns(change)
        params = {f"new_{name}": value for name, value in columns.items()}
        params.update(game=change.game_id, base_hash=base.head_hash, base_revision=base.revision)
        if not session.run(_guarded_update(tuple(columns)), params):
            raise Conflict
        for row in change.events:
            session.run(_APPEND, {"game_id": change.game_id, **row._asdict()})
        if change.receipt:
            session.run(insert_into(receipts), change.receipt._asdict())

    def feed_horizon(self) -> int:
        return 2**63 - 1  # One writer at a time, so positions appear in order.

    def listen(self, audience: Audience) -> None:
        while not audience.closed:
            try:
                self._poll(audience)
            except (sqlite3.DatabaseError, Unavailable):
                time.sleep(0.25)

    def _poll(self, audience: Audience) -> None:
        """Follows commits until nobody is interested."""
        connection = self._connect()
        try:
            [(position,)], [(revision,)] = self.rows(_LAST_POSITION), self.rows(_LAST_REVISION)
            audience.missed_some()
            seen = None
            while not audience.wait_until_interested() and not audience.closed:
                if seen != (seen := connection.execute("PRAGMA data_version").fetchall()):
                    for place, game_id, seq in self.rows(_NEW_EVENTS, {"position": position}):
                        position = max(position, place)
                        audience.heard(game_id, seq, 0)
                    for revised, game_id in self.rows(_NEW_REVISIONS, {"revision": revision}):
                        revision = max(revision, revised)
                        audience.heard(game_id, 0, revised)
                time.sleep(POLL_SECONDS)
        finally:
            connection.close()

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self._write_lock(MIGRATION_WAIT_SECONDS), self.engine.begin() as connection:
            driver: Any = connection.connection.driver_connection
            _patiently(lambda: driver.execute("BEGIN IMMEDIATE"))
            yield connection

    def prepare(self) -> None:
        with self._write_lock(MIGRATION_WAIT_SECONDS):
            self.rows(_USE_WAL)

    def forget_old_rows(self) -> None:
        with self._write_lock(LOCK_WAIT_SECONDS) as deadline:
            # A reader holds it up. Past the deadline, later commits overwrite the rows instead.
            while self.rows(_EMPTY_WAL)[0][0] and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)

    def exists(self) -> bool:
        return self.path.exists()

    def is_stored_in(self, path: str) -> bool:
        return str(Path(path).resolve()) in (str(self.path), f"{self.path}-wal")

    def backup(self, target: Path) -> None:
        """A consistent copy in one file, taken without stopping writers."""
        partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
        try:
            self.rows(_COPY, {"path": str(partial)})
            with partial.open("rb") as copy:
                os.fsync(copy.fileno())
            partial.rename(target)
        except (sqlite3.DatabaseError, OSError) as error:
            raise _translated(error) from error
        finally:
            with suppress(OSError):
                partial.unlink()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        if self._lock_file:
            self._lock_file.close()
            self._lock_file = None
        super().close()


def _patiently(attempt: Callable[[], T], deadline: float | None = None) -> T:
    """Retries while another process holds a lock, sleeping so that other requests run."""
    pause = 0.0005
    while True:
        try:
            return attempt()
        except (sqlite3.OperationalError, BlockingIOError) as error:
            if isinstance(error, sqlite3.Error) and "BUSY" not in _error_name(error):
                raise
            deadline = deadline or time.monotonic() + LOCK_WAIT_SECONDS
            if time.monotonic() > deadline:
                raise Unavailable("The database is locked.") from error
        time.sleep(pause)
        pause = min(pause * 1.2, 0.02)


def _error_name(error: sqlite3.Error) -> str:
    return getattr(error, "sqlite_errorname", "")


@cache
def _guarded_update(columns: tuple[str, ...]) -> Update:
    """Sets only the columns that changed, which spares the indexes on the others."""
    return (
        games.update()
        .where(
            games.c.game_id == bindparam("game"),
            games.c.head_hash == bindparam("base_hash"),
            games.c.revision == bindparam("base_revision"),
        )
        .values({name: bindparam(f"new_{name}") for name in columns} | {"leased_until": 0})
    )


def _translated(error: BaseException) -> Exception:
    cause = getattr(error, "orig", error)
    if isinstance(cause, sqlite3.Error) and _error_name(cause) in _ROW_EXISTS:
        return Conflict()
    return Unavailable(f"The database cannot be used: {getattr(cause, 'strerror', cause)}.")
