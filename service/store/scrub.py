"""Removing erased names and ids from SQLite's file.

`secure_delete` zeroes a deleted row, but not the copies of it that splitting a page leaves in
the page's unused part. Only writing the table afresh does, which holds up all other writers.
"""

from functools import cache
from typing import Any

from sqlalchemy import Column, Integer, Select, Table, bindparam, func, null, select

from service.store.database import Database, insert_into
from service.store.schema import metadata

MOST_ROWS_IF_URGENT = 200_000
MOST_ROWS_OTHERWISE = 4_000

scrub_pending = Table(
    "scrub_pending", metadata, Column("id", Integer, primary_key=True, autoincrement=False)
)


def scrub(database: Database, *, is_urgent: bool) -> None:
    """Now if that is quick enough, and otherwise at the next `scrub_now`."""
    if database.engine.dialect.name != "sqlite":
        return
    with database.transaction() as connection:
        note = insert_into(connection, scrub_pending).values(id=1).on_conflict_do_nothing()
        connection.execute(note)
    most = MOST_ROWS_IF_URGENT if is_urgent else MOST_ROWS_OTHERWISE
    if sum(database.rows(_counts(), {"most": most})[0]) < most:
        scrub_now(database)
    else:
        database.forget_old_rows()


def is_pending(database: Database) -> bool:
    return bool(database.rows(scrub_pending.select()))


def scrub_now(database: Database) -> None:
    with database.transaction() as connection:
        for table in _tables():
            connection.exec_driver_sql(f"CREATE TEMP TABLE kept AS SELECT * FROM {table.name}")
            connection.execute(table.delete())
            connection.exec_driver_sql(f"INSERT INTO {table.name} SELECT * FROM kept")
            connection.exec_driver_sql("DROP TABLE kept")
        connection.execute(scrub_pending.delete())
    database.forget_old_rows()


@cache
def _counts() -> Select[Any]:
    """Of each table, up to `most`."""
    most = bindparam("most", type_=Integer)
    firsts = [select(null()).select_from(table).limit(most).subquery() for table in _tables()]
    return select(*[select(func.count()).select_from(each).scalar_subquery() for each in firsts])


def _tables() -> list[Table]:
    tables = metadata.tables.values()
    return [each for each in tables if "player_id" in each.c or each.info.get("holds_player_ids")]
