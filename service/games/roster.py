"""What a game keeps beside its log, because it must be erasable, replaceable or never shown."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import BigInteger, Column, Connection, Index, Integer, SmallInteger, Text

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


class Notes(NamedTuple):
    """Stored as JSON, less what is at its default, so a new note needs no migration."""

    turn_restart: Sequence[int] | None = None
    """The `seq` that began a turn, and when that turn was given its time afresh."""
    used_tokens: Sequence[str] = ()
    """Hashes of the replacement seat tokens that have been used."""
    tags: Sequence[str] = ()

    def as_text(self) -> str:
        defaults = self._field_defaults
        return orjson.dumps({k: v for k, v in self._asdict().items() if v != defaults[k]}).decode()


def read_notes(text: str | None) -> Notes:
    stored = orjson.loads(text) if text else {}
    if not {*stored} <= {*Notes._fields}:
        raise NewerData
    return Notes(**stored)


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


def next_revision(revision: int = 0) -> int:
    """Microseconds, so that a revision lost in a restore does not come again."""
    return max(revision + 1, time.time_ns() // 1000)


def save_roster(connection: Connection, game_id: str, roster: Roster) -> None:
    row = roster._asdict()
    noted = row.pop("notes")
    occupants = [{"seat": n, **each._asdict()} for n, each in enumerate(row.pop("seats"))]
    replace_rows(connection, rosters, game_id, [row])
    replace_rows(connection, seats, game_id, occupants)
    replace_rows(
        connection, notes, game_id, [] if noted == Notes() else [{"notes": noted.as_text()}]
    )
