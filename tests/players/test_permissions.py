"""Who may do what, for every operation in openapi.yaml: on a closed server, in a private game."""

import json
import threading
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.client import EASY, headers_for, ok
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
    "create_game import_game import_transcript": PLAYERS | OPERATOR,
    "list_games": EVERYBODY,
    "get_game list_events stream_events list_hands get_hand get_record audit_game": MEMBERS
    | READER,
    "review_hand get_transcript get_rights get_presence": MEMBERS | READER,
    "send_message": SEATED | HOSTS,
    "list_messages": SEATED | HOSTS | READER,
    "join_game": MEMBERS - {"host"},
    "fork_game": OWNER | OPERATOR | {"rival"},
    "abandon_game replace_guest_token pause_game resume_game": HOSTS,
    "resign_game rematch pass_cards play_card": SEATED,
    "get_hint": SEATED | READER,
    "request_bot_move": SEATED | HOSTS,
    "change_seat rotate_token": SEAT_0 | OPERATOR,
    "remove_seat_name read_feed get_advice delete_game": OPERATOR,
    "create_player get_player_stats erase_player": OPERATOR,
    "find_players get_player change_player void_game delete_message": OPERATOR,
    "cancel_tournament disqualify_entrant": OPERATOR,
    "list_my_invitations list_my_blocks": PLAYERS | READER,
    "block_player unblock_player": PLAYERS,
    "decline_invitation": {"rival"},
    "create_webhook list_webhooks get_webhook change_webhook delete_webhook": OPERATOR,
    "test_webhook replace_webhook_secret": OPERATOR,
    "get_me list_my_tokens list_my_games stream_my_games get_my_stats": PLAYERS | READER,
    "rename_me create_my_token adopt_seat": PLAYERS,
    "revoke_my_token": OWNER,
    "list_pools get_leaderboard get_profile": EVERYBODY,
    "put_pool delete_pool create_tournament rename_tournament close_tournament": OPERATOR,
    "create_ticket enter_tournament": PLAYERS,
    "get_ticket": OWNER | READER,
    "cancel_ticket": OWNER,
    "list_my_ratings get_my_rating find_my_hands get_my_insights": PLAYERS | READER,
    "list_tournaments get_daily_tournament get_tournament": EVERYBODY,
    "get_standings get_tournament_hand": EVERYBODY,
    "embed_hand": set(),
    "erase_me": {"acting"},
    "get_strategy_guide get_rules get_bots get_health get_readiness get_metrics": set(CREDENTIALS),
    "list_phrases get_access": set(CREDENTIALS),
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
    "import_transcript": {"transcript": "Not a record"},
    "create_ticket": {"pool": "standard", "bots_after_seconds": None},
    "create_tournament": {"name": "Club night", "hands": 1, "bot_level": "easy"},
    "rename_tournament": {"name": "Renamed"},
    "change_webhook": {"enabled": False},
    "change_player": {"name_locked": False},
    "send_message": {"phrase": "hello"},
}


class Scene:
    def __init__(self, api, other, number, receiver):
        """It is set up on one node, and asked on another."""
        self.other = other
        self.api, self.player_id = api, f"the-secret-id-{number}"
        self.bodies = BODIES | {"create_webhook": {"url": receiver.url, "types": ["game.ended"]}}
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
        self.rival = rival
        self.player, self.seat, self.hand_number, self.pool = player, 0, 1, "standard"

    def __getitem__(self, parameter):
        return getattr(self, parameter)

    @cached_property
    def webhook_id(self):
        return ok(self.api.post("/v1/webhooks", self.bodies["create_webhook"], OPERATOR_KEY))["id"]

    @cached_property
    def name(self):
        ok(self.api.send("PUT", f"/v1/pools/{self.game_id}", {}, OPERATOR_KEY))
        return self.game_id

    @cached_property
    def ticket_id(self):
        body = {"pool": self.name, "bots_after_seconds": None}
        return ok(self.api.post("/v1/tickets", body, self.player))["id"]

    @cached_property
    def tournament_id(self):
        return ok(self.api.post("/v1/tournaments", BODIES["create_tournament"], OPERATOR_KEY))["id"]

    @cached_property
    def public_id(self):
        entrant = new_player(self.api, player_id=f"{self.player_id}-entrant")
        ok(self.api.post(f"/v1/tournaments/{self.tournament_id}/entries", token=entrant["token"]))
        return entrant["player"]["public_id"]

    @cached_property
    def message_id(self):
        return ok(self.game.post("/messages", BODIES["send_message"], 0))["id"]

    @cached_property
    def invited_to(self):
        seat = {"for": ok(self.api.get("/v1/me", self.rival))["public_id"]}
        return self.api.create(self.player, seats=[{"kind": "human"}, seat, EASY, EASY]).id

    def ask(self, name, who):
        method, path = OPERATIONS[name]
        path = path.replace("invitations/{game_id}", "invitations/{invited_to}")
        options = {"json": self.bodies.get(name), "headers": self.headers[who]}
        with self.other.http.stream(method, path.format_map(self), **options) as response:
            if "event-stream" in response.headers.get("Content-Type", ""):
                return response.status_code, ""
            return response.status_code, response.read().decode(errors="replace")


@pytest.fixture
def scenes(sqlite_url, open_api):
    api, other = (open_api(sqlite_url, open_access=False) for _ in range(2))
    with ThreadingHTTPServer(("127.0.0.1", 0), Sink) as receiver:
        receiver.url = f"http://127.0.0.1:{receiver.server_port}/"
        threading.Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        yield (Scene(api, other, number, receiver) for number in range(1000))
        receiver.shutdown()


class Sink(BaseHTTPRequestHandler):
    def do_POST(self):
        self.send_response(204)
        self.end_headers()


def test_the_table_has_every_operation():
    assert sorted(BY_OPERATION) == sorted(OPERATIONS)


def test_each_credential_may_do_what_the_table_says_and_no_more(scenes):
    scene, admitted = next(scenes), {name: set() for name in OPERATIONS}
    for name, (method, _) in OPERATIONS.items():
        for who in CREDENTIALS:
            status, _ = scene.ask(name, who)
            if status not in (401, 403, 404):
                admitted[name].add(who)
            if method != "GET" and status < 300:
                scene = next(scenes)
    assert {name: who for name, who in admitted.items() if who != BY_OPERATION[name]} == {}


def test_no_player_token_reaches_another_players_cards_games_or_id(scenes):
    scene = next(scenes)
    cards = json.dumps(scene.game.view(0)["you"]["cards"], separators=(",", ":"))
    assert cards in scene.ask("get_game", "reader")[1]
    # Reads first, since a resignation or a move changes what there is to see.
    for name in sorted(OPERATIONS, key=lambda name: OPERATIONS[name][0] != "GET"):
        for who in ("stranger", "rival"):
            _, text = scene.ask(name, who)
            assert (cards in text, scene.player_id in text) == (False, False), (name, who)
            assert who == "rival" or scene.game_id not in text, name
