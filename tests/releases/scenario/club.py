"""Pools, tournaments and webhooks."""

from tests.releases.scenario.players import Player
from tests.support.client import lowest_move, ok
from tests.support.server import OPERATOR_KEY
from tests.support.tools import eventually

POOL = {
    "rules": {"max_hands": 1, "passing": ["hold"]},
    "turn_seconds": None,
    "bot_level": "easy",
    "bots_after_seconds": None,
    "ticket_seconds": 86400,
}


def play(path, players, hands=1, *, highest=False):
    """`players` is by seat, and bots have the other seats."""
    anyone = next(iter(players.values()))
    view = anyone.get(path)
    while len(view["scores"]) < hands:
        if awaited := [players[seat] for seat in view["awaiting"] if seat in players]:
            view = awaited[0].get(path)
            if highest:
                view["you"]["legal_cards"].reverse()
            move, body = lowest_move(view)
            view = awaited[0].post(path + move, body)
        else:
            view = anyone.get(path, after=view["version"], wait=5)


def put_pool(api, name, **settings):
    ok(api.send("PUT", f"/v1/pools/{name}", POOL | settings, OPERATOR_KEY))


def rated_game(pool, *players, resigning=None):
    terms = {"pool": pool, "bots_after_seconds": 0 if len(players) == 1 else None}
    paths = [f"/v1/tickets/{player.post('/v1/tickets', terms)['id']}" for player in players]
    tickets = [player.get(path, wait=30) for player, path in zip(players, paths, strict=True)]
    path = f"/v1/games/{tickets[0]['game_id']}"
    seated = {ticket["seat"]: player for ticket, player in zip(tickets, players, strict=True)}
    if resigning:
        resigning.post(f"{path}/resign")
    if playing := {seat: player for seat, player in seated.items() if player is not resigning}:
        play(path, playing)
    eventually(lambda: players[0].get(path)["phase"] == "finished")
    players[0].get(path, wait=30, until="rated")
    return path


def ratings(record):
    api = record.api
    put_pool(api, "quick")
    players = ann, bob, cy, dee = [Player(api, name) for name in ("Ann", "Bob", "Cy", "Dee")]
    games = [
        rated_game("quick", *players),
        rated_game("quick", *players, resigning=bob),
        rated_game("quick", ann),
    ]
    deleted = rated_game("quick", *players)
    assert api.send("DELETE", deleted, token=OPERATOR_KEY).is_success
    assert api.send("DELETE", f"/v1/players/{dee.id}", token=OPERATOR_KEY).is_success
    for path in games:
        record.read("ratings", path, OPERATOR_KEY)
    for player in (ann, bob, cy):
        record.read("ratings", "/v1/me/ratings", player.token)
        record.read_pages("ratings", "/v1/me/ratings/quick?limit=2", player.token)
    record.read_pages("leaderboards", "/v1/pools/quick/leaderboard?limit=1")
    record.read("leaderboards", "/v1/pools/quick/leaderboard?around=me&limit=1", cy.token)

    # A settled rating, and below it a provisional one.
    regular, newcomer = Player(api, "Regular"), Player(api, "Newcomer")
    put_pool(api, "ladder")
    rated_game("ladder", regular)
    while (settled := regular.get("/v1/me/ratings/ladder"))["provisional"]:
        rated_game("ladder", regular)
    put_pool(api, "ladder", bot_level="random")
    rated_game("ladder", newcomer, resigning=newcomer)
    while newcomer.get("/v1/me/ratings/ladder")["rating"] >= settled["rating"]:
        rated_game("ladder", newcomer, resigning=newcomer)
    assert newcomer.get("/v1/me/ratings/ladder")["provisional"]
    record.read_pages("ratings", "/v1/me/ratings/ladder?limit=5", regular.token)
    record.read_pages("leaderboards", "/v1/pools/ladder/leaderboard?limit=1")


