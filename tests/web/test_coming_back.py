from playwright.sync_api import expect

from tests.support.client import AGAINST_EASY, HUMANS, ok
from tests.support.deals import MIXED, ONE_SUIT_EACH
from tests.web.visitor import LOST_CONNECTION

NO_PASS = {"passing": ["hold"]}
DENY_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError") },
})"""


def test_a_reload_in_mid_trick_and_a_later_visit_both_carry_on(visitor, site_api):
    game = site_api.create(rules=NO_PASS, seats=HUMANS, deals=[MIXED])
    game.move()
    visitor.sit(game, 1)
    visitor.play("KC")
    assert game.tokens[1] not in visitor.page.url
    held = visitor.held()

    visitor.page.reload()
    expect(visitor.trick).to_have_count(2)
    assert visitor.trick_labels() == ["Player 1: Two of clubs", "You: King of clubs"]
    assert visitor.held() == held

    visitor.page.goto("about:blank")
    game.move()
    game.move()
    visitor.open()
    visitor.see("Your turn to lead.")
    visitor.play("AC")

    visitor.link("Leave the table").click()
    visitor.link("Continue").click()
    expect(visitor.trick).to_have_count(1)


def test_a_server_restart_is_shown_and_a_card_tapped_meanwhile_is_played_once(
    new_visitor, serve, connect, sqlite_url
):
    server = serve(sqlite_url, workers=1)
    game = connect(server).create(rules=NO_PASS, seats=AGAINST_EASY, deals=[ONE_SUIT_EACH])
    visitor = new_visitor(server.url)
    visitor.allow_error(LOST_CONNECTION)
    visitor.sit(game)
    visitor.play("2C")
    expect(visitor.playable).to_have_count(12)

    server.kill()
    visitor.see("Connection lost. Reconnecting…")
    visitor.card("9C").click()
    server.start()

    expect(visitor.playable).to_have_count(11)
    expect(visitor.page.locator("#connection")).to_be_empty()
    tricks = game.through(connect(server)).view()["tricks"]
    assert [trick["cards"][0] for trick in tricks] == ["2C", "9C"]


def test_a_move_whose_reply_is_lost_is_sent_again_under_the_same_key(visitor, site_api):
    game = site_api.create(rules=NO_PASS, seats=AGAINST_EASY, deals=[ONE_SUIT_EACH])
    visitor.allow_error(LOST_CONNECTION)
    visitor.sit(game)

    def lose_reply(route):
        route.fetch()
        route.abort()

    visitor.page.route("**/plays?*", lose_reply, times=1)
    with visitor.page.expect_response("**/plays?*") as second_attempt:
        visitor.card("2C").click()

    assert second_attempt.value.headers["idempotent-replayed"] == "true"
    expect(visitor.playable).to_have_count(12)


def test_a_replaced_token_leaves_a_spectator_and_the_new_one_seats_them_again(visitor, site_api):
    game = site_api.create(seats=AGAINST_EASY)
    visitor.allow_error("status of 401")
    visitor.sit(game)

    game.tokens[0] = ok(game.post("/seats/0/token", who=0))["token"]
    visitor.see("You are watching.")
    expect(visitor.cards).to_have_count(0)

    visitor.sit(game)
    expect(visitor.cards).to_have_count(13)


def test_dead_links_say_so_and_a_vanished_game_is_not_resumed(visitor, site_api):
    visitor.allow_error("status of 404")
    for fragment, heading in [
        ("#/game/nothing", "Game not found"),
        ("#/gam", "Nothing here"),
        (f"#/replay/{site_api.create().id}/1", "No replay of that hand"),
    ]:
        visitor.open(fragment)
        visitor.see(heading)

    visitor.page.evaluate("localStorage['hearts.resume'] = JSON.stringify('vanished')")
    visitor.open()
    expect(visitor.button("Play")).to_be_visible()


def test_without_storage_the_game_works_and_the_seat_link_leads_back(visitor):
    visitor.page.add_init_script(DENY_STORAGE)
    visitor.open()
    visitor.button("Play").click()
    expect(visitor.cards).to_have_count(13)
    held = visitor.held()

    visitor.choose_from_menu("Link to my seat")
    link = visitor.dialog.get_by_role("textbox").input_value()
    visitor.page.goto("about:blank")
    visitor.page.goto(link)

    expect(visitor.cards).to_have_count(13)
    assert visitor.held() == held


def test_a_screen_that_is_being_left_does_not_take_the_address_back(visit_as):
    visitor = visit_as()
    visitor.open("#/guide")
    visitor.see("Passing")
    visitor.page.evaluate("""async () => {
        const { rewriteLink } = await import("/web/lib/routes.js");
        location.hash = "#/games";
        rewriteLink("#/guide");
    }""")
    visitor.see("No games yet.")
