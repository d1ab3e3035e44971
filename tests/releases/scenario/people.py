"""What 2.0.0 added: packed games, people at a table, and the operator's doings."""

from tests.releases.scenario.club import play, put_pool, rated_game
from tests.releases.scenario.games import ONE_HAND, OPEN
from tests.releases.scenario.players import Player
from tests.support.client import AGAINST_EASY, EASY, HUMANS, Game, ok
from tests.support.server import OPERATOR_KEY

HUMAN = HUMANS[0]


def packed_games(record, release):
    """It must come early, as it packs every ended game."""
    api, topic, owner = record.api, "packed games", Player(record.api, "Packed")
    terms = {"rules": {"max_hands": 2}, "turn_seconds": 86400, "starting_totals": [5, 0, 9, 30]}
    game = api.create(owner.token, seats=AGAINST_EASY, **terms)
    ok(game.post("/messages", {"text": "Kept"}, 0))
    for path in ("/pause", "/resume"):
        ok(game.post(path, who=game.host))
    game.finish()
    assert release.run("pack", "--ended-before", 0).startswith("Packed 1 game")
    record.read_game(topic, game, owner.token)
    for tail in ("/record", "/hands/2", "?at=30", "/messages"):
        record.read(topic, game.path + tail, owner.token)
    record.read(topic, "/v1/me/hands", owner.token)

    fork = {"at": 20, "through": "hand", "seats": AGAINST_EASY}
    puzzle = Game(api, owner.post(f"{game.path}/forks", fork))
    record.read_game("puzzles", puzzle, owner.token)
    record.then_move("puzzles", puzzle, owner.token)
    record.then(topic, "POST", f"{game.path}/forks", owner.token, {"at": 20}, status=201)


def at_the_table(record):
    api, topic = record.api, "people"
    ann, bob, cy, dee = (Player(api, name) for name in ("Ann", "Bob", "Cy", "Dee"))
    game = api.create(ann.token, seats=[HUMAN, OPEN, OPEN, EASY], turn_seconds=60)
    for player, words in [(bob, {"text": "Grüß dich"}), (cy, {"phrase": "good_luck"})]:
        player.post(f"{game.path}/join")
        record.receipt("receipts", f"{game.path}/messages", words, player.token)
    removed = ann.post(f"{game.path}/messages", {"text": "Removed"})["id"]
    assert api.send("DELETE", f"{game.path}/messages/{removed}", token=OPERATOR_KEY).is_success
    ann.post(f"{game.path}/pause")
    assert api.send("PUT", f"/v1/me/blocks/{cy.public_id}", token=bob.token).is_success
    seats = [HUMAN, {"for": dee.public_id}, EASY, EASY]
    kept = api.create(ann.token, seats=seats, visibility="private", chat="off")

    record.read_game(topic, game, ann.token)
    for player in (ann, bob):
        record.read(topic, f"{game.path}/messages", player.token)
    record.read(topic, "/v1/me/blocks", bob.token)
    for path in ("/v1/me/invitations", kept.path):
        record.read(topic, path, dee.token)
    record.then(topic, "POST", f"{game.path}/resume", ann.token, keep=["paused"])
    record.then(topic, "POST", f"{kept.path}/join", dee.token, keep=["seat"])

    tablet = ann.new_token(label="Tablet")
    its_child = ok(api.post("/v1/me/tokens", {"label": "Phone"}, tablet["token"]))["token"]
    record.read(topic, "/v1/me/tokens", ann.token)
    record.then(topic, "DELETE", f"/v1/me/tokens/{tablet['token_id']}", ann.token, status=204)
    record.then(topic, "GET", "/v1/me", its_child, status=401)


def moderation(record):
    api, topic = record.api, "moderation"
    cheat, honest = Player(api, "Cheat"), Player(api, "Honest")
    put_pool(api, "season")
    voided = rated_game("season", cheat)
    rated_game("season", honest)
    ok(api.post(f"{voided}/void", None, OPERATOR_KEY))
    put_pool(api, "season", open=False, fill_with_bots=False)

    body = {"name": "Open", "hands": 1, "bot_level": "easy", "rules": {"passing": ["hold"]}}
    tournament = f"/v1/tournaments/{ok(api.post('/v1/tournaments', body, OPERATOR_KEY))['id']}"
    for player in (cheat, honest):
        play(f"/v1/games/{player.post(f'{tournament}/entries')['game']['id']}", {0: player})
    entry = f"{tournament}/entries/{cheat.public_id}"
    assert api.send("DELETE", entry, token=OPERATOR_KEY).is_success
    changes = {
        "name_locked": True,
        "profile": {"flag": "🏳"},
        "suspended_until": "2999-01-01T00:00:00Z",
    }
    ok(api.send("PATCH", f"/v1/players/{cheat.id}", changes, OPERATOR_KEY))

    for path in (voided, "/v1/me", "/v1/me/stats", "/v1/me/ratings/season"):
        record.read(topic, path, cheat.token)
    for path in ("/v1/pools/season/leaderboard", f"/v1/profiles/{cheat.public_id}"):
        record.read(topic, path)
    for path in (f"{tournament}/standings", "/v1/players?q=che&suspended=true"):
        record.read(topic, path, OPERATOR_KEY)
    record.then(topic, "POST", "/v1/games", cheat.token, {"rules": ONE_HAND}, status=403)
    record.then(topic, "POST", "/v1/tickets", honest.token, {"pool": "season"}, status=409)