def tickets(record):
    api = record.api
    put_pool(api, "slow", admits_bots=True, turn_seconds=86400)
    waiting, *others = [Player(api, f"Queuer {number}") for number in range(4)]
    ticket = record.receipt("receipts", "/v1/tickets", {"pool": "slow"}, waiting.token)
    path = f"/v1/tickets/{ticket['id']}"
    record.read("tickets", path, waiting.token)
    record.read("tickets", "/v1/pools")
    for other in others:
        record.then("tickets", "POST", "/v1/tickets", other.token, {"pool": "slow"}, status=201)
    record.then("tickets", "GET", f"{path}?wait=30", waiting.token, keep=["status"])

    # A rated game that is still live, and is rated once it ends.
    player = Player(api, "Midway")
    matched = player.post("/v1/tickets", {"pool": "slow", "bots_after_seconds": 0})
    game = f"/v1/games/{matched['game_id']}"
    move, body = lowest_move(player.get(game))
    player.post(game + move, body)
    record.read("tickets", f"/v1/tickets/{matched['id']}", player.token)
    record.read("ratings", game, player.token)
    record.then("ratings", "POST", f"{game}/resign", player.token)
    record.then("ratings", "GET", f"{game}?wait=30&until=rated", player.token)
    record.then("ratings", "GET", "/v1/me/ratings/slow", player.token, keep=["rating", "games"])


def tournaments(record):
    api, maker = record.api, Player(record.api, "Maker")
    for is_closed in (True, False):
        body = {"name": "Club night", "hands": 2, "bot_level": "easy"}
        made = record.receipt("receipts", "/v1/tournaments", body, maker.token)
        path, topic = f"/v1/tournaments/{made['id']}", "standings"
        players = [Player(api, name) for name in ("Low", "High", "Halfway", "Resigned", "Erased")]
        low, high, halfway, resigned, erased = players
        tables = {p: f"/v1/games/{p.post(f'{path}/entries')['game']['id']}" for p in players}
        for player in players:
            hands = 1 if player in (halfway, resigned) else 2
            play(tables[player], {0: player}, hands, highest=player in (high, halfway))
        resigned.post(f"{tables[resigned]}/resign")
        eventually(lambda: resigned.get(tables[resigned])["end_reason"])  # noqa: B023
        assert api.send("DELETE", f"/v1/players/{erased.id}", token=OPERATOR_KEY).is_success
        if is_closed:
            maker.post(f"{path}/close")
            eventually(lambda: maker.get(path)["status"] == "closed")  # noqa: B023
            record.read_pages(topic, f"{path}/hands/1?limit=2")
        else:
            move, body = lowest_move(halfway.get(tables[halfway]))
            record.then(topic, "POST", tables[halfway] + move, halfway.token, body)
            record.then(topic, "POST", f"{path}/close", maker.token, keep=["seed", "commitment"])
            record.then(topic, "GET", tables[low], None, keep=["scores", "visibility"])
        record.read(topic, path, low.token)
        record.read(topic, tables[low], status=200 if is_closed else 404)
        record.read(topic, tables[halfway], halfway.token)
        record.read(topic, f"{path}/standings", halfway.token)
        record.read_pages(topic, f"{path}/standings?limit=2", OPERATOR_KEY)
    record.read_pages("cursors", "/v1/tournaments?limit=1")
    record.read("lists", "/v1/tournaments?mine=true", maker.token)


def paused_webhook(record, inbox):
    """It has failed once, and keeps all that happens from now on. Returns it, with its secret."""
    api, inbox.status = record.api, 500
    types = ["game.started", "turn.started", "game.ended", "tournament.closed"]
    hook = ok(api.post("/v1/webhooks", {"url": inbox.url, "types": types}, OPERATOR_KEY))
    path = f"/v1/webhooks/{hook['id']}"
    api.create_as_operator(seats=[{"player_id": f"u-{n}"} for n in range(3, 7)], tags=["heard"])
    eventually(lambda: ok(api.get(path, OPERATOR_KEY))["last_error"])
    ok(api.send("PATCH", path, {"enabled": False}, OPERATOR_KEY))
    record.read("webhooks", "/v1/webhooks", OPERATOR_KEY)
    return hook
