import pytest

from tests.support.client import AGAINST_EASY, EASY, HUMANS, lowest_move, ok, refusal
from tests.support.deals import MIXED, ONE_SUIT_EACH


def test_an_empty_body_seats_the_caller_against_three_bots(api):
    response = api.post("/v1/games")
    game, tokens = response.json()["game"], response.json()["tokens"]
    assert (response.status_code, response.headers["Location"]) == (201, f"/v1/games/{game['id']}")
    assert [seat["name"] for seat in game["seats"]] == ["You", "Ava", "Ben", "Cleo"]
    assert [seat["level"] for seat in game["seats"]] == [None, "strong", "strong", "strong"]
    assert (game["phase"], game["awaiting"], game["dealing"]) == ("passing", [0], "random")
    assert len(game["you"]["cards"]) == 13
    assert game["you"]["legal_cards"] == game["you"]["cards"]
    assert tokens["seats"][1:] == [None] * 3


def test_a_seat_without_a_kind_is_a_person_unless_it_has_a_level(sqlite_api):
    view = sqlite_api.create(seats=[{"name": "Me"}, {}, {"level": "easy"}, EASY]).first_view
    assert [seat["kind"] for seat in view["seats"]] == ["human", "human", "bot", "bot"]


def test_a_whole_game_ends_at_the_target_with_the_lowest_total_winning(api):
    game = api.create(seed="whole")
    view = game.finish()
    totals = [sum(points) for points in zip(*view["scores"], strict=True)]
    assert view["totals"] == totals
    assert max(totals) >= 100 > max(a - b for a, b in zip(totals, view["scores"][-1], strict=True))
    assert view["winners"] == [seat for seat in range(4) if totals[seat] == min(totals)]
    events = game.events()
    assert [event["seq"] for event in events] == list(range(1, view["version"] + 1))
    assert events[-1]["data"]["reason"] == view["end_reason"] == "target_score"
    assert ok(game.get("/audit"))["valid"]
    assert refusal(game.post("/plays", {"card": "2C"}, 0)) == (409, "wrong_phase")


def test_a_reply_carries_every_event_that_its_request_appended(api):
    game = api.create(seats=AGAINST_EASY, rules={"max_hands": 2})
    view, heard = game.first_view, game.events(0)
    while view["phase"] != "finished":
        view = game.move(view)
        heard += view["events"]
        assert heard[-1]["seq"] == view["version"]
    assert [(e["seq"], e["type"]) for e in heard] == [(e["seq"], e["type"]) for e in game.events()]


def test_another_node_carries_on_from_any_move(database_url, open_api):
    nodes = [open_api(database_url) for _ in range(2)]
    game = nodes[0].create(seats=AGAINST_EASY, rules={"max_hands": 3})
    view, turn = game.first_view, 0
    while view["phase"] != "finished":
        turn += 1
        view = game.through(nodes[turn % 3 % 2]).move(view)
    del view["events"]
    assert game.through(open_api(database_url)).view(0) == view


def test_every_version_has_the_view_that_was_current_then(api):
    game = api.create(seats=HUMANS, rules={"max_hands": 2})
    seen = {}
    while (view := game.view(1))["phase"] != "finished":
        seen[view["version"]] = view
        game.move(view)
    for version in range(1, view["version"] + 1):
        past = game.view(1, at=version)
        assert past["version"] == version
        if version in seen:
            assert past["seats"][1]["cards"] == past["you"]["cards"]
            for seat in past["seats"]:
                seat.update(cards=None, legal_cards=None)
            assert past == seen[version]
    assert refusal(game.get(at=view["version"] + 1)) == (422, "invalid_request")


def test_each_broken_rule_is_named_with_the_legal_cards_and_stores_nothing(api):
    game = api.create(seats=HUMANS, deals=[MIXED], rules={"passing": ["hold"]})

    def refused(seat, card, code):
        before = game.view(seat)
        response = game.post("/plays", {"card": card}, seat)
        assert refusal(response) == (422, code)
        assert response.json()["legal_cards"] == before["you"]["legal_cards"]
        if code != "card_not_in_hand":
            assert before["you"]["restriction"]["detail"] == response.json()["detail"]
        assert game.view(seat) == before

    assert refusal(game.post("/plays", {"card": "AC"}, 1)) == (409, "not_your_turn")
    assert refusal(game.post("/passes", {"cards": MIXED[0][:3]}, 0)) == (409, "wrong_phase")
    refused(0, "AC", "card_not_in_hand")
    refused(0, "3C", "invalid_opening_lead")
    ok(game.post("/plays", {"card": "2C"}, 0))
    refused(1, "5D", "must_follow_suit")
    ok(game.post("/plays", {"card": "AC"}, 1))
    refused(2, "QS", "no_points_on_first_trick")
    refused(2, "9H", "no_points_on_first_trick")
    ok(game.post("/plays", {"card": "9D"}, 2))
    ok(game.post("/plays", {"card": "7C"}, 3))
    refused(1, "5H", "hearts_not_broken")


