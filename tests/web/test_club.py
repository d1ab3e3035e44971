"""The main job of each of the club's screens, done by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import AGAINST_EASY, HUMANS, ok
from tests.support.deals import MIXED, ONE_SUIT_EACH, deal
from tests.support.server import OPERATOR_KEY
from tests.web.member import Member


@pytest.fixture
def ann(site_api):
    return Member(site_api, "Ann")


def make_pool(api, name, **settings):
    body = {"rules": {"max_hands": 1}, "bot_level": "easy", **settings}
    ok(api.send("PUT", f"/v1/pools/{name}", body, OPERATOR_KEY))


def waiting_in(api, name):
    return next(pool for pool in ok(api.get("/v1/pools"))["pools"] if pool["name"] == name)[
        "waiting"
    ]


def test_your_games_are_paged_and_follow_turns_and_a_rematch_on_one_stream(visit_as, site_api, ann):
    for _ in range(21):
        ann.post(f"/games/{site_api.create(ann.token, seats=HUMANS).id}/abandon")
    seats = [{"kind": "human", "name": "Bob"}, {"kind": "open"}, *HUMANS[2:]]
    game = site_api.create(seats=seats, rules={"passing": ["hold"]}, deals=[MIXED])
    visitor = visit_as(ann)
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.open("#/games")
    expect(visitor.link("Replay")).to_have_count(20)
    visitor.press(visitor.button("Show more"))
    expect(visitor.link("Replay")).to_have_count(21)
    expect(visitor.link("Replay").last).to_be_focused()

    game.join(ann.token)
    expect(visitor.line("With Bob")).to_contain_text("Waiting for Bob")
    game.move()
    expect(visitor.line("With Bob")).to_contain_text("Your turn")
    expect(visitor.link("Replay").last).to_be_focused()
    held = [url.partition("?")[0] for url in asked if "stream?" in url or "wait=" in url]
    assert held == [f"{visitor.url}/v1/me/stream"]
    visitor.check_accessibility()

    visitor.open("#/")
    visitor.see("Your move in 1 game")
    ok(game.post("/abandon", who=game.host))
    successor = ok(game.post("/rematch", {"start": "when_all_join"}, 0))["game"]["id"]
    visitor.see("A rematch is waiting")
    expect(visitor.line("With Bob")).to_contain_text("Join the rematch")
    visitor.press(visitor.button("Join the rematch"))
    assert visitor.game_id() == successor
    assert not ann.get(f"/games/{successor}")["seats"][1]["reserved"]


def test_two_people_meet_by_quick_match_after_a_cancel_and_a_reload(visit_as, site_api, ann):
    make_pool(site_api, "meeting", bots_after_seconds=600)
    first, second = visit_as(ann), visit_as()
    first.open("#/match/meeting")
    first.press(first.button("Find a game"))
    first.see(re.compile(r"Bots fill the empty seats in \d+ seconds"))
    expect(first.page.get_by_role("timer")).to_have_text(re.compile(r"^0:\d\d$"))
    first.check_accessibility()
    expect(first.button("Cancel")).to_be_focused()
    first.page.keyboard.press("Enter")
    expect(first.button("Find a game")).to_be_focused()
    assert waiting_in(site_api, "meeting") == 0
    first.check_accessibility()

    first.page.keyboard.press("Enter")
    first.see("Looking for players")
    with first.page.expect_response(lambda reply: reply.request.method == "DELETE"):
        first.link("Home").click()
    assert waiting_in(site_api, "meeting") == 0

    first.page.go_back()
    first.button("Find a game").click()
    first.see("Looking for players")
    ticket = ann.post("/tickets", {"pool": "meeting"})
    first.page.reload()
    first.see("Looking for players")
    assert ann.post("/tickets", {"pool": "meeting"}) == ticket
    second.open("#/match/meeting")
    second.type_in("Your name", "Bob")
    second.page.keyboard.press("Enter")
    second.see("1 other player waiting.")
    for name in ("Cy", "Dee"):
        Member(site_api, name).post("/tickets", {"pool": "meeting"})

    assert first.game_id() == second.game_id()
    seats = ann.get(f"/games/{first.game_id()}")["seats"]
    assert {seat["name"] for seat in seats} == {"Ann", "Bob", "Cy", "Dee"}
    expect(second.cards).to_have_count(13)


def test_the_leaderboard_is_paged_and_finds_me_beside_my_chart(visit_as, site_api, ann):
    make_pool(site_api, "ladder")
    rivals = [Member(site_api, f"Rival {number}") for number in range(20)]
    for table in [*(rivals[first : first + 4] for first in range(0, 20, 4)), [ann], [ann]]:
        wish = {"pool": "ladder", "bots_after_seconds": 0 if table == [ann] else None}
        ticket = [member.post("/tickets", wish) for member in table][-1]
        path = f"/games/{table[-1].get('/tickets/' + ticket['id'], wait=30)['game_id']}"
        for member in table:
            member.post(f"{path}/resign")
        ann.get(path, wait=30, until="rated")
    rating = round(ann.get("/me/ratings/ladder")["rating"])
    visitor = visit_as(ann)
    page, lines = visitor.page, visitor.page.locator(".ranks tbody tr")

    visitor.open("#/leaderboard/ladder")
    chart = page.get_by_role("img", name=f"Your rating over 2 games, from 1500 to {rating}")
    expect(chart.locator("circle")).to_have_count(3)
    expect(lines).to_have_count(20)
    expect(page.locator("[data-mine]")).to_have_count(0)
    visitor.check_accessibility()
    visitor.press(visitor.button("Show more"))
    expect(lines.last.locator("> *")).to_have_text(["21", "Annyou", "2", f"{rating}?"])

    visitor.press(page.get_by_role("radio", name="The top"), "ArrowRight")
    expect(lines).not_to_have_count(21)
    expect(lines.last).to_contain_text("Ann")


def test_a_tournament_is_made_played_closed_and_compared(visit_as, site_api, ann):
    bob, cy = Member(site_api, "Bob"), Member(site_api, "Cy")
    maker, entrant = visit_as(ann), visit_as(bob)
    maker.open("#/tournaments")
    maker.press(maker.button("Make a tournament"))
    maker.press(maker.button("Make it"))
    expect(maker.page.get_by_role("textbox")).to_have_accessible_description("Type a name.")
    maker.type_in("Name", "Club night")
    maker.type_in("Hands", "1")
    maker.press(maker.button("Make it"))
    maker.see("Nobody has entered yet.")
    path = maker.page.url.partition("#")[2]

    entrant.open("#/tournaments")
    link = entrant.line("Club night").get_by_role("link")
    expect(link).to_be_visible()
    entrant.check_accessibility()
    entrant.press(link)
    entrant.press(entrant.button("Enter and play"))
    expect(entrant.cards).to_have_count(13)
    bob.play_out(entrant.game_id())
    cy.play_out(cy.post(f"{path}/entries")["game"]["id"], highest=True)
    entrant.open(f"#{path}")
    entrant.see("The other tables are shown at the close.")
    entrant.check_accessibility()

    maker.press(maker.button("Close the tournament"))
    maker.press(maker.button("Close it"))
    expect(maker.link("Hand 1")).to_be_visible()
    standings = [
        [line["name"], f"{line['score']:g}%"] for line in ann.get(f"{path}/standings")["standings"]
    ]
    shown = maker.page.locator(".ranks tbody :is(th, td:last-child)")
    expect(shown).to_have_text([text for line in standings for text in line])

    entrant.open("#/tournaments?show=closed")
    entrant.press(entrant.line("Club night").get_by_role("link"))
    entrant.press(entrant.link("Hand 1"))
    results = {line["name"]: line for line in ann.get(f"{path}/hands/1")["results"]}
    table = entrant.page.locator(".side-by-side")
    expect(table.locator("thead th")).to_have_text(["Bob", "Cy"])
    expect(table.locator("tbody strong")).to_contain_text(
        [f"{results[name]['points']} point" for name in ("Bob", "Cy")]
    )
    expect(table.locator("[data-own]")).to_have_count(26)
    entrant.page.set_viewport_size({"width": 320, "height": 700})
    assert entrant.fits_the_screen()
    entrant.check_accessibility()
    entrant.press(entrant.line("Cy").get_by_role("link"))
    expect(entrant.page).to_have_url(re.compile(f"#/replay/{results['Cy']['game_id']}/1"))


def test_the_daily_deals_are_entered_from_home_with_no_sign_up(visit_as):
    visitor = visit_as()
    visitor.open("#/")
    visitor.press(visitor.link("Daily deals"))
    house_bot = visitor.page.get_by_role("rowheader").filter(has_text="Strong bot")
    expect(house_bot.get_by_role("img")).to_have_accessible_name("strong bot")
    visitor.press(visitor.button("Enter and play"))
    expect(visitor.cards).to_have_count(13)
    game_id = visitor.game_id()

    visitor.page.go_back()
    visitor.press(visitor.link("Play hand 1 of 4"))
    assert visitor.game_id() == game_id


def test_hands_are_found_by_each_filter_which_the_address_keeps(visit_as, site_api, ann):
    rules = {"passing": ["hold"], "max_hands": 1}
    for hands in (ONE_SUIT_EACH, ONE_SUIT_EACH[::-1]):
        ann.play_out(site_api.create(ann.token, seats=AGAINST_EASY, rules=rules, deals=[hands]).id)
    visitor = visit_as(ann)
    page, found = visitor.page, visitor.page.locator(".games strong")
    visitor.open("#/hands")
    expect(found).to_have_text(["26 points", "0 points"])
    visitor.check_accessibility()

    visitor.press(page.get_by_label("The moon"), "ArrowDown")
    expect(found).to_have_text(["0 points"])
    page.get_by_label("The queen").select_option("false")
    visitor.see("None of your hands is like that.")
    page.get_by_label("The moon").select_option("")
    visitor.type_in("Points, at least", "20")
    expect(found).to_have_text(["26 points"])
    visitor.open("#/nowhere")
    page.go_back()
    expect(page.get_by_label("Points, at least")).to_have_value("20")
    expect(found).to_have_text(["26 points"])
    page.get_by_label("Since").fill("2999-01-01")
    expect(found).to_have_count(0)


def test_a_filter_that_cannot_be_read_is_named(visit_as, ann):
    visitor = visit_as(ann)
    page = visitor.page
    points, since = page.get_by_label("Points, at least"), page.get_by_label("Since")
    visitor.open("#/hands?min_points=many&since=2024-02-30&moon=blue")
    expect(points).to_have_accessible_description("“many” is not a whole number from −99 to 99.")
    expect(since).to_have_accessible_description("“2024-02-30” is not a date from 2000 to 2999.")
    visitor.see("“blue” is not one of the choices.")
    visitor.see("Nothing is searched until every filter can be read.")
    visitor.button("Clear the filters").click()
    visitor.see("You have played no hand yet.")

    for typed in ("1e1", "2.5", "100"):
        points.fill(typed)
        visitor.see(f"“{typed}” is not a whole number")
    points.fill(" -5 ")
    visitor.see("None of your hands is like that.")
    since.press("3")
    points.focus()
    visitor.see("That is not a date")
    since.press("Backspace")
    points.focus()
    visitor.see("None of your hands is like that.")


def test_a_tournament_takes_only_the_house_rules_that_the_server_allows(visit_as, ann):
    visitor = visit_as(ann)
    visitor.open("#/tournaments")
    choose = "async rules => (await import('/web/lib/settings.js')).changeSettings({ rules })"
    rules = {"preset": "short", "ties": "play_on", "moon": "add_unless_losing", "max_hands": 3}
    visitor.page.evaluate(choose, rules | {"jack_of_diamonds": -5})
    visitor.button("Make a tournament").click()
    visitor.page.get_by_label("With my house rules").check()
    visitor.page.evaluate(choose, {})
    visitor.type_in("Name", "Jacks")
    visitor.button("Make it").click()
    visitor.see("8 hands · strong bots · J♦ −5 · closes")


def test_a_fork_of_a_tournament_s_table_has_its_real_length(visit_as, site_api, ann):
    made = ok(site_api.post("/v1/tournaments", {"name": "Forked", "hands": 2}, OPERATOR_KEY))
    table = ann.post(f"/tournaments/{made['id']}/entries")["game"]["id"]
    ok(site_api.post(f"/v1/tournaments/{made['id']}/close", None, OPERATOR_KEY))
    fork = ann.post(f"/games/{table}/forks", {"at": 2})["game"]["id"]
    visitor = visit_as(ann)
    visitor.open("#/games")
    expect(visitor.line("Your turn")).to_contain_text("Hand 1 of 2")

    ann.post(f"/games/{fork}/abandon")
    visitor.open(f"#/replay/{fork}/1")
    visitor.button("Score sheet").click()
    visitor.see("A game of 2 hands.")
    visitor.button("Close").click()
    visitor.button("How to play").click()
    expect(visitor.dialog).to_contain_text("The game ends after 2 hands.")
    expect(visitor.dialog).to_contain_text("with each hand: left, right, across, no pass, and")
    expect(visitor.dialog).to_contain_text("Equal lowest totals share the win.")


def test_the_costliest_habit_leads_to_the_guide_and_to_a_puzzle(visit_as, site_api, ann):
    # Ann passes her lowest clubs and keeps the bare top spades, which the guide calls a mistake.
    hands = deal(
        "♣359J ♦26T ♥249 ♠QKA",
        "♣246 ♦345 ♥356 ♠2345",
        "♣78T ♦789 ♥78TJ ♠678",
        "♣QKA ♦JQKA ♥QKA ♠9TJ",
    )
    game = site_api.create(ann.token, seats=HUMANS, rules={"max_hands": 1}, deals=[hands])
    game.finish()
    visitor = visit_as(ann)
    page = visitor.page
    visitor.open("#/study")
    visitor.see("Hands reviewed")
    habits = ann.get("/me/insights")["themes"]
    expect(page.locator(".habit h2")).to_have_text([habit["title"] for habit in habits])
    expect(page.locator(".habit li").first).to_contain_text(
        re.compile(r"Hand 1\s· \d+ \w+, [\d:]+\s· with Player 2, .*\s· you scored \d")
    )
    page.set_viewport_size({"width": 320, "height": 568})
    expect(visitor.link("Habits")).to_be_in_viewport(ratio=1)
    assert visitor.fits_the_screen()
    visitor.check_accessibility()

    visitor.press(visitor.link("More in the guide").first)
    expect(page.get_by_role("region", name=habits[0]["title"])).to_be_focused()
    expect(page.get_by_role("heading", name=habits[0]["title"])).to_be_in_viewport()
    expect(visitor.link("Habits")).to_be_in_viewport(ratio=1)
    visitor.check_accessibility()

    page.go_back()
    visitor.press(visitor.button("See it").first)
    version = habits[0]["examples"][0]["version"]
    decisions = ok(site_api.http.get(f"{game.path}/hands/1/review?seat=0"))["decisions"]
    mistake = next(each["mistake"] for each in decisions if each["version"] == version)
    expect(page.locator(".verdict")).to_contain_text(mistake)

    page.go_back()
    visitor.press(visitor.button("Try it again").first)
    puzzle = ann.get(f"/games/{visitor.game_id()}")
    assert puzzle["forked_from"] == {"game_id": game.id, "version": version}
    expect(visitor.playable.first).to_be_visible()
