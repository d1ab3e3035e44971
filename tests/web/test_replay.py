import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.client import HUMANS, ok
from tests.support.deals import MIXED
from tests.support.tools import eventually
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


def test_the_review_marks_costly_moves_after_a_busy_server_is_asked_again(visitor, game):
    eventually(lambda: game.get("/hands/1/review").is_success, 600)
    decisions = ok(game.get("/hands/1/review"))["decisions"]
    costly = [decision for decision in decisions if decision["cost"] >= 1]
    busy = {"status": 503, "code": "unavailable", "detail": "Try later."}
    visitor.page.route("**/review", lambda route: route.fulfill(status=503, json=busy), times=1)

    visitor.open(f"#/replay/{game.id}/1")
    visitor.see("The server is too busy to review this hand now.")
    visitor.button("Try again").click()

    expect(visitor.page.locator(".costly-move")).to_have_count(len(costly))
    expect(visitor.page.locator(".scrubber-marks span")).to_have_count(len(costly))
    visitor.page.locator(".costly-move").last.click()
    visitor.see(costly[-1]["reason"])

    visitor.button("Try it again").click()
    before = game.view(at=costly[-1]["seq"] - 1)["seats"][costly[-1]["seat"]]
    expect(visitor.playable).to_have_count(len(before["legal_cards"]))
    assert visitor.held() == set(before["cards"])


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


def test_a_bad_record_is_explained_and_an_unfinished_one_is_played_on(visitor):
    visitor.allow_error("status of 422")
    visitor.open()

    def choose(plays):
        record = {"rules": {"passing": ["hold"]}, "hands": [{"deal": MIXED, "plays": plays}]}
        file = {"name": "game.json", "mimeType": "", "buffer": json.dumps(record).encode()}
        with visitor.page.expect_file_chooser() as chooser:
            visitor.button("Open a record").click()
        chooser.value.set_files(file)

    choose(["2C", "5D"])
    expect(visitor.dialog).to_contain_text("5D")
    visitor.button("Close").click()

    choose(["2C"])
    visitor.play("AC")
    visitor.see("Your turn to lead.")
