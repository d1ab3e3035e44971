"""The feed of every game's events, as the operator reads it."""

import time
from typing import Any

from sqlalchemy import select

from service.games.projections.summary import games
from service.games.queries import views
from service.games.services import Services
from service.rules.refusal import Refusal
from service.runtime.cursors import read_cursor, write_cursor
from service.runtime.watching import ANY_TOPIC
from service.sight import Reader
from service.store import feed
from service.store.log import END_OF_LOG

POLL_SECONDS = 0.25


def read_feed(
    services: Services, reader: Reader, cursor: str | None, limit: int, wait: float
) -> dict[str, Any]:
    database = services.database
    place = feed.Place(*read_cursor(cursor, int, str, int)) if cursor else feed.Place()
    place = place._replace(seq=min(place.seq, END_OF_LOG))
    page = feed.read(database, place, limit)
    if not page.rows and wait:
        deadline = time.monotonic() + wait
        with services.watches.waiter(ANY_TOPIC, lambda: None) as waiter:
            while not (page := feed.read(database, place, limit)).rows:
                remaining = deadline - time.monotonic()
                if remaining <= 0 or services.watches.closed:
                    break
                # Polled too: an older transaction can hold events back, and ends unannounced.
                waiter.wait(min(remaining, POLL_SECONDS))
    in_page = games.c.game_id.in_({row.game_id for row in page.rows})
    public = dict(database.rows(select(games.c.game_id, games.c.public_version).where(in_page)))
    return {
        "events": [_event(services, row, reader, public.get(row.game_id, 0)) for row in page.rows],
        "next_cursor": write_cursor(*page.end),
        "has_more": page.has_more,
    }


def _event(
    services: Services, row: feed.FeedRow, reader: Reader, public_version: int
) -> dict[str, Any]:
    try:
        entries = services.repository.decoded(row.game_id, [row.event])
        [event] = views.events(entries, reader, public_version)
    except Refusal:
        # It keeps its place, so that one damaged row neither stops the feed nor goes unseen.
        actor = {"kind": "system", "seat": None}
        event = {"seq": row.place.seq, "type": "unreadable", "at": row.event.at, "actor": actor}
        event["data"] = {}
    return event | {"game_id": row.game_id}
