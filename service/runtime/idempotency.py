"""Idempotency keys. Neither a key nor a body is stored, only keyed hashes of them."""

import hmac
from typing import Any, NamedTuple

import orjson

from service.games import clock
from service.games.access import Caller, Credentials
from service.rules.refusal import Refusal, invalid
from service.store.database import Database
from service.store.receipts import find_receipt
from service.store.rows import Receipt

KEPT_MS = 48 * 3600 * 1000
SHORTEST_UNSHARED_KEY = 16
KEY_POINTER = "/Idempotency-Key"


class Retry(NamedTuple):
    game_id: str
    key_length: int
    secret: bytes
    key_hash: bytes
    request_hash: bytes

    def require_unguessable(self) -> None:
        """For callers that only their key tells apart: whoever knows it gets the same tokens."""
        if self.key_length < SHORTEST_UNSHARED_KEY:
            detail = "Without a token of your own, the Idempotency-Key must be random and at least"
            raise invalid(KEY_POINTER, f"{detail} {SHORTEST_UNSHARED_KEY} characters long.")

    def receipt(self, outcome: Any) -> Receipt:
        text = orjson.dumps(outcome).decode()
        return Receipt(self.game_id, self.key_hash, self.request_hash, text, clock.now_ms())

    def earlier_outcome(self, database: Database) -> Any:
        receipt = find_receipt(database, self.game_id, self.key_hash)
        if receipt is None:
            return None
        if receipt.request_hash != self.request_hash:
            detail = "This Idempotency-Key was already used with another body."
            raise Refusal("idempotency_key_reused", detail)
        return orjson.loads(receipt.outcome)


def retry_for(credentials: Credentials, game_id: str, path: str, key: str, body: bytes) -> Retry:
    scope = orjson.dumps([credentials.token, credentials.acting_seat, path, key])
    secret = hmac.digest(b"hearts retry", scope, "sha256")
    key_hash = hmac.digest(secret, b"key", "sha256")[:16]
    request_hash = hmac.digest(secret, b"body " + body, "sha256")[:16]
    retry = Retry(game_id, len(key), secret, key_hash, request_hash)
    if credentials.token is None:
        retry.require_unguessable()
    return retry


class Ask(NamedTuple):
    """Who is asking, and how a repeat of the request would be known."""

    credentials: Credentials
    retry: Retry | None = None

    def require_own_key(self, caller: Caller) -> None:
        """Before a reply with tokens in it. All of a game's guests hold the same token."""
        if caller.role == "guest" and self.retry:
            self.retry.require_unguessable()
