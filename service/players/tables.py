from sqlalchemy import BigInteger, Boolean, Column, Index, SmallInteger, Table, Text

from service.store.schema import KEY, metadata, partial_index, per_game

players = Table(
    "players",
    metadata,
    Column("player_id", KEY, primary_key=True),
    Column("name", Text),
    Column("is_bot", Boolean, nullable=False),
)

player_tokens = Table(
    "player_tokens",
    metadata,
    Column("token_id", KEY, primary_key=True),
    Column("player_id", KEY, nullable=False),
    Column("token_hash", Text, nullable=False),
    Column("read_only", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    Index("tokens_by_player", "player_id"),
    partial_index("tokens_by_expiry", "expires_at", where="expires_at IS NOT NULL"),
)

# By seat, since a seat can be adopted after its game. They outlast a deleted game.
own_results = per_game(
    "own_results",
    Column("seat", SmallInteger, primary_key=True),
    Column("is_own", Boolean, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("resigned", Boolean, nullable=False),
)
