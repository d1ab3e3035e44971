"""Long-polls and streams on one game."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from service.games.access import Caller, Credentials, identify
from service.games.queries import views
from service.games.services import Services
from service.games.state import GameState
from service.sight import SPECTATOR
from service.store.errors import Unavailable

HEARTBEAT_SECONDS = 14.0
OUTAGE_RETRY_SECONDS = 1.0
STREAM_BATCH = 100


def wait_for(
    services: Services,
    game_id: str,
    credentials: Credentials,
    seconds: float,
    is_ready: Callable[[GameState], bool],
) -> tuple[GameState, Caller]:
    """The game once it is ready, or as it is when the time runs out."""

    def is_over(state: GameState) -> bool:
        identify(state, credentials)  # A token that is replaced meanwhile ends the wait.
        return is_ready(state)

    load = partial(services.repository.load, game_id)
    state = services.watches.wait_for(game_id, load, is_over, seconds)
    return state, identify(state, credentials)


def follow(
    services: Services, game_id: str, credentials: Credentials, after: int
) -> Iterator[list[dict[str, Any]]]:
    """Batches of events until the game ends, with an empty one as a heartbeat.

    Nothing is queued for a reader: a slow one just reads the log later. A token that is
    replaced meanwhile raises its refusal.
    """
    with services.watches.waiter(game_id, partial(services.repository.load, game_id)) as waiter:
        heartbeat_at = time.monotonic() + HEARTBEAT_SECONDS
        roster, reader = None, SPECTATOR
        while not services.watches.closed:
            pause = HEARTBEAT_SECONDS
            try:
                state = waiter.value()
                if state.roster is not roster:
                    roster, reader = state.roster, identify(state, credentials).reader
                entries = services.repository.entries(state, after, after + STREAM_BATCH)
                if not entries and state.game.sheet.ending:
                    return
            except Unavailable:
                entries, pause = [], OUTAGE_RETRY_SECONDS
            if entries:
                yield views.events(entries, reader, state.public_version)
                after = entries[-1].row.seq
            elif (quiet := heartbeat_at - time.monotonic()) > 0:
                waiter.wait(min(pause, quiet))
                continue
            else:
                yield []
            heartbeat_at = time.monotonic() + HEARTBEAT_SECONDS
