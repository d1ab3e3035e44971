"""Players, as a test's user makes them."""

from urllib.parse import quote

import orjson

from tests.support.client import headers_for, ok
from tests.support.server import OPERATOR_KEY


def new_player(api, name="Ann", **body):
    """The reply, with `token`. A `player_id` is vouched for by the operator."""
    return ok(
        api.post("/v1/players", {"name": name, **body}, body.get("player_id") and OPERATOR_KEY)
    )


def acting_for(player_id, key=None):
    return headers_for(OPERATOR_KEY, key) | {"Hearts-Player": quote(player_id, safe="")}


def notices(response):
    for line in response.iter_lines():
        if line.startswith("data: "):
            yield orjson.loads(line.removeprefix("data: "))
