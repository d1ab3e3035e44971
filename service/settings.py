"""Settings, read from the environment and checked before anything starts."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

LOG_LEVELS = ("debug", "info", "warning", "error")


class BadSetting(ValueError):
    pass


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each field is set by `HEARTS_` and its name in capitals. docs/settings.md explains them."""

    database_url: str = field(default="sqlite:///hearts.db", repr=False)
    direct_database_url: str | None = field(default=None, repr=False)
    operator_key: str | None = field(default=None, repr=False)
    open_access: bool = True
    cors_origins: tuple[str, ...] = ("*",)
    rate_limit: bool = True
    requests_per_minute: int = 12_000
    games_per_minute: int = 1_800
    searches_per_minute: int = 600
    streams_per_client: int = 500
    trusted_proxies: int = 0
    search_processes: int = 1
    log_level: str = "info"

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        values, faults = {}, []
        for name, parse in _PARSERS.items():
            variable = f"HEARTS_{name.upper()}"
            if text := environment.get(variable, "").strip():
                try:
                    values[name] = parse(text)
                except BadSetting as error:
                    faults.append(f"{variable} {error}.")
        if faults:
            raise BadSetting("\n".join(faults))
        settings = cls(**values)
        if not settings.open_access and not settings.operator_key:
            raise BadSetting(
                "HEARTS_OPEN_ACCESS is false, so nobody could start a game without "
                "HEARTS_OPERATOR_KEY. Set it."
            )
        return settings


def unknown_variables(environment: Mapping[str, str] = os.environ) -> list[str]:
    """Names that look like settings but are not, most likely by a slip."""
    known = {f"HEARTS_{name.upper()}" for name in _PARSERS}
    return sorted(name for name in environment if name.startswith("HEARTS_") and name not in known)


def _database_url(text: str) -> str:
    # The value is never quoted back, as it may hold a password.
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise BadSetting(
            "is not a URL like sqlite:///hearts.db or postgresql://host/name"
        ) from None
    if url.get_backend_name() not in ("sqlite", "postgresql", "postgres"):
        raise BadSetting(f"must start with sqlite:// or postgresql://, not {url.drivername}://")
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise BadSetting("must name a file: a database in memory is not shared by workers")
        if not (folder := Path(url.database or "").parent).is_dir():
            raise BadSetting(f"names a file in {folder}, which is not a folder")
    return text


def _operator_key(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise BadSetting("must be printable ASCII without spaces, as it travels in a header")
    return text


def _switch(text: str) -> bool:
    if text.lower() not in ("true", "on", "yes", "1", "false", "off", "no", "0"):
        raise BadSetting(f"must be true or false (or on or off), not {text!r}")
    return text.lower() in ("true", "on", "yes", "1")


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.rstrip("/").lower() for origin in re.findall(r"[^\s,]+", text))
    for origin in origins:
        if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/*]+", origin):
            raise BadSetting(f"must be * or origins like https://example.com, not {origin!r}")
    return origins


def _number_from(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) < least:
            raise BadSetting(f"must be a whole number of at least {least}, not {text!r}")
        return int(text)

    return parse


def _log_level(text: str) -> str:
    if text.lower() not in LOG_LEVELS:
        raise BadSetting(f"must be one of {', '.join(LOG_LEVELS)}, not {text!r}")
    return text.lower()


_PARSERS: dict[str, Callable[[str], Any]] = {
    "database_url": _database_url,
    "direct_database_url": _database_url,
    "operator_key": _operator_key,
    "open_access": _switch,
    "cors_origins": _origins,
    "rate_limit": _switch,
    "requests_per_minute": _number_from(1),
    "games_per_minute": _number_from(1),
    "searches_per_minute": _number_from(1),
    "streams_per_client": _number_from(1),
    "trusted_proxies": _number_from(0),
    "search_processes": _number_from(1),
    "log_level": _log_level,
}
