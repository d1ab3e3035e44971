"""Resigning, absent players, rematches that wait, and the tables of pools and tournaments."""

from playwright.sync_api import expect

from tests.support.client import EASY, HUMANS, ok
from tests.support.server import OPERATOR_KEY
from tests.web.member import Member
from tests.web.tables import NO_PASS, as_player, menu_items

TWO_PEOPLE = [*HUMANS[:2], EASY, EASY]


def test_a_table_without_assistance_offers_none_and_a_seat_is_resigned(visitor, site_api):
    game = site_api.create(seats=HUMANS, assistance="off")
    visitor.sit(game)
    visitor.see("no hints")
    expect(visitor.button("Hint")).to_have_count(0)
    visitor.page.keyboard.press("h")
    ok(game.post("/resign", who=1))
    visitor.see("Player 2 resigned. A bot plays on.")
    expect(visitor.page.get_by_role("img", name="resigned")).to_have_count(1)
    visitor.check_accessibility()

    assert menu_items(visitor)[3:] == ["Link to my seat", "Change my name", "Resign"]
    visitor.press(visitor.button("Resign"))
    expect(visitor.dialog).to_have_accessible_name("Resign this game?")
    visitor.check_accessibility()
    visitor.press(visitor.button("Resign"))

    visitor.see("a bot has your seat for good")
    assert game.view()["seats"][0]["resigned"]
    expect(visitor.button("Take back")).to_have_count(0)
    assert menu_items(visitor) == ["Speed and settings", "How to play", "Link for spectators"]


def test_the_host_is_offered_a_bot_for_a_player_only_once_they_have_gone(new_visitor, site_api):
    host = Member(site_api, "Ann")
    visitor = new_visitor(player=host)
    offer = "Put a bot in for Player 2"
    patient = site_api.create(host.token, seats=TWO_PEOPLE, turn_seconds=30)
    visitor.open(f"#/game/{patient.id}")
    assert menu_items(visitor)[-3:] == ["Resign", "Pause the game", "End the game"]
    visitor.press(visitor.button("Link to my seat"))
    token = visitor.dialog.get_by_role("textbox").input_value().rpartition("token=")[2]
    assert token.startswith(patient.id)
    assert patient.view(token)["you"]["seat"] == 0
    ok(patient.post("/abandon", who=patient.host))

    game = site_api.create(host.token, seats=TWO_PEOPLE, turn_seconds=1)
    ok(game.patch_seat(0, 0, kind="bot"))
    visitor.open(f"#/game/{game.id}")
    visitor.see("Player 2 seems to have gone.")
    ok(game.patch_seat(0, 0, kind="human"))
    visitor.choose_from_menu(offer)
    visitor.button("Put a bot in").click()
    expect(visitor.dialog).to_have_count(0)
    assert game.view()["seats"][1]["kind"] == "bot"
    ok(game.post("/abandon", who=game.host))


def test_a_forfeit_is_announced(visitor, site_api):
    seats = [*HUMANS[:3], {"kind": "open"}]
    game = site_api.create(seats=seats, turn_seconds=1, forfeit_after=1, rules=NO_PASS)
    visitor.sit(game)
    game.join()
    visitor.see("forfeited by running out of time. A bot plays on.")
    ok(game.post("/abandon", who=game.host))


def test_a_rematch_waits_for_its_players_until_the_host_starts_it(new_visitor, site_api):
    players = [Member(site_api, name) for name in ("Host", "Friend")]
    host, friend = (new_visitor(player=each) for each in players)
    seats = [HUMANS[0], {"kind": "open"}, HUMANS[0], EASY]
    game = site_api.create(players[0].token, seats=seats, assistance="off")
    game.join(players[1].token)
    ok(game.post("/abandon", who=game.host))

    host.open(f"#/game/{game.id}")
    host.button("Rematch").click()
    host.see("Waiting for 2 players")
    expect(host.page.get_by_text("not here yet")).to_have_count(2)
    host.check_accessibility()

    friend.open(f"#/game/{host.game_id()}")
    friend.button("Join the rematch").click()
    expect(friend.button("Give up my seat")).to_be_visible()
    expect(friend.button("Start now with bots")).to_have_count(0)
    host.see("Waiting for 1 player")
    host.button("Start now with bots").click()
    for each in (host, friend):
        expect(each.cards).to_have_count(13)


def test_a_rated_game_and_a_tournament_s_end_in_their_own_words(new_visitor, site_api):
    player = Member(site_api, "Rated")
    visitor, token = new_visitor(player=player), player.token
    pool = {"rules": {"max_hands": 1}, "bot_level": "easy", "turn_seconds": None}
    ok(site_api.send("PUT", "/v1/pools/one-hand", pool, OPERATOR_KEY))
    wish = {"pool": "one-hand", "bots_after_seconds": 0}
    ticket = player.post("/tickets", wish)
    game = as_player(site_api, ticket["game_id"], token)
    visitor.open(f"#/game/{game.id}")
    visitor.see("rated")

    # A second game is matched and rated while the first is still being played.
    game.move()
    other = as_player(site_api, player.post("/tickets", wish)["game_id"], token)
    ok(other.post("/resign", who=token))
    other.view(token, until="rated", wait=30)
    game.finish()
    seat = game.view(token, until="rated", wait=30)["seats"][ticket["seat"]]
    rating = player.get("/me/ratings/one-hand")["rating"]
    assert abs(rating - seat["rating"] - seat["rating_change"]) > 2
    visitor.see(f"Your rating is now {rating}")
    expect(visitor.link("Another match")).to_have_attribute("href", "#/match/one-hand")
    expect(visitor.link("Leaderboard")).to_have_attribute("href", "#/leaderboard/one-hand")
    visitor.check_accessibility()
    assert site_api.send("DELETE", "/v1/pools/one-hand", token=OPERATOR_KEY).is_success

    wishes = {"name": "One deal", "hands": 1, "bot_level": "easy", "visibility": "unlisted"}
    tournament = ok(site_api.post("/v1/tournaments", wishes, token))["id"]
    entry = ok(site_api.post(f"/v1/tournaments/{tournament}/entries", token=token))
    table = as_player(site_api, entry["game"]["id"], token)
    table.finish()
    visitor.open(f"#/game/{table.id}")
    visitor.see("Every hand is played")
    visitor.see("Tournament")
    standings = visitor.link("See the standings")
    expect(standings).to_have_attribute("href", f"#/tournaments/{tournament}")
    expect(visitor.button("Rematch")).to_have_count(0)

    visitor.page.route("**/review", lambda _: None)
    visitor.link("Replay").click()
    expect(visitor.button("Share")).to_be_visible()
    for refused in ("Play on from here", "Embed this hand"):
        expect(visitor.button(refused)).to_have_count(0)
