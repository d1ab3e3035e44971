"""Notes beside a game's log."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "notes",
        sa.Column("game_id", KEY, primary_key=True),
        sa.Column("notes", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
