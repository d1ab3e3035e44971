"""Tokens, and who a request's credentials make the caller at a table."""

import base64
import hashlib
import hmac
import secrets
from enum import StrEnum
from typing import NamedTuple

from service import sight
from service.games.repository import Repository, no_such_game
from service.games.roster import Roster
from service.games.state import Actor, ActorKind, GameState
from service.rules.refusal import Refusal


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


class Role(StrEnum):
    ANYONE = "anyone"
    GUEST = "guest"
    PLAYER = "player"
    HOST = "host"
    OPERATOR = "operator"


class Caller(NamedTuple):
    role: Role
    seat: int | None = None

    @property
    def actor(self) -> Actor:
        return Actor(ActorKind(self.role), self.seat)

    @property
    def reader(self) -> sight.Reader:
        return sight.Reader(self.seat, self.is_operator)

    @property
    def is_operator(self) -> bool:
        return self.role is Role.OPERATOR

    @property
    def hosts(self) -> bool:
        return self.role in (Role.HOST, Role.OPERATOR)

    def refusal(self, needed: str) -> Refusal:
        code = "invalid_token" if self.role is Role.ANYONE else "forbidden"
        return Refusal(code, f"This needs {needed}.")

    def own_seat(self) -> int:
        if self.seat is None:
            raise self.refusal("the header Hearts-Seat" if self.is_operator else "a seat's token")
        return self.seat

    def require_operator(self) -> None:
        if not self.is_operator:
            raise self.refusal("the operator key")

    def require_access(self, is_open: bool) -> None:
        """Before creating a game, or work for no game."""
        if not is_open:
            self.require_operator()

    def require_right_to_set(self, player_id: str | None) -> None:
        if player_id is not None and not self.is_operator:
            raise Refusal("forbidden", "Only the operator sets a player_id.")


def admit(
    repository: Repository, game_id: str, credentials: Credentials
) -> tuple[GameState, Caller]:
    state = repository.load(game_id)
    return state, identify(state, credentials)


def identify(state: GameState, credentials: Credentials) -> Caller:
    return identify_by(state.roster, state.game.sheet.setup.visibility, credentials)


def identify_by(roster: Roster, visibility: str, credentials: Credentials) -> Caller:
    if credentials.is_operator:
        return Caller(Role.OPERATOR, credentials.acting_seat)
    if credentials.token is None:
        if not sight.is_open_without_token(visibility):
            raise no_such_game()
        return Caller(Role.ANYONE)
    # Hashes are compared, so the time taken tells nothing about a token.
    presented = token_hash(credentials.token)
    for number, seat in enumerate(roster.seats):
        if seat.token_hash == presented:
            return Caller(Role.PLAYER, number)
    if presented == roster.host_token_hash:
        return Caller(Role.HOST)
    if presented == roster.guest_token_hash:
        return Caller(Role.GUEST)
    raise wrong_token()


def identify_anywhere(repository: Repository, credentials: Credentials) -> Caller:
    """For routes that name no game, where a wrong token must still not pass for none."""
    if credentials.is_operator:
        return Caller(Role.OPERATOR)
    if credentials.token is None:
        return Caller(Role.ANYONE)
    try:
        roster = repository.header(credentials.token.partition(".")[0]).roster
    except Refusal:
        raise wrong_token() from None
    return Caller(identify_by(roster, "private", credentials).role)


def wrong_token() -> Refusal:
    return Refusal("invalid_token", "This token is wrong, replaced, or for another game.")
