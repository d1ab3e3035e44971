from sqlalchemy import (
    BigInteger,
    Column,
    Index,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
)

from service.store.schema import KEY, metadata, per_game

# See runs.py. `player_key` stands for the `player_id`, since SQLite must rewrite every table that
# has one after an erasure, and this one is large. Wide numbers come first, or PostgreSQL pads them.
player_hands = Table(
    "player_hands",
    metadata,
    Column("last_ended_at", BigInteger),
    Column("first_ended_at", BigInteger, nullable=False),
    Column("seat", SmallInteger),
    # These three sum up `hands`, so that a search reads few runs in vain.
    Column("marks", SmallInteger, nullable=False),
    Column("most_with_queen", SmallInteger),
    Column("most_without_queen", SmallInteger),
    Column("player_key", LargeBinary),
    Column("game_id", KEY),
    Column("hands", LargeBinary, nullable=False),
    PrimaryKeyConstraint("player_key", "last_ended_at", "game_id", "seat"),
    Index("player_hands_by_game", "game_id"),
    sqlite_with_rowid=False,
)

seat_reviews = per_game(
    "seat_reviews",
    Column("hand_number", Integer, primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("reviewer", Text, nullable=False),
    Column("own_mistakes", Text, nullable=False),  # All that insights read of `decisions`.
    Column("decisions", Text, nullable=False),
)

wanted_reviews = per_game(
    "wanted_reviews",
    Column("hand_number", Integer, primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("turn", BigInteger, nullable=False),
    Index("wanted_reviews_in_turn", "turn"),
)
