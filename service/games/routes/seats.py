from typing import Any

from flask import Response

from service.games.access import profile_behind
from service.games.call import Call
from service.games.commands import ownership, pausing, rematch
from service.games.commands import seats as seating
from service.games.commands.erase import remove_name
from service.games.queries.side_channels import connected
from service.games.routes import replies
from service.games.schemas.events import MoveResultSchema
from service.games.schemas.game import (
    GuestTokenSchema,
    PresenceSchema,
    RightsSchema,
    SeatTokenSchema,
)
from service.games.schemas.requests import JoinRequestSchema, SeatChangeSchema
from service.games.tokens import Kind
from service.http.json import json_response
from service.http.parameters import NoFieldsSchema
from service.http.routing import Resource

resource = Resource("seats", "Who sits where.")


@resource.route(
    "POST",
    "/v1/games/{game_id}/join",
    body=JoinRequestSchema(),
    reply=SeatTokenSchema,
    errors=("game_full", "seat_taken", "wrong_phase"),
)
def join_game(call: Call, invitation: str | None = None, **wishes: Any) -> Response:
    """Take an open seat.

    The first hand is dealt when no seat is open. Whoever has a seat already gets that one. Under
    closed access it needs a player, the operator or the guest token, and a member's public table
    seats only players.
    """
    call.caller = call.caller._replace(invitation=invitation)
    if call.caller.is_operator and "name" not in wishes:
        wishes["name"] = seating.name_of(call, wishes.get("player_id"))
    outcome = seating.join(call, **wishes)
    return replies.seated(call, outcome, None if outcome.issuer.nonce else call.caller.token)


@resource.route(
    "PATCH",
    "/v1/games/{game_id}/seats/{seat}",
    token="required",
    body=SeatChangeSchema(),
    reply=MoveResultSchema,
    errors=("wrong_phase", "assistance_off"),
)
def change_seat(call: Call, seat: int, **changes: Any) -> Response:
    """Put a bot in a seat, take the seat back, or rename it.

    A seat's own token does all three. The host reopens a seat before the first deal, and puts a bot
    in one that is open or reserved, has been awaited for 5 minutes, or has timed out 3 times in a
    row. Another player may after 24 hours. The operator's `player_id` also moves the seat's result,
    even once the game has ended.
    """
    outcome = seating.change_seat(call, seat, changes)
    return replies.moved(call, outcome)


@resource.route("GET", "/v1/games/{game_id}/rights", reply=RightsSchema)
def get_rights(call: Call) -> dict[str, Any]:
    """Read what you may now do at the table besides move, so as to offer only that."""
    state, caller = call.game()
    profile = profile_behind(state.roster, caller)
    may_act = not (profile and profile.is_suspended)
    return {
        "is_host": caller.hosts,
        "may_seat_bot": seating.seats_open_to_a_bot(state, caller) if may_act else [],
        "may_pause": may_act and pausing.may_pause(state, caller),
        "may_resume": may_act and pausing.may_resume(state, caller),
        "may_rematch": may_act and rematch.may_rematch(call, state, caller),
    }


@resource.route(
    "POST",
    "/v1/games/{game_id}/seats/{seat}/token",
    token="required",
    body=NoFieldsSchema(),
    reply=SeatTokenSchema,
)
def rotate_token(call: Call, seat: int) -> Response:
    """Replace a seat's token.

    The old one stops working, in open streams too. Send an `Idempotency-Key`: with it, the old
    token can retry this call, in case the reply is lost, until the new one has been used.
    """
    return replies.seated(call, ownership.rotate_token(call, seat))


@resource.route(
    "DELETE",
    "/v1/games/{game_id}/seats/{seat}/name",
    token="required",
    openapi={"responses": {"204": {"description": "The seat has no name any more."}}},
)
def remove_seat_name(call: Call, seat: int) -> Response:
    """Remove a seat's name, also from an ended game. For the operator."""
    call.require_operator_in_game()
    call.services.repository.header(call.game_id)
    remove_name(call.services.database, call.game_id, seat)
    return Response(status=204)


@resource.route(
    "POST",
    "/v1/games/{game_id}/guest-token",
    token="required",
    body=NoFieldsSchema(),
    reply=GuestTokenSchema,
)
def replace_guest_token(call: Call) -> Response:
    """Replace the guest token, so that earlier invitations stop working.

    For the host or the operator. Those who have a seat keep it.
    """
    outcome = ownership.replace_guest_token(call)
    return json_response({"token": outcome.token(Kind.GUEST)}, replayed=outcome.replayed)


@resource.route("GET", "/v1/games/{game_id}/presence", reply=PresenceSchema)
def get_presence(call: Call) -> dict[str, Any]:
    """Read which seats are connected, on any node."""
    state, _ = call.game()
    return {"connected": connected(state, call.services.presence.seats_at(state.id))}
