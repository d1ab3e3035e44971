"""From an HTTP request to a `Call`, and so to its route's handler."""

from typing import Any
from urllib.parse import unquote_to_bytes

from flask import Request, Response
from flask import request as request_proxy
from marshmallow import ValidationError

from hearts.rules.refusal import Refusal, invalid
from hearts.validation.loading import StrictSchema, load
from service.games.access import identify_anywhere
from service.games.call import Call
from service.games.caller import ANYONE, Caller, Role
from service.games.commands.ownership import note_use
from service.games.repository import GAME_ID, Gone
from service.games.schemas.requests import PlayerId
from service.games.services import Services
from service.games.tokens import PLAYER_PREFIX
from service.http import edge
from service.http.authentication import bearer_token, is_operator_key
from service.http.inputs import idempotency_key, is_move, read_json, read_parameters
from service.http.json import json_response
from service.http.limits import client_at
from service.http.routing import Operation

EVENTS_IN_A_MOVE = 5
_NO_PARAMETERS = StrictSchema()
_PLAYER_ID = PlayerId()


def answer(services: Services, operation: Operation, game_id: str = "", **path: Any) -> Response:
    # Once, rather than through Flask's proxy at each of a move's many uses.
    request = request_proxy._get_current_object()  # type: ignore[attr-defined]
    request.environ[edge.ROUTE] = operation.path
    if GAME_ID.fullmatch(game_id):
        request.environ[edge.GAME] = game_id
    writes, connection = operation.method != "GET", request.environ.get("gunicorn.socket")
    call = Call(services, ANYONE, game_id, writes=writes, connection=connection)
    try:
        reply = _handle(operation, request, call, path)
    except Gone as gone:
        raise gone.in_full if call.caller.is_operator else gone from None
    return reply if isinstance(reply, Response) else json_response(reply, operation.status)


def _handle(operation: Operation, request: Request, call: Call, arguments: dict[str, Any]) -> Any:
    if operation.token == "unused":
        return operation.handler(call, **arguments)
    _authenticate(operation, request, call)
    if call.writes and call.caller.player and not (operation.erases and call.caller.is_vouched_for):
        call.caller.player.profile.require_unsuspended()
    try:
        arguments |= _read_input(operation, request, call)
    except Refusal:
        # A wrong token or an unknown game is the more basic fault.
        if call.game_id and b"token=" not in request.query_string:
            call.game()
        raise
    if isinstance(operation.cost, str):
        call.spend(operation.cost)
    elif operation.cost and call.client:
        operation.cost(call, **arguments)
    if not (token := call.caller.token) or call.caller.player or call.caller.is_operator:
        return operation.handler(call, **arguments)
    # Noted afterwards, when its game is surely at hand, and also before a wait.
    if "wait" in arguments:
        note_use(call, token)
    try:
        return operation.handler(call, **arguments)
    finally:
        note_use(call, token)


def _authenticate(operation: Operation, request: Request, call: Call) -> None:
    services, token = call.services, bearer_token(request)
    is_in_url = token is None and operation.query is not None and "token" in operation.query.fields
    if is_in_url and request.query_string:
        token = read_parameters(request, operation.query or _NO_PARAMETERS).get("token")
    # Not through `request.headers`, where a missing one costs an exception.
    seat, player_id = map(request.environ.get, ("HTTP_HEARTS_SEAT", "HTTP_HEARTS_PLAYER"))
    if token and is_operator_key(token, services.settings):
        if is_in_url:
            raise Refusal(
                "invalid_token", "URLs end up in logs, so this key may not be put in one."
            )
        call.caller = _operator(services, token, seat, player_id)
        return
    if services.settings.rate_limit:
        call.client = client_at(request.remote_addr)
        if is_move(request) and services.limits.shortfall(call.client, "requests", 1) > 0:
            services.limits.queue(call.client, EVENTS_IN_A_MOVE)
        else:
            call.spend("requests")
    if token and token.startswith(PLAYER_PREFIX):
        player = services.players.with_token(token)
        if is_in_url and not player.read_only:
            detail = "URLs end up in logs, so only a `read_only` player token may be put in one."
            raise Refusal("invalid_token", detail)
        if player.read_only and call.writes:
            raise Refusal("forbidden", "This token is read-only.")
        call.caller = Caller(Role.PLAYER, None, player, token)
    elif token is not None:
        is_named = bool(call.game_id)
        call.caller = (
            Caller(token=token)
            if is_named
            else identify_anywhere(services.repository, token, writes=call.writes)
        )
    if seat is not None or player_id is not None:
        raise Refusal("forbidden", "Only the operator key may send Hearts-Seat or Hearts-Player.")


def _operator(services: Services, key: str, seat: str | None, header: str | None) -> Caller:
    """They may act for a seat, or for a player."""
    if header is None:
        if seat not in (None, "0", "1", "2", "3"):
            raise invalid("/Hearts-Seat", "Hearts-Seat must be 0, 1, 2 or 3.")
        return Caller(Role.OPERATOR, None if seat is None else int(seat), token=key)
    if seat is not None:
        raise invalid("/Hearts-Seat", "Send Hearts-Seat or Hearts-Player, not both.")
    try:
        player_id = _PLAYER_ID.deserialize(unquote_to_bytes(header.encode("latin-1")).decode())
    except (ValidationError, UnicodeError):
        raise invalid("/Hearts-Player", "This is not a percent-encoded player_id.") from None
    if not (player := services.players.with_id(player_id)):
        raise invalid("/Hearts-Player", "There is no such player. `POST /v1/players` makes one.")
    # No real token has a space. This one scopes idempotency keys to the player.
    return Caller(Role.PLAYER, None, player, f"{key} {player.id}")


def _read_input(operation: Operation, request: Request, call: Call) -> dict[str, Any]:
    """What a request leaves out is left to the handler's defaults."""
    query = operation.query or _NO_PARAMETERS
    given = read_parameters(request, query) if request.query_string else {}
    if operation.body:
        body = read_json(request)
        given |= load(operation.body, body)
        if operation.method != "PUT" and (call.caller.token or operation.token == "optional"):
            read_key(call, request, body)
    return given


def read_key(call: Call, request: Request, body: Any) -> None:
    """`body` is bytes or parsed JSON. A retry must send the same."""
    call.key = idempotency_key(request, call.caller.token, call.caller.seat, call.game_id, body)
    if call.key and call.caller.token is None:
        call.key.require_unguessable()
