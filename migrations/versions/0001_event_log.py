"""The event log, the tables beside it and those derived from it."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
REFUSAL = "events are append-only"


def upgrade() -> None:
    create_log()
    create_tables_beside_the_log()
    create_derived_tables()


def create_log() -> None:
    per_game(
        "events",
        sa.Column("seq", sa.Integer, primary_key=True),
        required("type", sa.Text),
        required("at", sa.Text),
        required("actor_kind", sa.Text),
        sa.Column("actor_seat", sa.SmallInteger),
        required("data", sa.Text),
        required("format", sa.SmallInteger),
        required("hash", sa.LargeBinary),
        required("position", sa.BigInteger),
    )
    op.create_index("events_feed", "events", ["position", "game_id", "seq"])
    origin = sa.Column("origin", sa.BigInteger, primary_key=True, autoincrement=False)
    op.bulk_insert(op.create_table("feed_origin", origin), [{"origin": 0}])

    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$"
        )
        op.execute(
            "CREATE TRIGGER events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_event_change()"
        )
        return
    abort = f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
    op.execute(f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {abort}")
    op.execute(f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {abort}")
    # INSERT OR REPLACE deletes a row without firing the delete trigger.
    op.execute(
        "CREATE TRIGGER events_no_replace BEFORE INSERT ON events WHEN EXISTS "
        f"(SELECT 1 FROM events WHERE game_id = NEW.game_id AND seq = NEW.seq) {abort}"
    )


def create_tables_beside_the_log() -> None:
    per_game(
        "rosters",
        required("revision", sa.BigInteger),
        required("host_token_hash", sa.Text),
        required("guest_token_hash", sa.Text),
        required("plan", sa.Text),
        sa.Column("rematch_id", KEY),
    )
    op.create_index("rosters_revised", "rosters", ["revision"])
    per_game(
        "seats",
        sa.Column("seat", sa.SmallInteger, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("player_id", KEY),
        sa.Column("token_hash", sa.Text),
        required("rotations", sa.Integer),
    )
    partial_index("seats_by_player", "seats", ["player_id"], "player_id IS NOT NULL")
    per_game(
        "receipts",
        sa.Column("key_hash", sa.LargeBinary, primary_key=True),
        required("request_hash", sa.LargeBinary),
        required("outcome", sa.Text),
        required("created_at", sa.BigInteger),
    )
    op.create_index("receipts_by_age", "receipts", ["created_at"])


def create_derived_tables() -> None:
    per_game(
        "games",
        required("version", sa.Integer),
        required("head_hash", sa.LargeBinary),
        required("public_version", sa.Integer),
        required("phase", KEY),
        required("visibility", KEY),
        required("awaited_people", sa.SmallInteger),
        required("bots_only", sa.SmallInteger),
        sa.Column("due_at", sa.BigInteger),
        required("created_at", KEY),
        required("revision", sa.BigInteger),
        required("leased_until", sa.BigInteger),
    )
    by_age, public = ["created_at", "game_id"], "visibility = 'public'"
    op.create_index("games_by_age", "games", by_age)
    op.create_index("games_by_phase", "games", ["phase", *by_age])
    partial_index("lobby_by_age", "games", by_age, public)
    partial_index("lobby_by_phase", "games", ["phase", *by_age], public)
    partial_index("games_due", "games", ["bots_only", "due_at"], "due_at IS NOT NULL")
    per_game("checkpoints", required("state", sa.Text))
    per_game(
        "results",
        sa.Column("seat", sa.SmallInteger, primary_key=True),
        required("won", sa.SmallInteger),
        required("hands", sa.Integer),
        required("points", sa.Integer),
        required("moons", sa.Integer),
    )
    per_game(
        "reviews",
        sa.Column("hand_number", sa.Integer, primary_key=True),
        required("review", sa.Text),
    )


def per_game(name: str, *columns: sa.Column[Any]) -> None:
    game_id = sa.Column("game_id", KEY, primary_key=True)
    op.create_table(name, game_id, *columns, sqlite_with_rowid=False)


def required(name: str, type_: Any) -> sa.Column[Any]:
    return sa.Column(name, type_, nullable=False)


def partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(
        name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where)
    )
