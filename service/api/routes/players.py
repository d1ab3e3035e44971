from typing import Any

from flask import Response

from service.api.call import Call
from service.api.resource import Resource
from service.api.schemas.requests import PlayerId
from service.api.schemas.service import PlayerStatsSchema
from service.games.commands.erase import erase
from service.games.queries.stats import stats
from service.validation.loading import StrictSchema, load

resource = Resource("players", "Your own users, by `player_id`. For the operator.")

_PATH = StrictSchema.from_dict({"player_id": PlayerId()})()


@resource.route("GET", "/v1/players/{player_id}/stats", token="required", reply=PlayerStatsSchema)
def get_player_stats(call: Call, player_id: str) -> dict[str, Any]:
    """Read a player's results."""
    _admit(call, player_id)
    return stats(call.services.database, player_id)


@resource.route(
    "DELETE",
    "/v1/players/{player_id}",
    token="required",
    openapi={"responses": {"204": {"description": "No game holds the name or the id any more."}}},
)
def erase_player(call: Call, player_id: str) -> Response:
    """Erase a player's name and id from every game.

    The log holds neither, so the games still verify.
    """
    _admit(call, player_id)
    erase(call.services.repository, player_id)
    return Response(status=204)


def _admit(call: Call, player_id: str) -> None:
    call.caller().require_operator()
    load(_PATH, {"player_id": player_id})
