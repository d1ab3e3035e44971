from playwright.sync_api import expect

from tests.support.client import EASY, HUMANS, ok
from tests.support.deals import MIXED
from tests.web.visitor import DESKTOP

MARKUP = "<img src=x onerror=alert(1)>"


def test_two_browsers_meet_by_invitation_and_play_a_trick(new_visitor, site_api):
    host, friend = new_visitor(device=DESKTOP), new_visitor()
    host.open()
    host.button("Invite friends").click()
    host.dialog.get_by_label("Your name").fill("South")
    host.button("Create the table").click()
    host.see("Waiting for 3 players")

    friend.page.goto(host.page.get_by_label("Invitation link").input_value())
    friend.page.get_by_label("Your name").fill("西")
    friend.button("Join").click()
    host.see("Waiting for 2 players")
    host.button("Start now with bots").click()

    host.see("to pass left, to \u2068西\u2069.")
    friend.playable.last.click()
    passed = host.pass_three()
    expect(host.cards).to_have_count(10)
    expect(friend.page.locator(".seat[data-awaited]")).to_have_count(1)
    # The other player's pass has not undone the choice that this one had begun.
    friend.page.locator('[aria-pressed="true"]').click()
    friend.pass_three()
    expect(friend.page.locator("[data-card][data-received]")).to_have_count(3)
    assert friend.held("[data-received]") == passed

    path = f"/v1/games/{host.game_id()}"
    while not (view := ok(site_api.get(path)))["tricks"]:
        (host, friend)[view["awaiting"][0]].play()
    for each in (host, friend):
        each.see_version(view["version"])
        expect(each.button("Last trick")).to_be_visible()


def test_a_seat_is_taken_from_the_lobby_and_given_up(visitor, site_api):
    seats = [{"kind": "human", "name": "Lobby"}, {"kind": "open"}, {"kind": "open"}, EASY]
    game = site_api.create(seats=seats, visibility="public")
    visitor.open()

    visitor.page.get_by_role("listitem").filter(has_text="Lobby").get_by_role("link").click()
    visitor.page.get_by_label("Your name").fill("West")
    visitor.button("Join").click()
    visitor.see("Waiting for 1 player")
    assert game.view()["seats"][1]["name"] == "West"

    with visitor.page.expect_response("**/seats/1"):
        visitor.allow_error("status of 401 .*/events")
        visitor.button("Give up my seat").click()
    assert game.view()["seats"][1]["kind"] == "open"


def test_a_spectator_follows_the_play_without_cards_and_on_to_the_rematch(visitor, site_api):
    seats = [{"kind": "human", "name": "Watched"}, *HUMANS[1:]]
    game = site_api.create(
        rules={"passing": ["hold"]}, seats=seats, deals=[MIXED], visibility="public"
    )
    visitor.open()
    visitor.page.get_by_role("listitem").filter(has_text="Watched").get_by_role("link").click()
    visitor.see("You are watching. Waiting for Watched to play.")

    game.move()
    expect(visitor.trick).to_have_accessible_name("Watched: Two of clubs")
    expect(visitor.page.locator('.card:not([data-suit="back"])')).to_have_count(1)

    ok(game.post("/abandon", who=game.host))
    visitor.see("The game was ended early")
    successor = ok(game.post("/rematch", who=0))["game"]
    visitor.link("Watch the rematch").click()
    visitor.see_version(successor["version"])
    assert visitor.game_id() == successor["id"]


def test_a_seat_is_renamed_handed_to_a_bot_and_taken_back(visitor, site_api):
    game = site_api.create(seats=HUMANS)
    visitor.sit(game)

    visitor.choose_from_menu("Change my name")
    visitor.dialog.get_by_label("Your name").fill("W" * 64)
    visitor.button("Save").click()
    visitor.see("W" * 64)
    assert visitor.fits_the_screen()

    visitor.choose_from_menu("Let a bot play for me")
    visitor.button("Hand over").click()
    visitor.see("A bot is playing for you.")
    expect(visitor.cards).to_have_count(10)
    visitor.button("Take back").click()
    visitor.see("Waiting for 3 players to pass.")
    assert game.view()["seats"][0]["kind"] == "human"


def test_a_name_that_is_markup_stays_text_on_every_screen(visitor, site_api):
    seats = [{"kind": "open"}, {"kind": "human", "name": MARKUP}, EASY, EASY]
    game = site_api.create(rules={"max_hands": 1}, seats=seats, visibility="public")

    def check(text=MARKUP):
        visitor.see(text)
        expect(visitor.page.locator("img")).to_have_count(0)

    visitor.open()
    check(MARKUP[:10])
    visitor.open(f"#/game/{game.id}")
    expect(visitor.button("Join")).to_be_visible()
    check()
    game.join()
    visitor.sit(game)
    expect(visitor.prompt).to_contain_text(MARKUP[:10])
    check()
    game.finish()
    expect(visitor.page.locator(".standings")).to_contain_text(MARKUP)
    visitor.button("Score sheet").click()
    expect(visitor.dialog).to_contain_text(MARKUP)
    check()
    visitor.link("Replay hand 1").click()
    expect(visitor.page.locator(".legend")).to_contain_text(MARKUP)
    check()
