"""Rows derived from one game's log. Each module here that has a `projection` is one."""

from importlib import import_module
from pkgutil import iter_modules

from service.games.projections.base import Projection

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
PROJECTIONS: list[Projection] = [
    each.projection for each in _MODULES if hasattr(each, "projection")
]
