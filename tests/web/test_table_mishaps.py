"""The table when the connection, the server or another player does not oblige."""

import re

from playwright.sync_api import expect

from tests.support.client import AGAINST_EASY, EASY, HUMANS, ok
from tests.support.deals import MIXED, ONE_SUIT_EACH
from tests.web.tables import NO_PASS
from tests.web.visitor import DESKTOP, LOST_CONNECTION


def test_a_slow_move_is_shown_and_the_server_s_failures_leave_the_table(visitor, site_api):
    game = site_api.create(rules=NO_PASS, seats=AGAINST_EASY, deals=[ONE_SUIT_EACH])
    visitor.allow_error("status of 50[03]")
    page, keys = visitor.page, []
    failures = [{"status": 503, "code": "unavailable"}, {"status": 500, "code": "internal_error"}]

    def fail(route):
        keys.append(route.request.headers.get("idempotency-key"))
        problem = failures[len(keys) % 2]
        route.fulfill(status=problem["status"], json=problem | {"detail": "It failed."})

    page.clock.install()
    page.route("**/stream?*", fail, times=2)
    with page.expect_request(lambda request: "/stream?" in request.url and len(keys) == 2):
        visitor.sit(game)
    page.route("**/plays?*", fail, times=2)
    with page.expect_response(lambda reply: "/plays" in reply.url and reply.ok) as last:
        visitor.play("2C")
    assert keys[2:] == [last.value.request.headers["idempotency-key"]] * 2
    expect(visitor.playable).to_have_count(12)

    held = []
    page.route("**/plays?*", lambda route: held.append(route), times=1)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    visitor.card("3C").click()
    page.clock.run_for(2000)
    expect(visitor.prompt).to_have_text("Sending your move. The connection is slow…")
    held[0].continue_()
    expect(visitor.playable).to_have_count(11)
    expect(visitor.prompt).to_have_text("Your turn to lead.")


def test_cancel_cancels_while_offline_and_is_disabled_once_sent(visitor, site_api):
    game = site_api.create(seats=HUMANS)
    visitor.allow_error(LOST_CONNECTION)
    visitor.sit(game)
    held = []
    visitor.page.route("**/seats/0", lambda route: held.append(route))

    visitor.choose_from_menu("Let a bot play for me")
    visitor.context.set_offline(True)
    visitor.see("Connection lost.")
    visitor.button("Hand over").click()
    visitor.see("Waiting for the connection.")
    visitor.button("Cancel").click()
    visitor.context.set_offline(False)
    expect(visitor.page.locator("#connection")).to_be_empty()

    visitor.choose_from_menu("Let a bot play for me")
    assert held == []
    visitor.button("Hand over").click()
    expect(visitor.button("Cancel")).to_be_disabled()
    visitor.page.keyboard.press("Escape")
    visitor.see("Sent, so it can no longer be cancelled.")
    held[0].continue_()
    visitor.see("A bot is playing for you.")
    expect(visitor.dialog).to_have_count(0)


def test_a_name_is_kept_over_a_reload_and_another_s_rename_spoils_no_pass(visitor, site_api):
    game = site_api.create(seats=HUMANS)
    visitor.sit(game)
    name = visitor.dialog.get_by_label("Your name")

    visitor.choose_from_menu("Change my name")
    name.fill("  ")
    visitor.button("Save").click()
    expect(name).to_have_accessible_description("Type a name.")
    name.fill("Half a na")
    visitor.page.reload()
    expect(name).to_have_value("Half a na")
    visitor.button("Close").click()

    def rename_first(route):
        ok(game.patch_seat(1, 1, name="Renamed"))
        route.continue_()

    visitor.page.route("**/passes?*", rename_first)
    passed = visitor.pass_three()
    visitor.see("Waiting for 3 players to pass.")
    assert set(game.view(0)["you"]["passed"]) == passed


def test_the_player_is_told_when_an_expert_bot_falls_back(visitor, site_api):
    expert = {"kind": "bot", "level": "expert"}
    game = site_api.create(rules=NO_PASS, seats=AGAINST_EASY, deals=[ONE_SUIT_EACH])

    def as_if_busy(route):
        reply = route.fetch().json()
        for event in reply["events"]:
            event["view"]["seats"][1] |= expert
        reply["events"][1]["data"] |= {"level": "strong", "fallback_from": "expert"}
        route.fulfill(json=reply)

    visitor.page.route("**/stream?*", lambda _: None)
    visitor.page.route("**/plays?*", as_if_busy)
    visitor.sit(game)
    visitor.play("2C")

    visitor.see("The server is busy, so Ava is playing as strong, not expert.")
    label = visitor.page.get_by_role("group", name="Ava").locator(".badge")
    expect(label).to_have_accessible_name("strong bot, standing in for expert")


def test_the_keyboard_s_focus_stays_on_the_hand_or_the_main_button(new_visitor, site_api):
    visitor = new_visitor(device=DESKTOP)
    rules = {"max_hands": 2, "ties": "play_on", "passing": ["left", "hold"]}
    game = site_api.create(rules=rules, seats=[*HUMANS[:2], EASY, EASY], deals=[MIXED, MIXED[::-1]])
    visitor.sit(game)
    keyboard, hand = visitor.page.keyboard, visitor.page.locator(".hand:focus-within")

    for key in ["ArrowRight", "Enter"] * 3:
        keyboard.press(key)
    visitor.press(visitor.button("Pass"))
    visitor.see("Waiting for Player 2 to pass.")
    expect(hand).to_be_visible()

    ok(game.patch_seat(0, 0, kind="bot"))
    visitor.press(visitor.button("Take back"))
    visitor.see("Waiting for Player 2 to pass.")
    expect(hand).to_be_visible()

    keyboard.press("?")
    visitor.press(visitor.dialog.locator("summary").last)
    visitor.see("play goes on, but never past a hand limit.")
    game.play_until(lambda view: len(view["tricks"]) == 12)
    expect(visitor.cards).to_have_count(1)
    game.play_hands(1)
    expect(visitor.page.locator(".result")).to_be_attached()
    keyboard.press("Escape")
    expect(visitor.button("Next hand")).to_be_focused()
    visitor.check_accessibility()
    game.play_until(lambda view: view["awaiting"] == [1])
    keyboard.press("Enter")
    expect(visitor.prompt).to_have_text("Waiting for Player 2 to play.")
    expect(hand).to_be_visible()

    ok(game.post("/abandon", who=game.host))
    expect(visitor.button("Rematch")).to_be_focused()
    ok(game.post("/rematch", {"start": "when_all_join"}, 1))
    expect(visitor.button("Join the rematch")).to_be_focused()
    keyboard.press("Enter")
    expect(visitor.prompt).to_have_text(re.compile("Choose three cards"))
    expect(hand).to_be_visible()
