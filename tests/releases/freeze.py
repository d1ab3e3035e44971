"""Keeps what a release stores and promises: `python -m tests.releases.freeze VERSION [SOURCE]`.

SOURCE is the release's source tree, this checkout by default. No frozen file is ever replaced.
"""

import gzip
import json
import random
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from playwright.sync_api import sync_playwright

from tests.releases.frozen import DATABASES, RELEASES, dump
from tests.releases.inbox import Inbox
from tests.releases.recording import Recorder
from tests.releases.release import Release
from tests.releases.scenario import browser, club, games, people, players
from tests.support.client import Api, ok
from tests.support.postgres import Cluster
from tests.support.server import OPERATOR_KEY
from tests.support.tools import ROOT, program
from tests.web.conftest import FLAGS
from tests.web.visitor import Visitor

# Below the ports that the system hands out, as the tests must listen on the same one.
INBOX_PORTS = range(20_000, 30_000)


def play_scenario(record, release, inbox):
    """Returns the game whose record is kept, and the paused webhook."""
    hook, has_players = None, release.is_at_least("1.1.0")
    if has_players:
        players.deleted_games(record, release)
    if release.is_at_least("2.0.0"):
        people.packed_games(record, release)
    games.timed_games(record, release)
    finished = games.ended_games(record)
    games.live_games(record)
    games.waiting_games(record)
    games.replaced_tokens(record, release)
    games.rematches(record)
    games.lists(record)
    if has_players:
        players.player_tokens(record)
        players.obtained_tokens(record)
        players.spare_tokens(record)
        players.adoptions(record)
        players.erasures(record)
        players.fair_play(record)
        players.study(record)
        club.ratings(record)
        hook = club.paused_webhook(record, inbox)
        club.tickets(record)
        club.tournaments(record)
    if release.is_at_least("2.0.0"):
        people.at_the_table(record)
        people.moderation(record)
    return finished, hook


def database_files(release, kind):
    release.move_clock(-games.HOUR)
    inbox = Inbox(random.choice(INBOX_PORTS))
    with inbox, release.serve() as server, Api(server.url, checked=False) as api:
        record = Recorder(api)
        finished, hook = play_scenario(record, release, inbox)
        record.send_reads()  # Makes the reviews, and lets the consumers catch up.
        recording = {"reads": record.send_reads(), "feed_end": games.feed_cursor_now(api)}
        files = {
            DATABASES[kind]: dump(release.database_url),
            "record.json": finished.get("/record").content,
            "record.txt": finished.get("/record", format="text").content,
        }
        recording["frozen_at"] = release.now()
        release.move_clock(600)  # So that no later event has the hash that a test's will have.
        recording["webhook"] = hook and hook | {"messages": inbox.take_backlog(api, hook)}
        recording["writes"] = record.send_writes()
        # Only the hash in this cursor tells its event from the one that a test puts in its place.
        lost = ok(api.get("/v1/events", OPERATOR_KEY, cursor=recording["feed_end"], limit=1))
        recording["cursor_of_a_lost_event"] = release.is_at_least("1.1.0") and lost["next_cursor"]
    files[f"{kind}.json.gz"] = gzip.compress(json.dumps(recording).encode())
    return files | {path.name: path.read_bytes() for path in release.folder.glob("archive.jsonl")}


def browser_files(release):
    path = program("chromium", "chromium-browser", "google-chrome")
    with release.serve() as server, Api(server.url, checked=False) as api, sync_playwright() as p:
        visitor = Visitor(p.chromium.launch(executable_path=path, args=FLAGS), server.url)
        profile = browser.use_the_page(visitor, api, release)
        visitor.leave()
        return {
            "browser.db.gz": dump(release.database_url),
            "browser.json.gz": gzip.compress(json.dumps(profile).encode()),
        }


def freeze(version, source=ROOT):
    source, target = Path(source).resolve(), RELEASES / version
    document = (source / "openapi.yaml").read_bytes()
    assert yaml.safe_load(document)["info"]["version"] == version, f"{source} is another release"
    target.mkdir(exist_ok=True)

    def keep(files):
        for name, content in files.items():
            if not (target / name).exists():
                (target / name).write_bytes(content)

    keep({"openapi.yaml": document})
    for kind, name in DATABASES.items():
        if not (target / name).exists():
            with TemporaryDirectory() as folder, closing(Cluster()) as cluster:
                url = f"sqlite:///{folder}/db" if kind == "sqlite" else cluster.new_database()
                keep(database_files(Release(version, source, url, Path(folder)), kind))
    if not (target / "browser.db.gz").exists():
        with TemporaryDirectory() as folder:
            keep(browser_files(Release(version, source, f"sqlite:///{folder}/db", Path(folder))))


if __name__ == "__main__":
    freeze(*sys.argv[1:])
