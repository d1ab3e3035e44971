from collections.abc import Collection
from typing import Any

from flask import Response

from hearts.rules.refusal import Refusal
from service.games.call import Call
from service.games.caller import Caller
from service.games.commands import ownership
from service.games.queries import lobby, views
from service.games.queries.following import HEARTBEAT_SECONDS
from service.games.routes import replies
from service.games.schemas.game import GamePageSchema
from service.http import sse
from service.http.json import json_response
from service.http.parameters import PER_PAGE
from service.http.routing import Resource, in_path
from service.players import accounts, following, player_tokens
from service.players.identity import described
from service.players.schemas import (
    AdoptedSchema,
    AdoptionSchema,
    GameNoticeSchema,
    MyGameParameters,
    MyStreamParameters,
    NewPlayerTokenSchema,
    PlayerChangeSchema,
    PlayerSchema,
    PlayerStatsSchema,
    PlayerTokenListSchema,
    PlayerWithTokenSchema,
)
from service.players.stats import stats

resource = Resource(
    "me",
    "The player whose token is sent, or whom `Hearts-Player` names.",
    token_id=in_path("The token's `token_id`."),
)


@resource.route("GET", "/v1/me", token="required", reply=PlayerSchema)
def get_me(call: Call) -> dict[str, Any]:
    """Read the player."""
    return described(call.caller.require_player().profile)


@resource.route(
    "PATCH",
    "/v1/me",
    token="required",
    body=PlayerChangeSchema(),
    reply=PlayerSchema,
    examples={"A new name": {"name": "South"}},
)
def rename_me(call: Call, name: str | None = None) -> dict[str, Any]:
    """Rename the player, also in their games that have not ended."""
    player = call.caller.require_player()
    return described(accounts.rename(call.services, player, name) if name else player.profile)


@resource.route("DELETE", "/v1/me", token="required", status=204, erases=True)
def erase_me(call: Call) -> Response:
    """Erase the player.

    Under closed access only the operator may, or a player could shed a rating.
    """
    player = call.caller.require_player()
    is_vouched_for = call.caller.is_vouched_for
    if not call.services.settings.open_access and not is_vouched_for:
        raise Refusal("forbidden", "On this server only the operator erases a player.")
    accounts.erase_player(call.services, player.id, is_urgent=is_vouched_for)
    return Response(status=204)


@resource.route(
    "POST",
    "/v1/me/tokens",
    token="required",
    body=NewPlayerTokenSchema(),
    reply=PlayerWithTokenSchema,
    status=201,
    examples={"For another device": {}, "For a stream": {"read_only": True, "expires_in": 3600}},
    cost="players",
)
def create_my_token(call: Call, **terms: Any) -> Response:
    """Make another token. It expires no later than the one that made it."""
    made, replayed = player_tokens.create(call, **terms)
    return json_response(made, 201, replayed=replayed)


@resource.route("GET", "/v1/me/tokens", token="required", reply=PlayerTokenListSchema)
def list_my_tokens(call: Call) -> dict[str, Any]:
    """List the player's tokens."""
    return {"tokens": player_tokens.listed(call.services.database, call.caller.require_player())}


@resource.route("DELETE", "/v1/me/tokens/{token_id}", token="required", status=204)
def revoke_my_token(call: Call, token_id: str) -> Response:
    """Revoke a token, and all that came from it.

    That is every player token and game token, at any depth, with their streams and long-polls.
    The token that asks is spared, unless it is the one named.
    """
    player_tokens.revoke(call.services, call.caller.require_player(), token_id)
    return Response(status=204)


@resource.route(
    "POST",
    "/v1/me/seats",
    token="required",
    body=AdoptionSchema(),
    reply=AdoptedSchema,
    errors=("seat_taken", "corrupt_game"),
)
def adopt_seat(call: Call, token: str) -> Response:
    """Adopt the seat, or the host's role, of a game token.

    It works in an ended game too, and replacing the seat's token undoes it. After the first deal it
    gives the game for lists and study, but not for stats.
    """
    outcome = ownership.adopt(call, token)
    reply = {"seat": outcome.seat, "game": views.view(outcome.state, Caller(seat=outcome.seat))}
    return json_response(reply, replayed=outcome.replayed)


@resource.route(
    "GET", "/v1/me/games", token="required", query=MyGameParameters(), reply=GamePageSchema
)
def list_my_games(
    call: Call,
    wait: float = 0,
    cursor: str | None = None,
    limit: int = PER_PAGE,
    **filters: Any,
) -> dict[str, Any]:
    """List the games in which the player has a seat, each as that seat sees it.

    With `awaiting=true`, `wait` returns as soon as there is one.
    """
    player = call.caller.require_player()
    wanted = lobby.GameFilter(player_id=player.id, **filters)
    if wait and wanted.awaiting:
        following.wait_for_turn(call, player.id, wait)
        if call.has_hung_up:  # Or they would count as having seen these games.
            return {"games": [], "next_cursor": None}
    return lobby.list_games(
        call.services.repository,
        wanted,
        call.admit,
        cursor,
        limit,
    )


_NOTICES = {
    "description": "Messages whose `data` is a `GameNotice`.",
    "content": {sse.MEDIA_TYPE: {"schema": GameNoticeSchema}},
}


@resource.route(
    "GET",
    "/v1/me/stream",
    token="required",
    query=MyStreamParameters(),
    openapi={"responses": {"200": _NOTICES}},
)
def stream_my_games(
    call: Call, token: str | None = None, heartbeat: int = 0, added: Collection[str] = ()
) -> Response:
    """Follow all of the player's games as server-sent events.

    Each active game is sent on connecting, and then whichever changes, new ones included. These
    are states, so they may be merged, and a reconnection needs no `Last-Event-ID`.

    `with=invitations` adds named events whose `data` is an `Invitation`: `invitation`, on
    connecting and for each new one, and `invitation_ended`.
    """
    player = call.caller.require_player()
    pause, invited = heartbeat or HEARTBEAT_SECONDS, player.profile if added else None
    return replies.streamed(call, following.follow(call.services, player.id, pause, invited))


@resource.route("GET", "/v1/me/stats", token="required", reply=PlayerStatsSchema)
def get_my_stats(call: Call) -> dict[str, Any]:
    """Read the player's results."""
    return stats(call.services, call.caller.require_player().id)
