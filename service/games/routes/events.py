from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from flask import Response, request

from hearts.rules.refusal import invalid
from service.games.call import Call
from service.games.queries import feed
from service.games.queries.following import HistoryChanged, follow, require_head, wait_for
from service.games.queries.side_channels import SIDE_CHANNELS
from service.games.queries.views import events, events_with_views
from service.games.routes import replies
from service.games.schemas.events import EventPageSchema, FeedPageSchema
from service.games.schemas.parameters import (
    EVENTS_PER_PAGE,
    VIEWS_PER_PAGE,
    EventParameters,
    FeedParameters,
    StreamParameters,
)
from service.games.state import GameState
from service.http import sse
from service.http.routing import Resource

resource = Resource("events", "The log, by the page or live.")


@resource.route(
    "GET",
    "/v1/games/{game_id}/events",
    query=EventParameters(),
    reply=EventPageSchema,
    errors=("history_changed",),
)
def list_events(
    call: Call,
    after: int = 0,
    head: datetime | None = None,
    limit: int = EVENTS_PER_PAGE,
    wait: float = 0,
    views: bool = False,
) -> dict[str, Any]:
    """Read a game's events, or wait for the next.

    What the reader may not see is null, and is there when the event is read again after its hand.
    """

    def has_news(now: GameState) -> bool:
        require_head(call.services, now, after, head)
        if after > now.version:
            raise HistoryChanged
        return now.version > after

    state, caller = call.game()
    if wait:
        state, caller = wait_for(call, state, wait, has_news)
    else:
        has_news(state)
    repository = call.services.repository
    if views:
        entries = repository.entries(state, after, after + min(limit, VIEWS_PER_PAGE))
        told = events_with_views(repository, state, entries, caller)
    else:
        entries = repository.entries(state, after, after + limit)
        told = events(entries, caller, state.public_version)
    return {
        "events": told,
        "next_after": after + len(entries),
        "has_more": after + len(entries) < state.version,
    }


_STREAM = {
    "parameters": [
        {
            "name": "Last-Event-ID",
            "in": "header",
            "description": "The last `seq` received. An EventSource sends it when it reconnects.",
            "schema": {"type": "string"},
        }
    ],
    "responses": {
        "200": {
            "description": "Messages whose `id` is the `seq` and whose `data` is an `Event`.",
            # No type: some tools take it for the whole stream's, and some for one message's.
            "content": {sse.MEDIA_TYPE: {"schema": {}}},
        },
        "204": {"description": "The game is over, and the reader has all its events."},
    },
}


@resource.route(
    "GET",
    "/v1/games/{game_id}/stream",
    query=StreamParameters(),
    errors=("history_changed",),
    openapi=_STREAM,
)
def stream_events(
    call: Call,
    after: int = 0,
    head: datetime | None = None,
    token: str | None = None,
    views: bool = False,
    heartbeat: int = 0,
    added: Collection[str] = (),
) -> Response:
    """Follow a game as server-sent events.

    The stream closes after the game's last event, unless `with` has `view`.
    If a restore or a failover loses events that were sent, it sends a `history_changed` with the
    `id` 0, and closes.

    `with` adds named events: `message_sent`, whose `data` is a `Message`, from the game's first,
    and `message_removed`, with the `id` of one; `presence`, whose `data` is a `Presence`, on
    connecting and at each change; and `view`, whose `data` is a `Game`, on connecting and when it
    changes with no event, as by a rating, a rematch or a deadline that is set afresh.
    """
    start = after
    if last_seen := request.headers.get("Last-Event-ID"):
        if not (last_seen.isdecimal() and len(last_seen) < 10):
            raise invalid("/Last-Event-ID", "Last-Event-ID must be the `seq` of an event.")
        start = int(last_seen)
    state, caller = call.game()
    channels = [SIDE_CHANNELS[name](call) for name in sorted(added)]
    # An EventSource sends its first URL again, so `head` stays with that URL's `after`.
    require_head(call.services, state, after or start, head)
    is_ahead = bool(last_seen) and start > state.version
    outlasts_game = "view" in added
    if state.game.sheet.ending and start >= state.version and not (is_ahead or outlasts_game):
        return Response(status=204)
    batches = follow(
        call,
        caller,
        start,
        channels,
        heartbeat=heartbeat,
        is_resumed=bool(last_seen),
        with_views=views,
        outlasts_game=outlasts_game,
    )
    return replies.streamed(call, batches)


@resource.route(
    "GET",
    "/v1/events",
    token="required",
    query=FeedParameters(),
    reply=FeedPageSchema,
    errors=("cursor_lost",),
)
def read_feed(
    call: Call,
    cursor: str | None = None,
    limit: int = EVENTS_PER_PAGE,
    wait: float = 0,
    secrets: bool = False,
    type: Sequence[str] = (),
) -> dict[str, Any]:
    """Read every event of every game.

    For the operator. Following `next_cursor` gives each event once, and skips none. If a
    restore or a failover has lost the cursor's event, the 409 has a `restart_cursor`.
    """
    call.caller.require_operator()
    caller = call.caller._replace(asks_for_secrets=secrets)
    return feed.read_feed(call.services, caller, cursor, limit, wait, type)
