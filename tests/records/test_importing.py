import random
from unicodedata import normalize

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts.rules.options import Rules
from hearts.validation.fields import is_blank
from tests.support.client import ok, refusal
from tests.support.deals import MIXED
from tests.support.games import any_chance, any_rules, random_record
from tests.support.sql import execute

letters = st.characters(categories=["L", "N", "P", "S", "M"]) | st.sampled_from(' #";,\\')
# As names are kept: in NFC, and with something that shows.
typed = st.text(letters, min_size=1, max_size=12)
names = typed.map(lambda name: normalize("NFC", name.strip())).filter(lambda n: not is_blank(n))
NO_PASSING = {"passing": ["hold"]}


@settings(max_examples=40)
@given(any_rules, any_chance, st.lists(names, min_size=4, max_size=4))
def test_export_then_import_is_the_identity_in_both_formats(sqlite_api, rules, chance, players):
    record = orjson.loads(orjson.dumps(random_record(rules, chance, players).as_json()))
    game = sqlite_api.import_(record)
    assert ok(game.get("/record")) == record
    transcript = game.get("/record", format="text").content
    assert ok(sqlite_api.import_(transcript).get("/record")) == record


def test_an_import_is_marked_and_verifies(api):
    game = api.import_(random_record(Rules(max_hands=2), random.Random(1)).as_json())
    assert (game.first_view["dealing"], game.first_view["phase"]) == ("imported", "finished")
    assert {event["actor"]["kind"] for event in game.events()} == {"import", "system"}
    assert ok(game.get("/audit"))["valid"]


def test_a_record_that_stops_inside_a_hand_is_live_from_there(api):
    game = api.import_({"rules": NO_PASSING, "hands": [{"deal": MIXED, "plays": "2C AC"}]})
    assert (game.first_view["awaiting"], game.first_view["you"]) == ([2], None)
    assert game.play_hands(1)["hand_number"] == 2


@pytest.mark.parametrize(
    ("hand", "pointer", "detail"),
    [
        ({"plays": "2C 5H"}, "plays/1", "hand 1, trick 1: seat 1 played 5H while holding clubs"),
        ({"plays": "3C"}, "plays/0", "hand 1, trick 1: seat 0 opened with 3C instead of 2C"),
        ({"plays": "2C 7C"}, "plays/1", "hand 1, trick 1: seat 1 played 7C, which seat 3 holds"),
        (
            {"plays": "2C AC 8D 7C 5H"},
            "plays/4",
            "trick 2: seat 1 led 5H before hearts were broken",
        ),
        ({"deal": [MIXED[0]] * 4}, "deal", "the deal repeats 2C"),
        ({"pass_direction": "left"}, "pass_direction", "this hand's pass hold, not left"),
        ({"points": [0, 0, 0, 26]}, "points", "stops after 0 of its 52 plays"),
    ],
)
def test_a_fault_is_named_by_hand_trick_seat_and_card(sqlite_api, hand, pointer, detail):
    response = sqlite_api.post(
        "/v1/imports", {"rules": NO_PASSING, "hands": [{"deal": MIXED} | hand]}
    )
    assert refusal(response) == (422, "invalid_record")
    [error] = response.json()["errors"]
    assert error["pointer"] == f"/hands/0/{pointer}"
    assert detail in error["detail"]


def test_a_fault_in_the_last_hand_stores_nothing(api, database_url):
    record = random_record(Rules(max_hands=3), random.Random(1)).as_json()
    record["hands"][2]["points"] = [1, 2, 3, 4]
    assert "hand 3: the plays score" in api.post("/v1/imports", record).json()["detail"]
    assert execute(database_url, "SELECT count(*) FROM events") == [(0,)]
