"""One signed POST, bounded in time and in the size of its reply."""

import socket
import threading
import time
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any

import httpx
import orjson
from standardwebhooks import Webhook

from service.webhooks.messages import Message

TIMEOUT_SECONDS = 10.0
LARGEST_REPLY = 64 * 1024


@cache
def transport() -> httpx.HTTPTransport:
    """Not a client, which would keep cookies and log URLs. It follows no redirect."""
    # A new connection for each message, which `_cut_off` can then end.
    return httpx.HTTPTransport(limits=httpx.Limits(max_keepalive_connections=0))


def send(url: str, secret: str, message_id: str, message: Message) -> str | None:
    """Returns what went wrong, if anything."""
    body, now = orjson.dumps(message._asdict()).decode(), datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "hearts-server",
        "Connection": "close",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, now, body),
    }
    deadline = time.monotonic() + TIMEOUT_SECONDS
    try:
        status = _post(httpx.Request("POST", url, headers=headers, content=body), deadline)
    except httpx.TransportError as error:
        if time.monotonic() >= deadline or isinstance(error, httpx.TimeoutException):
            return f"The receiver did not answer within {TIMEOUT_SECONDS:g} seconds."
        if isinstance(error, httpx.ConnectError):
            return f"The receiver cannot be reached: {error}."
        return "The receiver broke off, or did not answer in HTTP."
    if httpx.codes.is_success(status):
        return None
    note = ", and redirects are not followed" if httpx.codes.is_redirect(status) else ""
    return f"The receiver answered {status}{note}."


def _post(request: httpx.Request, deadline: float) -> int:
    with ExitStack() as stack:
        # httpx limits each read but not their sum, so a reply that trickles in could last for ever.
        def trace(event: str, info: dict[str, Any]) -> None:
            if event == "connection.connect_tcp.complete":
                # A copy, as TLS takes over the original.
                copy = stack.enter_context(info["return_value"].get_extra_info("socket").dup())
                timer = threading.Timer(deadline - time.monotonic(), _cut_off, [copy])
                timer.start()
                stack.callback(timer.cancel)

        request.extensions = {"timeout": httpx.Timeout(TIMEOUT_SECONDS).as_dict(), "trace": trace}
        response = stack.enter_context(closing(transport().handle_request(request)))
        # Only the status counts. The rest is read so that the receiver sees no broken pipe.
        with suppress(httpx.TransportError):
            for _ in response.iter_raw():
                if response.num_bytes_downloaded >= LARGEST_REPLY:
                    break
        return response.status_code


def _cut_off(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
