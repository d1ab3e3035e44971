"""A server with something behind every route, which is stocked through the API alone."""

import random
import secrets
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import rig
from benchmarks.traffic import drive, move_requests, seeded_moves
from hearts.rules.options import Rules
from tests.support.client import HUMANS, Api, ok
from tests.support.games import random_record
from tests.support.server import OPERATOR_KEY


class Size(NamedTuple):
    hands: int
    """Of each game. A game to 100 has about 11."""
    many: int
    """The player's games and tokens, and a tournament's entrants."""


SIZES = {"small": Size(hands=1, many=1), "large": Size(hands=11, many=60)}


class Club:
    def __init__(self, server, hook_url, size, folder):
        self.server, self.hook_url, self.size, self.folder = server, hook_url, size, Path(folder)
        self.api = Api(server.url, checked=False)
        self.rules = {"target_score": 1000, "max_hands": size.hands}
        self.record = random_record(Rules(**self.rules), random.Random(1), [*"ABCD"]).as_json()
        self.pools = []
        self.player = self.new_player()
        self.game = self._played()
        self.last_move = self.game.view()["version"] - 3
        self.transcript = self.game.get("/transcript").text
        for _ in range(size.many - 1):
            adopted = self.imported()
            self.post("/v1/me/seats", {"token": adopted.tokens[0]}, self.player["token"])
            self.post("/v1/me/tokens", {}, self.player["token"])
        self.post("/v1/pools/own", {"turn_seconds": None}, method="PUT")
        self.live = self.table()
        self.live.pass_all()
        self.names = {
            "game_id": self.game.id,
            "hand_number": size.hands,
            "seat": 0,
            "player_id": self.player["player_id"],
            "public_id": self.player["player"]["public_id"],
            "name": "own",
            "pool": "own",
            "ticket_id": self.ticket(self.player)["id"],
            "tournament_id": self.tournament(size.many),
            "webhook_id": self.webhook(),
        }
        self.post(f"/v1/tournaments/{self.names['tournament_id']}/close")
        self.settle()

    def post(self, path, body=None, token=OPERATOR_KEY, method="POST"):
        return ok(self.api.send(method, path, body, token))

    def new_player(self):
        player_id = secrets.token_hex(8)
        made = self.post("/v1/players", {"player_id": player_id, "name": "Ada"})
        return made | {"player_id": player_id}

    def table(self, seats=HUMANS, **options):
        return self.api.create(seats=seats, **options)

    def imported(self):
        return self.api.import_(self.record)

    def ticket(self, player):
        return self.post("/v1/tickets", {"pool": "own"}, player["token"])

    def pool(self):
        """A server may have only 100, so the older ones go."""
        self.pools.append(f"p{secrets.token_hex(4)}")
        self.post(f"/v1/pools/{self.pools[-1]}", {}, method="PUT")
        if len(self.pools) > 25:
            self.api.send("DELETE", f"/v1/pools/{self.pools.pop(0)}", token=OPERATOR_KEY)
        return self.pools[-1]

    def tournament(self, entrants=0):
        made = self.post("/v1/tournaments", {"name": "Cup", "hands": self.size.hands})["id"]
        for _ in range(entrants):
            self.post(f"/v1/tournaments/{made}/entries", {}, self.new_player()["token"])
        return made

    def new_webhook(self):
        """A body, for a message that no other request here causes. It makes room for 20 more."""
        hooks = ok(self.api.get("/v1/webhooks", OPERATOR_KEY))["webhooks"]
        for hook in sorted(hooks, key=lambda each: each["created_at"])[1:-25]:
            self.api.send("DELETE", f"/v1/webhooks/{hook['id']}", token=OPERATOR_KEY)
        return {"url": self.hook_url, "types": ["tournament.closed"]}

    def webhook(self):
        made = self.post("/v1/webhooks", self.new_webhook())
        self.post(f"/v1/webhooks/{made['id']}", {"enabled": False}, method="PATCH")
        return made["id"]

    def settle(self):
        """Waits for the background work that earlier requests left."""
        cpu_seconds, used = rig.cpu_clock(self.server.process.pid), 1
        while used > 0.001:
            before = cpu_seconds()
            time.sleep(0.02)
            used = cpu_seconds() - before

    def _played(self):
        game = self.api.create(self.player["token"], seats=HUMANS, rules=self.rules, seed="0")
        drive(self.server, [move_requests((game, seeded_moves("0", self.size.hands)))])
        return game
