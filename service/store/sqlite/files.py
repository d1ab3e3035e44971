"""A SQLite database's files: making them private, and noticing when they are taken away."""

import fcntl
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary, finalize

from service.logs import log
from service.store.errors import Unavailable

SIDE_FILES = ("-wal", "-shm", "-lock", "-journal")
TRUSTED_SECONDS = 0.001
_SHARED_LOCK = (510, 2**30 + 2)
"""Its length and start, in the file's lock-byte page."""

_OVERWRITTEN = (
    "was overwritten, or made anew. Stop the server, put the right file in its place, "
    "and remove the old -wal and -shm files"
)


class _Header:
    """Closing any descriptor of a file drops all of a process's locks on it, SQLite's too. So a
    process has one for each file, which stays open until no database needs it.
    """

    def __init__(self, path: Path) -> None:
        self._descriptor = os.open(path, os.O_RDWR if os.access(path, os.W_OK) else os.O_RDONLY)
        finalize(self, os.close, self._descriptor)

    def read(self) -> tuple[bool, int]:
        """Whether the file is in WAL mode, and its count of changes: see sqlite.org/fileformat."""
        header = os.pread(self._descriptor, 28, 0)
        return header[18:19] == b"\2", int.from_bytes(header[24:28])

    def is_locked_elsewhere(self) -> bool:
        """This process must have SQLite's shared lock, and is left with it."""
        try:
            fcntl.lockf(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, *_SHARED_LOCK)
        except (BlockingIOError, PermissionError):
            return True
        fcntl.lockf(self._descriptor, fcntl.LOCK_SH, *_SHARED_LOCK)
        return False


_headers: WeakValueDictionary[tuple[int, int], _Header] = WeakValueDictionary()


class Files:
    """SQLite goes on writing to a file that has been removed or replaced, where all is lost."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._opened: dict[str, tuple[int, int] | None] = {}
        self._header: _Header | None = None
        self._changes: int | None = None
        self._anchor: sqlite3.Connection | None = None
        self._lock: int | None = None
        self._fault: str | None = None
        self._trusted_until = 0.0

    def include(self, path: str) -> bool:
        names = [f"{self.path}{suffix}" for suffix in ("", *SIDE_FILES)]
        found = _identity(path)
        is_linked = found is not None and found in map(_identity, names)
        return is_linked or str(Path(path).resolve()) in names

    def create(self) -> None:
        """SQLite gives its side files the database's mode."""
        with suppress(FileExistsError):
            create_private(self.path)

    def connect(self) -> sqlite3.Connection:
        if self._header is None:
            self.create()
            status = self.path.stat()
            identity = self._opened[str(self.path)] = status.st_dev, status.st_ino
            self._header = _headers[identity] = _headers.get(identity) or _Header(self.path)
        self.check(afresh=True)
        is_writable = all(os.access(each, os.W_OK) for each in (self.path, self.path.parent))
        # Even to read in WAL mode SQLite makes side files, unless told that nothing can change.
        is_frozen = not is_writable and self._header.read()[0] and self._wal_size() is None
        if is_frozen:
            return self._open("immutable=1")
        self.hold_side_files()
        return self._open("mode=rw")

    def _open(self, how: str) -> sqlite3.Connection:
        # No busy timeout: SQLite would sleep in C and stall every other request of this worker.
        uri = f"{self.path.as_uri()}?{how}"
        return sqlite3.connect(
            uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True
        )

    def hold_side_files(self) -> None:
        """While any connection is open SQLite keeps them, so they can go only by mistake."""
        if self._anchor or not (self._header and self._header.read()[0]):
            return
        anchor = self._open("mode=ro")
        try:
            anchor.execute("PRAGMA schema_version").fetchall()
        except BaseException:
            anchor.close()
            raise
        self._anchor = anchor
        self._opened |= {name: _identity(name) for name in (f"{self.path}-wal", f"{self.path}-shm")}

    def is_open_elsewhere(self) -> bool:
        """Ask inside a transaction. In WAL mode a connection keeps its shared lock."""
        return bool(self._header and self._header.is_locked_elsewhere())

    def check(self, *, afresh: bool = False) -> None:
        if not afresh and time.monotonic() < self._trusted_until:
            return
        earlier, self._fault = self._fault, self._find_fault()
        self._trusted_until = 0 if self._fault else time.monotonic() + TRUSTED_SECONDS
        if self._fault:
            message = f"The database's file {self._fault}."
            if self._fault != earlier:
                log.error(message, extra={"fields": {"path": str(self.path)}})
            raise Unavailable(message)

    def _find_fault(self) -> str | None:
        for name, identity in list(self._opened.items()):
            if (found := _identity(name)) != identity:
                what = "replaced" if found else "removed"
                advice = "Put it back, or stop the server and restore a backup"
                advice = advice if name == str(self.path) else "Restart the server"
                return f"{Path(name).name} was {what} while in use. {advice}"
        if self._header is None:
            return None if self.path.exists() else f"{self.path.name} is missing"
        # Copying over a file keeps its identity, but not its header.
        earlier = self._changes
        is_wal, changes = self._header.read()
        if earlier is not None and (not is_wal or (changes - earlier) % 2**32 >= 2**31):
            return f"{self.path.name} {_OVERWRITTEN}"
        if is_wal:
            self._changes = changes
        elif self._wal_size() and not self._header.read()[0]:
            # SQLite would lay another database's pages over this one's.
            return f"{self.path.name} {_OVERWRITTEN}"
        return None

    def _wal_size(self) -> int | None:
        try:
            return Path(f"{self.path}-wal").stat().st_size
        except FileNotFoundError:
            return None

    def lock(self) -> None:
        """Shuts out other processes' writers, or raises BlockingIOError."""
        name = f"{self.path}-lock"
        while True:
            if self._lock is None:
                database = self.path.stat()
                self._lock = os.open(name, os.O_RDONLY | os.O_CREAT, database.st_mode & 0o666)
                with suppress(OSError):  # A command run as root must not lock the server out.
                    os.fchown(self._lock, database.st_uid, database.st_gid)
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if _identity(self._lock) == _identity(name):
                return
            self._close_lock()  # It was removed, and other processes will lock its successor.

    def unlock(self) -> None:
        if self._lock is not None:
            fcntl.flock(self._lock, fcntl.LOCK_UN)

    def _close_lock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def close(self, close_connections: Callable[[], None]) -> None:
        """The last connection to close moves the WAL into the file, unless it is read-only."""
        if _OVERWRITTEN in (self._find_fault() or ""):
            close_connections()
        if self._anchor:
            self._anchor.close()
        close_connections()
        self._close_lock()
        self._anchor, self._changes, self._header = None, None, None
        self._opened.clear()


def create_private(path: Path) -> None:
    path.touch(0o600, exist_ok=False)


def _identity(file: str | int) -> tuple[int, int] | None:
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return None
    return status.st_dev, status.st_ino
