"""PostgreSQL's feed, while others keep a writing transaction open."""

from contextlib import closing, contextmanager

import psycopg
import pytest

from service import metrics
from service.store import feed, feed_delay, open_database
from tests.support.history import ended_games, services_on
from tests.support.postgres import Cluster
from tests.support.sql import execute
from tests.support.tools import eventually


@contextmanager
def writing(url, is_prepared=False):
    with psycopg.connect(url, autocommit=True, application_name="nightly") as connection:
        connection.execute("BEGIN; SELECT pg_current_xact_id()")
        if is_prepared:
            connection.execute("PREPARE TRANSACTION 'left'")
        try:
            yield connection.info.backend_pid
        finally:
            connection.execute("ROLLBACK PREPARED 'left'" if is_prepared else "ROLLBACK")


def games_in_feed(database):
    return {row.game_id for row in feed.read(database, feed.Place(), 1000).rows}


def value_of(gauge, **labels):
    return sum(each.value for each in gauge.collect()[0].samples if each.labels == labels)


@pytest.mark.unmigrated
@pytest.mark.parametrize("is_prepared", [False, True])
def test_one_in_another_database_holds_up_nothing(cluster, postgres_url, is_prepared):
    # As a role that may not read other roles' queries.
    name = postgres_url.rpartition("/")[2]
    execute(postgres_url, f"CREATE ROLE {name} LOGIN", f"GRANT CREATE ON SCHEMA public TO {name}")
    url = postgres_url.replace("hearts@", f"{name}@")
    with services_on(url) as services, writing(cluster.url(), is_prepared):
        first = ended_games(url, 1)
        with writing(postgres_url):
            second = ended_games(url, 1)
            assert games_in_feed(services.database) == {*first}
        assert games_in_feed(services.database) == {*first, *second}


@pytest.mark.parametrize("is_prepared", [False, True])
def test_one_in_our_database_shows_in_the_gauges_and_is_named_in_the_log(
    postgres_url, is_prepared, caplog, monkeypatch
):
    monkeypatch.setattr(feed_delay, "LOOK_SECONDS", 0.02)
    monkeypatch.setattr(feed_delay, "WARN_AFTER_SECONDS", 0)
    with services_on(postgres_url) as services:
        with writing(postgres_url, is_prepared) as pid:
            ended_games(postgres_url, 1, days_ago=1)
            services.start()
            eventually(lambda: value_of(metrics.FEED_DELAY) > 3600)
            eventually(lambda: value_of(metrics.CONSUMER_LAG, consumer="webhooks") > 3600)
            [line] = eventually(lambda: [r for r in caplog.records if "wait for" in r.message])
            named = [line.fields[name] for name in ("pid", "application_name", "prepared_as")]
            assert named == ([None, None, "left"] if is_prepared else [pid, "nightly", None])
        eventually(lambda: value_of(metrics.FEED_DELAY) == 0)


def test_a_standby_waits_for_what_runs_on_its_primary(cluster, postgres_url):
    first = ended_games(postgres_url, 1)
    with writing(postgres_url, is_prepared=True):
        ended_games(postgres_url, 1)
        standby = Cluster(replica_of=cluster)
    url = standby.url(postgres_url.rpartition("/")[2])
    with closing(standby), closing(open_database(url)) as database:
        assert games_in_feed(database) == {*first}
