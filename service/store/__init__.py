"""An append-only, hash-chained event log on SQLite or PostgreSQL. It knows nothing of Hearts."""

from sqlalchemy import make_url

from service.store.database import Database


def open_database(url: str, direct_url: str | None = None) -> Database:
    """A handle on the database. Nothing connects until it is used."""
    if make_url(url).get_backend_name() == "sqlite":
        from service.store.sqlite import SQLite

        return SQLite(url)
    # Imported this late because psycopg cooperates with gevent only if gevent has patched first.
    from service.store.postgres import Postgres

    return Postgres(url, direct_url)
