"""Each player's hands, reviews by seat, and the reviews that are still to be made."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "player_hands",
        sa.Column("player_key", KEY, primary_key=True),
        sa.Column("ended_at", sa.BigInteger, primary_key=True),
        *seat_in_a_hand(),
        sa.Column("points", sa.SmallInteger, nullable=False),
        sa.Column("took_queen", sa.Boolean, nullable=False),
        sa.Column("moon", KEY),
        sa.Column("has_own_moves", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "player_hands_by_game", "player_hands", ["game_id", "seat", "hand_number"], unique=True
    )
    is_moon = sa.text("moon IS NOT NULL")
    op.create_index(
        "player_moons",
        "player_hands",
        ["player_key", "moon", "ended_at", "game_id", "hand_number", "seat"],
        sqlite_where=is_moon,
        postgresql_where=is_moon,
    )
    op.create_table(
        "seat_reviews",
        *seat_in_a_hand(),
        sa.Column("reviewer", sa.Text, nullable=False),
        sa.Column("own_mistakes", sa.Text, nullable=False),
        sa.Column("decisions", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "wanted_reviews",
        *seat_in_a_hand(),
        sa.Column("turn", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("wanted_reviews_in_turn", "wanted_reviews", ["turn"])


def seat_in_a_hand() -> list[sa.Column[Any]]:
    return [
        sa.Column("game_id", KEY, primary_key=True),
        sa.Column("hand_number", sa.Integer, primary_key=True),
        sa.Column("seat", sa.SmallInteger, primary_key=True),
    ]
