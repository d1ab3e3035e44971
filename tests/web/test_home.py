from playwright.sync_api import expect

from tests.support.client import ok

STEPS = [
    "The goal",
    "The pass",
    "Following suit",
    "Breaking hearts",
    "Scoring",
    "The moon",
    "The end",
]


def test_the_choices_beside_play_make_the_game_and_its_lesson(visitor, site_api):
    page = visitor.page
    visitor.open()
    visitor.button("House rules").click()
    options = ok(site_api.get("/v1/rules"))["options"]
    expect(page.locator(".rule-options .field")).to_have_count(len(options))
    page.get_by_label("Start from").select_option("omnibus")
    page.get_by_label("Passing").select_option("hold")
    page.get_by_label("Shooting the moon").select_option("subtract")
    page.get_by_label("Points on the first trick").check()
    page.get_by_label("Most hands").fill("4")
    visitor.button("Use these rules").click()
    page.get_by_role("radio", name="50").check()
    page.get_by_role("radio", name="Easy").check()
    assert visitor.fits_the_screen()
    visitor.check_accessibility()

    page.reload()
    visitor.button("Play").click()

    view = ok(site_api.get(f"/v1/games/{visitor.game_id()}"))
    chosen = {
        "target_score": 50,
        "max_hands": 4,
        "passing": ["hold"],
        "moon": "subtract",
        "points_on_first_trick": True,
        "jack_of_diamonds": -10,
    }
    assert {name: view["rules"][name] for name in chosen} == chosen
    assert [seat["level"] for seat in view["seats"]] == [None, "easy", "easy", "easy"]

    expect(visitor.cards).to_have_count(13)
    visitor.button("How to play").click()
    expect(visitor.dialog.locator("summary")).to_contain_text(STEPS)
    for step, sentence in [
        ("The pass", "There is no passing in this game"),
        ("Following suit", "Points may be played on the first trick too."),
        ("Scoring", "The jack of diamonds is −10 points."),
        ("The moon", "take 26 off your own score"),
        ("The end", "with 50 or more, or after 4 hands"),
    ]:
        expect(visitor.dialog.get_by_text(sentence)).to_be_hidden()
        visitor.dialog.locator("summary", has_text=step).click()
        visitor.see(sentence)


def test_settings_name_the_player_and_the_host_can_end_the_game(visitor):
    visitor.open()
    visitor.button("Settings").click()
    visitor.dialog.get_by_label("Your name").fill("Νότος")
    visitor.dialog.get_by_label("Four-colour deck").check()
    visitor.button("Close").click()

    visitor.button("Play").click()
    visitor.see("Νότος")
    expect(visitor.page.locator("html")).to_have_class("four-colours")

    visitor.choose_from_menu("End the game")
    visitor.dialog.get_by_role("button", name="End the game").click()
    visitor.see("The game was ended early")
    visitor.open()
    expect(visitor.link("Replay")).to_be_visible()
    expect(visitor.button("Play")).to_be_visible()
