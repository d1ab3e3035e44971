"""SQLAlchemy and Alembic work as their manuals say."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import Boolean, Column, Integer, MetaData, Table, bindparam, select, text
from sqlalchemy.exc import DBAPIError

from service.store import open_database
from service.store.fast import FastStatement
from service.store.migrate import migrate
from tests.support.server import environment
from tests.support.sql import execute
from tests.support.tools import ROOT

pytestmark = pytest.mark.unmigrated

things = Table(
    "things",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("is_red", Boolean, default=True),
    Column("edits", Integer, default=0, onupdate=7),
)


@pytest.fixture
def database(database_url):
    with closing(open_database(database_url)) as opened:
        with opened.migrating():  # Only a migration makes a SQLite file.
            pass
        yield opened


def test_defaults_booleans_and_in_work_alike_on_both_databases(database):
    with database.transaction() as connection:
        things.create(connection)
        connection.execute(things.insert(), [{"id": 1}, {"id": 2}])
        connection.execute(things.update().filter_by(id=2).values(is_red=False))
    rows = database.rows(things.select().where(things.c.id.in_([1, 2])).order_by(things.c.id))
    assert repr([tuple(row) for row in rows]) == "[(1, True, 0), (2, False, 7)]"


def test_a_wrong_statement_is_a_bug_and_no_outage(database):
    with pytest.raises(DBAPIError):
        database.rows(text("SELECT no_such_column"))
    assert database.rows(select(1)) == [(1,)]


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        (things.insert().values(id=bindparam("id")), "default"),
        (things.update().values(id=bindparam("new_id")), "onupdate"),
        (select(things.c.id).where(things.c.id.in_([1, 2])), "in_"),
        (select(things.c.is_red), "Boolean"),
    ],
)
def test_the_fast_path_refuses_what_it_cannot_do(database, statement, complaint):
    with pytest.raises(TypeError, match=complaint):
        FastStatement(statement, database.engine.dialect)


@pytest.mark.parametrize("stamp", ["0001", "ae1027a6acf"])
def test_another_applications_alembic_version_is_left_alone(database, database_url, stamp):
    execute(
        database_url,
        "CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)",
        f"INSERT INTO alembic_version VALUES ('{stamp}')",
    )
    for _ in range(2):
        migrate(database)
    assert execute(database_url, "SELECT count(*) FROM events") == [(0,)]
    assert execute(database_url, "SELECT * FROM alembic_version") == [(stamp,)]


def test_the_alembic_command_works_in_a_checkout(database_url, tmp_path):
    shutil.copytree(ROOT / "migrations", tmp_path / "migrations")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    def alembic(*arguments):
        command = [sys.executable, "-m", "alembic", *arguments]
        options = {"cwd": tmp_path, "env": environment(database_url), "text": True}
        return subprocess.check_output(command, **options)

    assert "<base> -> 0001" in alembic("history")
    alembic("upgrade", "head")
    execute(database_url, "CREATE TABLE another_applications (id INTEGER)")
    assert "No new upgrade operations" in alembic("check")
    execute(database_url, "DROP TABLE jobs")
    alembic("revision", "--autogenerate", "--rev-id", "9000", "-m", "Jobs")
    assert "create_table('jobs'" in (tmp_path / "migrations/versions/9000_jobs.py").read_text()
