import re
from itertools import pairwise

from playwright.sync_api import expect

from tests.support.client import AGAINST_EASY, HUMANS, ok
from tests.support.deals import MIXED, ONE_SUIT_EACH
from tests.support.tools import eventually
from tests.web.tables import NO_PASS, SMALL_PHONE
from tests.web.visitor import DESKTOP


def test_play_starts_a_game_and_a_whole_hand_is_played_and_scored(visitor, site_api):
    visitor.open()
    expect(visitor.button("Play")).to_be_visible()
    sent = []
    visitor.page.on("request", lambda request: "/v1/" in request.url and sent.append(request.url))
    visitor.button("Play").click()
    visitor.see("Choose three cards to pass left, to Ava.")
    for name in ("You", "Ava", "Ben", "Cleo"):
        expect(visitor.page.get_by_role("group", name=name, exact=True)).to_be_visible()
    assert visitor.fits_the_screen()

    passed = visitor.pass_three()
    expect(visitor.page.locator("[data-card][data-received]")).to_have_count(3)
    received = visitor.held("[data-received]")
    played = [visitor.play() for _ in range(13)]

    expect(visitor.button("Next hand")).to_be_visible()
    # Release 1.0.0 took 100 for the hand alone.
    assert len(sent) <= 33, sent
    visitor.page.reload()
    expect(visitor.button("Next hand")).to_be_visible()
    hand = ok(site_api.get(f"/v1/games/{visitor.game_id()}/hands/1"))
    assert (passed, received) == (set(hand["passes"][0]), set(hand["received"][0]))
    assert played == [m["cards"][0] for m in hand["moves"] if (m["seat"], m["kind"]) == (0, "play")]
    expect(visitor.page.locator(".standings .total")).to_have_text(
        [str(total) for total in sorted(hand["totals"])]
    )

    visitor.button("Next hand").click()
    visitor.see("Choose three cards to pass right, to Cleo.")
    visitor.page.reload()
    visitor.see("Choose three cards to pass right, to Cleo.")
    expect(visitor.button("Next hand")).to_have_count(0)
    visitor.button("Score sheet").click()
    expect(visitor.dialog.locator("tbody td")).to_have_text([str(n) for n in hand["points"]])


def test_a_card_that_cannot_be_played_is_dimmed_and_says_why(visitor, site_api):
    game = site_api.create(rules=NO_PASS, seats=HUMANS, deals=[MIXED])
    game.move()
    game.move()
    visitor.sit(game, 2)

    queen = visitor.button("Queen of spades")
    expect(queen).to_have_attribute("data-card", "QS")
    expect(queen).to_have_attribute("aria-disabled", "true")
    you = game.view(2)["you"]
    assert visitor.held("[data-barred]") == set(you["cards"]) - set(you["legal_cards"])
    queen.click(force=True)
    expect(visitor.prompt).to_have_text(you["restriction"]["detail"])

    visitor.play("8D")
    queen.click(force=True)
    expect(visitor.prompt).to_have_text("It is not your turn. Waiting for Player 4 to play.")


def test_a_hint_marks_its_cards_and_a_pass_takes_exactly_three(new_visitor, site_api):
    seats = [seat | {"name": "W" * 40} for seat in AGAINST_EASY]
    game = site_api.create(seats=seats, deals=[MIXED])
    visitor = new_visitor(device=SMALL_PHONE)
    visitor.sit(game)
    hint = ok(game.get("/hint", 0))

    # A long name takes the room that there is between the buttons, and no more.
    plate = visitor.page.locator('[data-place="south"] .plate')
    row = [visitor.button("Hint"), plate, visitor.button("Pass")]
    for width in (360, 320):
        visitor.page.set_viewport_size({"width": width, "height": 568})
        for left, right in pairwise(each.bounding_box() for each in row):
            assert 0 < right["x"] - left["x"] - left["width"] < 20

    visitor.button("Hint").click()
    expect(visitor.prompt).to_have_text(hint["reason"])
    assert visitor.held("[data-hinted]") == set(hint["cards"])

    visitor.card("2C").click()
    visitor.button("Pass").click(force=True)
    visitor.see("Choose 2 more to pass.")
    for card in ("3C", "4C", "5C"):
        visitor.card(card).click()
    visitor.see("You have chosen three.")
    visitor.page.reload()
    expect(visitor.cards).to_have_count(13)
    assert visitor.held('[aria-pressed="true"]') == {"2C", "3C", "4C"}


