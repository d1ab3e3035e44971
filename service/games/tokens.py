"""Ids and tokens. Only a token's hash is ever stored."""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, Connection, SmallInteger, Text, select

from hearts.rules.refusal import Refusal
from service.store import clock
from service.store.idempotency import IdempotencyKey
from service.store.schema import KEY, partial_index, per_game

PLAYER_PREFIX = "p-"
"""No game's id has a dash, so a token shows whether it is a player's."""
NO_GAME = ""
"""The `game_id` of a player token."""

# A token that carries over to a rematch has a row in each game.
tokens = per_game(
    "tokens",
    Column("token_hash", KEY, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("seat", SmallInteger),
    Column("parent_id", KEY),
    Column("expires_at", BigInteger),
    Column("created_at", BigInteger, nullable=False),
    Column("is_unused", Boolean),
    # Only a player token has these.
    Column("token_id", KEY),
    Column("player_id", KEY),
    Column("read_only", Boolean),
    Column("label", Text),
    Column("last_used_at", BigInteger),
    partial_index("tokens_by_id", "token_id", where="token_id IS NOT NULL"),
    partial_index("tokens_by_parent", "parent_id", where="parent_id IS NOT NULL"),
    partial_index("tokens_by_player", "player_id", where="player_id IS NOT NULL"),
)


class Kind(StrEnum):
    PLAYER = "player"
    SEAT = "seat"
    HOST = "host"
    GUEST = "guest"


class Token(NamedTuple):
    """One of a game's."""

    token_hash: str
    kind: str
    seat: int | None = None
    parent_id: str | None = None
    """The player token that it came from, directly or by way of other game tokens."""
    expires_at: int | None = None
    created_at: int = 0
    is_unused: bool | None = None
    """It has replaced another, and no request has come with it yet."""

    @property
    def is_live(self) -> bool:
        return self.expires_at is None or clock.now_ms() < self.expires_at


def new_id() -> str:
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()[:20]


def make_token(key: bytes, owner_id: str, label: str) -> str:
    """Derived from a key, so that a retry can be given the same token though none is stored.

    It starts with its game's id, by which routes that name no game can check it.
    """
    digest = hmac.digest(key, f"{owner_id} {label}".encode(), "sha256")
    return f"{owner_id}.{base64.urlsafe_b64encode(digest[:24]).decode()}"


def game_id_of(token: str) -> str:
    return token.partition(".")[0]


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class TokenIssuer:
    """The tokens of one request: fresh for each, but the same again for its retries."""

    def __init__(self, key: IdempotencyKey | None, nonce: str | None = None) -> None:
        self._secret = key.secret if key else b""
        self.nonce = nonce
        """None if no token was made."""

    def token(self, owner_id: str, kind: Kind, seat: int | None = None) -> str:
        self.nonce = self.nonce or secrets.token_hex(24)
        key = hmac.digest(self._secret, self.nonce.encode(), "sha256")
        return make_token(key, owner_id, kind if seat is None else f"{kind} {seat}")


def hold_player_tokens(connection: Connection, token_ids: Collection[str]) -> None:
    """The lock makes their revocation wait for this commit, and so see what comes from them."""
    for token_id in sorted(token_ids):
        row = select(tokens.c.kind).filter_by(token_id=token_id)
        if not connection.scalar(row.with_for_update(read=True, key_share=True)):
            raise wrong_token()


def wrong_token() -> Refusal:
    detail = "This token is wrong, replaced, revoked or expired, or it is for another game."
    return Refusal("invalid_token", detail)
