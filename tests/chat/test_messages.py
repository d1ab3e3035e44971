import pytest

from service.chat.messages import PER_MINUTE
from tests.support.client import HUMANS, headers_for, named_events, ok, refusal
from tests.support.crowd import in_background
from tests.support.players import moderate, people
from tests.support.server import OPERATOR_KEY, run_hearts
from tests.support.sql import everything_stored, execute

OPEN = {"kind": "open"}


def say(game, who, text):
    return game.post("/messages", {"text": text}, who)


def heard(game, who, **params):
    return [each["text"] for each in ok(game.get("/messages", who, **params))["messages"]]


def test_messages_are_text_for_those_at_the_table_and_outside_the_log(api):
    [ann] = people(api, "Ann")
    game = ann.host({"kind": "human"})
    version = game.view()["version"]
    first = ok(say(game, ann.token, "<b>'; DROP TABLE messages; -- 😀"))
    assert (first["seat"], first["public_id"], first["phrase"]) == (0, ann.public_id, None)
    second = ok(game.post("/messages", {"phrase": "well_played"}, 1))
    assert (second["seat"], second["public_id"], second["phrase"]) == (1, None, "well_played")
    for who in (0, 1, game.host, OPERATOR_KEY):
        assert ok(game.get("/messages", who))["messages"] == [first, second]
    assert heard(game, 0, after=first["id"]) == ["Well played."]
    for who in (None, game.guest):
        assert game.get("/messages", who).is_client_error
        assert game.get("/stream", who, **{"with": "messages"}).is_client_error
    assert game.view()["version"] == version


@pytest.mark.parametrize(
    ("settings", "chat", "statuses"),
    [
        ({}, "text", [201, 201]),
        ({"visibility": "public"}, "phrases", [403, 201]),
        ({"visibility": "public", "chat": "text"}, "text", [201, 201]),
        ({"chat": "off"}, "off", [403, 403]),
    ],
)
def test_the_table_says_what_may_be_said(sqlite_api, settings, chat, statuses):
    game = people(sqlite_api, "Ann")[0].host(OPEN, **settings)
    assert game.view()["chat"] == chat
    replies = [game.post("/messages", body, 0) for body in ({"text": "QS"}, {"phrase": "hello"})]
    assert [each.status_code for each in replies] == statuses
    assert {each.json()["code"] for each in replies if each.is_error} <= {"chat_off"}


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"text": "a", "phrase": "hello"},
        {"text": "x" * 501},
        {"text": " "},
        {"text": "\u200b"},
        {"text": "a\0b"},
        {"phrase": "i_hold_the_queen"},
    ],
)
def test_a_bad_message_is_refused(sqlite_api, body):
    game = sqlite_api.create(seats=HUMANS)
    assert refusal(game.post("/messages", body, 0)) == (422, "invalid_request")


def test_a_seat_has_twenty_a_minute_by_all_its_tokens_and_a_retry_is_one(api, move_clock):
    [ann] = people(api, "Ann")
    game = ann.host({"kind": "human"})
    assert len({ok(game.post("/messages", {"text": "a"}, 0, key="k"))["id"] for _ in "12"}) == 1
    for _ in range(PER_MINUTE - 1):
        ok(say(game, 0, "a"))
    assert refusal(say(game, ann.token, "a")) == (429, "rate_limited")
    ok(say(game, 1, "b"))
    move_clock(61)
    ok(say(game, 0, "a"))


def test_messages_sent_together_each_get_an_id(postgres_url, open_api):
    game = open_api(postgres_url).create(seats=HUMANS)
    with in_background(*[lambda n=n: [ok(say(game, n, "a")) for _ in range(10)] for n in range(4)]):
        pass
    assert [each["id"] for each in ok(game.get("/messages", 0))["messages"]] == [*range(1, 41)]


def test_a_block_hides_messages_both_ways_by_any_token(api):
    ann, bob, cy = people(api, "Ann Bob Cy")
    game = ann.host(OPEN, OPEN)
    for player in (bob, cy):
        game.join(player.token, invitation=game.guest)
    for seat, words in enumerate("abc"):
        ok(say(game, seat, words))
    bob.block(ann)
    assert heard(game, 0) == heard(game, game.host) == heard(game, ann.token) == ["a", "c"]
    assert heard(game, 1) == ["b", "c"]
    assert heard(game, 2) == heard(game, OPERATOR_KEY) == ["a", "b", "c"]


