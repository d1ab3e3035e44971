"""A node of release 1.0.0 keeps serving beside today's, on the database that today's migrated."""

import subprocess
from itertools import cycle

import pytest

from tests.support.client import AGAINST_EASY, HUMANS, ok, refusal
from tests.support.releases import released_command
from tests.support.server import OPERATOR_KEY, environment, run_hearts
from tests.support.tools import eventually


@pytest.fixture
def old_hearts(tmp_path):
    return released_command("1.0.0", tmp_path / "1.0.0")


def test_moves_alternate_between_releases_and_both_audit_every_game(
    old_hearts, postgres_url, serve, connect
):
    old = connect(serve(postgres_url, workers=1, command=[*old_hearts, "serve"]), checked=False)
    before = old.create(seats=HUMANS, rules={"max_hands": 3})
    assert "assistance" not in before.view()
    before.play_hands(1)
    new = connect(serve(postgres_url, workers=1))
    seats = [{"kind": "human", "player_id": "u"}, *AGAINST_EASY[1:]]
    games = [before] + [
        node.create_as_operator(seats=seats, rules={"max_hands": 3}, turn_seconds=600)
        for node in (old, new)
    ]
    for game in games:
        view = game.view(game.host)
        for node in cycle([new, old]):
            if view["phase"] == "finished":
                break
            view = game.through(node).move(view)
        audits = [ok(game.through(node).get("/audit")) for node in (old, new)]
        assert audits[0] == audits[1]
        assert audits[0]["valid"]
        assert game.through(old).events() == game.through(new).events()
    assert run_hearts(postgres_url, "verify").stdout == "Verified 3 games.\n"

    # What a new node derives, it derives from the old node's games too.
    assert ok(new.get("/v1/players/u/stats", OPERATOR_KEY))["own_games"] == 2
    eventually(lambda: len(ok(new.get("/v1/games", OPERATOR_KEY, preset="standard"))["games"]) == 3)

    pages = [ok(node.get("/v1/events", OPERATOR_KEY, limit=10)) for node in (old, new)]
    crossed = [
        ok(node.get("/v1/events", OPERATOR_KEY, cursor=page["next_cursor"]))["events"]
        for node, page in zip((new, old), pages, strict=True)
    ]
    assert crossed[0] == crossed[1]

    sent = {"body": {"seats": HUMANS}, "key": "0123456789abcdef"}
    assert (
        ok(old.post("/v1/games", **sent))["tokens"] == ok(new.post("/v1/games", **sent))["tokens"]
    )

    # A game that uses an addition fails on the old node, and comes to no harm there.
    fair = new.create(seats=AGAINST_EASY, assistance="off")
    cards = {"cards": fair.first_view["you"]["cards"][:3]}
    assert refusal(fair.through(old).post("/passes", cards, 0)) == (500, "corrupt_game")
    assert ok(fair.post("/passes", cards, 0))["phase"] == "playing"


def test_the_old_release_refuses_to_start_on_the_new_schema(old_hearts, database_url):
    run_hearts(database_url, "migrate")
    refused = subprocess.run(
        [*old_hearts, "migrate"], env=environment(database_url), capture_output=True, text=True
    )
    assert (refused.returncode, "newer release" in refused.stderr) == (1, True)
