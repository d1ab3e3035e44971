"""One person's browser, as a release's own page leaves it."""

from playwright.sync_api import expect

from tests.releases.scenario.players import Player
from tests.support.client import AGAINST_EASY, EASY, HUMANS, ok

MOST_SAVED = 100
# What opening each seat's link does, without drawing its table.
SAVE_SEATS = """async (seats) => {
    const { saveTokens } = await import("/web/lib/saved-games.js");
    for (const [id, seat] of seats) saveTokens(id, { seat });
}"""


def use_the_page(visitor, api, release):
    """Returns the storage, the cards on the screen, and the ids of games that a test opens."""
    page, games = visitor.page, {}
    if release.is_at_least("1.1.0"):
        games = _as_two_players(visitor, api)
    if release.is_at_least("2.0.0"):
        games["muted"] = _mute_somebody(visitor, api)

    # Another player's seat, which cannot be adopted.
    seats = [{"kind": "human", "player_id": "u"}, {"kind": "human", "name": "Club"}, EASY, EASY]
    lent = api.create_as_operator(seats=seats)
    ended = api.create(seats=AGAINST_EASY, visibility="private")
    ok(ended.post("/abandon", who=ended.host))
    for game in (lent, ended):
        visitor.sit(game)
    watched = api.create(seats=HUMANS, visibility="private")
    visitor.open(f"#/game/{watched.id}?token={watched.guest}")
    visitor.see("You are watching.")
    games |= {"lent": lent.id, "ended": ended.id, "watched": watched.id}

    visitor.open("#/")
    room = MOST_SAVED - len(visitor.stored("games")) - 1
    others = [api.create(seats=HUMANS) for _ in range(room)]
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
    assert len(visitor.stored("games")) == MOST_SAVED
    storage = page.evaluate("({ ...localStorage })")
    return {"storage": storage, "held": sorted(visitor.held()), "games": games}


def _as_two_players(visitor, api):
    """The browser's own player has a game. It then signs in as another, who takes two seats."""
    visitor.open("#/")
    visitor.button("Play").click()
    former = visitor.game_id()
    expect(visitor.cards).to_have_count(13)
    visitor.open(f"#/me?token={Player(api, 'Member').token}")
    visitor.button("Sign in").click()
    expect(visitor.button("Play")).to_be_visible()

    named = [{"kind": "human", "name": name} for name in ("Ann", "Bob")]
    shared = api.create(seats=[*named, EASY, EASY], visibility="private")
    visitor.sit(shared, 0)
    visitor.open(f"#/game/{shared.id}?token={shared.tokens[1]}")
    visitor.button("Change seats").click()
    expect(visitor.card(shared.view(1)["you"]["cards"][0])).to_be_visible()
    return {"former": former, "shared": shared.id}


def _mute_somebody(visitor, api):
    loud = Player(api, "Loud")
    game = api.create(loud.token, seats=[*HUMANS[:2], EASY, EASY])
    loud.post(f"{game.path}/messages", {"text": "Hello"})
    visitor.sit(game, 1)
    visitor.button("Chat").click()
    visitor.button("Mute Loud").click()
    return game.id
