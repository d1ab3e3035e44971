"""A server that comes back quickly from each kill, as its code is imported only once."""

import os
import sys
from contextlib import closing, suppress
from multiprocessing import get_context

import psutil

from tests.support.server import Server


class Phoenix(Server):
    def __init__(self, database_url, folder):
        super().__init__(database_url, folder, command=(sys.executable, "-m", __name__))
        self._environment["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
        self._environment["PYTHONPATH"] = os.pathsep.join(sys.path)

    def workers(self):
        with suppress(psutil.NoSuchProcess, IndexError):
            return super().workers()[0].children()
        return []

    def crash(self):
        """SIGKILL for gunicorn and all its workers."""
        [master] = super().workers()
        master.suspend()  # Or it would replace them.
        for process in (*master.children(), master):
            process.kill()


def _rise_for_ever(port, workers):
    """As `hearts serve` does: migrate, then serve from a process that has not imported psycopg."""
    import service.app  # noqa: F401
    from service.server.__main__ import serve
    from service.settings import Settings
    from service.store import migrate, open_database

    def migrated():
        with closing(open_database(Settings.from_environment().database_url)) as database:
            migrate.migrate(database)

    while True:
        for step in (migrated, lambda: serve(f"127.0.0.1:{port}", workers, "warning")):
            (process := get_context("fork").Process(target=step)).start()
            process.join()
            if process.exitcode > 0:
                sys.exit(process.exitcode)


if __name__ == "__main__":
    _rise_for_ever(sys.argv[2], int(sys.argv[4]))
