import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.client import AGAINST_EASY, HUMANS, ok
from tests.support.deals import MIXED
from tests.support.sql import tamper
from tests.support.tools import eventually
from tests.web.tables import SMALL_PHONE, seat_of
from tests.web.visitor import DESKTOP

# The deal, four passes and their exchange come before the first play.
FIRST_PLAY = 6
LAST_STEP = FIRST_PLAY + 52
DROP_FILE = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "game.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def game(site_api):
    """Two hands in which everyone always plays their lowest card."""
    played = site_api.create(rules={"max_hands": 2}, seats=HUMANS, seed="replay", deals=[MIXED])
    played.finish()
    return played


def faces(visitor):
    return visitor.page.locator('.seat .card:not([data-suit="back"])')


def slider(visitor):
    return visitor.page.get_by_role("slider", name="Move")


def test_a_replay_is_stepped_by_button_key_slider_and_autoplay(new_visitor, game):
    visitor = new_visitor(device=DESKTOP)
    keyboard = visitor.page.keyboard
    visitor.open(f"#/replay/{game.id}/1")
    expect(faces(visitor)).to_have_count(52)

    visitor.button("Next move").click()
    visitor.see("Player 1 passed the two of clubs, the three of clubs and the four of clubs")
    for _ in range(FIRST_PLAY):
        keyboard.press("ArrowRight")
    expect(visitor.trick).to_have_count(2)
    keyboard.press("ArrowLeft")
    expect(visitor.trick).to_have_accessible_name("Player 2: Two of clubs")
    expect(faces(visitor)).to_have_count(51)

    slider(visitor).fill(str(LAST_STEP - 3))
    expect(faces(visitor)).to_have_count(2)
    keyboard.press("Space")
    points = game.view()["scores"][0]
    visitor.see(f"Points: Player 1 {points[0]}, Player 2 {points[1]}")
    expect(visitor.button("Autoplay")).to_have_attribute("aria-pressed", "false")

    keyboard.press("Home")
    expect(faces(visitor)).to_have_count(52)
    keyboard.press("]")
    visitor.see("The pass goes right.")


def test_a_shared_link_opens_the_same_move_through_the_same_eyes(new_visitor, game):
    player, stranger = new_visitor(), new_visitor()
    player.sit(game)
    player.open(f"#/replay/{game.id}/1")
    slider(player).fill(str(FIRST_PLAY + 1))
    expect(player.trick).to_have_count(2)
    player.page.get_by_label("Cards shown").select_option("2")
    player.button("Share").click()
    link = player.dialog.get_by_role("textbox").input_value()
    assert link == f"{player.url}/#/replay/{game.id}/1?move={FIRST_PLAY + 1}&seat=2"
    expect(player.page).to_have_url(link)

    stranger.page.goto(link)

    expect(stranger.trick).to_have_count(2)
    expect(faces(stranger)).to_have_count(12)
    passes = stranger.page.get_by_role("region", name="Passes")
    expect(passes.get_by_role("img")).to_have_count(6)
    expect(passes.get_by_text("not seen")).to_have_count(2)
    assert stranger.fits_the_screen()


def test_the_totals_are_charted_the_audit_passes_and_play_goes_on_from_a_move(visitor, game):
    visitor.open(f"#/replay/{game.id}/1?move={FIRST_PLAY + 1}")
    visitor.see("Audit passed")
    visitor.see(ok(game.get("/audit"))["head_hash"])
    expect(visitor.page.locator(".chart polyline")).to_have_count(4)
    totals = [str(total) for total in game.view()["totals"]]
    expect(visitor.page.locator(".legend strong")).to_have_text(totals)
    second_play = [move for move in ok(game.get("/hands/1"))["moves"] if move["kind"] == "play"][1]

    visitor.button("Play on from here").click()

    visitor.see("Your turn: clubs were led.")
    assert visitor.held() == set(game.view(at=second_play["seq"])["seats"][3]["cards"])
    assert visitor.game_id() != game.id


