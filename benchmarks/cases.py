"""What `everything` asks of each route and command. A new one that needs no input needs no case."""

import json
import secrets

from benchmarks.traffic import request
from service.cli import main
from service.features import declare_routes
from service.http.routing import RESOURCES
from tests.support.client import HUMANS, lowest_move
from tests.support.deals import MIXED
from tests.support.server import OPERATOR_KEY

GAME = "/v1/games/{game_id}"
OPEN = [{"kind": "human"}, *[{"kind": "open"}] * 3]
HOOK = "/v1/webhooks/{webhook_id}"
TOURNAMENT = "/v1/tournaments/{tournament_id}"


def _at(game, who=0, **given):
    return {"game_id": game.id, "token": game.token(who), **given}


def _as_host(game, **given):
    return _at(game, game.host, **given)


def _move(game, **given):
    view = game.view(game.view()["awaiting"][0])
    return _at(game, view["you"]["seat"], **{"body": lowest_move(view)[1]} | given)


def _bot_move(game):
    seat = game.view()["awaiting"][0]
    return _at(game, seat, body={"seat": seat})


def _in_play(club):
    game = club.table()
    game.pass_all()
    return game


def _as_new_player(club, **given):
    return {"token": club.new_player()["token"], **given}


def _new_ticket(club):
    """In a pool of its own, so that it is not matched."""
    token, pool = club.new_player()["token"], _new_pool(club)["name"]
    return {"token": token, "ticket_id": club.post("/v1/tickets", {"pool": pool}, token)["id"]}


def _new_token(club):
    return {"token_id": club.post("/v1/me/tokens", {}, club.player["token"])["token_id"]}


def _new_pool(club):
    return {"name": club.pool()}


def _paused(club):
    game = club.table(turn_seconds=86400)
    club.post(f"{game.path}/pause")
    return game


def _with_message(club):
    game = club.table()
    club.post(f"{game.path}/messages", {"text": "Hello"})
    return game


def _invited(club):
    guest = club.new_player()
    seats = [{"for": guest["player"]["public_id"]}, *HUMANS[1:]]
    return _at(club.api.create_as_operator(seats=seats), guest["token"])


def _entrant(club):
    entrant, tournament_id = club.new_player(), club.tournament()
    club.post(f"/v1/tournaments/{tournament_id}/entries", {}, entrant["token"])
    return _operator(club, tournament_id=tournament_id, public_id=entrant["player"]["public_id"])


def _operator(club, **given):
    return {"token": OPERATOR_KEY, **given}


