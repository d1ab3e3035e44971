"""What a game keeps beside its log, because it must be erasable, replaceable or never shown."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson
from sqlalchemy import BigInteger, Column, Connection, Index, Integer, SmallInteger, Table, Text

from service.games.codec import NewerData
from service.store.database import replace_rows
from service.store.schema import KEY, partial_index, per_game

# A 1.0.0 node rewrites these rows whole, so a column added to them would lose its values.
rosters = per_game(
    "rosters",
    Column("revision", BigInteger, nullable=False),
    Column("host_token_hash", Text, nullable=False),
    Column("guest_token_hash", Text, nullable=False),
    Column("plan", Text, nullable=False),
    Column("rematch_id", KEY),
    Index("rosters_revised", "revision"),
)

seats = per_game(
    "seats",
    Column("seat", SmallInteger, primary_key=True),
    Column("name", Text),
    Column("player_id", KEY),
    Column("token_hash", Text),
    Column("rotations", Integer, nullable=False),
    partial_index("seats_by_player", "player_id", where="player_id IS NOT NULL"),
)

notes = per_game("notes", Column("notes", Text, nullable=False))
notes.info["holds_player_ids"] = True

# These two repeat a note, so that games can be found by it.
hosts = per_game(
    "hosts", Column("player_id", KEY, nullable=False), Index("hosts_by_player", "player_id")
)
tags = per_game("tags", Column("tag", KEY, primary_key=True), Index("games_by_tag", "tag"))


class Notes(NamedTuple):
    """Stored as JSON, less what is at its default, so a new note needs no migration."""

    turn_restart: Sequence[int] | None = None
    """The `seq` that began a turn, and when that turn was given its time afresh."""
    used_tokens: Sequence[str] = ()
    """Hashes of the replacement seat tokens that have been used."""
    spare_tokens: Sequence[Sequence[str]] = ()
    """Pairs of a seat's token hash and a further device's, which ends when the first does."""
    tags: Sequence[str] = ()
    host_player_id: str | None = None
    adopted: Sequence[int] = ()
    """The seats that a player holds only by having shown their token."""
    vacated: Sequence[int] = ()
    """The seats of a rematch that are no longer kept for those who had them."""
    timeouts: Sequence[int] = (0, 0, 0, 0)
    """How many moves in a row each seat has let run out."""
    pool: str | None = None
    ratings: Sequence[float | None] = (None, None, None, None)
    rating_changes: Sequence[float | None] = (None, None, None, None)
    tournament_id: str | None = None
    visibility: str | None = None
    """In place of the log's. A tournament's game gets one at the close."""

    def as_text(self) -> str:
        defaults = self._field_defaults
        return orjson.dumps({k: v for k, v in self._asdict().items() if v != defaults[k]}).decode()


def read_notes(text: str | None) -> Notes:
    stored = orjson.loads(text) if text else {}
    if not {*stored} <= {*Notes._fields}:
        raise NewerData
    frozen: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in stored.items()}
    return Notes(**frozen)


class Occupant(NamedTuple):
    name: str | None = None
    player_id: str | None = None
    token_hash: str | None = None
    rotations: int = 0


class Roster(NamedTuple):
    """Any change to it raises the revision."""

    revision: int
    host_token_hash: str
    guest_token_hash: str
    plan: str
    rematch_id: str | None
    seats: tuple[Occupant, ...]
    notes: Notes = Notes()

    @property
    def has_host(self) -> bool:
        return bool(self.host_token_hash or self.notes.host_player_id)

    def seat_of(self, player_id: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player_id == player_id), None)

    def seat_held_by(self, token_hash: str) -> int | None:
        for first, spare in self.notes.spare_tokens:
            if spare == token_hash:
                token_hash = first
        hashes = [seat.token_hash for seat in self.seats]
        return hashes.index(token_hash) if token_hash in hashes else None

    def tokens_of(self, number: int) -> list[str]:
        first = self.seats[number].token_hash
        spares = [spare for a, spare in self.notes.spare_tokens if a == first]
        return [first, *spares] if first else []


def next_revision(revision: int = 0) -> int:
    """Microseconds, so that a revision lost in a restore does not come again."""
    return max(revision + 1, time.time_ns() // 1000)


def save_roster(
    connection: Connection, game_id: str, roster: Roster, before: Roster | None = None
) -> None:
    """`before` is what is stored now, if anything is."""
    old = _rows(before) if before else {}
    for table, rows in _rows(roster).items():
        if rows != old.get(table, []):
            replace_rows(connection, table, game_id, rows)


def _rows(roster: Roster) -> dict[Table, list[dict[str, Any]]]:
    noted = roster.notes
    return {
        rosters: [{name: getattr(roster, name) for name in Roster._fields[:5]}],
        seats: [{"seat": n, **each._asdict()} for n, each in enumerate(roster.seats)],
        notes: [] if noted == Notes() else [{"notes": noted.as_text()}],
        hosts: [{"player_id": noted.host_player_id}] if noted.host_player_id else [],
        tags: [{"tag": tag} for tag in noted.tags],
    }
