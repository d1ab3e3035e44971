"""The values that go into and come out of the store."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class EventRow(NamedTuple):
    seq: int
    type: str
    at: str
    actor_kind: str
    actor_seat: int | None
    data: str
    format: int
    hash: bytes


class SeatRow(NamedTuple):
    name: str | None = None
    player_id: str | None = None
    token_hash: str | None = None
    rotations: int = 0


class Roster(NamedTuple):
    """What a game keeps beside its log. Any change to it raises the revision."""

    revision: int
    host_token_hash: str
    guest_token_hash: str
    plan: str
    rematch_id: str | None
    seats: tuple[SeatRow, ...]


class Summary(NamedTuple):
    """A game's row in the list of games."""

    version: int
    head_hash: bytes
    public_version: int
    phase: str
    visibility: str
    awaited_people: int
    """One bit a seat."""
    bots_only: int
    due_at: int | None
    created_at: str


class Head(NamedTuple):
    """Enough to tell whether a copy of a game is current."""

    version: int
    head_hash: bytes
    revision: int


class Result(NamedTuple):
    seat: int
    won: int
    hands: int
    points: int
    moons: int


class Projection(NamedTuple):
    """All that is derived from one game's log."""

    summary: Summary | None
    checkpoint: str | None
    results: Sequence[Result]


class Receipt(NamedTuple):
    """Proof that a request with an idempotency key was carried out."""

    game_id: str
    """The game in the request's path, or empty."""
    key_hash: bytes
    request_hash: bytes
    outcome: str
    created_at: int


class Change(NamedTuple):
    """One game's part of a commit, made only if the game is still at `base`."""

    game_id: str
    base: Head | None
    """None for a new game."""
    head: Head
    events: Sequence[EventRow]
    summary: Mapping[str, Any]
    """The summary's columns that differ."""
    roster: Roster | None = None
    checkpoint: str | None = None
    results: Sequence[Result] = ()
    receipt: Receipt | None = None
