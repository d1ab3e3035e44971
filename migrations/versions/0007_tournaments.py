"""Duplicate tournaments."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.Column("bot_level", sa.Text, nullable=False),
        sa.Column("visibility", KEY, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("closes_at", sa.BigInteger, nullable=False),
        sa.Column("closed_at", sa.BigInteger),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("next_entry", sa.Integer, nullable=False),
        sa.Column("entrants", sa.Integer, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
    )
    op.create_index("tournaments_by_age", "tournaments", ["created_at", "id"])
    op.create_index("tournaments_by_visibility", "tournaments", ["visibility", "created_at", "id"])
    due = sa.text("due_at IS NOT NULL")
    op.create_index(
        "tournaments_due", "tournaments", ["due_at"], sqlite_where=due, postgresql_where=due
    )
    per_tournament(
        "tournament_entries",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("seat", sa.SmallInteger, nullable=False),
        sa.Column("bot_level", sa.Text),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("points", sa.JSON, nullable=False),
        sa.Column("reached", sa.SmallInteger, nullable=False),
        sa.Column("is_over", sa.Boolean, nullable=False),
    )
    op.create_index("entries_by_game", "tournament_entries", ["game_id"])
    op.create_index("entries_by_revision", "tournament_entries", ["tournament_id", "revision"])
    per_tournament(
        "tournament_entrants",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("player_id", KEY, nullable=False),
    )
    op.create_index(
        "entrants_by_player", "tournament_entrants", ["player_id", "tournament_id"], unique=True
    )
    per_tournament("tournament_makers", sa.Column("player_id", KEY, nullable=False))
    op.create_index("makers_by_player", "tournament_makers", ["player_id"])


def per_tournament(name: str, *columns: sa.Column[Any]) -> None:
    tournament_id = sa.Column("tournament_id", KEY, primary_key=True)
    op.create_table(name, tournament_id, *columns, sqlite_with_rowid=False)
