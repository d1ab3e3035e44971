"""An append-only, hash-chained event log on SQLite or PostgreSQL. It knows nothing of Hearts."""

from service.store.database import Database


def open_database(url: str, direct_url: str | None = None) -> Database:
    """A handle on the database. Nothing connects until it is used."""
    if url.startswith("sqlite"):
        from service.store.sqlite.database import SQLite

        return SQLite(url)
    # Imported this late because psycopg cooperates with gevent only if gevent has patched first.
    from service.store.postgres.database import Postgres

    return Postgres(url, direct_url)
