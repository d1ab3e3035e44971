"""What `rights` says that a token may do is what the server then lets it do."""

from service.games.commands import seats as seating
from tests.support.client import EASY, ok
from tests.support.players import moderate, new_player, people

HUMAN, OPEN = {"kind": "human"}, {"kind": "open"}


def rights(game, who):
    told = ok(game.get("/rights", who))
    return told["is_host"], told["may_seat_bot"]


def test_the_host_and_the_player_who_hosts_may_fill_open_seats(sqlite_api):
    player = new_player(sqlite_api)["token"]
    game = sqlite_api.create(player, seats=[HUMAN, OPEN, HUMAN, EASY])
    assert rights(game, game.host) == rights(game, player) == (True, [1])
    for other in (None, 0, game.guest, new_player(sqlite_api)["token"]):
        assert rights(game, other) == (False, [])


def test_a_player_may_be_replaced_once_they_have_been_awaited_long_enough(sqlite_api, monkeypatch):
    game = sqlite_api.create(seats=[HUMAN, HUMAN, EASY, EASY])
    game.move()
    assert rights(game, game.host) == (True, [])
    assert game.patch_seat(1, game.host, kind="bot").status_code == 403

    monkeypatch.setattr(seating, "HOST_WAITS_MS", 0)
    assert (rights(game, game.host), rights(game, 0)) == ((True, [1]), (False, []))
    ok(game.patch_seat(1, game.host, kind="bot"))
    assert 1 not in rights(game, game.host)[1]


def test_the_host_may_start_a_rematch_without_those_who_have_not_come(sqlite_api):
    game = sqlite_api.create(seats=[HUMAN, HUMAN, EASY, EASY])
    ok(game.post("/abandon", who=game.host))
    assert rights(game, game.host) == (True, [])
    successor = ok(game.post("/rematch", {"start": "when_all_join"}, 0))["game"]["id"]
    assert ok(sqlite_api.get(f"/v1/games/{successor}/rights", game.host))["may_seat_bot"] == [1]


def may(game, who):
    told = ok(game.get("/rights", who))
    return {name for name in ("pause", "resume", "rematch") if told[f"may_{name}"]}


def test_only_the_host_of_a_timed_game_is_offered_a_pause(sqlite_api):
    untimed = sqlite_api.create(seats=[HUMAN, HUMAN, EASY, EASY])
    game = sqlite_api.create(seats=[HUMAN, HUMAN, EASY, EASY], turn_seconds=600)
    assert (may(untimed, untimed.host), may(game, game.host), may(game, 1)) == (
        set(),
        {"pause"},
        set(),
    )
    ok(game.post("/pause", who=game.host))
    assert (may(game, game.host), may(game, 1)) == ({"resume"}, set())
    ok(game.post("/abandon", who=game.host))
    assert (may(game, game.host), may(game, 1), may(game, None)) == (set(), {"rematch"}, set())


def test_no_rematch_is_offered_to_those_who_would_be_refused(sqlite_api):
    ann, bob, cy, dee = people(sqlite_api, "Ann Bob Cy Dee")
    game = ann.host(OPEN, OPEN, OPEN)
    for each in (bob, cy, dee):
        ok(game.post("/join", who=each.token))
    ok(game.post("/abandon", who=ann.token))
    ann.block(bob)
    moderate(sqlite_api, cy.id, suspended_until="2999-01-01T00:00:00Z")
    ok(game.post("/rematch", {"start": "when_all_join"}, ann.token))
    for each, status in [(ann, 200), (bob, 409), (cy, 403), (dee, 200)]:
        assert bool(may(game, each.token)) == (status == 200)
        assert game.post("/rematch", who=each.token).status_code == status


def test_those_who_wait_may_start_with_bots_once_their_host_has_gone(sqlite_api):
    ann, bob = people(sqlite_api, "Ann Bob")
    game = ann.host(OPEN, OPEN)
    ok(game.post("/join", who=bob.token))
    assert rights(game, bob.token) == (False, [])
    assert game.patch_seat(2, bob.token, kind="bot").status_code == 403
    assert sqlite_api.send("DELETE", "/v1/me", token=ann.token).status_code == 204
    assert (rights(game, bob.token), rights(game, None)) == ((False, [2]), (False, []))
    assert game.patch_seat(2, None, kind="bot").status_code == 401
    assert ok(game.patch_seat(2, bob.token, kind="bot"))["phase"] == "passing"


def test_a_host_who_has_resigned_cannot_pause(sqlite_api):
    [ann] = people(sqlite_api, "Ann")
    game = ann.host(HUMAN, turn_seconds=600)
    ok(game.post("/resign", who=ann.token))
    assert may(game, ann.token) == set()
    assert game.post("/pause", who=game.host).status_code == 403
