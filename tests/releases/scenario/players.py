"""Players, their tokens, and what 1.1.0 added to games."""

from tests.releases.scenario.games import ONE_HAND, OPEN, feed_cursor_now
from tests.support.client import AGAINST_EASY, EASY, HUMANS, Game, ok
from tests.support.server import OPERATOR_KEY
from tests.support.tools import eventually

TEN_YEARS = 10 * 365 * 24 * 3600


class Player:
    def __init__(self, api, name, **details):
        made = ok(api.post("/v1/players", {"name": name, **details}, OPERATOR_KEY))
        self.api, self.id = api, made["player"]["player_id"]
        self.token, self.token_id = made["token"], made["token_id"]
        self.public_id = made["player"].get("public_id")

    def get(self, path, **params):
        return ok(self.api.get(path, self.token, **params))

    def post(self, path, body=None):
        return ok(self.api.post(path, body, self.token))

    def new_token(self, **terms):
        return self.post("/v1/me/tokens", terms)


def deleted_games(record, release):
    """It must come first, as it prunes every ended game."""
    api, owner = record.api, Player(record.api, "Pruned")
    game = api.create(owner.token, seats=AGAINST_EASY, rules=ONE_HAND)
    game.pass_all()
    among_its_events = feed_cursor_now(api)
    game.finish()
    release.run("prune", "--ended-before", 0, "--archive", release.folder / "archive.jsonl")
    private = api.create(seats=HUMANS, visibility="private")
    ok(private.post("/abandon", who=private.host))
    assert api.send("DELETE", private.path, token=OPERATOR_KEY).is_success
    record.read("deleted games", game.path, status=410)
    record.read("deleted games", private.path, status=404)
    record.read("deleted games", private.path, OPERATOR_KEY, 410)
    record.read("deleted games", "/v1/me/stats", owner.token)
    record.read("the feed", f"/v1/events?limit=9&cursor={among_its_events}", OPERATOR_KEY)


def player_tokens(record):
    api, topic = record.api, "player tokens"
    made = record.receipt("receipts", "/v1/players", {"name": "Ünal", "is_bot": True})
    first = made["token"]
    reader = record.receipt("receipts", "/v1/me/tokens", {"read_only": True}, first)["token"]
    expiring = ok(api.post("/v1/me/tokens", {"expires_in": TEN_YEARS}, first))
    its_child = ok(api.post("/v1/me/tokens", {}, expiring["token"]))["token"]
    expired = ok(api.post("/v1/me/tokens", {"expires_in": 1}, first))["token"]
    vouched = Player(api, "Ünal", player_id=made["player"]["player_id"]).token
    eventually(lambda: api.get("/v1/me", expired).is_error)
    record.read(topic, "/v1/me", expired, 401)
    for token in (first, reader, expiring["token"], its_child, vouched):
        record.read(topic, "/v1/me", token)
        record.read(topic, "/v1/me/tokens", token)
    record.then(topic, "PATCH", "/v1/me", reader, {"name": "No"}, status=403)
    record.then(topic, "POST", "/v1/me/tokens", its_child, {}, status=201, keep=["expires_at"])
    game = api.create(expiring["token"], seats=AGAINST_EASY, visibility="private")
    record.read(topic, game.path, reader)
    record.then_move(topic, game, game.tokens[0])


def obtained_tokens(record):
    """Of three devices, one is revoked before the freeze and one after it."""
    api, topic, ann = record.api, "obtained tokens", Player(record.api, "Ann")
    shared = api.create(seats=[OPEN] * 4, visibility="private")
    invited = {"invitation": shared.guest}
    kept = [(shared.path, ann.post(f"{shared.path}/join", invited)["token"])]
    devices = []
    for device in (ann.new_token(), ann.new_token()):
        token = device["token"]
        own = api.create(token, seats=AGAINST_EASY, rules=ONE_HAND, visibility="private")
        own.finish()
        rematch = ok(own.post("/rematch", who=token))
        again = f"/v1/games/{rematch['game']['id']}"
        obtained = [
            ("/v1/me", token),
            *[(own.path, each) for each in (own.tokens[0], own.host, own.guest)],
            *[(again, each) for each in (rematch["token"], own.host, own.guest)],
            (shared.path, ok(shared.post("/join", invited, token))["token"]),
        ]
        # A further token of the same seat, which must outlive the seat's first.
        kept += [(again, ok(own.post("/rematch", who=ann.token))["token"]), (own.path, ann.token)]
        devices.append((f"/v1/me/tokens/{device['token_id']}", obtained))
    kept.append((shared.path, ann.post(f"{shared.path}/join", invited)["token"]))

    (lost, dead), (doomed, alive) = devices
    assert api.send("DELETE", lost, token=ann.token).is_success
    for path, token in dead:
        record.read(topic, path, token, 401)
    for path, token in alive + kept:
        record.read(topic, path, token)
    for path, token in alive[1:] + kept:
        record.read(topic, f"{path}/rights", token)
    record.then(topic, "DELETE", doomed, ann.token, status=204)
    for path, token in dead + alive:
        record.then(topic, "GET", path, token, status=401)
    for path, token in kept:
        record.then(topic, "GET", path, token, keep=["you"])


