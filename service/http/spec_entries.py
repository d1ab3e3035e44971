"""One operation's entry in the OpenAPI document."""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import resolver
from marshmallow import Schema

from service.http.problem_schema import ProblemSchema
from service.http.problems import MEDIA_TYPE, PROBLEMS
from service.http.routing import Operation, Resource

SCHEMAS = "#/components/schemas/"
_STREAM = "text/event-stream"
SIGNED_HEADERS = {
    "webhook-id": "The same on every retry of a message.",
    "webhook-timestamp": "When this try was sent, in seconds since 1970.",
    "webhook-signature": "As the Standard Webhooks specification says, by the hook's `secret`.",
}


def entry_for(
    resource: Resource, operation: Operation, examples: Callable[[str], Any]
) -> dict[str, Any]:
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
        content["examples"] = examples(entry["operationId"]) or {
            re.sub(r"\W+", "_", title.lower()): {"summary": title, "value": body}
            for title, body in operation.examples.items()
        }
        required = any(field.required for field in operation.body.fields.values())
        entry["requestBody"] = {"required": required, "content": {"application/json": content}}
    entry["responses"] = _success(operation) | _failures(operation)
    entry.update(_merged(entry, operation.openapi))
    entry["responses"] = dict(sorted(entry["responses"].items()))
    return entry


def describe_stream(spec: APISpec, entry: dict[str, Any]) -> None:
    """A route declares the schema of one message's `data`, or none for the log's events."""
    contents = entry["responses"].get("200", {}).get("content", {})
    if _STREAM not in contents:
        return
    data = contents[_STREAM]["schema"]
    name = resolver(data) if data else "Event"
    if name not in spec.components.schemas:
        spec.components.schema(name, schema=data)
    # As OpenAPI 3.2's `itemSchema` would have it.
    as_json = {"contentMediaType": "application/json", "contentSchema": {"$ref": SCHEMAS + name}}
    message = {
        "description": f"One server-sent message, whose `data` is `{name}` as JSON.",
        "type": "object",
        "properties": {"id": {"type": "string"}, "data": {"type": "string", **as_json}},
    }
    if f"Streamed{name}" not in spec.components.schemas:
        spec.components.schema(f"Streamed{name}", message)
    # In 3.1 some tools take the schema for one message's, and some for the whole body's.
    either = {"oneOf": [{"$ref": f"{SCHEMAS}Streamed{name}"}, {"type": "string"}]}
    entry["responses"]["200"] = entry["responses"]["200"] | {
        "content": {_STREAM: {"schema": either}}
    }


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
    else:
        codes.add("method_not_allowed")  # The one mistake that a request for it can make.
    if "{" in operation.path:
        codes.add("not_found")
    if "{game_id}" in operation.path:
        codes |= {"corrupt_game", "gone"}
    if operation.method != "GET":
        codes.add("suspended")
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


def webhook_entry(type_: str, message: type[Schema]) -> dict[str, Any]:
    body = {"application/json": {"schema": {"$ref": SCHEMAS + resolver(message)}}}
    operation = {
        "operationId": f"on_{type_.replace('.', '_')}",
        "tags": ["messages"],
        "summary": message.__doc__,
        "security": [],
        "parameters": [{"$ref": f"#/components/parameters/{name}"} for name in SIGNED_HEADERS],
        "requestBody": {"required": True, "content": body},
        "responses": {
            "2XX": {"description": "Delivered."},
            "410": {"description": "The webhook is disabled."},
            "4XX": {"description": "It is sent again later, as after any other reply or none."},
        },
    }
    return {"post": operation}


def _merged(base: Any, extra: Any) -> Any:
    if isinstance(base, dict) and isinstance(extra, Mapping):
        return base | {key: _merged(base.get(key), value) for key, value in extra.items()}
    return base + extra if isinstance(base, list) else extra