def test_the_review_marks_mistakes_after_a_busy_server_and_one_is_retried(new_visitor, game):
    visitor = new_visitor(device=SMALL_PHONE)
    eventually(lambda: game.get("/hands/1/review").is_success, 600)
    decisions = ok(game.get("/hands/1/review"))["decisions"]
    costly = [decision for decision in decisions if decision["theme"]]
    busy = {"status": 503, "code": "unavailable", "detail": "Try later."}
    visitor.page.route("**/review", lambda route: route.fulfill(status=503, json=busy), times=1)

    visitor.open(f"#/replay/{game.id}/1")
    visitor.see("The server is too busy to review this hand now.")
    visitor.button("Try again").click()

    expect(visitor.page.locator(".costly-move")).to_have_count(len(costly))
    expect(visitor.page.locator(".scrubber-marks span")).to_have_count(len(costly))
    visitor.page.locator(".costly-move").last.click()
    last = costly[-1]
    for words in (last["mistake"], last["reason"]):
        visitor.see(words)
    guide = visitor.link("More in the guide")
    expect(guide).to_have_attribute("href", f"#/guide/{last['theme']}")
    expect(visitor.page.locator(".verdict")).to_be_in_viewport(ratio=0.99)
    # The longest explanations push the board's top edge off this screen, but none of its cards.
    for cards in visitor.page.locator(".board :is(.fan, .middle)").all():
        expect(cards).to_be_in_viewport(ratio=0.99)
    visitor.check_accessibility()

    visitor.button("Try it again").click()
    before = game.view(at=last["version"])["seats"][last["seat"]]
    expect(visitor.playable).to_have_count(len(before["legal_cards"]))
    assert visitor.held() == set(before["cards"])

    puzzle = seat_of(visitor, game.api)
    points = puzzle.finish()["scores"]
    assert len(points) == 1
    score = f"You scored {points[0][last['seat']]} point"
    visitor.see(score)
    expect(visitor.page.get_by_role("log")).to_contain_text(score)
    visitor.button("Try it again").click()
    expect(visitor.playable).to_have_count(len(before["legal_cards"]))
    assert visitor.game_id() != puzzle.id

    visitor.open("#/games")
    tries = visitor.line("A puzzle from hand 1")
    expect(tries).to_contain_text(["Your turn", score])
    title = visitor.page.locator(".games strong").first
    assert title.evaluate("title => title.scrollWidth <= title.clientWidth")


def test_one_seat_s_eyes_are_shown_nothing_that_came_later_unless_asked(visitor, game):
    eventually(lambda: game.get("/hands/1/review").is_success, 600)
    marked = [each for each in ok(game.get("/hands/1/review"))["decisions"] if each["theme"]]
    seat = marked[-1]["seat"]
    later = visitor.page.locator(".costly-move, .scrubber-marks span, .cost-mark, .legend")

    with visitor.page.expect_response(f"**/review?seat={seat}"):
        visitor.open(f"#/replay/{game.id}/1?seat={seat}")
    visitor.see("No mistakes so far.")
    expect(later).to_have_count(0)
    labels = visitor.page.locator("[aria-label*=' of ']:not(input)")
    expect(labels).to_have_count(13)
    expect(faces(visitor)).to_have_count(13)
    visitor.button("Score sheet").click()
    visitor.see("No hand has been scored yet.")
    visitor.button("Close").click()

    visitor.page.get_by_label("Show what came later").check()
    own = [each for each in marked if each["seat"] == seat]
    expect(visitor.page.locator(".costly-move")).to_have_count(len(own))
    expect(visitor.page.locator(".legend")).to_be_visible()

    visitor.button("Embed this hand").click()
    code = visitor.dialog.get_by_role("textbox").input_value()
    assert code.startswith(f'<iframe src="{visitor.url}/embed/{game.id}/1?seat={seat}" ')
    visitor.check_accessibility()


def test_a_tampered_game_s_replay_names_the_hand_and_the_event(visitor, site, site_api):
    game = site_api.create(seats=AGAINST_EASY, rules={"passing": ["hold"]}, deals=[MIXED])
    game.play_until(lambda view: len(view["tricks"]) == 5)  # The last few events are cached.
    ok(game.post("/abandon", who=game.host))
    change = "UPDATE events SET {} WHERE game_id = :game AND seq = 4"

    tamper(site.database_url, change.format("actor_kind = 'timeout'"), game=game.id)
    visitor.open(f"#/replay/{game.id}/1")
    visitor.see("In hand 1, at event 4 of the log (a card in trick 1, by Ava).")

    tamper(site.database_url, change.format("data = 'garbled'"), game=game.id)
    visitor.allow_error("status of 500")
    visitor.page.reload()
    expect(visitor.page.get_by_role("heading", name="Audit failed")).to_be_visible()
    visitor.see("In hand 1, at event 4 of the log.")