def spare_tokens(record):
    """A seat's further tokens end when its token is replaced, before the freeze or after it."""
    api, topic = record.api, "spare tokens"
    game = api.create(seats=[OPEN, OPEN, EASY, EASY])
    early, late = (
        [player.post(f"{game.path}/join")["token"] for _ in range(3)]
        for player in (Player(api, "Early"), Player(api, "Late"))
    )
    replacement = ok(game.post("/seats/0/token", who=early[0]))["token"]
    for token in early:
        record.read(topic, game.path, token, 401)
    for token in (replacement, *late):
        record.read(topic, game.path, token)
    record.then_move(topic, game, late[2])
    record.then(topic, "POST", f"{game.path}/seats/1/token", late[1])
    for token in late:
        record.then(topic, "GET", game.path, token, status=401)


def adoptions(record):
    api, topic = record.api, "adoptions"
    sitter, host = Player(api, "Sitter"), Player(api, "Host")
    live = api.create(seats=HUMANS, visibility="private")
    ended = api.create(seats=AGAINST_EASY, rules=ONE_HAND)
    ended.finish()
    record.receipt("receipts", "/v1/me/seats", {"token": live.tokens[2]}, sitter.token)
    sitter.post("/v1/me/seats", {"token": ended.tokens[0]})
    host.post("/v1/me/seats", {"token": live.host})
    for player in (sitter, host):
        for path in (live.path, f"{live.path}/rights", "/v1/me/games"):
            record.read(topic, path, player.token)
    record.read("stats of an adopted seat", "/v1/me/stats", sitter.token)
    record.then_move(topic, live, sitter.token)
    record.then(topic, "POST", f"{live.path}/seats/2/token", live.tokens[2])
    record.then(topic, "GET", live.path, sitter.token, status=404)
    record.then(topic, "POST", f"{live.path}/abandon", host.token)


def erasures(record):
    """One player is erased before the freeze, and one after it."""
    api, topic = record.api, "erasures"
    for is_before in (True, False):
        player = Player(api, "Leaving")
        game = api.create(player.token, seats=HUMANS, visibility="private")
        theirs = [("/v1/me", player.token), (game.path, game.tokens[0]), (game.path, game.host)]
        if is_before:
            assert api.send("DELETE", "/v1/me", token=player.token).is_success
        else:
            record.then(topic, "DELETE", f"/v1/players/{player.id}", OPERATOR_KEY, status=204)
        for path, token in theirs:
            record.read(topic, path, token, 401 if is_before else 200)
            record.then(topic, "GET", path, token, status=401)
        record.read_game(topic, game, game.tokens[1])


def fair_play(record):
    api, quitter = record.api, Player(record.api, "Quitter")
    seats = [{"player_id": quitter.id}, *HUMANS[1:]]
    terms = {"assistance": "off", "turn_seconds": 86400, "forfeit_after": 3, "rules": ONE_HAND}
    game = api.create_as_operator(seats=seats, tags=["league", "week-2"], **terms)
    game.pass_all()
    ok(game.post("/resign", who=0))
    game.finish()
    rematch = ok(game.post("/rematch", {"start": "when_all_join"}, 1))
    path = f"/v1/games/{rematch['game']['id']}"
    ok(api.send("PATCH", f"{path}/seats/2", {"kind": "open"}, game.host))
    record.read_game("resignations", game, OPERATOR_KEY)
    record.read("stats of one who resigned", "/v1/me/stats", quitter.token)
    record.read("rematches", path, OPERATOR_KEY)
    record.then("rematches", "POST", f"{game.path}/rematch", game.tokens[2], status=409)
    record.then("rematches", "POST", f"{game.path}/rematch", game.tokens[3], keep=["token"])
    for query in ("tag=league", "tag=week-2", "preset=omnibus", "visibility=private"):
        record.read("lists", f"/v1/games?{query}", OPERATOR_KEY)
    record.read_pages("the feed", "/v1/events?type=game_ended&limit=9", OPERATOR_KEY)


def study(record):
    api, student = record.api, Player(record.api, "Student")
    for _ in range(2):
        Game(api, student.post("/v1/games", {"seats": AGAINST_EASY, "rules": ONE_HAND})).finish()
    eventually(lambda: student.get("/v1/me/insights")["hands_reviewed"] == 2, 300)
    record.read("reviews", "/v1/me/insights", student.token)
    record.read("stats", "/v1/me/stats", student.token)
    for path in ("/v1/me/hands?limit=1", "/v1/me/games?limit=1"):
        record.read_pages("cursors", path, student.token)
