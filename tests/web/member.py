"""A player made through the API, for setting a scene quickly."""

from tests.support.client import lowest_move, ok


class Member:
    def __init__(self, api, name):
        made = ok(api.post("/v1/players", {"name": name}))
        self.api, self.id, self.token = api, made["player"]["player_id"], made["token"]
        self.public_id = made["player"]["public_id"]

    def get(self, path, **params):
        return ok(self.api.get(f"/v1{path}", self.token, **params))

    def post(self, path, body=None):
        return ok(self.api.post(f"/v1{path}", body, self.token))

    def rename(self, name):
        ok(self.api.send("PATCH", "/v1/me", {"name": name}, self.token))

    def play_out(self, game_id, *, highest=False):
        """Against bots, always with the lowest legal cards or the highest."""
        view = self.get(f"/games/{game_id}")
        while not view["end_reason"]:
            if highest:
                view["you"]["legal_cards"].reverse()
            path, body = lowest_move(view)
            view = self.post(f"/games/{game_id}{path}", body)
