"""Packing that is killed, while tables play and a reader follows the feed."""

import hashlib
import random
import subprocess
import threading
import time
from collections import defaultdict

from benchmarks import rig
from benchmarks.stock import catch_up, rated_games_to_100
from tests.support.client import AGAINST_EASY, Api, ok
from tests.support.crowd import in_background
from tests.support.history import FeedReader
from tests.support.server import HEARTS, OPERATOR_KEY, environment
from tests.support.sql import execute
from tests.support.tools import eventually

GAMES = 1000
OF_A_GAME = ("", "?at=100", "/events", "/hands", "/hands/2", "/record", "/transcript", "/audit")
OF_A_PLAYER = ("/v1/me/ratings", "/v1/me/ratings/rated", "/v1/me/hands", "/v1/me/stats")
RATINGS = ("rating_history", "ratings", "rating_counts")


def checked(app):
    """Says what held. Anything else is an AssertionError."""
    services = app.extensions["hearts"]
    url = services.settings.database_url
    game_ids, tokens = rated_games_to_100(app, random.Random(1), GAMES)
    catch_up(services)
    ratings = _ratings(url)
    assert len(ratings[0]) == 4 * GAMES
    with rig.hearts(url) as server, Api(server.url, checked=False) as api:
        answers = _answers(api, game_ids, tokens)
        at_kill, seen = _pack_during_play(server)
        assert 0 < at_kill < GAMES == _packed(url)
        assert seen == _all_events(url)
        assert _answers(api, game_ids, tokens) == answers
        _hearts(url, "verify")
        execute(url, *[f"DELETE FROM {table}" for table in RATINGS])
        _hearts(url, "rebuild")
        assert _ratings(url) == ratings
        assert _answers(api, game_ids, tokens) == answers
    return (
        f"{GAMES:,} rated games, killed after {at_kill}: {len(answers):,} replies are as before, "
        f"the reader has all {sum(map(len, seen.values())):,} events, `hearts verify` passes, "
        f"and a rebuild gives the same {len(ratings[0]):,} ratings"
    )


def _hearts(url, *arguments):
    subprocess.run([HEARTS, *arguments], env=environment(url), check=True, capture_output=True)


def _packed(url):
    return execute(url, "SELECT count(DISTINCT game_id) FROM packs")[0][0]


def _ratings(url):
    return [set(execute(url, f"SELECT * FROM {table}")) for table in RATINGS]


def _all_events(url):
    versions = execute(url, "SELECT game_id, version FROM games")
    return {game_id: set(range(1, version + 1)) for game_id, version in versions}


def _answers(api, game_ids, tokens):
    asked = [(f"/v1/games/{each}{path}", OPERATOR_KEY) for each in game_ids for path in OF_A_GAME]
    asked += [(path, token) for token in tokens for path in OF_A_PLAYER]
    asked.append(("/v1/pools/rated/leaderboard", None))
    digests = []
    for path, token in asked:
        reply = api.get(path, token)
        assert reply.status_code == 200, reply.text
        digests.append(hashlib.sha256(reply.content).digest())
    return digests


def _pack_during_play(server):
    """How many games were packed at the kill, and each game's `seq`s that the reader got."""
    url, is_over, seen = server.database_url, threading.Event(), defaultdict(set)

    def play():
        with Api(server.url, checked=False) as api:
            game = None
            while not is_over.wait(0.1):
                game = game or api.create(seats=AGAINST_EASY, rules={"max_hands": 1})
                game = None if game.move()["phase"] == "finished" else game

    def read_on():
        page = ok(reader.ask(limit=1000))
        reader.cursor = page["next_cursor"]
        for event in page["events"]:
            seen[event["game_id"]].add(event["seq"])
        return page["has_more"]

    def read():
        while not is_over.is_set():
            read_on()
            time.sleep(0.05)

    with Api(server.url, checked=False) as api:
        reader, command = FeedReader(api), ["pack", "--ended-before", "1"]
        with in_background(play, play, read) as running:
            try:
                with subprocess.Popen([HEARTS, *command], env=environment(url)) as first:
                    eventually(lambda: time.sleep(0.5) or _packed(url) >= GAMES // 3, 600)
                    first.kill()
                at_kill = _packed(url)
                _hearts(url, *command)
            finally:
                is_over.set()
        for each in running:
            each.result()
        time.sleep(1)  # On PostgreSQL, a consumer's open transaction holds the last events back.
        while read_on():
            pass
    return at_kill, seen
