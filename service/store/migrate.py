"""Bringing a database to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from service.resources import MIGRATIONS
from service.store.database import Database
from service.store.errors import UnknownSchema
from service.store.schema import feed_origin

USUAL_VERSION_TABLE = "alembic_version"
OWN_VERSION_TABLE = "hearts_version"


def migrate(database: Database) -> str:
    """Apply what is missing, and return the revision. Safe in many processes at once."""
    config = _config()
    with database.migrating() as connection:
        current, latest = _revisions(config, connection)
        if current != latest:
            config.attributes["connection"] = connection
            command.upgrade(config, latest)
    database.prepare()
    return latest


def require_current(database: Database) -> None:
    """For commands that only read, and so must not upgrade a database under its server."""
    current = latest = None
    if database.exists():
        with database.reading() as connection:
            current, latest = _revisions(_config(), connection)
    if current is None:
        raise UnknownSchema("No Hearts database is at HEARTS_DATABASE_URL (./hearts.db if unset).")
    if current != latest:
        raise UnknownSchema(f"The database is at schema {current}. Run `hearts migrate` first.")


def version_table(connection: Connection) -> str:
    """Alembic's usual table, where every release looks, unless another application has it."""
    tables = inspect(connection).get_table_names()
    is_taken = USUAL_VERSION_TABLE in tables and feed_origin.name not in tables
    return OWN_VERSION_TABLE if is_taken or OWN_VERSION_TABLE in tables else USUAL_VERSION_TABLE


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _revisions(config: Config, connection: Connection) -> tuple[str | None, str]:
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    options = {"version_table": version_table(connection)}
    current = MigrationContext.configure(connection, opts=options).get_current_revision()
    if current is not None and current not in known:
        raise UnknownSchema(
            f"The database is from a newer release (schema {current}; this release knows up to "
            f"{known[0]}). It was left untouched: upgrade the server."
        )
    return current, known[0]
