"""The browser's player, and the seats that it holds."""

from playwright.sync_api import expect

from tests.support.client import AGAINST_EASY, EASY, HUMANS, ok
from tests.support.server import OPERATOR_KEY
from tests.support.tools import eventually
from tests.web.member import Member
from tests.web.staying import come_back
from tests.web.visitor import INSECURE_HOST, LOST_CONNECTION

OPEN = {"kind": "open"}
WHEN_TOLD = """async () => {
    const { ensurePlayer } = await import("/web/lib/player.js");
    const channel = new BroadcastChannel("go");
    window.made = new Promise((go) => { channel.onmessage = go }).then(ensurePlayer);
}"""


def named(name):
    return {"kind": "human", "name": name}


def test_two_tabs_on_plain_http_make_one_player_and_take_one_seat(new_visitor, site, site_api):
    game = site_api.create(seats=[named("Host"), OPEN, OPEN, OPEN])
    first = new_visitor(f"http://{INSECURE_HOST}:{site.port}")
    tabs = [first, first.in_new_tab()]
    made = []
    first.context.on("response", lambda got: got.url.endswith("/players") and made.append(got))
    for tab in tabs:
        tab.open(f"#/game/{game.id}")
        expect(tab.button("Join")).to_be_visible()
        tab.page.evaluate(WHEN_TOLD)
    assert not first.page.evaluate("isSecureContext")

    first.page.evaluate("new BroadcastChannel('go').postMessage('go')")
    tokens = {tab.page.evaluate("made") for tab in tabs}
    assert tokens == {reply.json()["token"] for reply in made} == {first.stored("player")["token"]}

    # Neither tab hears of a seat before both have asked for one.
    joins = []
    first.context.route("**/join", lambda route: joins.append(route))
    for tab in tabs:
        with tab.page.expect_request("**/join"):
            tab.button("Join").click()
    eventually(lambda: first.page.evaluate("true") and len(joins) == 2)
    for join in joins:
        join.continue_()
    for tab in tabs:
        expect(tab.line("Player 2")).to_contain_text("you")
    assert [seat["kind"] for seat in game.view()["seats"]] == ["human", "human", "open", "open"]


def test_another_seats_link_asks_first_and_neither_seat_is_lost(visit_as, site_api):
    visitor = visit_as()
    game = site_api.create(seats=[named("Ann"), named("Bob"), *HUMANS[2:]])
    ann, bob = (set(game.view(seat)["you"]["cards"]) for seat in (0, 1))
    visitor.allow_error("status of 409 .*/me/seats")

    def see_cards(cards):
        expect(visitor.card(min(cards))).to_be_visible()
        assert visitor.held() == cards

    visitor.sit(game, 0)
    visitor.open(f"#/game/{game.id}?token={game.tokens[1]}")
    visitor.see("You sit at this table as Ann. This link is for the seat of Bob.")
    visitor.check_accessibility()
    visitor.page.keyboard.press("Escape")
    see_cards(ann)

    visitor.open(f"#/game/{game.id}?token={game.tokens[1]}")
    visitor.press(visitor.button("Change seats"))
    see_cards(bob)

    for name, cards in [("Ann", ann), ("Bob", bob)]:
        visitor.open("#/games")
        visitor.line(f"as {name}").get_by_role("link").click()
        see_cards(cards)