def test_an_abandoned_hand_is_downloaded_and_the_replay_hears_of_a_rematch(visitor, site_api):
    game = site_api.create(seats=HUMANS)
    game.pass_all()
    game.move()
    ok(game.post("/abandon", who=game.host))
    visitor.sit(game)
    visitor.link("Replay").click()
    with visitor.page.expect_download() as download:
        visitor.button("Record").click()
    [hand] = json.loads(download.value.path().read_text())["hands"]
    assert hand["plays"] == ["2C"]

    successor = ok(game.post("/rematch", who=1))["game"]
    visitor.button("Join the rematch").click()
    expect(visitor.cards).to_have_count(13)
    assert visitor.game_id() == successor["id"]


def test_a_record_is_downloaded_and_dropped_back_in(visitor, game):
    visitor.open(f"#/replay/{game.id}/1")
    files = {}
    for name in ("Record", "Transcript"):
        with visitor.page.expect_download() as download:
            visitor.button(name).click()
        files[name] = download.value.path().read_text()
    assert json.loads(files["Record"]) == ok(game.get("/record"))

    visitor.page.evaluate(DROP_FILE, files["Transcript"])

    expect(visitor.page).to_have_url(re.compile(f"#/replay/(?!{game.id})"))
    expect(visitor.page.get_by_label("Hand", exact=True)).to_contain_text("Hand 2 of 2")
    imported = visitor.page.url
    visitor.open("#/games")
    expect(visitor.line("imported")).to_contain_text(re.compile(r"won\s· \d+ \w+, \d\d:\d\d"))
    visitor.link("Replay").click()
    expect(visitor.page).to_have_url(imported)


def test_the_score_sheet_keeps_the_seat_s_eyes(visit_as, game):
    visitor = visit_as()
    visitor.open(f"#/replay/{game.id}/2")
    visitor.page.get_by_label("Cards shown").select_option("3")
    visitor.button("Score sheet").click()
    visitor.link("Replay hand 1").click()
    visitor.see("The pass goes left.")
    expect(visitor.page.get_by_label("Cards shown")).to_have_value("3")
    expect(faces(visitor)).to_have_count(13)


def test_a_bad_record_is_explained_and_an_unfinished_one_is_played_on(visitor):
    visitor.allow_error("status of 422")
    visitor.open()

    def choose(plays, first="North"):
        record = {"rules": {"passing": ["hold"]}, "hands": [{"deal": MIXED, "plays": plays}]}
        record["players"] = [first, "East", "South", "West"]
        file = {"name": "game.json", "mimeType": "", "buffer": json.dumps(record).encode()}
        with visitor.page.expect_file_chooser() as chooser:
            visitor.button("Open a record").click()
        chooser.value.set_files(file)

    choose(["2C", "5D"])
    visitor.see("Hand 1, trick 1: East played 5D while holding clubs.")
    visitor.button("Close").click()
    choose(["2C"], first=" ")
    visitor.see("The first player’s name: must not be blank.")
    visitor.button("Close").click()

    choose(["2C"])
    visitor.see("Choose your seat")
    visitor.page.reload()
    expect(visitor.page.get_by_role("button", name="East")).to_contain_text("to move")
    visitor.check_accessibility()
    visitor.link("Your games").click()
    expect(visitor.line("North, East, South and West")).to_contain_text("Stops in hand 1")
    visitor.link("Choose a seat").click()
    visitor.button("West").click()
    visitor.see("Your turn: clubs were led.")
    assert visitor.held() == set(MIXED[3])
    visitor.open("#/games")
    expect(visitor.line("imported")).to_contain_text(["With North, East and South"])
    expect(visitor.line("imported")).to_have_count(1)


def test_a_game_with_starting_totals_shows_them_on_its_sheet_and_chart(new_visitor, site_api):
    start = [88, 40, 61, 45]
    game = site_api.create(rules={"max_hands": 1}, seats=HUMANS, starting_totals=start)
    game.finish()
    view, visitor = game.view(), new_visitor(device=DESKTOP)
    visitor.open(f"#/replay/{game.id}/1")
    lines = visitor.page.locator(".chart polyline")
    expect(lines).to_have_count(4)
    heights = [float(line.get_attribute("points").split()[1]) for line in lines.all()]
    assert heights[0] < heights[2] < heights[3] < heights[1]
    visitor.button("Score sheet").click()
    rows = [*start, *view["scores"][0], *view["totals"]]
    expect(visitor.dialog.locator("td")).to_have_text(list(map(str, rows)))