def test_plays_appear_one_at_a_time_and_a_finished_trick_stays_to_be_read(new_visitor, site_api):
    visitor = new_visitor(speed="normal", motion="no-preference")
    # The page's clock stands still between the steps below, however slow the machine is.
    clock = visitor.page.clock
    clock.install(time=0)
    clock.pause_at(3600)
    visitor.sit(site_api.create(rules=NO_PASS, seats=AGAINST_EASY, deals=[ONE_SUIT_EACH]))

    visitor.play("2C")
    for shown in (1, 2, 3):
        assert visitor.trick.count() == shown
        eventually(lambda before=shown: clock.run_for(300) or visitor.trick.count() > before)
    expect(visitor.prompt).to_contain_text("You took the trick")
    clock.run_for(500)
    assert visitor.trick.count() == 4

    clock.resume()
    visitor.button("Last trick").click()
    expect(visitor.dialog.get_by_role("listitem")).to_have_text(["You", "Ava", "Ben", "Cleo"])
    visitor.see("You led. You took it")


def test_a_double_tap_plays_one_card(visitor, site_api):
    game = site_api.create(rules=NO_PASS, seats=AGAINST_EASY, deals=[ONE_SUIT_EACH])
    game.move()
    visitor.sit(game)
    mouse = visitor.page.mouse

    visitor.card("5C").evaluate("card => { card.click(); card.click(); card.nextSibling.click() }")
    expect(visitor.playable).to_have_count(11)
    # Here the second tap comes only once the next turn has put another card under the finger.
    visitor.card("4C").click()
    expect(visitor.playable).to_have_count(10)
    visitor.card("6C").hover()
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    visitor.play("AC")

    plays = [event["data"] for event in game.events() if event["type"] == "card_played"]
    assert [play["card"] for play in plays if play["seat"] == 0] == ["2C", "5C", "4C", "AC"]


def test_the_keyboard_alone_passes_and_plays_and_the_play_is_narrated(new_visitor, site_api):
    visitor = new_visitor(device=DESKTOP)
    game = site_api.create(seats=AGAINST_EASY, deals=[MIXED])
    visitor.sit(game)
    keyboard = visitor.page.keyboard

    for key in ["ArrowRight", "Enter"] * 3 + ["p"]:
        keyboard.press(key)
    expect(visitor.prompt).to_contain_text("Your turn")
    assert game.view(0)["you"]["passed"] == ["2C", "3C", "4C"]

    expect(visitor.playable.first).to_be_focused()
    name = visitor.playable.first.get_attribute("aria-label")
    keyboard.press("Enter")
    expect(visitor.page.get_by_role("log")).to_contain_text(f"You played the {name.lower()}.")
    expect(visitor.page.get_by_role("log")).to_contain_text("took the trick")

    keyboard.press("s")
    expect(visitor.dialog).to_have_accessible_name("Score sheet")
    keyboard.press("Escape")
    expect(visitor.dialog).to_have_count(0)


def test_a_moon_is_warned_of_then_wins_the_game_and_a_rematch_follows(visitor, site_api):
    rules = NO_PASS | {"target_score": 26}
    game = site_api.create(rules=rules, seats=AGAINST_EASY, deals=[ONE_SUIT_EACH])
    game.play_until(lambda view: len(view["tricks"]) == 12)
    visitor.sit(game)
    visitor.see("Hearts broken")
    visitor.see("All points so far: you")

    visitor.play()
    visitor.see("You won")
    visitor.see("You shot the moon.")
    visitor.button("Score sheet").click()
    expect(visitor.dialog.get_by_role("img", name="shot the moon")).to_have_count(1)
    visitor.button("Close").click()

    visitor.button("Rematch").click()
    expect(visitor.cards).to_have_count(13)
    assert visitor.game_id() == game.view()["rematch_id"]


def test_the_deadline_counts_down_and_a_missed_one_is_explained(visitor, site_api):
    visitor.sit(site_api.create(seats=AGAINST_EASY, turn_seconds=1800))
    expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"^2\d:\d\d$"))

    hurried = site_api.create(seats=AGAINST_EASY, turn_seconds=1)
    visitor.open(f"#/game/{hurried.id}?token={hurried.tokens[0]}")
    visitor.see("Time ran out, so a bot")
    ok(hurried.post("/abandon", who=hurried.host))


def test_bots_that_move_on_request_are_asked(visitor, site_api):
    game = site_api.create(
        rules=NO_PASS, seats=AGAINST_EASY, deals=[ONE_SUIT_EACH], bot_mode="on_request"
    )
    visitor.sit(game)

    visitor.play("2C")

    expect(visitor.playable).to_have_count(12)