# By route, and after a comma by variant. Each gives what differs from the club's own path
# parameters and token, and makes anew whatever its request uses up.
REQUESTS = {
    "POST /v1/games": lambda c: {"token": None, "body": {"seats": HUMANS}},
    "POST /v1/games, with bots": lambda c: {"token": None, "body": {}},
    "GET /v1/games": _operator,
    f"GET {GAME}": lambda c: _at(c.game),
    f"GET {GAME}, in the past": lambda c: {"query": f"at={c.last_move}"},
    f"DELETE {GAME}": lambda c: _at(c.imported(), OPERATOR_KEY),
    f"POST {GAME}/abandon": lambda c: _as_host(c.table()),
    f"POST {GAME}/resign": lambda c: _at(c.table()),
    f"POST {GAME}/rematch": lambda c: _at(c.imported()),
    f"POST {GAME}/passes": lambda c: _move(c.table()),
    f"POST {GAME}/plays": lambda c: _move(_in_play(c)),
    f"POST {GAME}/bot-moves": lambda c: _bot_move(_in_play(c)),
    f"POST {GAME}/join": lambda c: _at(c.table(OPEN, visibility="public"), None),
    f"PATCH {GAME}/seats/{{seat}}": lambda c: _at(c.table(), body={"name": "Ada"}),
    f"POST {GAME}/seats/{{seat}}/token": lambda c: _at(c.table()),
    f"DELETE {GAME}/seats/{{seat}}/name": lambda c: _at(c.table(), OPERATOR_KEY),
    f"POST {GAME}/guest-token": lambda c: _as_host(c.live),
    f"POST {GAME}/pause": lambda c: _as_host(c.table(turn_seconds=86400)),
    f"POST {GAME}/resume": lambda c: _as_host(_paused(c)),
    f"POST {GAME}/void": lambda c: _at(c.imported(), OPERATOR_KEY),
    f"POST {GAME}/messages": lambda c: _at(c.table(), body={"text": "Hello"}),
    f"DELETE {GAME}/messages/{{message_id}}": lambda c: _at(
        _with_message(c), OPERATOR_KEY, message_id=1
    ),
    f"GET {GAME}/events": lambda c: {},
    f"GET {GAME}/events, with views": lambda c: {"query": "views=true"},
    "GET /v1/events": lambda c: _operator(c, query="limit=1000"),
    f"POST {GAME}/forks": lambda c: _at(c.game, body={"at": c.last_move - 1, "seats": HUMANS}),
    "POST /v1/imports": lambda c: {"token": None, "body": c.record},
    "POST /v1/imports/transcript": lambda c: {"token": None, "body": {"transcript": c.transcript}},
    f"GET {GAME}/hint": lambda c: _move(c.table(), body=None),
    f"GET {GAME}/hint, strong": lambda c: _move(c.table(), body=None, query="level=strong"),
    "POST /v1/advice": lambda c: {"body": {"cards": MIXED[0]}},
    f"GET {GAME}/hands/{{hand_number}}/review": lambda c: {"query": "seat=0"},
    f"GET {GAME}/hands/{{hand_number}}/review, first": lambda c: _at(c.imported(), query="seat=0"),
    "GET /metrics": _operator,
    "PATCH /v1/me": lambda c: {"body": {"name": secrets.token_hex(4)}},
    "DELETE /v1/me": _as_new_player,
    "POST /v1/me/tokens": _as_new_player,
    "DELETE /v1/me/tokens/{token_id}": _new_token,
    "POST /v1/me/seats": lambda c: _as_new_player(c, body={"token": c.imported().tokens[0]}),
    "GET /v1/me/hands": lambda c: {},
    "GET /v1/me/hands, filtered": lambda c: {"query": "took_queen=true&min_points=10"},
    "GET /v1/me/insights": lambda c: {"query": "hands=1"},
    "DELETE /v1/me/invitations/{game_id}": _invited,
    "PUT /v1/me/blocks/{public_id}": _as_new_player,
    "DELETE /v1/me/blocks/{public_id}": _as_new_player,
    "GET /v1/players": lambda c: _operator(c, query="q=ad"),
    "GET /v1/players/{player_id}": _operator,
    "PATCH /v1/players/{player_id}": lambda c: _operator(c, body={"name": secrets.token_hex(4)}),
    "POST /v1/players": lambda c: {"token": None},
    "GET /v1/players/{player_id}/stats": _operator,
    "DELETE /v1/players/{player_id}": lambda c: c.new_player() | _operator(c),
    "PUT /v1/pools/{name}": lambda c: _operator(c, body={"turn_seconds": None}),
    "DELETE /v1/pools/{name}": lambda c: _operator(c, **_new_pool(c)),
    "POST /v1/tickets": lambda c: _as_new_player(c, body={"pool": "own"}),
    "DELETE /v1/tickets/{ticket_id}": _new_ticket,
    "POST /v1/tournaments": lambda c: _operator(c, body={"name": "Cup", "hands": c.size.hands}),
    f"PATCH {TOURNAMENT}": lambda c: _operator(c, body={"name": secrets.token_hex(4)}),
    f"DELETE {TOURNAMENT}": lambda c: _operator(c, tournament_id=c.tournament()),
    f"DELETE {TOURNAMENT}/entries/{{public_id}}": _entrant,
    f"POST {TOURNAMENT}/entries": lambda c: _as_new_player(c, tournament_id=c.tournament()),
    f"POST {TOURNAMENT}/close": lambda c: _operator(c, tournament_id=c.tournament(c.size.hands)),
    "POST /v1/webhooks": lambda c: _operator(c, body=c.new_webhook()),
    "GET /v1/webhooks": _operator,
    f"GET {HOOK}": _operator,
    f"PATCH {HOOK}": lambda c: _operator(c, body={"enabled": False}),
    f"DELETE {HOOK}": lambda c: _operator(c, webhook_id=c.webhook()),
    f"POST {HOOK}/test": _operator,
    f"POST {HOOK}/secret": _operator,
}


def _records_file(club):
    path = club.folder / "records.jsonl"
    path.write_text(f"{json.dumps(club.record)}\n" * club.size.many)
    return path


# They run in this order, on a copy of the club's database as it began.
COMMANDS = {
    "--help": lambda c: [],
    "migrate": lambda c: [],
    "verify": lambda c: [],
    "rebuild": lambda c: [],
    "backup": lambda c: [c.folder / secrets.token_hex(4)],
    "export": lambda c: [],
    "export, moves": lambda c: ["--table", "moves"],
    "replay": lambda c: [c.game.id],
    "arena": lambda c: ["strong", "easy", "--deals", c.size.many],
    "simulate": lambda c: ["--hands", 10 * c.size.many, "-"],
    "pack": lambda c: ["--ended-before", 0],
    "prune": lambda c: ["--ended-before", 0, "--archive", c.folder / secrets.token_hex(4)],
    "import": lambda c: [_records_file(c)],
}
"""But for `serve`, which is timed as the club starts."""


def _operations():
    declare_routes()
    return [each for resource in RESOURCES for each in resource.operations]


def request_names():
    """Every declared route, and its variants."""
    return sorted({*REQUESTS, *[f"{each.method} {each.path}" for each in _operations()]})


def lacking_a_case():
    reads_no_input = {f"GET {each.path}" for each in _operations()}
    routes = set(request_names()) - set(REQUESTS) - reads_no_input
    return sorted(routes | set(main.list_commands(None)) - {"serve", *COMMANDS})


def request_for(club, name):
    method, path = name.partition(",")[0].split()
    given = club.names | {"token": club.player["token"]} | REQUESTS.get(name, lambda _: {})(club)
    query = f"?{given['query']}" if "query" in given else ""
    return request(method, path.format(**given) + query, given["token"], given.get("body"))
