"""Reading a request's credentials. What they allow is for `games.access` to say."""

import hmac
import re

from flask import Request

from service.games.access import Credentials
from service.rules.refusal import Refusal, invalid
from service.settings import Settings

_BEARER = re.compile(r"bearer +([!-~]+) *", re.IGNORECASE)


def bearer_token(request: Request) -> str | None:
    if not (header := request.headers.get("Authorization")):
        return None
    if bearer := _BEARER.fullmatch(header):
        return bearer[1]
    raise Refusal("invalid_token", "Send the token as `Authorization: Bearer TOKEN`.")


def credentials_of(token: str | None, settings: Settings) -> Credentials:
    keys = filter(None, (settings.operator_key, settings.previous_operator_key))
    is_operator = any(hmac.compare_digest(key.encode(), (token or "").encode()) for key in keys)
    return Credentials(token, is_operator)


def acting_as(credentials: Credentials, request: Request) -> Credentials:
    """The operator may act for a seat."""
    if (seat := request.headers.get("Hearts-Seat")) is None:
        return credentials
    if not credentials.is_operator:
        raise Refusal("forbidden", "Only the operator key may send Hearts-Seat.")
    if seat not in ("0", "1", "2", "3"):
        raise invalid("/Hearts-Seat", "Hearts-Seat must be 0, 1, 2 or 3.")
    return credentials._replace(acting_seat=int(seat))
