"""Connections to a SQLite file, its one writer, and its listener."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import (
    Connection,
    Executable,
    QueuePool,
    bindparam,
    create_engine,
    func,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError

from service.store.database import Audience, Database
from service.store.errors import Conflict, Unavailable
from service.store.fast import FastStatement, Params
from service.store.schema import events, signals
from service.store.sqlite.files import Files, create_private

T = TypeVar("T")

LOCK_WAIT_SECONDS = 4.0
MIGRATION_WAIT_SECONDS = 300.0
POLL_SECONDS = 0.005
KEPT_SIGNALS = 1000
LAST_POSITION = select(func.coalesce(func.max(events.c.position), 0))

_ERRORS = (sqlite3.Error, DBAPIError, OSError)
_ROW_EXISTS = {f"SQLITE_CONSTRAINT_{kind}" for kind in ("PRIMARYKEY", "UNIQUE", "TRIGGER")}
_USE_WAL = text("PRAGMA journal_mode = WAL")
_EMPTY_WAL = text("PRAGMA wal_checkpoint(TRUNCATE)")
_LAST_SIGNAL = select(func.coalesce(func.max(signals.c.id), 0))
_ADD_SIGNALS = signals.insert()
_DROP_SIGNALS = signals.delete().where(
    signals.c.id < _LAST_SIGNAL.scalar_subquery() - bindparam("kept")
)
_NEW_SIGNALS = select(signals).where(signals.c.id > bindparam("after")).order_by(signals.c.id)
_NEW_EVENTS = select(events.c.position, events.c.game_id, events.c.seq).where(
    events.c.position > bindparam("after")
)


class SQLite(Database):
    def __init__(self, url: str) -> None:
        if sqlite3.sqlite_version_info < (3, 35, 5):  # Before it, DROP COLUMN can corrupt rows.
            raise Unavailable(
                f"Hearts needs SQLite 3.35.5 or later, and this Python has "
                f"{sqlite3.sqlite_version}. Use a Python with a newer one, or PostgreSQL."
            )
        super().__init__()
        self.path = Path(make_url(url).database or "").resolve()
        self.engine = create_engine(
            "sqlite://",
            creator=self._connect,
            paramstyle="named",
            poolclass=QueuePool,
            max_overflow=-1,
            pool_use_lifo=True,
            pool_reset_on_return=None,
        )
        self._writer = threading.Lock()
        self._files = Files(self.path)
        # For moves and views. A checkout from the engine's pool costs more than a view's query.
        self._spare: list[sqlite3.Connection] = []

    def _connect(self) -> sqlite3.Connection:
        connection = _patiently(self._files.connect)
        try:
            _patiently(lambda: connection.execute("PRAGMA synchronous = FULL"))
            connection.execute("PRAGMA fullfsync = ON")
            connection.text_factory = _text_or_bytes
            # An erased name must not linger in the free space of a page.
            connection.execute("PRAGMA secure_delete = ON")
        except BaseException:
            connection.close()
            raise
        return connection

    def _latest_rows(self, statement: Executable, params: Params | None) -> Sequence[Any]:
        with self.reading() as connection:
            return _patiently(lambda: connection.execute(statement, params).all())

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            self._files.check()
            with self.engine.connect() as connection:
                yield connection
        except _ERRORS as error:
            _raise_as_ours(error)
            raise

    @contextmanager
    def _read_transaction(self) -> Iterator[Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN")
            _patiently(
                lambda: connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").all()
            )
            yield connection

    def fast_rows(self, statement: FastStatement, params: Params) -> list[Any]:
        try:
            self._files.check()
            connection = self._borrow()
            try:
                return list(_patiently(lambda: statement.run(connection, params).fetchall()))
            finally:
                self._spare.append(connection)
        except _ERRORS as error:
            _raise_as_ours(error)
            raise

    def _borrow(self) -> sqlite3.Connection:
        try:
            return self._spare.pop()
        except IndexError:
            return self._connect()

    @contextmanager
    def transaction(self, patience: float = LOCK_WAIT_SECONDS) -> Iterator[Connection]:
        with self._write_lock(patience) as deadline, self.engine.begin() as connection:
            cursor = connection.connection.cursor()
            _patiently(lambda: cursor.execute("BEGIN IMMEDIATE"), deadline)
            try:
                yield connection
                cursor.execute("COMMIT")  # Here, so that a failed one is rolled back.
            finally:
                connection.connection.rollback()

    @contextmanager
    def fast_transaction(self) -> Iterator[Any]:
        """The same on the driver's cursor, for a move."""
        with self._write_lock(LOCK_WAIT_SECONDS) as deadline:
            connection = self._borrow()
            try:
                cursor = connection.cursor()
                _patiently(lambda: cursor.execute("BEGIN IMMEDIATE"), deadline)
                yield cursor
                connection.commit()
            finally:
                connection.rollback()
                self._spare.append(connection)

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
            self._files.check()
            _patiently(self._files.lock, deadline)
            try:
                yield deadline
            finally:
                self._files.unlock()
            self._files.check(afresh=True)  # Or a commit to a file just removed is acknowledged.
        except _ERRORS as error:
            _raise_as_ours(error)
            raise
        finally:
            self._writer.release()

    def signal(self, *topics: str) -> None:
        with suppress(Unavailable), self.transaction() as connection:
            connection.execute(_ADD_SIGNALS, [{"topic": topic} for topic in topics])
            connection.execute(_DROP_SIGNALS, {"kept": KEPT_SIGNALS})

    def listen(self, audience: Audience) -> None:
        while not audience.closed:
            try:
                self._poll(audience)
            except (sqlite3.DatabaseError, OSError, Unavailable):
                time.sleep(0.25)

    def _poll(self, audience: Audience) -> None:
        """Follows commits until nobody is interested."""
        connection = self._connect()
        try:
            [(position,)], [(last_signal,)] = self.rows(LAST_POSITION), self.rows(_LAST_SIGNAL)
            audience.missed_some()
            seen = None
            while not audience.wait_until_interested() and not audience.closed:
                if seen != (seen := connection.execute("PRAGMA data_version").fetchall()):
                    for place, game_id, seq in self.rows(_NEW_EVENTS, {"after": position}):
                        position = max(position, place)
                        audience.heard(game_id, seq, 0)
                    for number, topic in self.rows(_NEW_SIGNALS, {"after": last_signal}):
                        if number != last_signal + 1:
                            audience.missed_some()
                        last_signal = number
                        audience.heard(topic, 0, 0)
                time.sleep(POLL_SECONDS)
        finally:
            connection.close()

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        try:
            self._files.create()
            with self.transaction(MIGRATION_WAIT_SECONDS) as connection:
                yield connection
        except OSError as error:
            raise Unavailable(f"The database cannot be used: {error.strerror}.") from error
        except DBAPIError as error:  # Such as another application's table of the same name.
            raise Unavailable(f"The database cannot be used: {error.orig}.") from error

    def is_in_use(self, migrating: Connection) -> bool:
        # Other migrators wait for the write lock before they open the file.
        return self._files.is_open_elsewhere()

    def prepare(self) -> None:
        with self._write_lock(MIGRATION_WAIT_SECONDS):
            self.rows(_USE_WAL)
            self.rows(LAST_POSITION)  # Opens the WAL, so that closing will remove it.
            _patiently(self._files.hold_side_files)

    def forget_old_rows(self) -> None:
        with self._write_lock(LOCK_WAIT_SECONDS) as deadline:
            # A reader holds it up. Past the deadline, later commits overwrite the rows instead.
            while self.rows(_EMPTY_WAL)[0][0] and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)

    def exists(self) -> bool:
        return self.path.exists()

    def is_stored_in(self, path: str) -> bool:
        return self._files.include(path)

    def backup(self, target: Path) -> None:
        """A consistent copy in one file, taken without stopping writers."""
        partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
        try:
            create_private(partial)
            with self.reading() as connection:
                _patiently(lambda: connection.exec_driver_sql("VACUUM INTO ?", (str(partial),)))
            with partial.open("rb") as copy:
                os.fsync(copy.fileno())
            partial.rename(target)
        except _ERRORS as error:
            _raise_as_ours(error)
            raise
        finally:
            with suppress(OSError):
                partial.unlink()

    def close(self) -> None:
        self._files.close(self._close_connections)

    def _close_connections(self) -> None:
        while self._spare:
            self._spare.pop().close()
        super().close()


