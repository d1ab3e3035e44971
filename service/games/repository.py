"""Loading tables from the log, through a cache that is never trusted without asking."""

import re
import threading
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache

from service.games.projection import from_checkpoint
from service.games.table import DAMAGE, Entry, Table, blank_table, corrupt, decode
from service.rules.refusal import Refusal
from service.store import log
from service.store.chain import follows
from service.store.database import Database
from service.store.errors import Unavailable
from service.store.rows import Head, Roster

CACHED_TABLES = 2000
LONGEST_CATCH_UP = 100
GAME_ID = re.compile(r"[a-z2-7]{20}")
_OUTLASTING_A_HAND = ("game_created", "seat_changed", "hand_scored")


class Tables:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.on_newer: Callable[[Table], None] = lambda table: None
        self._cache: LRUCache[str, Table] = LRUCache(CACHED_TABLES)
        self._lock = threading.Lock()

    def cached(self, game_id: str) -> Table | None:
        """Possibly stale: good only for a guarded commit."""
        with self._lock:
            return self._cache.get(game_id)

    def remember(self, table: Table) -> None:
        with self._lock:
            self._cache[table.id] = table
        self.on_newer(table)

    def load(self, game_id: str, head: Head | None = None) -> Table:
        """The table as it is now, or at a head that the caller has just read."""
        table = self.cached(game_id)
        if table:
            head = head or self.database.head(game_id)
            if head == table.head:
                return table
            table = head and self._caught_up(table, head)
        table = table or self._from_store(game_id)
        self.remember(table)
        return table

    def _caught_up(self, table: Table, head: Head) -> Table | None:
        behind = head.version - table.version
        if head.revision != table.roster.revision or not 0 < behind <= LONGEST_CATCH_UP:
            return None
        rows = log.read_events(self.database, table.id, table.version, head.version)
        # After a restore or a failover, the stored log may not continue the cached one.
        if len(rows) != behind or not follows(table.head_hash, rows[0]):
            return None
        return table.replayed(rows)

    def _from_store(self, game_id: str) -> Table:
        head, roster, checkpoint = self.opening(game_id)
        if head is None:
            raise Unavailable("This game's derived rows are missing. Run `hearts rebuild`.")
        blank = blank_table(game_id, roster)
        if checkpoint:
            with suppress(Refusal, *DAMAGE):  # The log can do without a damaged checkpoint.
                return self._replayed_to(from_checkpoint(blank, checkpoint), head)
        return self._replayed_to(blank, head)

    def _replayed_to(self, start: Table, head: Head) -> Table:
        rows = log.read_events(self.database, start.id, start.version, head.version)
        if not rows or len(rows) != head.version - start.version or rows[-1].hash != head.head_hash:
            raise corrupt()
        return start.replayed(rows)

    def opening(self, game_id: str) -> tuple[Head | None, Roster, str | None]:
        opening = GAME_ID.fullmatch(game_id) and log.read_opening(self.database, game_id)
        if not opening:
            raise no_such_game()
        return opening

    def at(self, table: Table, version: int) -> Table:
        """The table as it was. Of earlier hands, only the events that outlast them are read."""
        if version == table.version:
            return table
        earlier_hands = max(bisect_right(table.hand_starts, version) - 1, 0)
        past = blank_table(table.id, table.roster)
        skipped = table.hand_starts[earlier_hands] - 1 if earlier_hands else 0
        if skipped:
            rows = log.read_events(self.database, table.id, 0, skipped, _OUTLASTING_A_HAND)
            past = past.replayed(rows)._replace(
                hand_starts=table.hand_starts[:earlier_hands], recent=()
            )
        return past.replayed(log.read_events(self.database, table.id, skipped, version))

    def entries(self, table: Table, after: int, through: int) -> list[Entry]:
        through = min(through, table.version)
        if after >= through:
            return []
        if table.recent and table.recent[0].seq <= after + 1:
            return [entry for entry in table.recent if after < entry.seq <= through]
        rows = log.read_events(self.database, table.id, after, through)
        if len(rows) != through - after:
            raise corrupt()
        return decode(rows)


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no such game.")
