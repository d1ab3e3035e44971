from service.bots.pool import SearchPool
from service.games.owed import OwedWork
from service.games.table import Table
from service.games.tables import Tables
from service.games.watching import Watches
from service.settings import Settings
from service.store import open_database
from service.store.errors import Unavailable

QUEUED_SEARCHES_PER_PROCESS = 4


class Hearts:
    """One process's share of the service: its connections, caches and background work."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = open_database(settings.database_url, settings.direct_database_url)
        self.tables = Tables(self.database)
        self.watches = Watches(self.tables)
        processes = settings.search_processes
        self.search_pool = SearchPool(processes, processes * QUEUED_SEARCHES_PER_PROCESS)
        self.owed_work = OwedWork(self.tables, self.search_pool)
        self.tables.on_newer = self._announce

    def _announce(self, table: Table) -> None:
        self.watches.offer(table)
        self.owed_work.notice(table)

    def require_ready(self) -> None:
        if self.watches.closed:
            raise Unavailable("This node is stopping.")
        self.database.head("")

    def drain(self) -> None:
        """End streams and long-polls, and take no more owed work. Requests still finish."""
        self.watches.close()
        self.owed_work.stop()

    def close(self) -> None:
        self.drain()
        self.owed_work.join()
        self.search_pool.close()
        self.watches.join()
        self.database.close()
