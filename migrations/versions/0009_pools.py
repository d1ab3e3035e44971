"""Pools, their tickets and their ratings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    add_queues()
    add_ratings()


def add_queues() -> None:
    pools = op.create_table(
        "pools",
        key("name"),
        required("rules", sa.Text),
        sa.Column("turn_seconds", sa.Integer),
        required("rated", sa.Boolean),
        required("bot_level", sa.Text),
        sa.Column("bots_after_seconds", sa.Integer),
        required("ticket_seconds", sa.Integer),
        required("admits_bots", sa.Boolean),
    )
    for name in ("standard", "short"):
        row = (name, f'{{"preset":"{name}"}}', 30, True, "strong", 20, 60, False)
        op.execute(pools.insert().values(row))
    op.create_table("pool_members", key("player_id"), required("member_id", KEY))
    op.create_index("players_by_member", "pool_members", ["member_id"], unique=True)
    op.create_table(
        "tickets",
        key("ticket_id"),
        *[required(name, KEY) for name in ("pool", "member_id", "status")],
        *[required(name, sa.BigInteger) for name in ("created_at", "expires_at")],
        sa.Column("bots_after_seconds", sa.Integer),
        sa.Column("game_id", KEY),
        sa.Column("seat", sa.SmallInteger),
    )
    op.create_index("tickets_in_order", "tickets", ["status", "pool", "created_at"])
    op.create_index("tickets_by_member", "tickets", ["member_id"])
    op.create_index("tickets_by_expiry", "tickets", ["expires_at"])
    is_waiting = sa.text("status = 'waiting'")
    op.create_index(
        "one_waiting_ticket",
        "tickets",
        ["member_id", "pool"],
        unique=True,
        sqlite_where=is_waiting,
        postgresql_where=is_waiting,
    )


def add_ratings() -> None:
    op.create_table(
        "rated_games",
        key("game_id"),
        required("pool", KEY),
        required("lineup", sa.Text),
        sa.Column("number", sa.BigInteger),
        sa.Column("ended_at", sa.Text),
        sa.Column("result", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_index("rated_games_in_order", "rated_games", ["number"], unique=True)
    progress = op.create_table(
        "rating_progress", key("id", sa.Integer), required("number", sa.BigInteger)
    )
    op.execute(progress.insert().values(id=1, number=0))
    rating_table(
        "rating_history",
        key("number", sa.BigInteger),
        required("seat", sa.SmallInteger),
        required("change", sa.Integer),
    )
    rating_table("ratings", required("number", sa.BigInteger), sa.Column("points", sa.Integer))
    op.create_index("ratings_in_order", "ratings", ["pool", "points", "member_id"])
    op.create_table(
        "rating_counts",
        key("pool"),
        key("points", sa.Integer),
        required("players", sa.Integer),
        sqlite_with_rowid=False,
    )


def rating_table(name: str, number: sa.Column[Any], *more: sa.Column[Any]) -> None:
    rating = [required(each, sa.Double) for each in ("rating", "deviation")]
    columns = [key("member_id"), key("pool"), number, *rating, required("games", sa.Integer)]
    op.create_table(name, *columns, *more, sqlite_with_rowid=False)


def key(name: str, type_: Any = KEY) -> sa.Column[Any]:
    return sa.Column(name, type_, primary_key=True, autoincrement=False)


def required(name: str, type_: Any) -> sa.Column[Any]:
    return sa.Column(name, type_, nullable=False)
