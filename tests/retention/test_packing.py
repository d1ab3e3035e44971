"""`hearts pack` and HEARTS_PACK_DAYS."""

import json
import math
import random
import subprocess
import threading
import time
import zlib
from collections import defaultdict

import pytest
from sqlalchemy.exc import DBAPIError

from hearts.rules.options import Rules
from service.games.call import Call
from service.games.caller import OPERATOR
from service.games.commands.create import import_game
from service.retention import packing
from service.store import feed
from service.store.errors import Conflict
from tests.support.client import AGAINST_EASY, HUMANS, ok, refusal
from tests.support.crowd import in_background
from tests.support.games import random_record
from tests.support.history import (
    FeedReader,
    add_copier,
    copied,
    days_back,
    ended_games,
    pack_all,
    services_on,
    stored,
)
from tests.support.server import HEARTS, OPERATOR_KEY, environment, run_hearts
from tests.support.sql import execute, tamper
from tests.support.tools import eventually


def packed_ids(database_url):
    return {game_id for (game_id,) in execute(database_url, "SELECT game_id FROM packs")}


def answers(api, game_id, hands=1):
    paths = ["", "?at=5", "?at=40", "/events", "/events?after=60&views=true", "/stream", "/audit"]
    paths += ["/hands", "/hands/1", f"/hands/{hands}", "/record", "/transcript"]
    replies = [api.get(f"/v1/games/{game_id}{path}", OPERATOR_KEY) for path in paths]
    assert all(reply.status_code == 200 for reply in replies)
    return [reply.text for reply in replies]


def side_by_side(api, days_ago=0):
    """Three ended games whose events are mixed in the feed, and a live one."""
    with days_back(days_ago):
        games = [api.create(seats=HUMANS) for _ in range(4)]
        for _ in range(6):
            for game in games:
                game.move()
        for game in games[:3]:
            ok(game.post("/abandon", who=game.host))
    return games


def read_to_the_end(reader, **params):
    while (before := reader.cursor) != (reader.read(**params) or reader.cursor) or not before:
        pass
    return reader


def is_each_game_in_order(seen):
    seqs = defaultdict(list)
    for game_id, seq, _ in seen:
        seqs[game_id].append(seq)
    return all(each == list(range(1, len(each) + 1)) for each in seqs.values())


