"""The lobby, and the feed of every game's events."""

import time
from contextlib import suppress
from typing import Any

from service.games import views
from service.games.cursors import read_cursor, write_cursor
from service.games.hearts import Hearts
from service.games.table import DAMAGE, decode
from service.games.watching import ANY_GAME
from service.pacing import taking_turns
from service.rules.refusal import Refusal
from service.store import catalog
from service.store.catalog import FeedPlace, FeedRow, GameFilter
from service.store.log import END_OF_LOG

FEED_POLL_SECONDS = 0.25


def list_games(
    hearts: Hearts, wanted: GameFilter, cursor: str | None, limit: int
) -> dict[str, Any]:
    before = tuple(read_cursor(cursor, str, str)) if cursor else None
    listed = catalog.list_games(hearts.database, wanted, before, limit + 1)
    games = []
    for _, game_id, head in taking_turns(listed[:limit]):
        with suppress(Refusal):  # One corrupt game must not take the lobby down.
            table = hearts.tables.load(game_id, head)
            games.append(views.view(table, None, operator=not wanted.public_only))
    next_cursor = write_cursor(*listed[limit - 1][:2]) if len(listed) > limit else None
    return {"games": games, "next_cursor": next_cursor}


def read_feed(
    hearts: Hearts, cursor: str | None, limit: int, wait: float, secrets: bool
) -> dict[str, Any]:
    place = FeedPlace(*read_cursor(cursor, int, str, int)) if cursor else FeedPlace()
    place = place._replace(seq=min(place.seq, END_OF_LOG))
    rows = catalog.read_feed(hearts.database, place, limit + 1)
    if not rows and wait:
        deadline = time.monotonic() + wait
        with hearts.watches.waiter(ANY_GAME) as waiter:
            while not (rows := catalog.read_feed(hearts.database, place, limit + 1)):
                remaining = deadline - time.monotonic()
                if remaining <= 0 or hearts.watches.closed:
                    break
                # Polled too: an older transaction can hold events back, and ends unannounced.
                waiter.wait(min(remaining, FEED_POLL_SECONDS))
    page = rows[:limit]
    return {
        "events": [_feed_event(row, secrets) for row in page],
        "next_cursor": write_cursor(*(page[-1].place if page else place)),
        "has_more": len(rows) > limit,
    }


def _feed_event(row: FeedRow, secrets: bool) -> dict[str, Any]:
    public_version = END_OF_LOG if secrets else row.public_version
    try:
        [event] = views.events(decode([row.event]), None, public_version)
    except (Refusal, *DAMAGE):
        # It keeps its place, so that one damaged row neither stops the feed nor goes unseen.
        actor = {"kind": "system", "seat": None}
        event = {"seq": row.place.seq, "type": "unreadable", "at": row.event.at, "actor": actor}
        event["data"] = {}
    return event | {"game_id": row.place.game_id}
