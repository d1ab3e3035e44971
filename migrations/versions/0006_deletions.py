"""The record of deleted games, whose trigger is the one way to remove events."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
REFUSAL = "events are append-only"

IS_UNANNOUNCED = (
    "NOT EXISTS (SELECT 1 FROM events WHERE game_id = NEW.game_id AND type = 'game_deleted')"
)
REMOVE_LOG = "DELETE FROM events WHERE game_id = NEW.game_id AND type <> 'game_deleted'"


def upgrade() -> None:
    # With a rowid: without one, SQLite gives a row of this size a page of its own.
    op.create_table(
        "deletions",
        sa.Column("game_id", KEY, primary_key=True),
        sa.Column("head_hash", sa.LargeBinary, nullable=False),
        sa.Column("deleted_at", sa.Text, nullable=False),
        sa.Column("marks", sa.LargeBinary, nullable=False),
        sa.Column("kept", sa.Text, nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        guard_postgres()
    else:
        guard_sqlite()


def guard_postgres() -> None:
    refuse = f"RAISE EXCEPTION '{REFUSAL}'"
    op.execute(
        "CREATE OR REPLACE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS $$ "
        "BEGIN IF TG_OP = 'DELETE' AND pg_trigger_depth() > 1 THEN RETURN NULL; END IF; "
        f"{refuse}; END $$"
    )
    op.execute(
        "CREATE FUNCTION remove_deleted_log() RETURNS trigger LANGUAGE plpgsql AS $$ "
        f"BEGIN IF {IS_UNANNOUNCED} THEN {refuse}; END IF; {REMOVE_LOG}; RETURN NULL; END $$"
    )
    op.execute(
        "CREATE TRIGGER deletions_remove_log AFTER INSERT ON deletions "
        "FOR EACH ROW EXECUTE FUNCTION remove_deleted_log()"
    )


def guard_sqlite() -> None:
    refuse = f"SELECT RAISE(ABORT, '{REFUSAL}')"
    op.execute("DROP TRIGGER IF EXISTS events_no_delete")
    op.execute(
        "CREATE TRIGGER events_no_delete BEFORE DELETE ON events WHEN OLD.type = 'game_deleted' "
        f"OR NOT EXISTS (SELECT 1 FROM deletions WHERE game_id = OLD.game_id) BEGIN {refuse}; END"
    )
    op.execute(
        "CREATE TRIGGER deletions_remove_log AFTER INSERT ON deletions "
        f"BEGIN {refuse} WHERE {IS_UNANNOUNCED}; {REMOVE_LOG}; END"
    )
