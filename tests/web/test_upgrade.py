"""A browser profile that an earlier release's own page saved, opened by today's."""

import json

import pytest
from playwright.sync_api import expect

from tests.releases.frozen import RELEASES, read_recording, restore, versions_with
from tests.support.client import ok
from tests.support.server import OPERATOR_KEY


@pytest.mark.parametrize("version", versions_with("browser.json.gz"))
def test_an_old_profile_keeps_its_player_games_and_settings(
    version, new_visitor, serve, connect, sqlite_url
):
    restore(RELEASES / version / "browser.db.gz", sqlite_url)
    frozen = read_recording(version, "browser")
    games = frozen["games"]
    saved = {key.removeprefix("hearts."): json.loads(v) for key, v in frozen["storage"].items()}
    server = serve(sqlite_url, workers=1)
    api, visitor = connect(server, checked=False), new_visitor(server.url)
    visitor.allow_error("status of 409 .*/me/seats")
    visitor.allow_error(f"status of 404 .*{games['watched']}$")  # The player is tried first.
    page = visitor.page
    visitor.open("healthz")
    page.evaluate("storage => { Object.assign(localStorage, storage) }", frozen["storage"])

    visitor.open()
    expect(visitor.cards).to_have_count(13)
    assert sorted(visitor.held()) == frozen["held"]
    expect(page.locator("html")).to_have_class("four-colours")

    visitor.open("#/games")
    # A watched game has no line, and one with two seats has two.
    expect(page.locator(".games li")).to_have_count(len(saved["games"]) - 1 + ("shared" in games))
    player = visitor.stored("player")
    assert player == saved.get("player", player)
    adopted = ok(api.get("/v1/me/games", player["token"], limit=200))["games"]
    not_theirs = {games["lent"], games["watched"], games.get("former")}
    assert {game["id"] for game in adopted} == {game["id"] for game in saved["games"]} - not_theirs
    assert ok(api.get("/v1/me", player["token"]))["name"] == "Νότος"

    # One more game than the list keeps, which must push out none that only it leads to.
    visitor.open("#/")
    visitor.button("Play").click()
    view = ok(api.get(f"/v1/games/{visitor.game_id()}", OPERATOR_KEY))
    assert (view["rules"]["preset"], view["seats"][1]["level"]) == ("omnibus", "easy")
    assert visitor.stored("settings").items() >= saved["settings"].items()
    for name, text in [
        ("ended", "ended early"),
        ("watched", "You are watching."),
        ("lent", "Club"),
    ]:
        visitor.open(f"#/game/{games[name]}")
        visitor.see(text)
    expect(visitor.cards).to_have_count(13)

    if "muted" in saved:
        visitor.open(f"#/game/{games['muted']}")
        visitor.button("Chat").click()
        expect(visitor.button("Mute Loud")).to_have_attribute("aria-pressed", "true")
    if "player" in saved:
        see_both_seats_and_the_former_player(visitor, api, games, saved["former-players"][0])


def see_both_seats_and_the_former_player(visitor, api, games, former):
    def see_cards(game_id, seat):
        cards = ok(api.get(f"/v1/games/{game_id}", OPERATOR_KEY, seat))["you"]["cards"]
        visitor.page.wait_for_url(f"**/#/game/{game_id}*")
        expect(visitor.card(cards[0])).to_be_visible()
        assert visitor.held() == set(cards)

    for seat, name in enumerate(["Ann", "Νότος"]):
        visitor.open("#/games")
        visitor.line(f"as {name}").get_by_role("link").click()
        see_cards(games["shared"], seat)
    visitor.open(f"#/game/{games['former']}")
    see_cards(games["former"], 0)
    visitor.open("#/me")
    visitor.button("Switch").click()
    expect(visitor.line("Νότος")).to_be_visible()
    assert visitor.stored("player")["token"] == former["token"]
