"""The table's one connection: what it brings, and what the page shows when it fails."""

import os
import re
import signal
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.client import AGAINST_EASY, EASY, HUMANS, ok
from tests.support.deals import MIXED
from tests.support.server import OPERATOR_KEY
from tests.web.focus import ring_faults
from tests.web.member import Member
from tests.web.staying import come_back
from tests.web.tables import NO_PASS, SMALL_PHONE
from tests.web.visitor import LOST_CONNECTION

LOST, SIGNED_OUT = "Connection lost. Reconnecting…", "This device has been signed out"


@contextmanager
def frozen(server):
    """Its connections stay open, and nothing comes over them."""
    os.killpg(server.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(server.process.pid, signal.SIGCONT)


def test_a_silent_drop_is_shown_and_the_clock_comes_back_fresh(
    new_visitor, serve, connect, sqlite_url
):
    server = serve(sqlite_url, workers=1)
    visitor = new_visitor(server.url)
    visitor.allow_error(LOST_CONNECTION)
    page, clock = visitor.page, visitor.page.get_by_role("timer")
    api = connect(server)
    visitor.sit(api.create(seats=HUMANS))  # So that loading the page takes none of the turn.
    game = api.create(rules=NO_PASS, seats=HUMANS, turn_seconds=6)
    with page.expect_response("**/stream?*"):
        visitor.sit(game)
    first = game.view()
    with frozen(server):
        visitor.see(LOST)
        expect(clock).to_be_hidden()
        time.sleep(3)
    expect(page.locator("#connection")).to_be_empty()
    expect(clock).to_have_text(re.compile("0:0[1-6]"))
    now = game.view()
    assert now["deadline"] > first["deadline"]
    assert now["version"] == first["version"]


def test_five_seconds_of_silence_are_enough(visitor, site_api):
    page = visitor.page
    visitor.allow_error(LOST_CONNECTION)
    page.route(re.compile("/stream[?]|/readyz"), lambda _: None)
    page.clock.install()
    with page.expect_request("**/stream?*"):
        visitor.sit(site_api.create(seats=HUMANS))
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 4.9"))
    visitor.see(LOST)


def test_a_read_that_hangs_soon_gives_its_connection_back(visitor):
    page = visitor.page
    page.route("**/v1/pools", lambda _: None, times=1)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/pools")):
        visitor.open("#/match")
    visitor.see("Find a game")


def test_more_tabs_than_connections_all_stay_live(visitor, site_api):
    games = [site_api.create(rules=NO_PASS, seats=HUMANS, deals=[MIXED]) for _ in range(7)]
    ok(site_api.send("PUT", "/v1/pools/crowded", {"bots_after_seconds": 600}, OPERATOR_KEY))
    visitor.open("#/match/crowded")
    visitor.button("Find a game").click()
    visitor.see("Looking for players")
    tabs = [visitor.in_new_tab() for _ in games]
    for tab, game in zip(tabs, games, strict=True):
        tab.sit(game, 1)
    with visitor.page.expect_request(re.compile(r"/tickets/\w+\?wait=0")):
        pass
    for name in ("Bob", "Cy", "Dee"):
        Member(site_api, name).post("/tickets", {"pool": "crowded"})
    expect(visitor.cards).to_have_count(13)
    for tab, game in zip(tabs, games, strict=True):
        game.move()
        ok(game.post("/messages", {"text": "Hello"}, 0))
        expect(tab.button("Chat")).to_have_accessible_description("1 unread")
        tab.play("KC")
        assert ok(game.get("/presence"))["connected"][1]
        expect(tab.page.locator("#connection")).to_be_empty()


def test_a_hand_against_bots_takes_at_most_20_requests(visitor):
    asked = []
    visitor.open()
    expect(visitor.page.get_by_role("heading", name="Open tables")).to_be_visible()
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.button("Play").click()
    visitor.pass_three()
    for _ in range(13):
        visitor.play()
    expect(visitor.button("Next hand")).to_be_visible()
    assert len([url for url in asked if "/v1/" in url]) <= 20, asked


def test_a_history_that_was_lost_is_read_again(visitor, site_api):
    game = site_api.create(seats=HUMANS)
    visitor.allow_error("status of 409")
    lose = re.compile("head=[^&]*")
    visitor.page.route(
        "**/stream?*",
        lambda route: route.continue_(url=lose.sub("head=2001-01-01T00:00:00Z", route.request.url)),
        times=1,
    )
    visitor.sit(game)
    visitor.see("The server has lost this game’s latest moves.")
    game.move()
    visitor.see_version(game.view()["version"])


def test_an_ended_table_and_its_replay_follow_a_name(visit_as, site_api):
    ann = Member(site_api, "Ann")
    game = site_api.create(ann.token, seats=AGAINST_EASY, rules={"max_hands": 1})
    game.finish()
    visitor = visit_as()
    for link, name in [(f"#/game/{game.id}", "Anna"), (f"#/replay/{game.id}/1", "Annie")]:
        with visitor.page.expect_response("**/stream?*"):
            visitor.open(link)
        ok(site_api.send("PATCH", f"/v1/players/{ann.id}", {"name": name}, OPERATOR_KEY))
        expect(visitor.page.locator(".plate .name").first).to_have_text(name)


def test_a_revoked_device_says_so_in_a_queue_at_a_table_and_on_renaming(visit_as, site_api):
    def queue(visitor, _):
        visitor.open("#/match")
        visitor.page.get_by_label("Wait for people only").check()
        visitor.button("Find a game").click()
        visitor.see("Looking for players")

    def sit(visitor, device):
        visitor.open(f"#/game/{site_api.create(device.token, seats=HUMANS).id}")
        expect(visitor.cards).to_have_count(13)

    def rename(visitor, _):
        visitor.open("#/me")
        visitor.type_in("Your name", "Anna")

    for begin in (queue, sit, rename):
        device = Member(site_api, "Ann")
        first, made = device.token, device.post("/me/tokens")
        device.token = made["token"]
        visitor = visit_as(device)
        visitor.allow_error("status of 401")
        begin(visitor, device)
        assert site_api.send("DELETE", f"/v1/me/tokens/{made['token_id']}", token=first).is_success
        if begin is rename:
            visitor.button("Save the name").click()
        visitor.see(SIGNED_OUT)
        expect(visitor.cards).to_have_count(0)
        expect(visitor.page.get_by_text(re.compile("Your name is saved|Cancel"))).to_have_count(0)
        assert ok(site_api.get("/v1/me", first))["name"] == "Ann"
        expect(visitor.page.get_by_role("heading", level=1)).to_be_visible()
        visitor.check_accessibility()


def test_a_locked_name_is_not_said_to_be_saved_and_a_suspension_is_told(visit_as, site_api):
    ann = Member(site_api, "Ann")
    visitor, path = visit_as(ann), f"/v1/players/{ann.id}"
    visitor.allow_error("status of 403")
    visitor.open("#/me")
    visitor.type_in("Your name", "Anna")
    ok(site_api.send("PATCH", path, {"name_locked": True}, OPERATOR_KEY))
    visitor.button("Save the name").click()
    expect(visitor.page.locator(".toast")).to_contain_text("operator")

    visitor.open(f"#/game/{site_api.create(ann.token, seats=HUMANS).id}")
    expect(visitor.cards).to_have_count(13)
    ok(site_api.send("PATCH", path, {"suspended_until": "2999-06-15T12:00:00Z"}, OPERATOR_KEY))
    visitor.see("You are suspended until 15 Jun 2999")
    visitor.check_accessibility()
    ok(site_api.send("PATCH", path, {"suspended_until": None}, OPERATOR_KEY))
    come_back(visitor)
    expect(visitor.page.locator("#standing")).to_have_text("")


def test_the_longest_hint_and_subtitle_fit_a_small_phone(new_visitor, site_api):
    game = site_api.create(seats=[*HUMANS[:2], EASY, EASY], turn_seconds=600, seed="long")
    visitor = new_visitor(device=SMALL_PHONE)
    reason, detail = ("Whoever would throw " * 6).strip() + ".", "It costs 2 points fewer."

    def at_length(route):
        route.fulfill(json=route.fetch().json() | {"reason": reason, "detail": detail})

    visitor.page.route("**/hint", at_length)
    visitor.sit(game)
    visitor.press(visitor.button("Hint"))
    expect(visitor.prompt).to_have_text(reason)
    words = visitor.prompt.bounding_box()
    plate = visitor.page.locator('[data-place="south"] .plate').bounding_box()
    assert plate["y"] + plate["height"] <= words["y"]
    assert words["y"] + words["height"] <= visitor.cards.first.bounding_box()["y"]
    expect(visitor.cards.last).to_be_in_viewport(ratio=1)
    subtitle = visitor.page.locator(".top-bar-heading p")
    assert subtitle.evaluate("p => p.scrollWidth <= p.clientWidth")
    assert ring_faults(visitor.page) == []

    visitor.press(visitor.button("Why?"))
    expect(visitor.dialog).to_contain_text(detail)
