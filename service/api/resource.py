"""Routes whose one declaration both checks requests and describes them in OpenAPI."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, TypeVar
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Blueprint, Response, request
from marshmallow import Schema

from service.api import edge
from service.api.call import Call
from service.api.limits import Limits
from service.games.hearts import Hearts
from service.games.tables import GAME_ID
from service.rules.refusal import Refusal
from service.validation.loading import StrictSchema, load

Handler = TypeVar("Handler", bound=Callable[..., Any])

_PATH_PARAMETERS = {
    "game_id": "<game_id>",
    "seat": "<int(max=3):seat>",
    "hand_number": "<int(max=999):hand_number>",
    "player_id": "<path:player_id>",
}
_NO_PARAMETERS = StrictSchema()


@dataclass(frozen=True, kw_only=True)
class Operation:
    """The handler's name is the operation id, and its docstring the summary and description."""

    method: str
    path: str
    handler: Callable[..., Any]
    token: Literal["optional", "required", "unused"] = "optional"
    query: Schema | None = None
    body: Schema | None = None
    reply: type[Schema] | None = None
    status: int = 200
    errors: tuple[str, ...] = ()
    """Those beyond what any route of its kind can give."""
    examples: Mapping[str, Any] = field(default_factory=dict)
    """Bodies, by what they show."""
    openapi: Mapping[str, Any] = field(default_factory=dict)
    """Merged into the generated entry, for what is not JSON."""

    @property
    def rule(self) -> str:
        return re.sub(r"\{(\w+)\}", lambda name: _PATH_PARAMETERS[name[1]], self.path)


class Resource:
    def __init__(self, name: str, description: str) -> None:
        self.name = name
        self.description = description
        self.operations: list[Operation] = []

    def route(self, method: str, path: str, **declared: Any) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.operations.append(Operation(method=method, path=path, handler=handler, **declared))
            return handler

        return register

    def blueprint(self, hearts: Hearts, limits: Limits) -> Blueprint:
        blueprint = Blueprint(self.name, __name__)
        for operation in self.operations:
            blueprint.add_url_rule(
                operation.rule,
                operation.handler.__name__,
                partial(_answer, operation, hearts, limits),
                methods=[operation.method],
            )
        return blueprint


def _answer(operation: Operation, hearts: Hearts, limits: Limits, **arguments: Any) -> Response:
    environ: WSGIEnvironment = request.environ
    environ[edge.ROUTE] = operation.path
    game_id = arguments.pop("game_id", "")
    if GAME_ID.fullmatch(game_id):
        environ[edge.GAME] = game_id
    call = Call(hearts, limits, environ, game_id)
    if operation.token != "unused":
        call.authenticate()
        try:
            _read_input(operation, call, arguments)
        except Refusal:
            # A wrong token or an unknown game is the more basic fault.
            if game_id and "token=" not in environ.get("QUERY_STRING", ""):
                call.table()
            raise
    reply = operation.handler(call, **arguments)
    return reply if isinstance(reply, Response) else json_response(reply, operation.status)


def _read_input(operation: Operation, call: Call, arguments: dict[str, Any]) -> None:
    """What a request leaves out is left to the handler's defaults."""
    if call.environ.get("QUERY_STRING"):
        arguments.update(load(operation.query or _NO_PARAMETERS, call.read_parameters()))
    if operation.body:
        arguments.update(load(operation.body, call.read_json()))


class _JsonResponse(Response):
    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Without Werkzeug's copying and mending of headers, which these never need."""
        start_response(self.status, self.headers.to_wsgi_list())
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [self.get_data()]


def json_response(reply: Any, status: int = 200, *, replayed: bool = False) -> Response:
    headers = [("Content-Type", "application/json"), ("Cache-Control", "no-store")]
    if replayed:
        headers.append(("Idempotent-Replayed", "true"))
    return _JsonResponse(orjson.dumps(reply), status, headers)
