"""Backing up and migrating a release's database: beside a node, many at once, and cut short."""

import signal
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from service.store import migrate as migrations
from service.store import open_database
from service.store.errors import UnknownSchema
from tests.releases.frozen import DATABASES, RELEASES, restore, run_sql
from tests.support.crowd import at_once
from tests.support.server import environment, run_hearts
from tests.support.sql import everything_stored

pytestmark = pytest.mark.unmigrated

KILLED_AFTER_THE_LAST_STEP = f"""
import os, signal, sqlalchemy
from service.cli import main

@sqlalchemy.event.listens_for(sqlalchemy.Engine, "after_cursor_execute")
def kill(connection, cursor, statement, *_):
    if statement == "BEGIN IMMEDIATE":  # Changes then reach the disk early, as a large file's do.
        cursor.execute("PRAGMA cache_size = 1")
    if "version_num='{migrations._known_revisions()[0]}'" in statement:
        os.kill(os.getpid(), signal.SIGKILL)

main(["migrate"])
"""


@pytest.fixture
def old_url(database_url):
    kind = "sqlite" if database_url.startswith("sqlite") else "postgres"
    restore(RELEASES / "1.0.0" / DATABASES[kind], database_url)
    if kind == "sqlite":
        run_sql(database_url, "PRAGMA journal_mode = WAL")
    return database_url


def migrate(url):
    with closing(open_database(url)) as database:
        migrations.migrate(database)


def test_the_next_release_will_not_migrate_under_an_idle_node(database_url, serve, monkeypatch):
    server = serve(database_url, workers=1)
    revisions = ["next", *migrations._known_revisions()]
    monkeypatch.setattr(migrations, "_known_revisions", lambda: revisions)
    with pytest.raises(UnknownSchema, match=r"is in use.*stop every node"):
        migrate(database_url)
    server.stop()
    migrate(database_url)


def test_nodes_that_start_at_once_do_not_take_each_other_for_old_ones(old_url):
    runs = at_once(*[partial(run_hearts, old_url, "migrate")] * 3)
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3


def test_a_migration_that_is_killed_loses_nothing_and_is_run_again(old_url):
    before, events = everything_stored(old_url), run_sql(old_url, "SELECT hash FROM events")
    command = [sys.executable, "-c", KILLED_AFTER_THE_LAST_STEP]
    assert subprocess.run(command, env=environment(old_url)).returncode == -signal.SIGKILL
    assert everything_stored(old_url) == before
    migrate(old_url)
    assert sorted(run_sql(old_url, "SELECT hash FROM events")) == sorted(events)
    assert run_hearts(old_url, "verify").returncode == 0


def test_alembics_usual_table_is_left_free_for_another_application(old_url):
    migrate(old_url)
    key = "CONSTRAINT alembic_version_pkc PRIMARY KEY"
    run_sql(old_url, f"CREATE TABLE alembic_version (version_num TEXT {key})")
    run_sql(old_url, "INSERT INTO alembic_version VALUES ('theirs')")
    migrate(old_url)
    assert run_sql(old_url, "SELECT * FROM alembic_version") == [("theirs",)]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_database_is_backed_up_before_it_is_migrated_and_left_as_it_was(old_url, tmp_path):
    before = (tmp_path / "hearts.db").read_bytes()
    assert run_hearts(old_url, "backup", tmp_path / "copy.db").returncode == 0
    assert "do that on a copy" in run_hearts(old_url, "verify").stderr
    assert (tmp_path / "hearts.db").read_bytes() == before
    assert everything_stored(f"sqlite:///{tmp_path}/copy.db") == everything_stored(old_url)
