import os
import socket
import threading
import time
from contextlib import suppress
from typing import Any

import psycopg

SILENCE_SECONDS = 10.0


class Watchdog:
    """Cuts connections to a server that has gone silent, as libpq would wait for ever."""

    def __init__(self) -> None:
        self._busy_since: dict[psycopg.Connection[Any], float] = {}
        self._stopped = threading.Event()
        threading.Thread(target=self._patrol, daemon=True).start()

    def busy(self, connection: psycopg.Connection[Any]) -> None:
        self._busy_since[connection] = time.monotonic()

    def done(self, connection: psycopg.Connection[Any]) -> None:
        self._busy_since.pop(connection, None)

    def stop(self) -> None:
        self._stopped.set()

    def _patrol(self) -> None:
        while not self._stopped.wait(1):
            for connection, since in list(self._busy_since.items()):
                if time.monotonic() - since > SILENCE_SECONDS:
                    with (
                        suppress(OSError, psycopg.Error),
                        socket.socket(fileno=os.dup(connection.fileno())) as duplicate,
                    ):
                        duplicate.shutdown(socket.SHUT_RDWR)