def test_passes_arrive_only_when_all_four_are_made(api):
    game = api.create(seats=HUMANS, deals=[MIXED])
    view = ok(game.post("/passes", {"cards": ["4C", "2C", "3C"]}, 0))
    assert (view["you"]["passed"], view["you"]["legal_cards"]) == (["2C", "3C", "4C"], [])
    assert game.view(1)["you"]["received"] == []
    assert refusal(game.post("/passes", {"cards": MIXED[0][3:6]}, 0)) == (409, "already_passed")
    assert refusal(game.post("/passes", {"cards": ["AC"] * 3}, 1)) == (422, "invalid_request")
    assert refusal(game.post("/passes", {"cards": ["AC", "KC"]}, 1)) == (422, "invalid_request")
    assert refusal(game.post("/passes", {"cards": MIXED[2][:3]}, 1)) == (422, "card_not_in_hand")
    assert refusal(game.post("/plays", {"card": "AC"}, 1)) == (409, "wrong_phase")
    assert game.pass_all()["awaiting"] == [1]
    assert game.view(1)["you"]["received"] == ["2C", "3C", "4C"]


@pytest.mark.parametrize("spelling", ["2c", "C2", "2♣", "♧2", "2♣️", "🃒", " 2C "])
def test_a_card_may_be_spelled_in_many_ways(sqlite_api, spelling):
    game = sqlite_api.create(seats=HUMANS, deals=[MIXED], rules={"passing": ["hold"]})
    assert ok(game.post("/plays", {"card": spelling}, 0))["current_trick"]["cards"] == ["2C"]


def test_a_stale_version_is_refused_but_other_passes_make_nothing_stale(api):
    game = api.create(seats=HUMANS)
    views = [game.view(seat) for seat in range(4)]
    for seat, view in enumerate(views):
        path, body = lowest_move(view)
        after = ok(game.post(path, body | {"expected_version": view["version"]}, seat))
    [seat] = after["awaiting"]
    for wrong in (after["version"] - 1, after["version"] + 1):
        response = game.post("/plays", {"card": "2C", "expected_version": wrong}, seat)
        assert refusal(response) == (409, "version_conflict")
    ok(game.post("/plays", {"card": "2C", "expected_version": after["version"]}, seat))


def test_a_rename_or_a_bot_in_another_seat_makes_no_move_stale(sqlite_api):
    game = sqlite_api.create(seats=HUMANS, deals=[MIXED])
    path, body = lowest_move(seen := game.view(0))
    ok(game.patch_seat(1, 1, name="Renamed"))
    ok(game.patch_seat(2, 2, kind="bot"))
    ok(game.post(path, body | {"expected_version": seen["version"]}, 0))

    version = game.pass_all()["version"]
    ok(game.patch_seat(3, 3, name="Renamed too"))
    ok(game.post("/plays", {"card": "2C", "expected_version": version}, 1))


def test_bots_on_request_move_one_at_a_time(api):
    game = api.create(seats=AGAINST_EASY, bot_mode="on_request")
    assert game.first_view["awaiting"] == [0, 1, 2, 3]
    view = ok(game.post("/bot-moves", who=0))
    assert [event["actor"] for event in view["events"]] == [{"kind": "bot", "seat": 1}]
    assert view["events"][0]["data"] == {"seat": 1, "cards": None, "level": "easy"}
    assert ok(game.post("/bot-moves", {"seat": 3}, game.host))["awaiting"] == [0, 2]
    assert refusal(game.post("/bot-moves", {"seat": 3}, 0)) == (409, "no_bot_awaited")
    assert refusal(game.post("/bot-moves", {"level": "random"}, 0)) == (403, "forbidden")
    assert refusal(game.post("/bot-moves", {"seat": 0}, game.host)) == (403, "forbidden")
    assert refusal(game.post("/bot-moves", who=game.guest)) == (403, "forbidden")
    ok(game.post("/bot-moves", who=0))
    assert refusal(game.post("/bot-moves", who=0)) == (409, "no_bot_awaited")
    own = ok(game.post("/bot-moves", {"seat": 0, "level": "random"}, 0))
    assert (own["phase"], own["events"][0]["data"]["level"]) == ("playing", "random")


