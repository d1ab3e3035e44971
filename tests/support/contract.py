"""Holds every reply that a test receives against openapi.yaml."""

import re
from functools import cache

import jsonschema_rs
import yaml

from tests.support.tools import ROOT


@cache
def document(path=ROOT / "openapi.yaml"):
    return yaml.load(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _closed(schema):
    """The spec leaves replies open to new fields. A test must still find one it does not list."""
    if isinstance(schema, list):
        return [_closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: _closed(value) for key, value in schema.items()}
    return closed | {"additionalProperties": False} if "properties" in schema else closed


@cache
def validator(reference):
    schemas = _closed(document()["components"]["schemas"])
    return jsonschema_rs.Draft202012Validator(
        {"$ref": reference, "components": {"schemas": schemas}}
    )


@cache
def _routes():
    return [
        (re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), method.upper(), operation)
        for path, operations in document()["paths"].items()
        for method, operation in operations.items()
    ]


def check_reply(response):
    request = response.request
    path = request.url.raw_path.decode().partition("?")[0]
    for pattern, method, operation in _routes():
        if method == request.method and pattern.fullmatch(path):
            _check(response, operation)


def _check(response, operation):
    media_type = response.headers.get("Content-Type", "").partition(";")[0]
    if "json" not in media_type:
        return
    response.read()
    described = operation["responses"].get(str(response.status_code))
    assert described, f"{operation['operationId']} does not list: {response.text}"
    content = described["content"][media_type]
    validator(content["schema"]["$ref"]).validate(response.json())
    if response.is_error:
        assert response.json()["code"] in content["examples"], response.text
        assert response.json()["code"] != "internal_error"
