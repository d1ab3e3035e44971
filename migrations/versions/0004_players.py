"""Players and their tokens, hosts, tags, and what the lobby and the stats derive."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("player_id", KEY, primary_key=True),
        sa.Column("name", sa.Text),
        required("is_bot", sa.Boolean),
    )
    op.create_table(
        "player_tokens",
        sa.Column("token_id", KEY, primary_key=True),
        required("player_id", KEY),
        required("token_hash", sa.Text),
        required("read_only", sa.Boolean),
        required("created_at", sa.BigInteger),
        sa.Column("expires_at", sa.BigInteger),
    )
    op.create_index("tokens_by_player", "player_tokens", ["player_id"])
    expires = sa.text("expires_at IS NOT NULL")
    op.create_index(
        "tokens_by_expiry",
        "player_tokens",
        ["expires_at"],
        sqlite_where=expires,
        postgresql_where=expires,
    )
    token_hash = sa.Column("token_hash", sa.Text, primary_key=True)
    per_game("obtained_tokens", token_hash, required("token_id", KEY))
    op.create_index("obtained_by_token", "obtained_tokens", ["token_id"])
    per_game("hosts", required("player_id", KEY))
    op.create_index("hosts_by_player", "hosts", ["player_id"])
    per_game("tags", sa.Column("tag", KEY, primary_key=True))
    op.create_index("games_by_tag", "tags", ["tag"])
    per_game("presets", required("preset", KEY))
    per_game(
        "own_results",
        sa.Column("seat", sa.SmallInteger, primary_key=True),
        *[required(name, sa.Boolean) for name in ("is_own", "won", "resigned")],
    )
    op.create_table(
        "scrub_pending", sa.Column("id", sa.Integer, primary_key=True, autoincrement=False)
    )


def per_game(name: str, *columns: sa.Column[Any]) -> None:
    game_id = sa.Column("game_id", KEY, primary_key=True)
    op.create_table(name, game_id, *columns, sqlite_with_rowid=False)


def required(name: str, type_: Any) -> sa.Column[Any]:
    return sa.Column(name, type_, nullable=False)
