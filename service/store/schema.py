"""The tables as they are now. migrations/ makes them, and a test holds the two together."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    text,
)

metadata = MetaData()

# Byte order on both databases, so that cursors sort alike and compare fast.
_KEY = Text().with_variant(Text(collation="C"), "postgresql")


def _per_game(name: str, *items: Any) -> Table:
    game_id = Column("game_id", _KEY, primary_key=True)
    return Table(name, metadata, game_id, *items, sqlite_with_rowid=False)


def _partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


# The log.

events = _per_game(
    "events",
    Column("seq", Integer, primary_key=True),
    Column("type", Text, nullable=False),
    Column("at", Text, nullable=False),
    Column("actor_kind", Text, nullable=False),
    Column("actor_seat", SmallInteger),
    Column("data", Text, nullable=False),
    Column("format", SmallInteger, nullable=False),
    Column("hash", LargeBinary, nullable=False),
    Column("position", BigInteger, nullable=False),
    Index("events_feed", "position", "game_id", "seq"),
)

# Beside the log: what must be erasable, replaceable or never shown.

rosters = _per_game(
    "rosters",
    Column("revision", BigInteger, nullable=False),
    Column("host_token_hash", Text, nullable=False),
    Column("guest_token_hash", Text, nullable=False),
    Column("plan", Text, nullable=False),
    Column("rematch_id", _KEY),
    Index("rosters_revised", "revision"),
)

seats = _per_game(
    "seats",
    Column("seat", SmallInteger, primary_key=True),
    Column("name", Text),
    Column("player_id", _KEY),
    Column("token_hash", Text),
    Column("rotations", Integer, nullable=False),
    _partial_index("seats_by_player", "player_id", where="player_id IS NOT NULL"),
)

receipts = _per_game(
    "receipts",
    Column("key_hash", LargeBinary, primary_key=True),
    Column("request_hash", LargeBinary, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("receipts_by_age", "created_at"),
)

feed_origin = Table(
    "feed_origin", metadata, Column("origin", BigInteger, primary_key=True, autoincrement=False)
)

# Derived from the log: `hearts rebuild` remakes these.

games = _per_game(
    "games",
    Column("version", Integer, nullable=False),
    Column("head_hash", LargeBinary, nullable=False),
    Column("public_version", Integer, nullable=False),
    Column("phase", _KEY, nullable=False),
    Column("visibility", _KEY, nullable=False),
    Column("awaited_people", SmallInteger, nullable=False),
    Column("bots_only", SmallInteger, nullable=False),
    Column("due_at", BigInteger),
    Column("created_at", _KEY, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("leased_until", BigInteger, nullable=False),
    Index("games_by_age", "created_at", "game_id"),
    Index("games_by_phase", "phase", "created_at", "game_id"),
    _partial_index("lobby_by_age", "created_at", "game_id", where="visibility = 'public'"),
    _partial_index(
        "lobby_by_phase", "phase", "created_at", "game_id", where="visibility = 'public'"
    ),
    _partial_index("games_due", "bots_only", "due_at", where="due_at IS NOT NULL"),
)

checkpoints = _per_game("checkpoints", Column("state", Text, nullable=False))

results = _per_game(
    "results",
    Column("seat", SmallInteger, primary_key=True),
    Column("won", SmallInteger, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("points", Integer, nullable=False),
    Column("moons", Integer, nullable=False),
)

reviews = _per_game(
    "reviews",
    Column("hand_number", Integer, primary_key=True),
    Column("review", Text, nullable=False),
)
