"""The OpenAPI document. `python -m service.api.spec` rewrites openapi.yaml."""

import inspect
import re
from collections import defaultdict
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import orjson
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin, resolver
from apispec.ext.marshmallow.common import resolve_schema_cls
from marshmallow import Schema, fields

from service.api.examples import GAME_ID, examples_by_schema
from service.api.inputs import LONGEST_KEY
from service.api.problems import MEDIA_TYPE, PROBLEMS, problem_body
from service.api.resource import Operation, Resource
from service.api.routes import RESOURCES
from service.api.schemas.events import EVENT_SCHEMAS, AnyEvent, UnknownEventSchema
from service.api.schemas.game import PHASES
from service.api.schemas.service import ProblemSchema
from service.api.schemas.webhooks import MESSAGE_SCHEMAS
from service.resources import OPENAPI
from service.rules.options import MOST_HANDS
from service.rules.refusal import Refusal

DESCRIPTION = """\
The card game Hearts, on an append-only event log.

Create a game with `POST /v1/games`, and send a seat's token from the reply as a bearer token.
Seats are 0 to 3, clockwise. Cards are rank then suit, such as `QS`, `TH` and `2C`.

Later releases may add fields, event types, error codes, bot levels and end reasons.
"""

_SCHEMAS = "#/components/schemas/"
_TEXT = {"type": "string"}
_SEAT = {"type": "integer", "minimum": 0, "maximum": 3}
_POOL = _TEXT | {"examples": ["standard"]}
_PARAMETERS = {
    "game_id": ("path", "The game's `id`.", _TEXT | {"examples": [GAME_ID]}),
    "seat": ("path", "0 to 3, clockwise.", _SEAT),
    "hand_number": ("path", "From 1.", {"type": "integer", "minimum": 1, "maximum": MOST_HANDS}),
    "player_id": ("path", "Your own id for the user.", _TEXT),
    "token_id": ("path", "The token's `token_id`.", _TEXT),
    "webhook_id": ("path", "The webhook's `id`.", _TEXT),
    "name": ("path", "The pool's name.", _POOL),
    "pool": ("path", "The pool's name.", _POOL),
    "ticket_id": ("path", "The ticket's `id`.", _TEXT),
    "tournament_id": ("path", "The tournament's `id`.", _TEXT),
    "Idempotency-Key": (
        "header",
        "A retry with the same key and body gets the first reply again, for at least 24 hours. "
        "Without a token of your own it must be random and at least 16 characters long.",
        _TEXT | {"minLength": 1, "maxLength": LONGEST_KEY},
    ),
    "Hearts-Seat": ("header", "With the operator key: act as this seat.", _SEAT),
    "Hearts-Player": (
        "header",
        "With the operator key: act as the player with this `player_id`, percent-encoded.",
        _TEXT,
    ),
}
_SIGNED = {
    "webhook-id": "The same on every retry of a message.",
    "webhook-timestamp": "When this try was sent, in seconds since 1970.",
    "webhook-signature": "As the Standard Webhooks specification says, by the hook's `secret`.",
}
_HEADERS = {
    "Idempotent-Replayed": {"description": "`true` on the reply to a retry.", "schema": _TEXT},
    "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}},
}


def build() -> dict[str, Any]:
    plugin = MarshmallowPlugin()
    spec = APISpec(
        "Hearts",
        version("hearts-server"),
        "3.1.0",
        [plugin],
        info={"description": DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}},
        servers=[{"url": "/"}],
        security=[{"token": []}, {}],
    )
    assert plugin.converter
    plugin.converter.add_attribute_function(_finish_field)  # type: ignore[no-untyped-call]
    _add_components(spec)
    for resource in RESOURCES:
        spec.tag({"name": resource.name, "description": resource.description})
        for operation in resource.operations:
            entry = _entry(resource, operation)
            spec.path(operation.path, operations={operation.method.lower(): entry})
    spec.tag({"name": "messages", "description": "What the server sends to a webhook."})
    document: dict[str, Any] = orjson.loads(orjson.dumps(spec.to_dict()))
    document["webhooks"] = {name: _webhook(name, each) for name, each in MESSAGE_SCHEMAS.items()}
    schemas = document["components"]["schemas"]
    for schema_class in plugin.converter.refs:
        about = resolve_schema_cls(schema_class[0])
        if not isinstance(about, list) and about.__doc__:
            schemas[resolver(about)]["description"] = inspect.cleandoc(about.__doc__)
    for name, example in examples_by_schema().items():
        schemas[name]["examples"] = [example]
    return document


def _finish_field(_: Any, field: fields.Field[Any], ret: dict[str, Any]) -> dict[str, Any]:
    if isinstance(field, AnyEvent):
        return {"$ref": f"{_SCHEMAS}Event"}
    if ret.get("enum") == list(PHASES):
        del ret["enum"], ret["type"]
        return {"$ref": f"{_SCHEMAS}Phase"}
    if "enum" in ret and field.allow_none:  # Generators make three types of a nullable enum.
        del ret["enum"]
    # apispec passes on only the keywords of OpenAPI 3.0.
    return {key: field.metadata[key] for key in ("const", "examples") if key in field.metadata}


