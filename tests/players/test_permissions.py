"""Who may do what, for every operation in openapi.yaml: on a closed server, in a private game."""

import json
from functools import cached_property

import pytest

from tests.support.client import EASY, Api, headers_for, ok
from tests.support.contract import document
from tests.support.deals import MIXED
from tests.support.players import acting_for, new_player
from tests.support.server import OPERATOR_KEY

# `player` made the game and has seat 0; `reader` is their read-only token; `acting` is the operator
# acting for them. `rival` has seat 1, and `stranger` no part in the game.
OWNER = {"player", "acting"}
PLAYERS = OWNER | {"rival", "stranger"}
SEAT_0 = OWNER | {"seat"}
SEATED = SEAT_0 | {"rival"}
HOSTS = OWNER | {"host", "operator"}
MEMBERS = SEATED | HOSTS | {"guest"}
OPERATOR = {"operator"}
READER = {"reader"}
EVERYBODY = MEMBERS | READER | {"nobody", "stranger"}
CREDENTIALS = sorted(EVERYBODY | {"wrong"})

ALLOWED = {
    "create_game import_game": PLAYERS | OPERATOR,
    "list_games": EVERYBODY,
    "get_game list_events stream_events list_hands get_hand get_record audit_game": MEMBERS
    | READER,
    "review_hand get_transcript": MEMBERS | READER,
    "join_game": MEMBERS,
    "fork_game": OWNER | OPERATOR | {"rival"},
    "abandon_game": HOSTS,
    "resign_game rematch pass_cards play_card": SEATED,
    "get_hint": SEATED | READER,
    "request_bot_move": SEATED | HOSTS,
    "change_seat rotate_token": SEAT_0 | OPERATOR,
    "remove_seat_name read_feed get_advice delete_game": OPERATOR,
    "create_player get_player_stats erase_player": OPERATOR,
    "create_webhook list_webhooks get_webhook change_webhook delete_webhook test_webhook": OPERATOR,
    "get_me list_my_tokens list_my_games stream_my_games get_my_stats": PLAYERS | READER,
    "rename_me create_my_token adopt_seat": PLAYERS,
    "revoke_my_token": OWNER,
    "erase_me": {"acting"},
    "get_rules get_bots get_health get_readiness get_metrics": set(CREDENTIALS),
}
BY_OPERATION = {name: who for names, who in ALLOWED.items() for name in names.split()}
OPERATIONS = {
    operation["operationId"]: (method.upper(), path)
    for path, operations in document()["paths"].items()
    for method, operation in operations.items()
}
BODIES = {
    "import_game": {"hands": [{"deal": MIXED}]},
    "fork_game": {"at": 3},
    "pass_cards": {"cards": ["2C", "3C", "4C"]},
    "play_card": {"card": "2C"},
    "change_seat": {"name": "Renamed"},
    "get_advice": {"cards": MIXED[0], "pass_direction": "left", "level": "easy"},
    "adopt_seat": {"token": "no game's"},
    "create_webhook": {"url": "http://127.0.0.1:9/", "types": ["game.ended"]},
    "change_webhook": {"enabled": False},
}


class Scene:
    def __init__(self, api, number):
        self.api, self.player_id = api, f"the-secret-id-{number}"
        player = new_player(api, player_id=self.player_id)["token"]
        rival, stranger = (new_player(api, player_id=f"{n}{number}")["token"] for n in "rs")
        seats = [{"kind": "human"}, {"kind": "open"}, EASY, EASY]
        self.game = game = api.create(player, seats=seats, visibility="private")
        game.join(rival, invitation=game.guest)
        reader = ok(api.post("/v1/me/tokens", {"read_only": True}, player))
        tokens = {
            "nobody": None,
            "wrong": game.host[:-4] + "AAAA",
            "operator": OPERATOR_KEY,
            "guest": game.guest,
            "host": game.host,
            "seat": game.tokens[0],
            "player": player,
            "reader": reader["token"],
            "rival": rival,
            "stranger": stranger,
        }
        self.headers = {who: headers_for(token) for who, token in tokens.items()}
        self.headers["acting"] = acting_for(self.player_id)
        self.game_id, self.token_id = game.id, reader["token_id"]
        self.player, self.seat, self.hand_number = player, 0, 1

    def __getitem__(self, parameter):
        return getattr(self, parameter)

    @cached_property
    def webhook_id(self):
        """Switched off, so that nothing is sent."""
        hook = ok(self.api.post("/v1/webhooks", BODIES["create_webhook"], OPERATOR_KEY))
        ok(self.api.send("PATCH", f"/v1/webhooks/{hook['id']}", {"enabled": False}, OPERATOR_KEY))
        return hook["id"]

    def ask(self, name, who):
        method, path = OPERATIONS[name]
        options = {"json": BODIES.get(name), "headers": self.headers[who]}
        with self.api.http.stream(method, path.format_map(self), **options) as response:
            if "event-stream" in response.headers.get("Content-Type", ""):
                return response.status_code, ""
            return response.status_code, response.read().decode(errors="replace")


@pytest.fixture
def closed_api(sqlite_url, open_api):
    return open_api(sqlite_url, open_access=False)


def test_the_table_has_every_operation():
    assert sorted(BY_OPERATION) == sorted(OPERATIONS)


def test_each_credential_may_do_what_the_table_says_and_no_more(closed_api: Api):
    scenes = (Scene(closed_api, number) for number in range(1000))
    scene, admitted = next(scenes), {name: set() for name in OPERATIONS}
    for name, (method, _) in OPERATIONS.items():
        for who in CREDENTIALS:
            status, _ = scene.ask(name, who)
            if status not in (401, 403, 404):
                admitted[name].add(who)
            if method != "GET" and status < 300:
                scene = next(scenes)
    assert admitted == BY_OPERATION


def test_no_player_token_reaches_another_players_cards_games_or_id(closed_api):
    scene = Scene(closed_api, 0)
    cards = json.dumps(scene.game.view(0)["you"]["cards"], separators=(",", ":"))
    assert cards in scene.ask("get_game", "reader")[1]
    # Reads first, since a resignation or a move changes what there is to see.
    for name in sorted(OPERATIONS, key=lambda name: OPERATIONS[name][0] != "GET"):
        for who in ("stranger", "rival"):
            _, text = scene.ask(name, who)
            assert (cards in text, scene.player_id in text) == (False, False), (name, who)
            assert who == "rival" or scene.game_id not in text, name
