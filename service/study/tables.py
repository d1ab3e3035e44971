from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, SmallInteger, Table, Text

from service.store.schema import KEY, metadata, partial_index, per_game

# Stored in the order in which a search reads it. `player_key` stands for the `player_id`, since
# SQLite must rewrite every table that has one after an erasure, and this one is large.
player_hands = Table(
    "player_hands",
    metadata,
    Column("player_key", KEY, primary_key=True),
    Column("ended_at", BigInteger, primary_key=True),
    Column("game_id", KEY, primary_key=True),
    Column("hand_number", Integer, primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("points", SmallInteger, nullable=False),
    Column("took_queen", Boolean, nullable=False),
    Column("moon", KEY),
    Column("has_own_moves", Boolean, nullable=False),
    Index("player_hands_by_game", "game_id", "seat", "hand_number", unique=True),
    partial_index(
        "player_moons",
        *("player_key", "moon", "ended_at", "game_id", "hand_number", "seat"),
        where="moon IS NOT NULL",
    ),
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