def test_games_are_packed_during_play_and_a_kill_loses_nothing(
    database_url, serve, connect, request
):
    count = request.config.getoption("--games") // 4
    old = ended_games(database_url, count, days_ago=2)
    ended_games(database_url, 2)
    server = serve(database_url, workers=1)
    api, is_over = connect(server, checked=False), threading.Event()
    sample = old[:: count // 4]
    before, history = [answers(api, each) for each in sample], stored(database_url)
    reader = FeedReader(connect(server, checked=False))

    def play():
        game = None
        while not is_over.wait(0.05):
            game = game or api.create(seats=AGAINST_EASY, rules={"max_hands": 1})
            game = None if game.move()["phase"] == "finished" else game

    def read():
        while not is_over.is_set():
            reader.read(wait=0.2, limit=97)
            time.sleep(0.05)

    with in_background(play, play, read):
        try:
            command = [HEARTS, "pack", "--ended-before", "1"]
            with subprocess.Popen(command, env=environment(database_url)) as first:
                eventually(lambda: packed_ids(database_url), 3600)
                first.kill()
            with in_background(*[lambda: run_hearts(database_url, *command[1:])] * 2) as rivals:
                assert [each.result().returncode for each in rivals] == [0, 0]
        finally:
            is_over.set()
    assert packed_ids(database_url) == set(old)
    assert [answers(api, each) for each in sample] == before
    history += stored(database_url)
    assert set(read_to_the_end(reader, limit=1000, wait=0.5).seen) == set(history)
    assert reader.times_lost == 0
    assert run_hearts(database_url, "verify").returncode == 0


def test_a_long_game_answers_as_before_and_can_be_forked_and_deleted(api, database_url, open_api):
    record = random_record(Rules(target_score=1000, max_hands=16), random.Random(1), [*"ABCD"])
    with services_on(database_url) as services:
        game_id = import_game(Call(services, OPERATOR), record).state.id
    path, before = f"/v1/games/{game_id}", answers(api, game_id, hands=15)
    pack_all(database_url)
    assert len(execute(database_url, "SELECT seq FROM events")) == 1
    assert len(execute(database_url, "SELECT last_seq FROM packs")) == 2
    assert answers(open_api(database_url), game_id, hands=15) == before
    fork = ok(api.post(f"{path}/forks", {"at": 1030}, OPERATOR_KEY))["game"]
    assert fork["hand_number"] == ok(api.get(path, OPERATOR_KEY, at=1030))["hand_number"]
    assert api.send("DELETE", path, token=OPERATOR_KEY).status_code == 204
    assert refusal(api.get(path, OPERATOR_KEY)) == (410, "gone")
    assert not packed_ids(database_url)


def test_exports_archives_and_rebuilds_are_as_before(sqlite_url, tmp_path):
    ended_games(sqlite_url, 2)
    execute(sqlite_url, "VACUUM INTO :copy", copy=str(tmp_path / "copy.db"))
    assert run_hearts(sqlite_url, "pack", "--ended-before", 0).stdout == "Packed 2 games.\n"
    made = []
    for number, url in enumerate((sqlite_url, f"sqlite:///{tmp_path}/copy.db")):
        execute(url, "DELETE FROM games")
        assert run_hearts(url, "rebuild").stdout == "Rebuilt 2 games.\n"
        exported = run_hearts(url, "export", "--since", "2020-01-01").stdout
        run_hearts(url, "prune", "--ended-before", 0, "--archive", tmp_path / str(number))
        made.append((exported, (tmp_path / str(number)).read_text()))
    assert made[0] == made[1]
    assert [text.count("\n") for text in made[0]] == [2, 2]


def test_the_server_packs_a_game_a_week_after_its_end(database_url):
    old = ended_games(database_url, 2, days_ago=8)
    ended_games(database_url, 1, days_ago=6)
    with services_on(database_url) as services:
        for name in services.consumers.by_name:
            services.consumers.catch_up(name, math.inf)
        services.start()
        eventually(lambda: len(packed_ids(database_url)) > 1)
    assert packed_ids(database_url) == set(old)


def test_a_game_waits_for_every_consumer_and_a_new_one_gets_each_event_once(database_url):
    first, second = ended_games(database_url, 2)
    history = sorted(stored(database_url))
    with services_on(database_url) as services:
        for name in services.consumers.by_name:
            services.consumers.catch_up(name, math.inf)
        assert [packing.pack(services, first) for _ in range(2)] == [True, False]
        add_copier(services)
        services.consumers.rebuild("copier")
        with pytest.raises(Conflict):
            packing.pack(services, second)
        services.consumers.catch_up("copier", math.inf)
        assert packing.pack(services, second)
    assert copied(database_url) == history


@pytest.mark.parametrize("params", [{"limit": 4}, {"limit": 2, "type": "card_played"}], ids=str)
def test_a_reader_from_nothing_gets_each_event_once_whenever_games_are_packed(
    api, database_url, params, monkeypatch
):
    monkeypatch.setattr(feed, "LONGEST_SCAN", 7)
    side_by_side(api, days_ago=6.9)
    query = "SELECT game_id, seq, at FROM events WHERE type LIKE :type"
    wanted = sorted(map(tuple, execute(database_url, query, type=params.get("type", "%"))))
    readers = [FeedReader(api, **params) for _ in range(4)]
    for number, reader in enumerate(readers):
        for _ in range(number * 3):
            reader.read()
    pack_all(database_url)
    for reader in readers:
        assert sorted(read_to_the_end(reader).seen) == wanted
        assert "type" in params or is_each_game_in_order(reader.seen)
        assert reader.times_lost == 0


def test_a_reader_who_is_behind_may_get_a_game_again_but_misses_nothing(api, database_url):
    side_by_side(api)
    history = stored(database_url)
    readers = [FeedReader(api) for _ in range(3)]
    for reader, limit in zip(readers, (5, len(history) - 2, len(history)), strict=True):
        reader.read(limit=limit)
    pack_all(database_url)
    for reader in readers:
        assert set(read_to_the_end(reader, limit=9).seen) == set(history)
        assert reader.times_lost == 0
    assert readers[-1].seen == history


def test_a_cursor_in_a_packed_game_outlasts_its_deletion(api, database_url):
    [game_id] = ended_games(database_url, 1)
    pack_all(database_url)
    reader = FeedReader(api)
    reader.read(limit=5)
    assert api.send("DELETE", f"/v1/games/{game_id}", token=OPERATOR_KEY).status_code == 204
    assert [event["type"] for event in read_to_the_end(reader).events[5:]] == ["game_deleted"]
    assert reader.times_lost == 0


def test_a_restore_that_unpacks_games_makes_no_reader_miss_them(
    sqlite_api, sqlite_url, open_api, tmp_path
):
    side_by_side(sqlite_api)
    history = stored(sqlite_url)
    execute(sqlite_url, "VACUUM INTO :copy", copy=str(tmp_path / "copy.db"))
    pack_all(sqlite_url)
    restored = open_api(f"sqlite:///{tmp_path}/copy.db")
    for limit in (5, 15, 25):
        reader = FeedReader(sqlite_api)
        reader.read(limit=limit)
        reader.api = restored
        assert sorted(read_to_the_end(reader).seen) == sorted(history)


def test_the_database_refuses_to_change_a_packed_game(database_url):
    ended_games(database_url, 1)
    pack_all(database_url)
    event = "game_id, 5, type, at, actor_kind, actor_seat, data, format, hash, position"
    pack = "INSERT INTO packs SELECT game_id, {}, ended_at, anchors, checks, body FROM packs"
    for statement in (
        "UPDATE packs SET body = checks",
        "DELETE FROM packs",
        "DELETE FROM events",
        f"INSERT INTO events SELECT {event} FROM events",
        pack.format("5, 1"),
        pack.format("last_seq + 1, last_seq + 1"),
        "REPLACE INTO packs SELECT * FROM packs" if "sqlite" in database_url else "TRUNCATE packs",
    ):
        with pytest.raises(DBAPIError, match="append-only"):
            execute(database_url, statement)


def test_an_audit_names_the_packed_event_that_was_changed(api, database_url):
    game = api.create(seats=AGAINST_EASY, rules={"max_hands": 1})
    game.finish()
    play = next(each for each in game.events(0)[30:] if each["type"] == "card_played")
    pack_all(database_url)
    [(body,)] = execute(database_url, "SELECT body FROM packs")
    card = b'card\\":\\"%s'
    forged = zlib.decompress(body).replace(card % play["data"]["card"].encode(), card % b"2C")
    for changed, seq in ((zlib.compress(forged), play["seq"]), (body[:-9], 1)):
        tamper(database_url, "UPDATE packs SET body = :body", body=changed)
        audit = ok(game.get("/audit", game.host))
        assert (audit["valid"], audit["first_bad_seq"]) == (False, seq)
    assert refusal(game.get("/events", game.host))[1] == "corrupt_game"
    assert read_to_the_end(FeedReader(api)).events[0]["type"] == "unreadable"


def in_the_body(field, value):
    def change(body):
        raw = zlib.decompress(body)
        start = raw.index(b'[["')
        contents = [[*each[:field], value, *each[field + 1 :]] for each in json.loads(raw[start:])]
        return zlib.compress(raw[:start] + json.dumps(contents).encode())

    return change


NOT_UTF8 = "CAST(x'32303236ff' AS TEXT)"
WRONG_PACKS = [
    *[f"{name} = {value}" for name in ("first_seq", "last_seq") for value in ("'x'", "1.5", "-1")],
    *["last_seq = 1000", "last_seq = 2000000000", "checks = x'00'", "anchors = x''"],
    *[f"{name} = {value}" for name in ("anchors", "checks", "body") for value in ("'x'", "7")],
    *[f"body = x'00', ended_at = {at}" for at in ("x'ff'", "'2026é'", "'9999'", NOT_UTF8)],
    *[in_the_body(field, value) for field in range(5) for value in (["x"], {"a": 1}, True)],
]


def test_a_pack_of_wrong_types_is_a_corrupt_game_and_stops_no_reader(sqlite_url, open_api):
    sound, *damaged = ended_games(sqlite_url, 1 + len(WRONG_PACKS))
    execute(sqlite_url, "UPDATE seats SET player_id = 'ada', owner_id = 'ada' WHERE seat = 0")
    history = [each for each in stored(sqlite_url) if each[0] == sound]
    pack_all(sqlite_url)
    for game_id, change in zip(damaged, WRONG_PACKS, strict=True):
        [(body,)] = execute(sqlite_url, "SELECT body FROM packs WHERE game_id = :id", id=game_id)
        change, body = ("body = :body", change(body)) if callable(change) else (change, body)
        tamper(sqlite_url, f"UPDATE packs SET {change} WHERE game_id = :id", id=game_id, body=body)
    api = open_api(sqlite_url)
    for game_id, change in zip(damaged, WRONG_PACKS, strict=True):
        for path in ("", "?at=5", "/events", "/stream", "/hands", "/hands/1", "/record"):
            reply = api.get(f"/v1/games/{game_id}{path}", OPERATOR_KEY)
            assert refusal(reply)[1] == "corrupt_game", (change, path)
        audit = ok(api.get(f"/v1/games/{game_id}/audit", OPERATOR_KEY))
        assert (audit["valid"], audit["first_bad_seq"]) == (False, 1), change
    for params in ({"limit": 50}, {"type": "hand_scored"}):
        reader = read_to_the_end(FeedReader(api, **params))
        own = [each for each in reader.seen if each[0] == sound]
        assert (own, reader.times_lost) == (history[-2:-1] if "type" in params else history, 0)
    consumers = api.app.extensions["hearts"].consumers
    for name in consumers.by_name:
        consumers.rebuild(name)
        assert consumers.catch_up(name, 60)
    assert execute(sqlite_url, "SELECT game_id FROM player_hands") == [(sound,)]
    verified = run_hearts(sqlite_url, "verify").stdout
    assert [game_id in verified for game_id in (sound, *damaged)] == [False, *[True] * len(damaged)]


def test_a_past_view_is_not_given_without_a_score_that_cannot_be_read(sqlite_api, sqlite_url):
    game = sqlite_api.import_(random_record(Rules(max_hands=2), random.Random(1)).as_json())
    pack_all(sqlite_url)
    [(body,)] = execute(sqlite_url, "SELECT body FROM packs")
    forged = zlib.decompress(body).replace(b'"hand_scored"', b"[]", 1)
    tamper(sqlite_url, "UPDATE packs SET body = :body", body=zlib.compress(forged))
    assert refusal(game.get("", at=100))[1] == "corrupt_game"


def test_a_damaged_game_is_reported_and_left_as_it_is(sqlite_url):
    *damaged, sound = ended_games(sqlite_url, 4)
    changes = ("UPDATE events SET at = 'x'", "UPDATE events SET data = '{}'", "DELETE FROM events")
    for game_id, change in zip(damaged, changes, strict=True):
        tamper(sqlite_url, f"{change} WHERE game_id = :id AND seq = 9", id=game_id)
    result = run_hearts(sqlite_url, "pack", "--ended-before", 0)
    assert (result.returncode, result.stdout) == (1, "Packed 1 game; 3 failed.\n")
    assert all(game_id in result.stderr for game_id in damaged)
    assert packed_ids(sqlite_url) == {sound}
