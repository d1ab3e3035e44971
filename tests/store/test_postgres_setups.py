"""PostgreSQL as operators really set it up."""

import os
import signal
import time
from contextlib import closing, nullcontext
from functools import partial
from select import select as wait_until_readable
from urllib.parse import quote

import psycopg
import pytest
from sqlalchemy import func, literal_column, select, text

from service.settings import BadSetting, Settings
from service.store import open_database
from service.store.errors import Unavailable
from service.store.fast import FastStatement
from service.store.migrate import migrate
from service.store.postgres import connecting, watchdog
from service.store.postgres.address import connection_options
from tests.support.client import HUMANS, ok
from tests.support.crowd import at_once
from tests.support.postgres import Cluster
from tests.support.proxies import pgbouncer
from tests.support.sql import execute
from tests.support.tools import free_port

pytestmark = pytest.mark.unmigrated


def name_of(url):
    return url.rpartition("/")[2]


@pytest.fixture(params=["direct", "pooled"])
def urls(request, cluster, postgres_url):
    """As `open_database` takes them."""
    with pgbouncer(cluster) if request.param == "pooled" else nullcontext() as port:
        yield (through(port, cluster, postgres_url), postgres_url) if port else (postgres_url, None)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "SILENCE_SECONDS", 0.4)


@pytest.mark.usefixtures("impatient")
def test_a_long_query_and_a_long_transaction_are_left_to_finish(urls):
    with closing(open_database(*urls)) as database:
        assert database.rows(text("SELECT 7 FROM pg_sleep(1.2)")) == [(7,)]
        with database.transaction() as connection:
            for _ in range(40):
                assert connection.scalar(text("SELECT 7 FROM pg_sleep(0.02)")) == 7


@pytest.mark.usefixtures("impatient")
def test_a_connection_whose_query_is_not_being_worked_on_is_cut(postgres_url):
    with closing(open_database(postgres_url)) as database:
        [(pid,)] = database.rows(select(func.pg_backend_pid()))
        os.kill(pid, signal.SIGSTOP)
        try:
            with pytest.raises(Unavailable, match="cannot be reached"):
                database.rows(select(1))
        finally:
            os.kill(pid, signal.SIGCONT)
        assert database.rows(select(1)) == [(1,)]


def through(port, cluster, url):
    return url.replace(f":{cluster.port}/", f":{port}/")


@pytest.mark.parametrize("is_given_twice", [False, True])
def test_a_pooler_in_transaction_mode_needs_a_direct_url(
    cluster, postgres_url, open_api, monkeypatch, is_given_twice
):
    monkeypatch.setattr(connecting, "NOTICE_SECONDS", 0.3)
    with pgbouncer(cluster) as port:
        url = through(port, cluster, postgres_url)
        with pytest.raises(Unavailable, match="Set HEARTS_DIRECT_DATABASE_URL"):
            open_api(url, direct_database_url=url if is_given_twice else None)


def test_a_pooler_in_session_mode_needs_none(cluster, postgres_url):
    with (
        pgbouncer(cluster, "session") as port,
        closing(open_database(through(port, cluster, postgres_url))) as database,
    ):
        migrate(database)
        assert database.rows(text("SELECT count(*) FROM events")) == [(0,)]


@pytest.mark.parametrize("closer", ["postgres", "pooler"])
def test_a_connection_that_was_closed_while_idle_is_replaced(cluster, postgres_url, closer):
    limit = "client_idle_timeout = 0.3"
    with pgbouncer(cluster, more=limit) if closer == "pooler" else nullcontext() as port:
        urls = [f"{postgres_url}?options=-cidle_session_timeout%3D300"]
        urls = [through(port, cluster, postgres_url), postgres_url] if port else urls
        with closing(open_database(*urls)) as database:
            fast = FastStatement(select(literal_column("1")), database.engine.dialect)
            for read in (partial(database.rows, select(1)), partial(database.fast_rows, fast, {})):
                with database.engine.connect() as connection:
                    descriptor = connection.connection.fileno()
                assert wait_until_readable([descriptor], [], [], 60)[0]
                time.sleep(0.1)  # The close follows the last message.
                assert read() == [(1,)]


