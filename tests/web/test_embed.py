"""A replay in another site's frame."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.study.learners import record
from tests.support.client import AGAINST_EASY, ok

NAMES = ["<b>Ava</b>", "Bartholomew the Younger", "李", "Cleo"]


@pytest.fixture(scope="module")
def game(site_api):
    return site_api.import_(record(1, 2, NAMES))


@pytest.fixture(scope="module")
def club():
    """Another origin, whose page at /URL frames that URL."""

    class Framing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(
                '<!doctype html><meta name="viewport" content="width=device-width">'
                '<link rel="icon" href="data:,"><body style="margin: 0">'
                f'<iframe src="{self.path[1:]}" width="100%" height="560" frameborder="0">'.encode()
            )

    with ThreadingHTTPServer(("127.0.0.1", 0), Framing) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def framed(visitor, club, path):
    visitor.page.goto(f"{club}/{visitor.url}/{path}")
    return visitor.page.frame_locator("iframe")


@pytest.mark.parametrize("width", [320, 800])
def test_another_site_frames_a_replay_and_steps_through_it(new_visitor, club, game, width):
    visitor = new_visitor(device={"viewport": {"width": width, "height": 580}})
    frame = framed(visitor, club, f"embed/{game.id}/2?utm_source=club")
    caption, held = frame.locator(".caption"), frame.locator('.fan[data-faces="up"] .slot')
    expect(held).to_have_count(52)
    frame.get_by_role("button", name="Next move").click()
    expect(caption).to_contain_text("passed the")
    for _ in range(7):
        visitor.page.keyboard.press("ArrowRight")
    expect(frame.locator(".played")).to_have_count(3)
    expect(held).to_have_count(49)
    size = frame.locator("html").evaluate("page => [page.scrollWidth, page.scrollHeight]")
    assert size == [width, 560]
    link = frame.get_by_role("link", name="Open the full replay")
    expect(link).to_have_attribute("href", f"{visitor.url}/#/replay/{game.id}/2?move=8")
    frame.get_by_role("button", name="To the score").click()
    expect(caption).to_contain_text(f"Points: <b>Ava</b> {ok(game.get('/hands/2'))['points'][0]}")


def test_the_address_picks_the_move_and_whose_cards_show(visitor, club, game):
    frame = framed(visitor, club, f"embed/{game.id}/1?move=9&seat=3")
    expect(frame.locator(".played")).to_have_count(4)
    expect(frame.locator('.fan[data-faces="up"] .slot')).to_have_count(12)
    expect(frame.locator('[data-place="south"] .name')).to_have_text("Cleo")


def test_the_card_table_and_its_files_cannot_be_framed(visitor, club, game):
    visitor.allow_error("frame-ancestors")
    for path in ("", "web/index.html", "web/embed/index.html"):
        with visitor.page.expect_console_message(lambda said: "frame-ancestors" in said.text):
            frame = framed(visitor, club, path)
        expect(frame.locator("main#screen")).to_have_count(0)


def test_a_private_game_stays_shut_even_in_its_players_browser(visitor, site_api):
    private = site_api.create(seats=AGAINST_EASY, visibility="private")
    private.play_hands(1)
    visitor.sit(private)
    visitor.allow_error("status of 404")
    visitor.open("favicon.ico")
    sent = []
    visitor.page.on("request", lambda request: sent.append(request.headers))
    visitor.open(f"embed/{private.id}/1")
    visitor.see("The game may be private")
    assert sent
    assert not any("authorization" in headers for headers in sent)
    assert private.api.get(f"/embed/{private.id}/1", private.tokens[0]).status_code == 404


def test_a_live_hand_is_not_shown(visitor, site_api):
    live = site_api.create(seats=AGAINST_EASY)
    visitor.allow_error("status of 409")
    visitor.open(f"embed/{live.id}/1")
    visitor.see("A hand can be replayed once it is over.")


def test_a_wrong_address_is_a_sentence_in_the_frame(visitor, club, game):
    visitor.allow_error("status of (404|422)")
    for path, words in [
        (f"{game.id}/1?seat=9", "In the link, “seat” is wrong."),
        (game.id, "the link may be wrong"),
        (f"{game.id}/first/", "the link may be wrong"),
    ]:
        frame = framed(visitor, club, f"embed/{path}")
        expect(frame.locator("p")).to_contain_text(words)
        expect(frame.locator("main")).to_have_css("display", "grid")


def test_the_embed_works_under_a_path_prefix(visitor, game):
    asked = []

    def strip_prefix(route):
        asked.append(route.request.url)
        route.fulfill(response=route.fetch(url=route.request.url.replace("/hearts/", "/")))

    visitor.page.route("**/*", strip_prefix)
    visitor.open(f"hearts/embed/{game.id}/1")
    visitor.see("The pass goes left.")
    assert all(url.startswith(f"{visitor.url}/hearts/") for url in asked)
