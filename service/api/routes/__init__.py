"""Each module has one `resource`. They appear in the OpenAPI document in this order."""

from importlib import import_module

from service.api.resource import Resource

_MODULES = [
    "games",
    "moves",
    "seats",
    "events",
    "history",
    "advice",
    "players",
    "me",
    "pools",
    "tournaments",
    "study",
    "deletion",
    "webhooks",
    "service",
]
RESOURCES: list[Resource] = [import_module(f"{__name__}.{name}").resource for name in _MODULES]