def _text_or_bytes(stored: bytes) -> str | bytes:
    """Damaged text comes as a blob would, and so fails its own game instead of the whole read."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored


def _patiently(attempt: Callable[[], T], deadline: float | None = None) -> T:
    """Retries while another process holds a lock, sleeping so that other requests run."""
    pause = 0.0005
    while True:
        try:
            return attempt()
        except _ERRORS as error:
            if not isinstance(error, BlockingIOError) and "BUSY" not in _error_name(error):
                raise
            deadline = deadline or time.monotonic() + LOCK_WAIT_SECONDS
            if time.monotonic() > deadline:
                raise Unavailable("The database is locked.") from error
        time.sleep(pause)
        pause = min(pause * 1.2, 0.02)


def _error_name(error: Exception) -> str:
    return getattr(getattr(error, "orig", error), "sqlite_errorname", "")


def _raise_as_ours(error: Exception) -> None:
    """Returns if the statement is at fault, which is a bug and no outage."""
    cause, name = getattr(error, "orig", error), _error_name(error)
    if name in _ROW_EXISTS:
        raise Conflict from error
    is_outage = isinstance(cause, sqlite3.OperationalError | OSError) and name != "SQLITE_ERROR"
    if is_outage or type(cause) is sqlite3.DatabaseError:
        reason = getattr(cause, "strerror", cause)
        raise Unavailable(f"The database cannot be used: {reason}.") from error