def test_a_seed_repeats_the_whole_game(sqlite_api):
    seats = [{"kind": "human"}, EASY, {"kind": "bot", "level": "random"}, {"kind": "bot"}]

    def record(seed):
        game = sqlite_api.create(seats=seats, seed=seed, rules={"max_hands": 2})
        assert game.finish()["dealing"] == "seeded"
        return ok(game.get("/record"))

    assert record("one") == record("one") != record("two")


def test_fixed_deals_come_first_and_then_cards_are_shuffled(sqlite_api):
    game = sqlite_api.create(seats=AGAINST_EASY, deals=[MIXED])
    assert (game.first_view["dealing"], game.first_view["you"]["cards"]) == ("fixed", MIXED[0])
    game.play_hands(2)
    proofs = [ok(game.get(f"/hands/{number}"))["proof"] for number in (1, 2)]
    assert [proof["shuffled"] for proof in proofs] == [False, True]


def test_the_rules_are_a_preset_with_overrides_frozen_into_the_first_event(sqlite_api):
    book = ok(sqlite_api.get("/v1/rules"))
    game = sqlite_api.create(rules={"preset": "omnibus", "target_score": 75})
    rules = book["presets"]["omnibus"] | {"target_score": 75}
    assert game.first_view["rules"] == game.events()[0]["data"]["rules"] == rules
    assert rules["jack_of_diamonds"] == -10
    assert set(book["options"]) == set(rules) - {"preset"}
    assert book["options"]["moon"]["values"] == ["add", "subtract", "add_unless_losing"]
    assert book["options"]["sun_doubles"]["phrases"] == {"true": "all 13 tricks count 52"}


@pytest.mark.parametrize(("direction", "offset"), [("left", 1), ("across", 2), ("right", 3)])
def test_a_view_says_who_passes_to_whom(sqlite_api, direction, offset):
    game = sqlite_api.create(seats=HUMANS, rules={"passing": [direction]})
    game.play_until(lambda view: view["phase"] == "playing")
    assert game.view()["pass_offset"] == offset
    assert game.view(offset)["you"]["received"] == game.view(0)["you"]["passed"]
    assert game.view(at=1)["pass_offset"] is None


def test_a_view_says_who_alone_has_taken_points(sqlite_api):
    # The jack's bonus hides ten hearts from the points, but not from the moon.
    rules = {"passing": ["hold"], "jack_of_diamonds": -10}
    game = sqlite_api.create(seats=HUMANS, deals=[ONE_SUIT_EACH], rules=rules)
    assert game.view()["sole_taker"] is None
    game.play_until(lambda view: len(view["tricks"]) == 10)
    view = game.view()
    assert (view["sole_taker"], view["seats"][0]["hand_points"]) == (0, 0)

    split = sqlite_api.create(seats=HUMANS, seed="split")
    split.play_until(lambda view: sum(seat["hand_points"] > 0 for seat in view["seats"]) == 2)
    assert split.view()["sole_taker"] is None


def test_a_view_has_fixed_hands_only_where_no_total_can_end_the_game_sooner(sqlite_api):
    for hands, setup in [
        (None, {}),
        (4, {"rules": {"max_hands": 4, "target_score": 79}}),
        (None, {"rules": {"max_hands": 4, "target_score": 78}}),
        (None, {"rules": {"max_hands": 3, "sun_doubles": True}}),
        (None, {"rules": {"max_hands": 2}, "starting_totals": [0, 74, 0, 0]}),
    ]:
        assert sqlite_api.create(seats=HUMANS, **setup).view()["fixed_hands"] == hands


def test_the_bot_levels_are_listed(sqlite_api):
    listed = ok(sqlite_api.get("/v1/bots"))
    assert [level["name"] for level in listed["levels"]] == [
        "random",
        "easy",
        "medium",
        "strong",
        "expert",
    ]
    assert listed["default"] == "strong"
