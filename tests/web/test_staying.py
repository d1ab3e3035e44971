"""A screen that is stayed on shows the present, and keeps what its reader did to it."""

import re

import pytest
from playwright.sync_api import expect

from tests.study.learners import MOON_FOR_SEAT_0
from tests.support.client import AGAINST_EASY, EASY, HUMANS, ok
from tests.support.server import OPERATOR_KEY
from tests.web.member import Member
from tests.web.staying import come_back

MOMENT = r"\d+ \w+, \d\d:\d\d"
SET_HIDDEN = "value => Object.defineProperty(document, 'hidden', { value, configurable: true })"


@pytest.fixture
def ann(site_api):
    return Member(site_api, "Ann")


def as_operator(api, method, path, body=None):
    response = api.send(method, f"/v1{path}", body, OPERATOR_KEY)
    assert response.is_success
    return response


def make_tournament(api, name, hands=1):
    body = {"name": name, "hands": hands, "bot_level": "easy"}
    return f"/tournaments/{as_operator(api, 'POST', '/tournaments', body).json()['id']}"


def test_your_player_is_read_every_few_seconds_but_not_while_hidden(new_visitor, site_api, ann):
    visitor = new_visitor(player=ann)
    page, name = visitor.page, visitor.page.get_by_label("Your name")
    page.clock.install()
    visitor.open("#/me")
    visitor.see("All four are over the same games")

    ann.rename("Anne")
    ann.post("/me/tokens", {"label": "Tablet"})
    # A bot makes every move, so this is not among the player's `own_games`.
    game = site_api.create(ann.token, seats=AGAINST_EASY, rules={"max_hands": 1})
    ok(game.patch_seat(0, 0, kind="bot"))
    while not (view := game.view())["end_reason"]:
        game.view(after=view["version"], wait=30)
    page.clock.fast_forward(5000)
    expect(name).to_have_value("Anne")
    expect(visitor.line("Tablet")).to_be_visible()
    figures = [1, int(0 in view["winners"]), f"{view['totals'][0]:.1f}"]
    expect(page.locator(".figures dd")).to_contain_text(list(map(str, figures)))

    name.fill("Half typ")
    page.evaluate(SET_HIDDEN, True)
    ann.rename("Annie")
    ann.post("/me/tokens", {"label": "Phone"})
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(60_000)
    assert not any(url.endswith("/me/stats") for url in asked)
    page.evaluate(SET_HIDDEN, False)
    come_back(visitor)
    expect(visitor.line("Phone")).to_be_visible()
    expect(name).to_have_value("Half typ")
    expect(name).to_be_focused()


def test_the_leaderboard_follows_names_and_ratings(visit_as, site_api, ann):
    as_operator(site_api, "PUT", "/pools/staying", {"rules": {"max_hands": 1}, "bot_level": "easy"})

    def lose():
        ticket = ann.post("/tickets", {"pool": "staying", "bots_after_seconds": 0})
        ann.post(f"/games/{ticket['game_id']}/resign")
        ann.get(f"/games/{ticket['game_id']}", wait=30, until="rated")

    visitor = visit_as(ann)
    visitor.open("#/leaderboard/staying")
    visitor.see("Nobody has finished a rated game yet.")
    lose()
    come_back(visitor)
    visitor.press(visitor.page.locator("summary"))
    line = visitor.line("Resigned")
    expect(line).to_contain_text(re.compile(rf"{MOMENT}\s· with Ava, Ben and Cleo"))
    visitor.tab_to(visitor.link("Replay"))

    lose()
    ann.rename("Anne")
    come_back(visitor)
    expect(visitor.page.get_by_role("rowheader")).to_have_text("Anneyou")
    expect(line).to_have_count(2)
    expect(visitor.link("Replay").last).to_be_focused()


