"""Cutting connections to a server that has gone silent, as libpq would wait for ever."""

import os
import socket
import threading
import time
from collections import defaultdict
from contextlib import suppress
from typing import Any

import psycopg

SILENCE_SECONDS = 7.0
ANSWER_SECONDS = 3.0

Connection = psycopg.Connection[Any]

_AT_WORK = """
    SELECT pid, application_name, extract(epoch FROM now() - coalesce(xact_start, query_start))
    FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND (
        state = 'active' AND wait_event IS DISTINCT FROM 'ClientRead'
        OR state_change > now() - make_interval(secs => %s)
    )
"""


class Watchdog:
    """When a reply is long in coming, it asks the server whether the query is still running."""

    def __init__(self, direct_options: dict[str, Any], *, pooled: bool) -> None:
        self._options = direct_options
        self._pooled = pooled
        self._heard_at: dict[Connection, float] = {}
        self._stop: threading.Event | None = None
        self._thread: threading.Thread | None = None

    def busy(self, connection: Connection) -> None:
        self._heard_at[connection] = time.monotonic()
        if self._stop is None:  # Not before, since a thread would not survive a fork.
            self._stop = threading.Event()
            self._thread = threading.Thread(target=self._patrol, args=[self._stop], daemon=True)
            self._thread.start()

    def done(self, connection: Connection) -> None:
        self._heard_at.pop(connection, None)

    def stop(self) -> None:
        """Waits for its thread: a fork while that wants the GIL leaves uWSGI's workers hanging."""
        if self._stop and self._thread:
            self._stop.set()
            self._thread.join()
        self._stop = None

    def _patrol(self, stop: threading.Event) -> None:
        spared: dict[Connection, float] = {}
        while not stop.wait(SILENCE_SECONDS / 7):
            now, heard_at = time.monotonic(), dict(self._heard_at)
            spared = {each: spared.get(each, 0) for each in heard_at}
            overdue = defaultdict(list)
            for connection, since in heard_at.items():
                with suppress(psycopg.Error):  # It has just been closed.
                    if connection.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                        spared[connection] = now
                    elif now - max(since, spared[connection]) > SILENCE_SECONDS:
                        overdue[_server_of(connection)].append(connection)
            for server, connections in overdue.items():
                for connection in self._silent(server, connections):
                    if self._heard_at.get(connection) == heard_at[connection]:
                        _cut(connection)
                spared |= dict.fromkeys(connections, now)

    def _silent(
        self, server: tuple[tuple[str, str], ...], waiting: list[Connection]
    ) -> list[Connection]:
        options = self._options if self._pooled else self._options | dict(server)
        try:
            with psycopg.connect(autocommit=True, **options) as probe:
                (timer := threading.Timer(ANSWER_SECONDS, _cut, [probe])).start()
                try:
                    at_work = probe.execute(_AT_WORK, [SILENCE_SECONDS / 2]).fetchall()
                finally:
                    timer.cancel()
            return [each for each in waiting if not self._is_among(each, at_work)]
        except psycopg.Error as error:
            # A server that turns the question away, as when it is full, is not silent.
            return [] if "FATAL" in str(error) else waiting

    def _is_among(self, connection: Connection, at_work: list[Any]) -> bool:
        if connection.closed:
            return False
        if not self._pooled:
            return any(pid == connection.info.backend_pid for pid, _, _ in at_work)
        # A pooler hides which process is ours, so any of that name that is long at work counts.
        ours = connection.info.parameter_status("application_name")
        return any(name == ours and age > SILENCE_SECONDS / 2 for _, name, age in at_work if age)


def _server_of(connection: Connection) -> tuple[tuple[str, str], ...]:
    info = connection.info
    return ("host", info.host), ("hostaddr", info.hostaddr), ("port", str(info.port))


def _cut(connection: Connection) -> None:
    with (
        suppress(OSError, psycopg.Error),
        socket.socket(fileno=os.dup(connection.fileno())) as duplicate,
    ):
        duplicate.shutdown(socket.SHUT_RDWR)
