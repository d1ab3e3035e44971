"""Waiting for a table to change, whichever process or node changes it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from service.games.table import Table
from service.games.tables import Tables

ANY_GAME = "*"
RECHECK_SECONDS = 10.0


class Watch:
    """Shared by all who wait on one game in this process, so that a change is read once."""

    __slots__ = ("_loading", "_table", "_tables", "bells", "game_id", "trusted_until")

    def __init__(self, tables: Tables, game_id: str) -> None:
        self.game_id = game_id
        self.bells: set[threading.Lock] = set()
        self.trusted_until = 0.0
        self._tables = tables
        self._table: Table | None = None
        self._loading = threading.Lock()

    def table(self) -> Table:
        with self._loading:
            # Even without a wake-up it is read now and then, so a lost one only delays.
            if self._table is None or time.monotonic() >= self.trusted_until:
                self.trusted_until = time.monotonic() + RECHECK_SECONDS
                try:
                    self._keep(self._tables.load(self.game_id))
                except BaseException:
                    self.trusted_until = 0.0
                    raise
            assert self._table
            return self._table

    def is_behind(self, version: int, revision: int) -> bool:
        table = self._table
        return table is None or table.version < version or table.roster.revision < revision

    def offer(self, table: Table) -> None:
        if self._keep(table):
            self.ring()

    def _keep(self, table: Table) -> bool:
        if is_newer := self.is_behind(table.version, table.roster.revision):
            self._table = table
        return is_newer

    def doubt(self) -> None:
        self.trusted_until = 0.0
        self.ring()

    def ring(self) -> None:
        for bell in list(self.bells):
            try:  # noqa: SIM105
                bell.release()
            except RuntimeError:  # It has been rung already.
                pass


class Waiter:
    """One reader's place at a watch. Its bell is a bare lock, the smallest thing to wait on."""

    __slots__ = ("_bell", "watch")

    def __init__(self, watch: Watch, bell: threading.Lock) -> None:
        self.watch = watch
        self._bell = bell

    def wait(self, seconds: float) -> bool:
        """True if woken, also by a change since the last call."""
        return self._bell.acquire(timeout=max(seconds, 0.001))


class Watches:
    """This process's watches, and the audience of its one database listener."""

    def __init__(self, tables: Tables) -> None:
        self.closed = False
        self._tables = tables
        self._watches: dict[str, Watch] = {}
        self._lock = threading.Lock()
        self._interested = threading.Event()
        self._listener: threading.Thread | None = None

    @contextmanager
    def waiter(self, game_id: str) -> Iterator[Waiter]:
        bell = threading.Lock()
        bell.acquire()
        with self._lock:
            watch = self._watches.setdefault(game_id, Watch(self._tables, game_id))
            watch.bells.add(bell)
            # A newcomer may know of a commit elsewhere whose wake-up is still on its way.
            watch.trusted_until = 0.0
            self._interested.set()
            if self._listener is None:
                listen = self._tables.database.listen
                self._listener = threading.Thread(target=listen, args=[self], daemon=True)
                self._listener.start()
        try:
            yield Waiter(watch, bell)
        finally:
            with self._lock:
                watch.bells.discard(bell)
                if not watch.bells:
                    del self._watches[game_id]
                if not self._watches and not self.closed:
                    self._interested.clear()

    def offer(self, table: Table) -> None:
        if watch := self._watches.get(table.id):
            watch.offer(table)
        if feed := self._watches.get(ANY_GAME):
            feed.ring()

    def heard(self, game_id: str, version: int, revision: int) -> None:
        watch = self._watches.get(game_id)
        if watch and watch.is_behind(version, revision):
            watch.doubt()
        if feed := self._watches.get(ANY_GAME):
            feed.ring()

    def missed_some(self) -> None:
        for watch in list(self._watches.values()):
            watch.doubt()

    def wait_until_interested(self) -> bool:
        return not self._interested.is_set() and self._interested.wait()

    def close(self) -> None:
        """Send every waiter home."""
        self.closed = True
        self._interested.set()
        for watch in list(self._watches.values()):
            watch.ring()

    def join(self) -> None:
        if self._listener:
            self._listener.join()
