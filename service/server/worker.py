import os
import socket
from contextlib import suppress
from typing import Any

import gevent
from gunicorn.workers.ggevent import GeventWorker

STALL_SECONDS = 90
"""How long a client may stop sending its request, or reading its reply."""
UNREAD_BODY_SECONDS = 2
"""How long the rest of a refused body may take. Closing at once could destroy the refusal."""

# A debugging aid of gevent's, which costs every open connection memory.
gevent.config.track_greenlet_tree = False


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    """On SIGTERM it ends streams and idle connections, which gunicorn would wait for."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._prefix = os.environ.get("SCRIPT_NAME", "").rstrip("/")
        if self._prefix:
            os.environ["SCRIPT_NAME"] = self._prefix
        else:
            os.environ.pop("SCRIPT_NAME", None)
        self._idle: set[socket.socket] = set()

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        client.settimeout(STALL_SECONDS)
        self._idle.add(client)
        try:
            # Past GeventWorker's, which only takes the timeout off again.
            super(GeventWorker, self).handle(listener, client, addr)
        finally:
            self._idle.discard(client)

    def handle_request(self, listener_name: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        self._idle.discard(sock)
        if not f"{req.path}/".startswith(f"{self._prefix}/"):
            req.path = self._prefix + req.path  # A proxy took it off, or a health check has none.
        try:
            super().handle_request(listener_name, req, sock, addr)
            if getattr(req.body.reader, "length", True):
                with gevent.Timeout(UNREAD_BODY_SECONDS, TimeoutError):
                    while not req.body.failed and req.body.read(1 << 16):
                        pass
        except TimeoutError:
            raise StopIteration from None  # gunicorn's way to close a connection quietly
        if not self.alive:
            raise StopIteration
        self._idle.add(sock)

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)  # A signal handler must not block.

    def _drain(self) -> None:
        if app := getattr(self, "wsgi", None):
            app.extensions["hearts"].drain()
        # Twice, as gunicorn accepts connections for up to a second more.
        for _ in range(2):
            for client in list(self._idle):
                # Not gevent's own `shutdown`, which raises an error in whoever is reading.
                with suppress(OSError), client.dup() as duplicate:
                    duplicate.shutdown(socket.SHUT_RD)
            gevent.sleep(1.2)
