"""The API as other people's pages meet it, and its own documentation page."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml
from playwright.sync_api import expect

from tests.support.client import HUMANS
from tests.support.deals import MIXED
from tests.web.visitor import DESKTOP, LOST_CONNECTION

FOLLOW = """url => {
    window.seen = [];
    new EventSource(url).onmessage = ({ data }) => seen.push(JSON.parse(data));
}"""
PLAY = """async ({ url, token, card }) => {
    const headers = {
        "Authorization": `Bearer ${token}`,
        "Content-Type": "application/json",
        "Idempotency-Key": `play-${card}`,
    };
    const reply = await fetch(url, { method: "POST", headers, body: JSON.stringify({ card }) });
    return [reply.status, reply.headers.get("Idempotent-Replayed")];
}"""


@pytest.fixture
def other_origin(tmp_path):
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    (folder / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_page_from_another_origin_moves_and_follows_a_game_across_a_restart(
    new_visitor, other_origin, serve, connect, sqlite_url
):
    server = serve(sqlite_url, workers=1)
    game = connect(server).create(rules={"passing": ["hold"]}, seats=HUMANS, deals=[MIXED])
    url, token = server.url + game.path, game.tokens[0]
    visitor = new_visitor(other_origin)
    visitor.allow_error(LOST_CONNECTION)
    page = visitor.page
    visitor.open()
    page.evaluate(FOLLOW, f"{url}/stream?token={token}&after=0")

    play = {"url": f"{url}/plays", "token": token, "card": "2C"}
    assert page.evaluate(PLAY, play) == [200, None]
    assert page.evaluate(PLAY, play) == [200, "true"]
    page.wait_for_function("seen.at(-1)?.type === 'card_played'")

    server.kill()
    server.start()
    game = game.through(connect(server))
    version = game.play_until(lambda view: view["tricks"])["version"]

    page.wait_for_function("version => seen.at(-1).seq === version", arg=version)
    assert page.evaluate("seen") == game.events(0)


def test_the_docs_page_lists_every_operation_and_asks_no_other_origin(new_visitor, site_api):
    document = yaml.safe_load(site_api.get("/openapi.yaml").text)
    items = [*document["paths"].values(), *document["webhooks"].values()]
    operations = [method for item in items for method in item if method != "parameters"]
    visitor = new_visitor(device=DESKTOP)
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))

    visitor.open("docs")

    expect(visitor.page.locator(".opblock")).to_have_count(len(operations))
    expect(visitor.page.locator(".opblock-summary", has_text="Play a card")).to_be_visible()
    assert [url for url in asked if not url.startswith((f"{visitor.url}/", "data:"))] == []