def test_a_tournament_shows_how_far_it_is_and_then_closes(visit_as, site_api, ann):
    path, bob = make_tournament(site_api, "Staying"), Member(site_api, "Bob")
    visitor = visit_as(ann)
    page, cells = visitor.page, visitor.page.locator(".ranks tbody tr > *")
    visitor.open(f"#{path}")
    visitor.type_in("Your name", "Half typ")

    as_operator(site_api, "PATCH", path, {"name": "Stayed"})
    table = bob.post(f"{path}/entries")["game"]["id"]
    come_back(visitor)
    expect(page.get_by_role("heading", level=1)).to_have_text("Stayed")
    expect(cells).to_have_text(["–", "Bob", "0/1", "–"])
    expect(page.get_by_label("Your name")).to_have_value("Half typ")
    expect(page.get_by_label("Your name")).to_be_focused()

    ann.play_out(ann.post(f"{path}/entries")["game"]["id"])
    come_back(visitor)
    visitor.see("Not final. Finished so far: 1 of 2 entrants.")
    visitor.see("Scores cover the hands that you have played: 1 of 1.")
    visitor.see("Your score so far")
    expect(visitor.button("Enter and play")).to_be_hidden()

    bob.play_out(table)
    as_operator(site_api, "POST", f"{path}/close")
    come_back(visitor)
    expect(visitor.link("Hand 1")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("far")

    visitor.link("Hand 1").click()
    page.get_by_label("Left table").select_option(label="Bob")
    bob.rename("Rob")
    come_back(visitor)
    expect(page.locator(".side-by-side thead th")).to_have_text(["Rob", "Rob"])
    expect(visitor.line("Rob")).to_be_visible()


def test_the_next_day_s_deals_take_the_place_of_those_that_closed(visit_as, site_api):
    tomorrow = make_tournament(site_api, "Tomorrow", hands=3)
    visitor = visit_as()
    page = visitor.page

    def after_midnight(route):
        route.fulfill(response=route.fetch(url=f"{visitor.url}/v1{tomorrow}"))

    for link, before, after in [
        ("#/tournaments/daily", "Strong bot", "Nobody has entered yet."),
        ("#/tournaments", "4 hands", "3 hands · 0 entrants · closes"),
    ]:
        visitor.open(link)
        visitor.see(before)
        with page.route("**/tournaments/daily", after_midnight):
            come_back(visitor)
            visitor.see(after)
            if link == "#/tournaments":
                expect(visitor.link("Open today’s deals")).to_have_attribute("href", f"#{tomorrow}")
                expect(visitor.line("Tomorrow")).to_have_count(0)


def test_hands_and_habits_gain_what_is_played_and_keep_the_pages_shown(visit_as, site_api, ann):
    def add_hand(*names):
        game = site_api.import_(MOON_FOR_SEAT_0 | {"players": ["Ann", *names]})
        ann.post("/me/seats", {"token": game.tokens[0]})

    visitor = visit_as(ann)
    visitor.open("#/study")
    visitor.see("will be gathered here")
    add_hand("A", "B", "C")
    come_back(visitor)
    visitor.see(re.compile("Reviewing 1 hand|Hands reviewed"))

    visitor.open("#/nowhere")
    for _ in range(20):
        add_hand("A", "B", "C")
    lines = visitor.line("Shot the moon")
    visitor.open("#/hands?moon=made")
    visitor.press(visitor.button("Show more"))
    expect(lines).to_have_count(21)
    focused = visitor.link("Replay").last.get_attribute("href")

    add_hand("X", "Y", "Z")
    come_back(visitor)
    expect(lines).to_have_count(22)
    expect(lines.first).to_contain_text(re.compile(rf"{MOMENT}\s· with X, Y and Z"))
    expect(visitor.page.locator(":focus")).to_have_attribute("href", focused)


def test_your_games_follow_a_rename_an_import_and_a_deletion(visit_as, site_api, ann):
    bob = Member(site_api, "Bob")
    live = site_api.create(ann.token, seats=[HUMANS[0], {"kind": "open"}, EASY, EASY])
    live.join(bob.token)
    ended = site_api.create(ann.token, seats=AGAINST_EASY, rules={"max_hands": 1})
    total = ended.finish()["totals"][0]
    visitor = visit_as(ann)
    visitor.allow_error("status of 410")
    visitor.open("#/games")
    expect(visitor.line("With Bob")).to_contain_text(re.compile(MOMENT))
    expect(visitor.line("With Ava")).to_contain_text(
        re.compile(rf"you had {total} points?\s· {MOMENT}")
    )

    bob.rename("Rob")
    ann.post("/imports", MOON_FOR_SEAT_0)
    as_operator(site_api, "DELETE", f"/games/{ended.id}")
    come_back(visitor)
    expect(visitor.page.locator(".games strong")).to_have_text(
        ["With Rob, Ava and Ben", "Player 1, Player 2, Player 3 and Player 4"]
    )
