"""What a game's stream can carry beside its events. None of it is part of a version."""

from collections.abc import Callable
from typing import Any, Protocol

from service.games.call import Call
from service.games.caller import Caller
from service.games.presence import presence_topic
from service.games.queries.views import view
from service.games.state import GameState
from service.http.sse import Named


class SideChannel(Protocol):
    """One stream's."""

    topic: str

    def load(self) -> Any:
        """Shared by the process's streams on this topic, so the same for every reader."""

    def news(self, loaded: Any, state: GameState, caller: Caller, /) -> list[Named]:
        """What this stream has yet to send."""


def connected(state: GameState, seats: set[int]) -> list[bool | None]:
    return [
        None if seat.kind == "bot" else n in seats for n, seat in enumerate(state.game.sheet.seats)
    ]


class _Presence:
    __slots__ = ("_call", "_told", "topic")

    def __init__(self, call: Call) -> None:
        self.topic = presence_topic(call.game_id)
        self._call = call
        self._told: list[bool | None] = []

    def load(self) -> set[int]:
        return self._call.services.presence.seats_at(self._call.game_id)

    def news(self, seats: set[int], state: GameState, _: Caller) -> list[Named]:
        before, self._told = self._told, connected(state, seats)
        return [] if self._told == before else [Named("presence", {"connected": self._told})]


class _View:
    __slots__ = ("_call", "_revision", "topic")

    def __init__(self, call: Call) -> None:
        self.topic = call.game_id
        self._call = call
        self._revision: int | None = None

    def load(self) -> GameState:
        return self._call.services.repository.load(self._call.game_id)

    def news(self, _: GameState, state: GameState, caller: Caller) -> list[Named]:
        before, self._revision = self._revision, state.roster.revision
        return [] if self._revision == before else [Named("view", view(state, caller))]


SIDE_CHANNELS: dict[str, Callable[[Call], SideChannel]] = {"presence": _Presence, "view": _View}
"""By their names in `with`. Each may refuse the caller."""