def test_a_message_goes_when_the_operator_removes_it_or_its_game(api, database_url):
    game = api.create(seats=HUMANS)
    rude, _ = (ok(say(game, 0, words)) for words in ("rude-words", "kind-words"))
    path = f"{game.path}/messages/{rude['id']}"
    assert [api.send("DELETE", path, token=OPERATOR_KEY).status_code for _ in "12"] == [204, 404]
    assert heard(game, 1) == ["kind-words"]
    assert "rude-words" not in everything_stored(database_url)
    ok(game.post("/abandon", who=game.host))
    assert api.send("DELETE", game.path, token=OPERATOR_KEY).status_code == 204
    assert "kind-words" not in everything_stored(database_url)


def test_a_message_reaches_a_stream_and_a_long_poll_on_another_node(postgres_url, serve, connect):
    here, there = (connect(serve(postgres_url, workers=1)) for _ in range(2))
    game = here.create(seats=HUMANS)
    first, polled = ok(say(game, 0, "first")), []
    path, headers = f"{game.path}/stream?with=messages", headers_for(game.tokens[1])
    with (
        there.http.stream("GET", path, headers=headers) as stream,
        in_background(lambda: polled.extend(heard(game.through(there), 2, after=1, wait=30))),
    ):
        events = named_events(stream)
        assert next(events) == ("message_sent", first)
        second = ok(say(game, 0, "second"))
        assert next(events) == ("message_sent", second)
        here.send("DELETE", f"{game.path}/messages/{first['id']}", token=OPERATOR_KEY)
        assert next(events) == ("message_removed", {"id": first["id"]})
    assert polled == [second["text"]]


def test_a_packed_game_keeps_its_messages_and_pauses(api, database_url):
    game = api.create(seats=HUMANS, turn_seconds=60)
    ok(say(game, 0, "Back soon"))
    for path in ("/pause", "/resume", "/pause", "/abandon"):
        ok(game.post(path, who=game.host))
    events = game.events()
    assert run_hearts(database_url, "pack", "--ended-before", 0).returncode == 0
    assert len(execute(database_url, "SELECT seq FROM events")) == 1
    assert (heard(game, 1), game.events()) == (["Back soon"], events)
    assert ok(game.get("/audit"))["valid"]


def test_a_host_gets_round_no_block_or_suspension_by_a_seat_with_no_player(sqlite_api):
    ann, bob = people(sqlite_api, "Ann Bob")
    game = ann.host({"kind": "human"}, OPEN, OPEN)
    game.join(bob.token)
    spares = game.tokens[1], game.join(game.guest)["token"]
    for token in spares:
        ok(say(game, token, "Boo"))
    assert heard(game, bob.token) == ["Boo", "Boo"]
    bob.block(ann)
    assert heard(game, bob.token) == []
    moderate(sqlite_api, ann.id, suspended_until="2999-01-01T00:00:00Z")
    assert {refusal(say(game, token, "Boo")) for token in spares} == {(403, "suspended")}


def test_a_seated_host_has_one_allowance(sqlite_api):
    [ann] = people(sqlite_api, "Ann")
    game = ann.host(OPEN)
    for _ in range(PER_MINUTE):
        ok(say(game, ann.token, "Hi"))
    assert refusal(say(game, game.host, "Hi")) == (429, "rate_limited")


def test_what_a_guest_said_is_not_put_down_to_the_next_in_their_seat(sqlite_api, move_clock):
    def have_left():
        return [each["has_left"] for each in ok(game.get("/messages", game.host))["messages"]]

    game = sqlite_api.create(seats=[HUMANS[0], {"kind": "open"}, {"kind": "open"}, HUMANS[0]])
    ok(say(game, 0, "Welcome"))
    guest = game.join()["token"]
    ok(say(game, guest, "Rude"))
    ok(game.patch_seat(1, guest, kind="open"))
    assert have_left() == [False, True]
    move_clock(1)
    ok(say(game, game.join()["token"], "Polite"))
    game.join()
    assert have_left() == [False, True, False]