def test_a_second_device_joins_by_a_link_keeps_its_games_and_is_revoked(visit_as, site_api):
    ann, guest = Member(site_api, "Ann"), Member(site_api, "Guest")
    for member, rival in [(ann, "Desk"), (guest, "Phone")]:
        site_api.create(member.token, seats=[HUMANS[0], named(rival), EASY, EASY])
    desk, phone = visit_as(ann), visit_as(guest)
    phone.allow_error("status of 401")
    desk.open("#/me")
    desk.press(desk.button("Add a device"))
    desk.press(desk.button("Make its link"))
    label = desk.page.get_by_label("Name of the device")
    expect(label).to_have_accessible_description("Type a name.")
    label.fill("My <phone>")
    desk.page.keyboard.press("Enter")
    link = desk.dialog.get_by_label("Link for another device").input_value()
    desk.page.keyboard.press("Escape")
    expect(desk.button("Add a device")).to_be_focused()
    expect(desk.line("My <phone>")).to_contain_text("No use seen yet")
    desk.check_accessibility()

    phone.page.goto(link)
    phone.see("Play as Ann on this device?")
    assert phone.page.url.endswith("#/me/sign-in")
    phone.page.reload()
    phone.see("Play as Ann on this device?")
    phone.check_accessibility()
    phone.press(phone.button("Sign in"))
    expect(phone.line("With Desk")).to_be_visible()
    assert link.rpartition("=")[2] not in phone.page.evaluate("JSON.stringify(sessionStorage)")
    come_back(desk)
    expect(desk.line("My <phone>")).to_contain_text("Last used in the hour from")
    phone.line("With Phone").get_by_role("link").click()
    expect(phone.cards).to_have_count(13)

    phone.open("#/games")
    expect(phone.line("With Desk")).to_be_visible()
    desk.press(desk.button("Revoke"))
    desk.press(desk.button("Revoke the link"))
    expect(desk.button("Add a device")).to_be_focused()
    phone.see("This device has been signed out")
    expect(phone.line("With Phone")).to_be_visible()
    expect(phone.line("With Desk")).to_have_count(0)

    phone.page.goto(link)
    phone.see("This link no longer works")
    phone.link("Go to the start").click()
    phone.link("Your player").click()
    phone.press(phone.button("Switch"))
    expect(phone.page.get_by_label("Your name")).to_have_value("Guest")


def test_a_player_is_renamed_in_their_games_and_then_deleted(visit_as, site_api):
    ann = Member(site_api, "Ann")
    game = site_api.create(ann.token, seats=HUMANS)
    visitor = visit_as(ann)
    visitor.open("#/me")

    visitor.type_in("Your name", "  ")
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_label("Your name")).to_have_accessible_description("Type a name.")
    visitor.type_in("Your name", "Anne")
    visitor.page.keyboard.press("Enter")
    visitor.see("Your name is saved.")
    assert game.view()["seats"][0]["name"] == "Anne"

    visitor.press(visitor.button("Delete my player"))
    visitor.press(visitor.button("Delete for good"))
    expect(visitor.button("Play")).to_be_visible()
    assert site_api.get("/v1/me", ann.token).status_code == 401
    assert game.view()["seats"][0]["name"] is None
    assert (visitor.stored("player"), visitor.stored("settings")["name"]) == (None, "")


def test_under_closed_access_seat_links_and_a_members_link_work(
    new_visitor, serve, connect, sqlite_url
):
    server = serve(sqlite_url, workers=1, open_access="false")
    api = connect(server, checked=False)
    game = api.create_as_operator(seats=[named("Host"), OPEN, EASY, EASY])
    linked = api.create_as_operator(seats=AGAINST_EASY)
    visitor = new_visitor(server.url)
    visitor.allow_error(f"status of 401 .*/players|{LOST_CONNECTION}")

    visitor.sit(linked)
    visitor.open(f"#/game/{game.id}?token={game.guest}")
    visitor.page.get_by_label("Your name").fill("Ann")
    visitor.button("Join").click()
    expect(visitor.cards).to_have_count(13)
    assert game.view()["seats"][1]["name"] == "Ann"
    ok(game.post("/abandon", who=game.host))
    ok(game.post("/rematch", who=0))

    visitor.open("#/")
    expect(visitor.link("Continue")).to_be_visible()
    visitor.see("To sign in, open the link")
    offers = visitor.page.get_by_role("navigation").locator("a, button")
    expect(offers).to_have_text(
        ["Tournaments", "Leaderboard", "Strategy", "How to play", "Settings"]
    )
    expect(visitor.button("Play")).to_have_count(0)
    visitor.check_accessibility()
    visitor.link("Tournaments").click()
    visitor.see("The daily deals")
    expect(visitor.button("Make a tournament")).to_have_count(0)
    visitor.page.go_back()
    visitor.button("Join the rematch").click()
    expect(visitor.cards).to_have_count(13)
    assert visitor.game_id() == game.view()["rematch_id"]

    token = ok(api.post("/v1/players", {"player_id": "ann", "name": "Ann"}, OPERATOR_KEY))["token"]
    visitor.open(f"#/me?token={token}")
    visitor.button("Sign in").click()
    expect(visitor.link("Continue")).to_have_count(2)
    assert len(ok(api.get("/v1/me/games", token))["games"]) == 3
