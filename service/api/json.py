"""Flask's JSON, by orjson."""

from typing import Any

import orjson
from flask import Response, jsonify
from flask.json.provider import JSONProvider


class OrjsonProvider(JSONProvider):
    def dumps(self, obj: Any, **_: Any) -> str:
        return orjson.dumps(obj).decode()

    def loads(self, s: str | bytes, **_: Any) -> Any:
        return orjson.loads(s)


def json_response(reply: Any, status: int = 200, *, replayed: bool = False) -> Response:
    response = jsonify(reply)
    if status != 200:
        response.status_code = status
    if replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response
