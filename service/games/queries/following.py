"""Long-polls and streams on one game."""

import time
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from hearts.rules.refusal import Refusal, invalid
from service.games.access import identify
from service.games.call import Call
from service.games.caller import Caller
from service.games.queries import views
from service.games.queries.side_channels import SideChannel
from service.games.services import Services
from service.games.state import GameState
from service.http import sse
from service.store import clock
from service.store.errors import Unavailable

HEARTBEAT_SECONDS = 14.0
OUTAGE_RETRY_SECONDS = 1.0
STREAM_BATCH = 100


class HistoryChanged(Refusal):
    def __init__(self) -> None:
        detail = "The log does not have your last event. A restore or a failover can lose events."
        super().__init__("history_changed", f"{detail} Read the game again from its start.")


def require_head(services: Services, state: GameState, after: int, head: datetime | None) -> None:
    """`head` is the `at` of the event `after`, as the reader had it."""
    if head is None:
        return
    if not after:
        raise invalid("/head", "`head` is the `at` of the event that `after` names. Send both.")
    entries = services.repository.entries(state, after - 1, after)
    if not entries or datetime.fromisoformat(entries[0].row.at) != head:
        raise HistoryChanged


def wait_for(
    call: Call, state: GameState, seconds: float, is_ready: Callable[[GameState], bool]
) -> tuple[GameState, Caller]:
    """The game once it is ready, or as it is when the time runs out."""

    def is_over(state: GameState) -> bool:
        identify(state, call.caller)  # A token that is replaced meanwhile ends the wait.
        return is_ready(state)

    load = partial(call.services.repository.load, call.game_id)
    with call.attending(identify(state, call.caller)):
        if not is_ready(state):
            state = call.wait_for(call.game_id, load, is_over, seconds)
    return state, identify(state, call.caller)


def follow(
    call: Call,
    caller: Caller,
    after: int,
    channels: Sequence[SideChannel],
    *,
    heartbeat: float,
    is_resumed: bool,
    with_views: bool,
    outlasts_game: bool,
) -> sse.Batches:
    """Batches of events, with an empty one as a heartbeat.

    Nothing is queued for a reader: a slow one just reads the log later. A token that is
    replaced meanwhile raises its refusal.
    `is_resumed` says that an earlier stream sent the event `after`.
    """
    services, load = call.services, partial(call.services.repository.load, call.game_id)
    waiter = services.watches.waiter(call.game_id, load, call.own_topics)
    sides = [waiter.also(each.topic, each.load) for each in channels]
    heartbeat = heartbeat or HEARTBEAT_SECONDS
    with waiter, call.attending(caller):
        heartbeat_at = time.monotonic() + heartbeat
        last_hash, has_waited = None, False
        while not services.watches.closed:
            pause = heartbeat
            try:
                state = waiter.value()
                caller = identify(state, call.caller)
                entries = services.repository.entries(
                    state, max(after - 1, 0), after + STREAM_BATCH
                )
                if after and entries:
                    stored = entries.pop(0).row.hash
                    if stored != (last_hash := last_hash or stored):
                        raise HistoryChanged
                elif after and (last_hash or is_resumed):
                    raise HistoryChanged
                told: list[Any] = (
                    views.events_with_views(services.repository, state, entries, caller)
                    if with_views
                    else views.events(entries, caller, state.public_version)
                )
                if after + len(entries) >= state.version:  # A view must not overtake its events.
                    for channel, side in zip(channels, sides, strict=True):
                        told += channel.news(side.value(), state, caller)
                if not told and state.game.sheet.ending and not outlasts_game:
                    return
            except HistoryChanged as changed:
                # Its id of 0 has an EventSource start again, even one that skips unknown types.
                at, actor = clock.as_text(clock.now_ms()), {"kind": "system", "seat": None}
                yield [{"seq": 0, "type": changed.code, "at": at, "actor": actor, "data": {}}]
                return
            except Unavailable:
                told, pause = [], OUTAGE_RETRY_SECONDS
            if told:
                yield told
                if entries:
                    after, last_hash = entries[-1].row.seq, entries[-1].row.hash
            elif has_waited and call.caller.player:
                yield []  # A wake-up with no event may be a revocation, which sending checks for.
            elif (quiet := heartbeat_at - time.monotonic()) > 0:
                waiter.wait(min(pause, quiet))
                has_waited = True
                continue
            else:
                yield []
            heartbeat_at, has_waited = time.monotonic() + heartbeat, False
