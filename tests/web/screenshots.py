"""Takes the pictures in docs/images: `python -m tests.web.screenshots`.

It needs `pngquant`, and looks best with the fonts Inter and Liberation Serif.
"""

import base64
import subprocess
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.support.client import Api, ok
from tests.support.server import OPERATOR_KEY, Server
from tests.support.tools import ROOT, eventually, program
from tests.web.conftest import FLAGS
from tests.web.member import Member
from tests.web.visitor import Visitor

WIDE = {"width": 1280, "height": 800}
NARROW = {"width": 390, "height": 800}


def save(page, name):
    """With a palette, a picture is a third of the size."""
    path = ROOT / "docs" / "images" / f"{name}.png"
    shrink = [program("pngquant"), "--speed", "1", "--strip", "-"]
    path.write_bytes(subprocess.check_output(shrink, input=page.screenshot()))


def let_bot_play(member, game_id, level, until):
    """The moves count as the member's own, as they only follow the bot's advice."""
    path = f"/games/{game_id}"
    while not until(view := member.get(path)):
        cards = member.get(f"{path}/hint", level=level)["cards"]
        if view["phase"] == "passing":
            member.post(f"{path}/passes", {"cards": cards})
        else:
            member.post(f"{path}/plays", {"card": cards[0]})


def table_and_replay(visitor, south):
    game = south.api.create(south.token, seed="pictures")

    def is_mid_trick(view):
        has_choice = len(view["you"]["legal_cards"]) >= 3
        is_later = len(view["scores"]) >= 2 and len(view["tricks"]) >= 2
        return is_later and has_choice and len(view["current_trick"]["cards"]) >= 2

    let_bot_play(south, game.id, "easy", is_mid_trick)
    visitor.open(f"#/game/{game.id}")
    visitor.button("Hint").click()
    visitor.page.wait_for_selector("[data-hinted]")
    save(visitor.page, "table")

    decisions = [
        (decision["cost"], hand, step)
        for hand in (1, 2)
        for decision in south.get(f"/games/{game.id}/hands/{hand}/review")["decisions"]
        for step, move in enumerate(south.get(f"/games/{game.id}/hands/{hand}")["moves"], 2)
        if decision["theme"] and decision["kind"] == "play" and move["seq"] == decision["seq"]
    ]
    _, hand, step = max(decisions)
    visitor.open(f"#/replay/{game.id}/{hand}?move={step}")
    expect(visitor.button("Try it again")).to_be_visible()
    save(visitor.page, "replay")


def club(visitor, south):
    api, north = south.api, Member(south.api, "North")
    pool = {"rules": {"max_hands": 1}, "bot_level": "medium"}
    ok(api.send("PUT", "/v1/pools/one-hand", pool, OPERATOR_KEY))
    for member in [north] * 3 + [south] * 12:
        ticket = member.post("/tickets", {"pool": "one-hand", "bots_after_seconds": 0})
        member.play_out(ticket["game_id"])
    made = ok(api.post("/v1/tournaments", {"name": "Club night", "hands": 4}, OPERATOR_KEY))
    path = f"/tournaments/{made['id']}"
    for member in (south, north):
        member.play_out(member.post(f"{path}/entries")["game"]["id"], highest=member is north)
    ok(api.post(f"/v1{path}/close", None, OPERATOR_KEY))
    eventually(lambda: south.get("/me/insights")["hands_pending"] == 0, 600)

    page, pictures = visitor.page, []
    page.set_viewport_size(NARROW)
    for link, last_drawn in [
        ("/", ".games"),
        ("/leaderboard", ".chart"),
        (f"{path}/1", ".side-by-side"),
        ("/study", ".habit"),
    ]:
        visitor.open(f"#{link}")
        page.wait_for_selector(last_drawn)
        pictures.append(base64.b64encode(page.screenshot()).decode())
    page.goto("about:blank")
    page.set_viewport_size({"width": 4 * NARROW["width"] + 3 * 12, "height": NARROW["height"]})
    images = "".join(f'<img src="data:image/png;base64,{each}">' for each in pictures)
    page.set_content(f'<body style="margin: 0; display: flex; gap: 12px">{images}')
    save(page, "club")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/hearts.db", folder, workers=1) as server,
        Api(server.url, checked=False) as api,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)
        south = Member(api, "South")
        visitor = Visitor(browser, server.url, device={"viewport": WIDE}, player=south)
        table_and_replay(visitor, south)
        club(visitor, south)
