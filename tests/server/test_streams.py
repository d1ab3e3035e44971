"""Streams and long-polls, read on one node while another is written to."""

from contextlib import ExitStack
from functools import partial
from itertools import islice

import pytest

from service.games.queries import following
from service.players.routes import me
from service.store import watching
from service.store.postgres.database import Postgres
from tests.support.client import (
    AGAINST_EASY,
    HUMANS,
    headers_for,
    named_events,
    ok,
    read_stream,
    refusal,
)
from tests.support.crowd import follow, in_background, seqs
from tests.support.players import new_player
from tests.support.server import OPERATOR_KEY
from tests.support.tools import eventually


@pytest.fixture
def nodes(database_url, serve, connect, open_api):
    return open_api(database_url), connect(serve(database_url, workers=1))


def open_stream(game, who=None, **options):
    headers = headers_for(game.token(who)) | options.pop("headers", {})
    return game.api.http.stream("GET", f"{game.path}/stream", headers=headers, **options)


def test_streams_give_each_reader_every_event_once_and_then_204(nodes):
    game = nodes[0].create(seats=AGAINST_EASY, rules={"max_hands": 2})
    far, player, spectator = game.through(nodes[1]), [], []
    with in_background(partial(follow, far, 0, player), partial(follow, far, None, spectator)):
        eventually(lambda: player and spectator)
        version = game.finish()["version"]
    assert seqs(player) == seqs(spectator) == list(range(1, version + 1))
    assert player[1]["data"]["deal"] == [game.first_view["you"]["cards"], None, None, None]
    assert spectator[1]["data"]["deal"] == [None] * 4


def test_a_stream_resumes_by_header_before_parameter_and_ends_with_its_token(nodes):
    game = nodes[0].create(seats=HUMANS)
    game.pass_all()
    far, params = game.through(nodes[1]), {"token": game.tokens[0], "after": 1}
    with open_stream(far, params=params) as response:
        assert response.headers["X-Accel-Buffering"] == "no"
        assert next(read_stream(response))["data"]["deal"][0]
    with open_stream(far, params=params, headers={"Last-Event-ID": "5"}) as response:
        events = read_stream(response)
        assert seqs(islice(events, 2)) == [6, 7]
        ok(game.post("/seats/0/token", who=0))
        assert list(events) == []
    assert refusal(far.api.http.get(f"{far.path}/stream", params=params)) == (401, "invalid_token")


def test_long_polls_wake_for_a_move_a_turn_and_a_rematch(nodes):
    game = nodes[0].create(seats=HUMANS, rules={"max_hands": 1})
    far = game.through(nodes[1])
    assert far.view(after=2, wait=0.05)["version"] == 2
    quiet = ok(far.get("/events", after=2, wait=0.05))
    assert quiet == {"events": [], "next_after": 2, "has_more": False}
    polls = (partial(far.view, after=2, wait=30), partial(far.get, "/events", after=2, wait=30))
    with in_background(*polls) as (view, events):
        game.move()
    assert (view.result()["version"], ok(events.result())["next_after"]) == (3, 3)
    with in_background(partial(far.view, 0, after=3, wait=30, until="my_turn")) as [turn]:
        game.play_until(lambda view: view["awaiting"] == [0])
    assert turn.result()["you"]["legal_cards"]
    with in_background(partial(far.view, after=game.finish()["version"], wait=30)) as [ended]:
        rematch = ok(game.post("/rematch", who=0))
    assert ended.result()["rematch_id"] == rematch["game"]["id"]


def test_a_lost_wake_up_only_delays_a_reader(postgres_url, open_api, monkeypatch):
    monkeypatch.setattr(Postgres, "notify", lambda *_: None)
    monkeypatch.setattr(watching, "RECHECK_SECONDS", 0.05)
    monkeypatch.setattr(following, "HEARTBEAT_SECONDS", 0.05)
    game = open_api(postgres_url).create(seats=HUMANS)
    with open_stream(game.through(open_api(postgres_url))) as response:
        events = read_stream(response)
        assert seqs(islice(events, 2)) == [1, 2]
        game.move()
        assert next(events)["seq"] == 3


