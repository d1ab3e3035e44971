"""A game's events in the text/event-stream format."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress

import orjson
from flask import Response

from service import metrics
from service.api.call import Call
from service.games.following import follow
from service.rules.refusal import Refusal

MEDIA_TYPE = "text/event-stream"
_HEADERS = [
    ("Content-Type", f"{MEDIA_TYPE}; charset=utf-8"),
    ("Cache-Control", "no-store, no-transform"),
    ("X-Accel-Buffering", "no"),
]
_RECONNECT = b"retry: 1000\n\n"
_HEARTBEAT = b": still here\n\n"


def stream(call: Call, after: int) -> Response:
    held = ExitStack()
    held.enter_context(call.waiting())
    held.enter_context(metrics.OPEN_STREAMS.track_inprogress())
    response = Response(_frames(call, after), headers=_HEADERS)
    # Not in the generator, which never starts for a HEAD request.
    response.call_on_close(held.close)
    return response


def come_back_later() -> Response:
    """A browser's EventSource gives up for good after a 503, but tries again after this."""
    return Response(_RECONNECT, headers=_HEADERS)


def _frames(call: Call, after: int) -> Iterator[bytes]:
    yield _RECONNECT
    with suppress(Refusal):  # The stream ends, and reconnecting gets the refusal.
        for events in follow(call.hearts, call.game_id, call.credentials, after):
            frames = [
                b"id: %d\ndata: %s\n\n" % (each["seq"], orjson.dumps(each)) for each in events
            ]
            yield b"".join(frames) or _HEARTBEAT
