"""Long-polls and streams on one game."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from service.games import views
from service.games.access import Caller, Credentials, identify
from service.games.hearts import Hearts
from service.games.table import Table
from service.games.watching import RECHECK_SECONDS
from service.store.errors import Unavailable

HEARTBEAT_SECONDS = 14.0
OUTAGE_RETRY_SECONDS = 1.0
STREAM_BATCH = 100


def wait_for(
    hearts: Hearts,
    game_id: str,
    credentials: Credentials,
    seconds: float,
    is_ready: Callable[[Table], bool],
) -> tuple[Table, Caller]:
    """The table once it is ready, or as it is when the time runs out."""
    deadline = time.monotonic() + seconds
    with hearts.watches.waiter(game_id) as waiter:
        while True:
            table = waiter.watch.table()
            caller = identify(table, credentials)
            remaining = deadline - time.monotonic()
            if is_ready(table) or remaining <= 0 or hearts.watches.closed:
                return table, caller
            waiter.wait(min(remaining, RECHECK_SECONDS))


def follow(
    hearts: Hearts, game_id: str, credentials: Credentials, after: int
) -> Iterator[list[dict[str, Any]]]:
    """Batches of events until the game ends, with an empty one as a heartbeat.

    Nothing is queued for a reader: a slow one just reads the log later. A token that is
    replaced meanwhile raises its refusal.
    """
    with hearts.watches.waiter(game_id) as waiter:
        heartbeat_at = time.monotonic() + HEARTBEAT_SECONDS
        roster, reader = None, None
        while not hearts.watches.closed:
            pause = HEARTBEAT_SECONDS
            try:
                table = waiter.watch.table()
                if table.roster is not roster:
                    roster, reader = table.roster, identify(table, credentials).seat
                entries = hearts.tables.entries(table, after, after + STREAM_BATCH)
                if not entries and table.game.sheet.ending:
                    return
            except Unavailable:
                entries, pause = [], OUTAGE_RETRY_SECONDS
            if entries:
                yield views.events(entries, reader, table.public_version)
                after = entries[-1].seq
            elif (quiet := heartbeat_at - time.monotonic()) > 0:
                waiter.wait(min(pause, quiet))
                continue
            else:
                yield []
            heartbeat_at = time.monotonic() + HEARTBEAT_SECONDS
