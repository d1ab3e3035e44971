"""A webhook's receiver on loopback, which checks each message's signature and schema."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.client import ok
from tests.support.contract import document, validator
from tests.support.server import OPERATOR_KEY


class Arrival(NamedTuple):
    id: str
    type: str
    data: dict
    status: int | None
    time: float


class Receiver(ThreadingHTTPServer):
    """`answer(message, handler)` returns a status, or None if it has dealt with the reply."""

    request_queue_size = 128

    def __init__(self, answer=lambda message, handler: 204):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hearts"
        self.answer = answer
        self.arrivals, self.faults = [], []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def register(self, api, **body):
        self.hook = ok(api.post("/v1/webhooks", {"url": self.url} | body, OPERATOR_KEY))
        self.path = f"/v1/webhooks/{self.hook['id']}"
        return self

    def accepted(self, *types):
        taken = [each for each in list(self.arrivals) if each.status and each.status < 300]
        return [each for each in taken if not types or each.type in types]

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert self.faults == []


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver, length = self.server, int(self.headers["Content-Length"])
        body, now = self.rfile.read(length), time.perf_counter()
        if len(body) < length:  # The sender was killed.
            return
        try:
            message = Webhook(receiver.hook["secret"]).verify(body, dict(self.headers))
            described = document()["webhooks"][message["type"]]["post"]["requestBody"]
            validator(described["content"]["application/json"]["schema"]["$ref"]).validate(message)
        except Exception as fault:
            receiver.faults.append(fault)
            raise
        status = None
        with suppress(OSError):
            status = receiver.answer(message, self)
        id_ = self.headers["webhook-id"]
        receiver.arrivals.append(Arrival(id_, message["type"], message["data"], status, now))
        if status:
            with suppress(OSError):
                self.send_response(status)
                self.send_header("Location", "/elsewhere")
                self.end_headers()

    def log_message(self, *_):
        pass
