from typing import Any

from flask import Response

from service.api import replies
from service.api.call import Call
from service.api.resource import Resource
from service.api.schemas.events import MoveResultSchema
from service.api.schemas.game import SeatTokenSchema
from service.api.schemas.requests import JoinRequestSchema, NoFieldsSchema, SeatChangeSchema
from service.games.commands import seat as seating
from service.games.committing import Outcome

resource = Resource("seats", "Who sits where.")


@resource.route(
    "POST",
    "/v1/games/{game_id}/join",
    body=JoinRequestSchema(),
    reply=SeatTokenSchema,
    errors=("game_full", "seat_taken", "wrong_phase"),
    examples={"Any open seat": {}, "A name and a seat": {"name": "North", "seat": 1}},
)
def join_game(call: Call, **wishes: Any) -> Response:
    """Take an open seat.

    The first hand is dealt when no seat is open.
    """
    return _with_new_token(
        call, seating.join(call.services, call.game_id, call.requester(), **wishes)
    )


@resource.route(
    "PATCH",
    "/v1/games/{game_id}/seats/{seat}",
    token="required",
    body=SeatChangeSchema(),
    reply=MoveResultSchema,
    errors=("wrong_phase",),
    examples={"Hand it to a bot": {"kind": "bot"}, "Take it back": {"kind": "human"}},
)
def change_seat(call: Call, seat: int, **changes: Any) -> Response:
    """Put a bot in a seat, take the seat back, or rename it.

    A seat's own token does all three. The host puts a bot in an open seat, or in one that has been
    awaited for 5 minutes; another player may after 24 hours.
    """
    outcome = seating.change_seat(call.services, call.game_id, call.requester(), seat, changes)
    return replies.moved(call, outcome)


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
    token can still retry this call if the reply is lost.
    """
    return _with_new_token(
        call, seating.rotate_token(call.services, call.game_id, call.requester(), seat)
    )


def _with_new_token(call: Call, outcome: Outcome) -> Response:
    assert outcome.seat is not None
    token = seating.seat_token(outcome.issuer, call.game_id, outcome.seat)
    return replies.seated(call, outcome, token)
