"""A game's events in the text/event-stream format."""

from collections.abc import Iterator
from typing import Any

import orjson
from flask import Response

from service import metrics
from service.api.call import Call
from service.games.queries.following import HistoryChanged, follow
from service.rules.refusal import Refusal
from service.runtime import clock

MEDIA_TYPE = "text/event-stream"
_HEADERS = [
    ("Content-Type", f"{MEDIA_TYPE}; charset=utf-8"),
    ("Cache-Control", "no-store, no-transform"),
    ("X-Accel-Buffering", "no"),
]
_RECONNECT = b"retry: 1000\n\n"
_HEARTBEAT = b": still here\n\n"


def stream(call: Call, after: int, is_resumed: bool, with_views: bool) -> Response:
    frames = _frames(call, after, is_resumed, with_views)
    next(frames)  # Takes a place now, while a refusal can still be the reply.
    # Passed through, since every wrapper would stay in memory for as long as the stream.
    return Response(frames, headers=_HEADERS, direct_passthrough=True)


def come_back_later() -> Response:
    """A browser's EventSource gives up for good after a 503, but tries again after this."""
    return Response(_RECONNECT, headers=_HEADERS)


def _frames(call: Call, after: int, is_resumed: bool, with_views: bool) -> Iterator[bytes]:
    end_wait = call.quota.begin_wait()
    metrics.OPEN_STREAMS.inc()
    try:
        yield b""
        yield _RECONNECT
        for events in follow(
            call.services, call.game_id, call.credentials, after, is_resumed, with_views
        ):
            yield b"".join(map(_frame, events)) or _HEARTBEAT
    except HistoryChanged as changed:
        # Its id of 0 has an EventSource start again, even one that skips unknown types.
        at, actor = clock.as_text(clock.now_ms()), {"kind": "system", "seat": None}
        yield _frame({"seq": 0, "type": changed.code, "at": at, "actor": actor, "data": {}})
    except Refusal:
        return  # The stream ends, and reconnecting gets the refusal.
    finally:
        metrics.OPEN_STREAMS.dec()
        end_wait()


def _frame(event: dict[str, Any]) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (event["seq"], orjson.dumps(event))