def test_an_old_postgresql_is_refused_at_the_start(postgres_url, open_api, monkeypatch):
    monkeypatch.setattr(psycopg.ConnectionInfo, "server_version", 120_022)
    with pytest.raises(Unavailable, match="needs PostgreSQL 13 or later, and this is 12"):
        open_api(postgres_url)


def test_a_plus_in_the_options_is_a_plus_as_it_is_to_psql(postgres_url):
    url = f"{postgres_url}?options=-c%20TimeZone%3DEtc/GMT+5"
    with closing(open_database(url)) as database:
        assert database.rows(text("SHOW TimeZone")) == [("Etc/GMT+5",)]


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_an_encoding_that_cannot_hold_every_name_is_refused_at_the_start(
    cluster, open_api, encoding
):
    url = cluster.url(encoding.lower())
    with psycopg.connect(cluster.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {encoding} ENCODING {encoding} TEMPLATE template0")
    with pytest.raises(Unavailable, match=f"encoding is {encoding}.*createdb --encoding UTF8"):
        open_api(url)
    cluster.drop_database(url)


def test_a_client_encoding_set_for_other_programs_changes_no_name(
    postgres_url, open_api, monkeypatch
):
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")
    game = open_api(postgres_url).create(seats=[{"kind": "human", "name": "李明"}] * 4)
    assert game.through(open_api(postgres_url)).view()["seats"][0]["name"] == "李明"


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_races_are_settled_under_any_default_isolation(postgres_url, urls, open_api, level):
    setting = f"SET default_transaction_isolation = '{level}'"
    execute(postgres_url, f"ALTER DATABASE {name_of(postgres_url)} {setting}")
    nodes = [open_api(urls[0], direct_database_url=urls[1]) for _ in range(2)]
    for _ in range(3):
        game = nodes[0].create(seats=[{"kind": "open"}] * 4)
        joins = [partial(game.through(node).post, "/join") for node in nodes * 4]
        assert sorted(reply.status_code for reply in at_once(*joins)) == [200] * 4 + [409] * 4
        game = nodes[0].create(seats=HUMANS)
        passes = [
            partial(game.through(node).post, "/passes", {"cards": view["you"]["cards"][:3]}, seat)
            for seat, (node, view) in enumerate(
                zip(nodes * 2, map(game.view, range(4)), strict=True)
            )
        ]
        assert [reply.status_code for reply in at_once(*passes)] == [200] * 4


def test_every_address_that_psql_takes_is_served(open_api):
    with closing(Cluster()) as cluster:
        cluster.stop()
        cluster._options += f" -k {cluster.folder}"
        cluster.start()
        name, port, folder = name_of(cluster.new_database()), cluster.port, str(cluster.folder)
        game = open_api(cluster.url(name)).create()
        for address in (
            f"postgresql://hearts@127.0.0.1:{free_port()},127.0.0.1:{port}/{name}",
            f"postgres://hearts@{quote(folder, safe='')}:{port}/{name}",
            f"postgresql:///{name}?host={folder}&port={port}&user=hearts",
            f"host=127.0.0.1 port={port} dbname='{name}' user = hearts",
        ):
            api = open_api(address)
            assert ok(game.through(api).get())["id"] == game.id
            api.app.extensions["hearts"].close()


@pytest.mark.parametrize(
    ("address", "option", "value"),
    [
        ("postgresql+psycopg2://me@db/hearts", "host", "db"),
        ("postgresql://me:a/b@db/hearts", "password", "a/b"),
        ("postgresql://me:100%@db/hearts", "password", "100%"),
        ("postgresql://me:a+b%40@db/hearts", "password", "a+b@"),
        ("postgresql://db/hearts?options=-csearch_path=own", "options", "-csearch_path=own"),
        ("postgresql+psycopg://db/h?options=-c+search_path%3Down", "options", "-c search_path=own"),
    ],
)
def test_an_address_written_for_sqlalchemy_keeps_its_meaning(address, option, value):
    assert connection_options(Settings(database_url=address).database_url)[option] == value


@pytest.mark.parametrize(
    "address", ["postgresql://me:hunter2@db:port/hearts", "password=hunter2 hots=db"]
)
def test_a_bad_address_is_refused_without_quoting_it(address):
    with pytest.raises(BadSetting, match="HEARTS_DATABASE_URL") as refused:
        open_database(address)
    assert "hunter2" not in str(refused.value)