def _add_components(spec: APISpec) -> None:
    components = spec.components
    about_tokens = (
        "A player's token, which serves for all their games; a seat's, the host's or a guest's "
        "token, which serves for one; or the operator key."
    )
    components.security_scheme(
        "token", {"type": "http", "scheme": "bearer", "description": about_tokens}
    )
    paths = " ".join(operation.path for each in RESOURCES for operation in each.operations)
    for name, (place, description, schema) in _PARAMETERS.items():
        if place != "path" or f"{{{name}}}" in paths:
            components.parameter(name, place, {"description": description, "schema": schema})
    for name, description in _SIGNED.items():
        signed = {"description": description, "required": True, "schema": _TEXT}
        components.parameter(name, "header", signed)
    for name, header in _HEADERS.items():
        components.header(name, header)
    members = [*EVENT_SCHEMAS.values(), UnknownEventSchema]
    for member in (*members, *MESSAGE_SCHEMAS.values()):
        components.schema(resolver(member), schema=member)
    mapping = {name: _SCHEMAS + resolver(member) for name, member in EVENT_SCHEMAS.items()}
    union = {
        "description": "One entry of a game's log.",
        "oneOf": [{"$ref": _SCHEMAS + resolver(member)} for member in members],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    components.schema("Event", union)
    components.schema("Phase", _TEXT | {"enum": list(PHASES)})
    for code, problem in PROBLEMS.items():
        components.example(code, {"value": problem_body(Refusal(code, problem.meaning))})


def _entry(resource: Resource, operation: Operation) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    entry: dict[str, Any] = {
        "operationId": operation.handler.__name__,
        "tags": [resource.name],
        "summary": summary,
        **({"description": description.replace("\n", " ")} if description else {}),
        "parameters": _parameters(operation),
    }
    # An optional token is left to the document's default: stated here, generators demand one.
    if operation.token != "optional":
        entry["security"] = [{"token": []}] if operation.token == "required" else []
    if operation.body and operation.body.fields:
        content: dict[str, Any] = {"schema": operation.body}
        content["examples"] = {
            re.sub(r"\W+", "_", title.lower()): {"summary": title, "value": body}
            for title, body in operation.examples.items()
        }
        required = any(field.required for field in operation.body.fields.values())
        entry["requestBody"] = {"required": required, "content": {"application/json": content}}
    entry["responses"] = _success(operation) | _failures(operation)
    entry.update(_merged(entry, operation.openapi))
    # Generated clients take parameters by position too, so a later one goes last.
    entry["parameters"].sort(key=lambda parameter: parameter == "Hearts-Player")
    entry["responses"] = dict(sorted(entry["responses"].items()))
    return entry


def _parameters(operation: Operation) -> list[Any]:
    parameters: list[Any] = re.findall(r"\{(\w+)\}", operation.path)
    if operation.query:
        parameters.append({"in": "query", "schema": operation.query})
    if operation.method in ("POST", "PATCH"):
        parameters.append("Idempotency-Key")
    if "game_id" in parameters:
        parameters.append("Hearts-Seat")
    if operation.token != "unused":
        parameters.append("Hearts-Player")
    return parameters


def _success(operation: Operation) -> dict[str, Any]:
    if operation.reply is None and operation.status != 204:
        return {}
    response: dict[str, Any] = {"description": "Created." if operation.status == 201 else "Done."}
    if operation.reply:
        response["content"] = {"application/json": {"schema": operation.reply}}
    if operation.method in ("POST", "PATCH"):
        response["headers"] = {"Idempotent-Replayed": "Idempotent-Replayed"}
    return {str(operation.status): response}


def _failures(operation: Operation) -> dict[str, Any]:
    codes = set(operation.errors)
    if operation.token != "unused":
        codes |= {"invalid_token", "forbidden", "invalid_request", "rate_limited", "unavailable"}
        codes.add("internal_error")
    if "{" in operation.path:
        codes.add("not_found")
    if "{game_id}" in operation.path:
        codes |= {"corrupt_game", "gone"}
    if operation.method in ("POST", "PATCH"):
        codes.add("idempotency_key_reused")
    if operation.method in ("POST", "PATCH", "PUT"):
        codes |= {"malformed_json", "too_large"}
    by_status = defaultdict(list)
    for code in filter(codes.__contains__, PROBLEMS):
        by_status[PROBLEMS[code].status].append(code)
    return {str(status): _failure(status, codes) for status, codes in by_status.items()}


def _failure(status: int, codes: list[str]) -> dict[str, Any]:
    content = {"schema": ProblemSchema, "examples": {code: code for code in codes}}
    response: dict[str, Any] = {
        "description": ", ".join(f"`{code}`" for code in codes),
        "content": {MEDIA_TYPE: content},
    }
    if status in (429, 503):
        response["headers"] = {"Retry-After": "Retry-After"}
    return response


def _webhook(type_: str, message: type[Schema]) -> dict[str, Any]:
    body = {"application/json": {"schema": {"$ref": _SCHEMAS + resolver(message)}}}
    operation = {
        "operationId": f"on_{type_.replace('.', '_')}",
        "tags": ["messages"],
        "summary": message.__doc__,
        "security": [],
        "parameters": [{"$ref": f"#/components/parameters/{name}"} for name in _SIGNED],
        "requestBody": {"required": True, "content": body},
        "responses": {
            "2XX": {"description": "Delivered."},
            "4XX": {"description": "It is sent again later, as after any other reply or none."},
        },
    }
    return {"post": operation}


def _merged(base: Any, extra: Any) -> Any:
    if isinstance(base, dict) and isinstance(extra, Mapping):
        return base | {key: _merged(base.get(key), value) for key, value in extra.items()}
    return base + extra if isinstance(base, list) else extra


def as_yaml() -> str:
    document = build()
    order = ("openapi", "info", "servers", "security", "tags", "paths", "webhooks", "components")
    ordered = {key: document[key] for key in order}
    body = yaml.safe_dump(
        ordered, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100
    )
    return f"# Written by `python -m service.api.spec`, from service/api.\n{body}"


if __name__ == "__main__":
    OPENAPI.write_text(as_yaml(), encoding="utf-8")
