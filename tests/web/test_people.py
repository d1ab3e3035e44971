"""Meeting people: chat, presence, pauses, profiles, invitations and blocks."""

import re

from playwright.sync_api import expect

from tests.support.client import EASY, ok
from tests.support.server import OPERATOR_KEY
from tests.web.focus import ring_faults
from tests.web.member import Member
from tests.web.tables import SMALL_PHONE, as_player
from tests.web.visitor import DESKTOP

HUMAN, OPEN = {"kind": "human"}, {"kind": "open"}


def said(visitor):
    return visitor.page.locator(".messages li p")


def table_of(api, host, guest, **options):
    game = api.create(host.token, seats=[HUMAN, OPEN, EASY, EASY], **options)
    game.join(guest.token)
    return game


def test_two_strangers_meet_and_go_on_to_a_private_table(new_visitor, site_api):
    pool = {"rules": {"max_hands": 1}, "bot_level": "easy", "turn_seconds": None}
    ok(
        site_api.send(
            "PUT", "/v1/pools/strangers", pool | {"bots_after_seconds": 600}, OPERATOR_KEY
        )
    )
    ann, bob = new_visitor(device=SMALL_PHONE), new_visitor(device=DESKTOP)
    for visitor, name in [(ann, "Ann"), (bob, "Bob")]:
        visitor.open("#/match/strangers")
        visitor.type_in("Your name", name)
        visitor.page.keyboard.press("Enter")
        visitor.see("Looking for players")
    others = [Member(site_api, name) for name in ("Cy", "Dee")]
    for each in others:
        each.post("/tickets", {"pool": "strangers"})
    assert ann.game_id() == bob.game_id()
    for each in others:
        each.post(f"/games/{ann.game_id()}/resign")

    ann.press(ann.button("Chat"))
    expect(ann.page.get_by_label("Message", exact=True)).to_have_count(0)
    ann.press(ann.button("Good luck!"))
    expect(bob.page.locator(".bubble")).to_have_text("Good luck!")
    expect(bob.page.get_by_role("log")).to_contain_text(re.compile(r"Ann \(\w+\) says: Good luck!"))
    ann.check_accessibility()
    ann.page.keyboard.press("Escape")
    expect(ann.button("Chat")).to_be_focused()

    tokens = {
        each.stored("settings")["name"]: each.stored("player")["token"] for each in (ann, bob)
    }
    match = as_player(site_api, ann.game_id(), None)
    match.tokens = [tokens.get(seat["name"]) for seat in match.view()["seats"]]
    match.finish()
    bob.page.keyboard.press("c")
    bob.press(bob.button("Good game."))
    expect(ann.button("Chat")).to_have_accessible_description("1 unread")
    ann.see("Your rating is now")

    ann.press(ann.page.locator(".standings").get_by_role("button", name="Bob"))
    expect(ann.dialog).to_contain_text("1 rated game")
    ann.check_accessibility()
    ann.press(ann.button("Invite"))
    ann.page.get_by_label("Time for a move").select_option("300")
    ann.press(ann.button("Create the table"))
    expect(ann.line("Bob").first).to_contain_text("invited")
    bob.press(bob.link("Ann invites you"))
    bob.see("To 100 · 5 minutes a move")
    bob.check_accessibility()
    bob.press(bob.button("Join"))
    expect(ann.cards).to_have_count(13)
    assert site_api.get(f"/v1/games/{ann.game_id()}").status_code == 404

    for visitor, text in [(bob, "<b>hi</b> p h s"), (ann, "Back in a moment")]:
        visitor.press(visitor.button("Chat"))
        visitor.press(visitor.page.get_by_label("Message", exact=True), "End")
        visitor.page.keyboard.type(f"{text}\n")
        expect(said(visitor).last).to_have_text(text)
    expect(said(ann)).to_have_text(["<b>hi</b> p h s", "Back in a moment"])
    assert ring_faults(ann.page, ["Shift+Tab"]) == ring_faults(bob.page, ["Tab"]) == []

    ann.choose_from_menu("Pause the game")
    bob.see("The game is paused")
    expect(bob.playable).to_have_count(0)
    expect(bob.page.get_by_role("timer")).to_be_hidden()
    expect(bob.button("Resume")).to_have_count(0)
    ann.check_accessibility()
    ann.press(ann.button("Resume"))
    for visitor in (ann, bob):
        visitor.pass_three()
    expect(ann.page.locator(".table")).to_have_attribute("data-phase", "playing")


