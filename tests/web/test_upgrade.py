"""A browser profile that release 1.0.0's own page saved, opened by today's."""

from playwright.sync_api import expect

from tests.support.client import AGAINST_EASY, EASY, HUMANS, ok
from tests.support.releases import released_command
from tests.support.server import OPERATOR_KEY
from tests.web.visitor import LOST_CONNECTION

MOST_SAVED = 100
# What opening each seat's link does, without drawing its table.
SAVE_SEATS = """async (seats) => {
    const { saveTokens } = await import("/web/lib/saved-games.js");
    for (const [id, seat] of seats) saveTokens(id, { seat });
}"""


def test_every_game_and_setting_of_an_old_profile_opens(
    new_visitor, serve, connect, sqlite_url, tmp_path, monkeypatch
):
    old_hearts = released_command("1.0.0", tmp_path / "1.0.0")
    server = serve(sqlite_url, workers=1, command=[*old_hearts, "serve"])
    api = connect(server, checked=False)
    visitor = new_visitor(server.url)
    visitor.allow_error(f"{LOST_CONNECTION}|status of 409 .*/me/seats")
    page = visitor.page

    # The oldest is another player's seat, which cannot be adopted.
    seats = [{"kind": "human", "player_id": "u"}, {"kind": "human", "name": "Club"}, EASY, EASY]
    lent = api.create_as_operator(seats=seats)
    ended = api.create(seats=AGAINST_EASY, visibility="private")
    ok(ended.post("/abandon", who=ended.host))
    for game in (lent, ended):
        visitor.sit(game)
    watched = api.create(seats=HUMANS, visibility="private")
    visitor.allow_error(f"status of 404 .*{watched.path}$")  # The player is tried before the guest.
    visitor.open(f"#/game/{watched.id}?token={watched.guest}")
    visitor.see("You are watching.")

    visitor.open("#/")
    others = [api.create(seats=HUMANS) for _ in range(MOST_SAVED - 4)]
    page.evaluate(SAVE_SEATS, [[game.id, game.tokens[0]] for game in others])
    visitor.button("House rules").click()
    page.get_by_label("Start from").select_option("omnibus")
    visitor.button("Use these rules").click()
    page.get_by_role("radio", name="Easy").check()
    visitor.button("Settings").click()
    page.get_by_label("Your name").fill("Νότος")
    page.get_by_label("Four-colour deck").check()
    page.get_by_label("Single-key shortcuts").uncheck()
    visitor.button("Close").click()
    visitor.button("Play").click()
    expect(visitor.cards).to_have_count(13)
    held, settings = visitor.held(), visitor.stored("settings")
    saved = {game["id"] for game in visitor.stored("games")}
    assert len(saved) == MOST_SAVED

    page.goto("about:blank")
    server.kill()
    # A browser keeps its storage by origin, so the port must stay.
    monkeypatch.setattr("tests.support.server.free_port", lambda: server.port)
    serve(sqlite_url, workers=1)

    visitor.open()
    expect(visitor.cards).to_have_count(13)
    assert visitor.held() == held
    expect(page.locator("html")).to_have_class("four-colours")

    visitor.open("#/games")
    expect(page.locator(".games li")).to_have_count(MOST_SAVED - 1)
    token = visitor.stored("player")["token"]
    adopted = ok(api.get("/v1/me/games", token, limit=200))["games"]
    assert {game["id"] for game in adopted} == saved - {lent.id, watched.id}
    assert ok(api.get("/v1/me", token))["name"] == "Νότος"

    # One more game than 1.0.0 would have kept.
    visitor.open("#/")
    visitor.button("Play").click()
    view = ok(api.get(f"/v1/games/{visitor.game_id()}", OPERATOR_KEY))
    assert (view["rules"]["preset"], view["seats"][1]["level"]) == ("omnibus", "easy")
    assert visitor.stored("settings").items() >= settings.items()
    for game, text in [(lent, "Club"), (ended, "ended early"), (watched, "You are watching.")]:
        visitor.open(f"#/game/{game.id}")
        visitor.see(text)
        if game is lent:
            expect(visitor.cards).to_have_count(13)