def test_a_quiet_stream_sends_heartbeats(sqlite_api, monkeypatch):
    monkeypatch.setattr(following, "HEARTBEAT_SECONDS", 0.01)
    with open_stream(sqlite_api.create(seats=HUMANS), params={"after": 2}) as response:
        lines = list(islice(filter(None, response.iter_lines()), 3))
    assert [line[0] for line in lines] == ["r", ":", ":"]


def test_a_reader_may_ask_for_a_quicker_heartbeat(sqlite_api, monkeypatch):
    for module in (following, me):
        monkeypatch.setattr(module, "HEARTBEAT_SECONDS", 3600)
    game, token = sqlite_api.create(seats=HUMANS), new_player(sqlite_api)["token"]
    for path in (f"{game.path}/stream?after=2&heartbeat=1", "/v1/me/stream?heartbeat=1"):
        with sqlite_api.http.stream("GET", path, headers=headers_for(token)) as response:
            lines = list(islice(filter(None, response.iter_lines()), 3))
        assert [line[0] for line in lines] == ["r", ":", ":"]
    assert refusal(game.get("/stream", heartbeat=15)) == (422, "invalid_request")


def test_a_stream_with_the_view_outlasts_the_game_and_tells_what_no_event_does(nodes):
    game = nodes[0].create(seats=HUMANS)
    with open_stream(game.through(nodes[1]), 0, params={"with": "view"}) as response:
        told = named_events(response)
        assert next(told) == ("view", game.view(0))
        ok(game.post("/abandon", who=game.host))
        rematch = ok(game.post("/rematch", who=1))["game"]["id"]
        assert next(view for _, view in told if view["rematch_id"])["rematch_id"] == rematch
        nodes[0].send("DELETE", f"{game.path}/seats/2/name", token=OPERATOR_KEY)
        assert next(told) == ("view", game.view(0))
    after = {"with": "view", "after": game.view(0)["version"]}
    with open_stream(game, params=after) as response:
        assert next(named_events(response))[1]["seats"][2]["name"] is None


def test_nothing_is_queued_for_a_reader_that_has_stalled(sqlite_api):
    game = sqlite_api.create(seats=AGAINST_EASY)
    with open_stream(game) as response:
        chunks = response.iter_raw()
        sent = [next(chunks), next(chunks)]
        version = game.finish()["version"]
        sent += chunks
    sizes = [chunk.count(b"\ndata: ") for chunk in sent]
    assert (sum(sizes), max(sizes)) == (version, following.STREAM_BATCH)


def test_a_client_may_hold_only_so_many_streams(sqlite_url, open_api):
    game = open_api(sqlite_url, rate_limit=True, streams_per_client=2).create(seats=HUMANS)
    with ExitStack() as streams:
        for _ in range(2):
            assert streams.enter_context(open_stream(game)).status_code == 200
        assert refusal(game.get("/stream")) == (429, "rate_limited")
        assert refusal(game.get(after=2, wait=1)) == (429, "rate_limited")
    for _ in range(3):
        with game.api.http.stream("HEAD", f"{game.path}/stream") as response:
            assert response.status_code == 200
    assert game.view(after=2, wait=0.01)


def test_a_graceful_stop_ends_streams_and_the_game_carries_on(database_url, serve, connect):
    server = serve(database_url)
    game = connect(server).create()
    view = game.move()
    with open_stream(game, params={"after": view["version"]}) as response:
        assert server.stop() == 0
        assert list(read_stream(response)) == []
    assert '"level":"warning"' not in server.log.read_text()
    server.start()
    assert game.view(0)["you"] == view["you"]
    assert game.play_hands(1)["scores"]