def test_presence_muting_a_removal_and_a_block_show_at_once(visit_as, site_api):
    ann, bob = Member(site_api, "Ann"), Member(site_api, "Bob")
    game = table_of(site_api, ann, bob)
    visitor = visit_as(ann)
    visitor.open(f"#/game/{game.id}")
    away = visitor.page.get_by_role("img", name="not connected")
    expect(away).to_be_visible()
    bob.get(f"/games/{game.id}/events", after=0, wait=0.01)
    expect(away).to_have_count(0)

    first, _ = (bob.post(f"/games/{game.id}/messages", {"text": text}) for text in ("One", "Two"))
    visitor.button("Chat").click()
    expect(said(visitor)).to_have_text(["One", "Two"])
    site_api.send("DELETE", f"{game.path}/messages/{first['id']}", token=OPERATOR_KEY)
    expect(said(visitor)).to_have_text(["Two"])
    visitor.press(visitor.button("Mute Bob"))
    expect(said(visitor)).to_have_count(0)
    visitor.page.reload()
    visitor.button("Chat").click()
    expect(visitor.button("Mute Bob")).to_have_attribute("aria-pressed", "true")
    visitor.press(visitor.button("Mute Bob"))
    expect(said(visitor)).to_have_text(["Two"])

    visitor.press(visitor.page.locator(".company").get_by_role("button", name="Bob", exact=True))
    visitor.press(visitor.button("Block"))
    expect(visitor.dialog).to_have_accessible_name("Block this player?")
    visitor.press(visitor.button("Block"))
    expect(said(visitor)).to_have_count(0)
    assert [each["name"] for each in ann.get("/me/blocks")["blocks"]] == ["Bob"]
    visitor.open("#/me")
    visitor.press(visitor.button("Unblock"))
    expect(visitor.button("Unblock")).to_have_count(0)
    assert ann.get("/me/blocks")["blocks"] == []


def test_invitations_come_and_go_under_your_games(visit_as, site_api):
    ann, bob = Member(site_api, "Ann"), Member(site_api, "Bob")
    visitor = visit_as(bob)
    visitor.open("#/games")
    visitor.see("No games yet.")
    seats = [HUMAN, {"for": bob.public_id}, EASY, EASY]
    game = site_api.create(ann.token, seats=seats, rules={"preset": "omnibus"})
    visitor.see("Ann invites you")
    visitor.check_accessibility()
    visitor.link("Open").click()
    visitor.see(re.compile("To 100 · no clock · .*J♦"))

    visitor.open("#/")
    visitor.see("An invitation is waiting")
    ok(game.patch_seat(1, game.host, **{"for": None}))
    expect(visitor.line("Ann invites you")).to_have_count(0)
    ok(game.patch_seat(1, game.host, **{"for": bob.public_id}))
    visitor.press(visitor.button("Decline"))
    expect(visitor.line("Ann invites you")).to_have_count(0)
    assert game.view()["seats"][1]["for"] is None


def test_a_table_whose_host_has_gone_can_be_started(visit_as, site_api):
    ann, bob = Member(site_api, "Ann"), Member(site_api, "Bob")
    game = site_api.create(ann.token, seats=[HUMAN, OPEN, OPEN, EASY])
    game.join(bob.token)
    visitor = visit_as(bob)
    visitor.open(f"#/game/{game.id}")
    expect(visitor.button("Give up my seat")).to_be_visible()
    assert site_api.send("DELETE", "/v1/me", token=ann.token).is_success
    visitor.see("The host has gone")
    visitor.button("Start now with bots").click()
    expect(visitor.cards).to_have_count(13)


def test_a_rematch_that_would_be_refused_is_offered_nowhere(visit_as, site_api):
    ann, bob = Member(site_api, "Ann"), Member(site_api, "Bob")
    game = table_of(site_api, ann, bob)
    ok(game.post("/abandon", who=ann.token))
    visitor = visit_as(bob)
    visitor.open(f"#/game/{game.id}")
    expect(visitor.button("Rematch")).to_be_visible()
    assert site_api.send("PUT", f"/v1/me/blocks/{bob.public_id}", token=ann.token).is_success
    ann.post(f"/games/{game.id}/rematch")
    offer = visitor.page.get_by_role("button", name=re.compile("rematch", re.IGNORECASE))
    expect(offer).to_have_count(0)
    for link in (f"#/replay/{game.id}/1", "#/games"):
        with visitor.page.expect_response("**/rights"):
            visitor.open(link)
        visitor.see("Ann")
        expect(offer).to_have_count(0)


def test_the_next_in_a_seat_gets_neither_the_words_nor_the_muting_of_the_last(visit_as, site_api):
    ann = Member(site_api, "Ann")
    game = site_api.create(ann.token, seats=[HUMAN, OPEN, OPEN, EASY])
    visitor = visit_as(ann)
    visitor.open(f"#/game/{game.id}")
    for name, seat in [("Rude", 2), ("Muted", 1), ("Ann", 1)]:
        guest = game.join(name=name, seat=seat)["token"]
        ok(game.post("/messages", {"text": f"I am {name}"}, guest))
        if name == "Rude":
            visitor.button("Chat").click()
        visitor.see(f"I am {name}")
        if name == "Muted":
            visitor.button("Mute Muted").click()
        if name != "Ann":
            ok(game.patch_seat(seat, guest, kind="open"))
    ann.post(f"/games/{game.id}/messages", {"text": "No, I am"})
    writers = visitor.page.locator(".messages .writer")
    expect(writers).to_have_text(["A player who left", "Ann (left)", "You"])
    visitor.page.reload()
    visitor.button("Chat").click()
    expect(writers).to_have_text(["A player who left", "Ann (left)", "You"])
