"""Each release's database, of each kind, is migrated and then answers as that release did."""

import time
from contextlib import suppress

import httpx
import pytest

from tests.releases.frozen import (
    DATABASES,
    RELEASES,
    read_recording,
    restore,
    run_sql,
    versions_with,
)
from tests.releases.inbox import Inbox
from tests.releases.recording import differences, replay
from tests.support.client import ok, refusal
from tests.support.history import pack_all
from tests.support.server import OPERATOR_KEY, run_hearts
from tests.support.tools import eventually

pytestmark = pytest.mark.unmigrated

# The topics and paths that are answered otherwise today, on purpose. Each needs its reason.
CHANGED_SINCE = {
    # A kept review is made afresh when the bots' code has changed.
    "1.0.0": {"reviews"},
    # A result is whoever's had the seat at the first deal, and stops at a resignation.
    "1.1.0": {"reviews", "stats of an adopted seat", "stats of one who resigned"},
    # Insights count only the reviews that have been made afresh.
    "2.0.0": {"/v1/me/insights"},
}
DOWNTIME_SECONDS = 120

of_every_release = pytest.mark.parametrize("version", versions_with(DATABASES["sqlite"]))


@pytest.fixture
def recording(version, database_url, monkeypatch):
    """Restores the database, and goes back to its day, on which its receipts and turns are live."""
    kind = "sqlite" if database_url.startswith("sqlite") else "postgres"
    restore(RELEASES / version / DATABASES[kind], database_url)
    recording = read_recording(version, kind)
    changed = CHANGED_SINCE.get(version, set())
    for part in ("reads", "writes"):
        recording[part] = [
            each
            for each in recording[part]
            if changed.isdisjoint([each["request"]["topic"], each["request"]["path"]])
        ]
    real = time.time_ns
    shift = (recording["frozen_at"] + DOWNTIME_SECONDS) * 10**9 - real()
    monkeypatch.setattr(time, "time_ns", lambda: real() + shift)
    monkeypatch.setattr(time, "time", lambda: time.time_ns() / 1e9)
    return recording


def assert_replies(api, exchanges):
    found = replay(api, exchanges)
    assert not found, "\n".join(found)


def hearts(database_url, *arguments):
    done = run_hearts(database_url, *arguments)
    assert done.returncode == 0, done.stdout + done.stderr


@of_every_release
def test_every_read_is_answered_as_it_was_and_again_after_a_rebuild(
    recording, database_url, open_api
):
    assert_replies(open_api(database_url), recording["reads"])
    hearts(database_url, "rebuild")  # It drops reviews, which are made again in their own time.
    reads = [each for each in recording["reads"] if each["request"]["topic"] != "reviews"]
    assert_replies(open_api(database_url), reads)


@pytest.mark.parametrize("version", ["1.1.0"])
def test_its_games_are_packed_and_answer_as_they_did(recording, database_url, open_api):
    pack_all(database_url)
    assert run_sql(database_url, "SELECT 1 FROM packs")
    reads = [each for each in recording["reads"] if each["request"]["topic"] != "the feed"]
    assert_replies(open_api(database_url), reads)


@pytest.mark.parametrize("version", ["1.1.0"])
def test_its_hand_search_is_migrated_to_what_a_rebuild_makes(recording, database_url):
    [(hands,)] = run_sql(database_url, "SELECT count(*) FROM player_hands")
    hearts(database_url, "migrate")
    migrated = set(run_sql(database_url, "SELECT * FROM player_hands"))
    assert sum(len(row[-1]) for row in migrated) == 8 * hands > 0
    hearts(database_url, "rebuild", "--consumer", "study")
    assert migrated <= set(run_sql(database_url, "SELECT * FROM player_hands"))


@of_every_release
def test_every_token_does_what_it_did_and_the_feed_goes_on(recording, database_url, open_api):
    api = open_api(database_url)
    assert_replies(api, recording["writes"])

    moved_first = recording["writes"][0]["request"]["path"].split("/")[3]
    cursor = recording["feed_end"]
    page = ok(api.get("/v1/events", OPERATOR_KEY, cursor=cursor, limit=1, wait=30))
    assert [event["game_id"] for event in page["events"]] == [moved_first]
    if lost := recording["cursor_of_a_lost_event"]:
        assert refusal(api.get("/v1/events", OPERATOR_KEY, cursor=lost)) == (409, "cursor_lost")
    hearts(database_url, "verify")


@pytest.mark.parametrize("version", versions_with(DATABASES["sqlite"])[1:])
def test_a_paused_webhook_gets_its_backlog_under_its_secret(recording, database_url, open_api):
    api, hook = open_api(database_url), recording["webhook"]

    def listen():
        with suppress(OSError):  # Another run of this test has the port.
            return Inbox(httpx.URL(hook["url"]).port)

    with eventually(listen) as inbox:
        assert list(differences(inbox.take_backlog(api, hook), hook["messages"])) == []


@pytest.mark.parametrize("version", ["1.0.0"])
def test_its_games_reach_what_later_releases_derive(recording, database_url, open_api):
    api = open_api(database_url)

    def read(path, **params):
        return ok(api.get(path, OPERATOR_KEY, **params))

    eventually(lambda: read("/v1/players/u-1/stats")["own_games"] == 1)
    eventually(lambda: len(read("/v1/games", preset="omnibus")["games"]) == 3)


@pytest.mark.parametrize("version", ["1.1.0"])
def test_a_database_shared_with_another_user_of_alembic_opens(recording, database_url, open_api):
    run_sql(database_url, "CREATE TABLE hearts_version AS SELECT * FROM alembic_version")
    run_sql(database_url, "UPDATE alembic_version SET version_num = 'theirs'")
    reads = [each for each in recording["reads"] if each["request"]["topic"] == "game tokens"]
    assert_replies(open_api(database_url), reads)
    assert run_sql(database_url, "SELECT * FROM alembic_version") == [("theirs",)]
