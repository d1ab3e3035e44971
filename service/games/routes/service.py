from typing import Any

from flask import Response, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.exceptions import NotFound

from hearts.bots.levels import DEFAULT_LEVEL, LEVELS
from hearts.rules.options import OPTIONS, PRESETS, Rules, resolve_rules
from service import metrics
from service.games.call import Call
from service.games.schemas.service import (
    AccessSchema,
    BotLevelsSchema,
    HealthSchema,
    RuleBookSchema,
)
from service.http.authentication import is_nearby, is_operator
from service.http.routing import Resource

resource = Resource("service", "What the server offers, and how it is doing.")


@resource.route("GET", "/v1/rules", token="unused", reply=RuleBookSchema)
def get_rules(_: Call) -> dict[str, Any]:
    """List the presets and the rule options."""
    return {
        "default_preset": Rules().preset,
        "presets": {name: resolve_rules({"preset": name}) for name in PRESETS},
        "options": {name: option.described() for name, option in OPTIONS.items()},
    }


@resource.route("GET", "/v1/bots", token="unused", reply=BotLevelsSchema)
def get_bots(_: Call) -> dict[str, Any]:
    """List the bot levels."""
    levels = [
        {"name": level.name, "description": level.description, "instant": level.instant}
        for level in LEVELS.values()
    ]
    return {"default": DEFAULT_LEVEL, "levels": levels}


@resource.route("GET", "/v1/access", token="unused", reply=AccessSchema)
def get_access(call: Call) -> dict[str, Any]:
    """Read whether the server is open to all, so as to offer a visitor only what will work."""
    return {"open": call.services.settings.open_access}


@resource.route("GET", "/healthz", token="unused", reply=HealthSchema)
def get_health(_: Call) -> dict[str, Any]:
    """Check that the process answers."""
    return {"status": "ok"}


@resource.route("GET", "/readyz", token="unused", reply=HealthSchema, errors=("unavailable",))
def get_readiness(call: Call) -> dict[str, Any]:
    """Check that the node can serve: its database answers, and it is not stopping."""
    call.services.require_ready()
    return {"status": "ok"}


_EXPOSITION = {
    "description": "The sums over this node's workers.",
    "content": {"text/plain": {"schema": {"type": "string"}}},
}


@resource.route(
    "GET",
    "/metrics",
    token="unused",
    errors=("not_found",),
    openapi={"responses": {"200": _EXPOSITION}},
)
def get_metrics(call: Call) -> Response:
    """Read the metrics, in Prometheus's text format.

    For the operator, and for a loopback or private address that came through no proxy.
    """
    if not (is_nearby(request) or is_operator(request, call.services.settings)):
        raise NotFound
    return Response(metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
