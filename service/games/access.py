"""Tokens, and who a request's credentials make the caller at a table."""

import base64
import hashlib
import hmac
import secrets
from typing import NamedTuple

from service.games.table import Actor, Table
from service.games.tables import Tables, no_such_game
from service.rules.refusal import Refusal
from service.store.rows import Roster


def new_game_id() -> str:
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()[:20]


def make_token(key: bytes, game_id: str, label: str) -> str:
    """Derived from a key, so that a retry can be given the same token though none is stored.

    It starts with its game's id, by which routes that name no game can check it.
    """
    digest = hmac.digest(key, f"{game_id} {label}".encode(), "sha256")
    return f"{game_id}.{base64.urlsafe_b64encode(digest[:24]).decode()}"


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Credentials(NamedTuple):
    token: str | None = None
    is_operator: bool = False
    acting_seat: int | None = None


OPERATOR = Credentials(is_operator=True)


class Caller(NamedTuple):
    role: str
    """`anyone`, `guest`, `player`, `host` or `operator`."""
    seat: int | None = None

    @property
    def actor(self) -> Actor:
        return Actor(self.role, self.seat)

    @property
    def hosts(self) -> bool:
        return self.role in ("host", "operator")

    def refusal(self, needed: str) -> Refusal:
        code = "invalid_token" if self.role == "anyone" else "forbidden"
        return Refusal(code, f"This needs {needed}.")

    def own_seat(self) -> int:
        if self.seat is None:
            operator = self.role == "operator"
            raise self.refusal("the header Hearts-Seat" if operator else "a seat's token")
        return self.seat

    def require_operator(self) -> None:
        if self.role != "operator":
            raise self.refusal("the operator key")

    def require_right_to_set(self, player_id: str | None) -> None:
        if player_id is not None and self.role != "operator":
            raise Refusal("forbidden", "Only the operator sets a player_id.")


def identify(table: Table, credentials: Credentials) -> Caller:
    return identify_by(table.roster, table.game.sheet.setup.visibility, credentials)


def identify_by(roster: Roster, visibility: str, credentials: Credentials) -> Caller:
    if credentials.is_operator:
        return Caller("operator", credentials.acting_seat)
    if credentials.token is None:
        if visibility not in ("public", "unlisted"):
            raise no_such_game()
        return Caller("anyone")
    # Hashes are compared, so the time taken tells nothing about a token.
    presented = token_hash(credentials.token)
    for number, seat in enumerate(roster.seats):
        if seat.token_hash == presented:
            return Caller("player", number)
    if presented == roster.host_token_hash:
        return Caller("host")
    if presented == roster.guest_token_hash:
        return Caller("guest")
    raise wrong_token()


def identify_anywhere(tables: Tables, credentials: Credentials) -> Caller:
    """For routes that name no game, where a wrong token must still not pass for none."""
    if credentials.is_operator:
        return Caller("operator")
    if credentials.token is None:
        return Caller("anyone")
    try:
        _, roster, _ = tables.opening(credentials.token.partition(".")[0])
    except Refusal:
        raise wrong_token() from None
    return Caller(identify_by(roster, "private", credentials).role)


def wrong_token() -> Refusal:
    return Refusal("invalid_token", "This token is wrong, replaced, or for another game.")
