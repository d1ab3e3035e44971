"""Requests that race on a real gunicorn with two workers."""

from functools import partial

import pytest

from tests.support.client import AGAINST_EASY, HUMANS, lowest_move, ok
from tests.support.crowd import at_once, in_background
from tests.support.server import OPERATOR_KEY, Server
from tests.support.tools import eventually


@pytest.fixture
def api(database_url, serve, connect):
    return connect(serve(database_url))


def test_four_passes_at_once_all_succeed_and_of_eight_identical_plays_one_does(api):
    for _ in range(8):
        game = api.create(seats=HUMANS)
        passes = [
            {"cards": game.view(s)["you"]["cards"][:3], "expected_version": 2} for s in range(4)
        ]
        replies = at_once(*[partial(game.post, "/passes", passes[s], s) for s in range(4)])
        assert [reply.status_code for reply in replies] == [200] * 4
        [seat] = game.view()["awaiting"]
        replies = at_once(*[partial(game.post, "/plays", {"card": "2C"}, seat)] * 8)
        assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
        assert game.view()["version"] == 8


def test_racing_retries_are_all_answered_alike_and_stored_once(api):
    for round_ in range(5):
        created = at_once(*[partial(api.post, "/v1/games", key=f"a long enough key {round_}")] * 6)
        assert len({reply.text for reply in created}) == 1
        game = api.create(seats=AGAINST_EASY)
        replies = at_once(*[partial(game.post, *lowest_move(game.first_view), 0, key="k")] * 6)
        assert len({reply.text for reply in replies}) == 1
        assert sum("Idempotent-Replayed" in reply.headers for reply in replies) == 5
        assert game.view()["version"] == ok(replies[0])["version"]
    assert len(ok(api.get("/v1/games", OPERATOR_KEY))["games"]) == 10


def test_racing_joiners_get_a_seat_each_and_racing_rematches_one_game(api):
    game = api.create(seats=[{"kind": "open"}] * 4)
    joined = [
        reply.json() for reply in at_once(*[partial(game.post, "/join")] * 7) if reply.is_success
    ]
    assert sorted(each["seat"] for each in joined) == [0, 1, 2, 3]
    ok(game.post("/abandon", who=game.host))
    again = at_once(*[partial(game.post, "/rematch", who=each["token"]) for each in joined])
    assert {ok(reply)["game"]["id"] for reply in again} == {game.view()["rematch_id"]}


def test_a_feed_reader_beside_eight_tables_sees_every_event_once_and_in_order(api):
    games = [api.create(seats=AGAINST_EASY, rules={"max_hands": 3}) for _ in range(8)]
    heard, cursor = {game.id: [] for game in games}, {}

    def all_have_ended():
        page = ok(api.get("/v1/events", OPERATOR_KEY, wait=1, limit=97, **cursor))
        cursor["cursor"] = page["next_cursor"]
        for event in page["events"]:
            heard[event["game_id"]].append((event["seq"], event["type"]))
        return all(events and events[-1][1] == "game_ended" for events in heard.values())

    with in_background(*[game.finish for game in games]):
        eventually(all_have_ended, 120)
    for game in games:
        assert heard[game.id] == [(event["seq"], event["type"]) for event in game.events()]


@pytest.mark.unmigrated
def test_servers_that_start_together_migrate_one_empty_database(database_url, tmp_path, connect):
    servers = [Server(database_url, tmp_path, workers=1).launch() for _ in range(4)]
    try:
        for server in servers:
            assert connect(server.wait_until_ready()).create().move()["phase"] == "playing"
    finally:
        for server in servers:
            server.kill()
