"""Load, decide, append; on losing a race, load and decide again."""

import hmac
import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from service import metrics
from service.games.access import Caller, identify, make_token
from service.games.draft import Draft
from service.games.retries import Ask
from service.games.table import Entry, Table
from service.games.tables import Tables
from service.rules.refusal import Refusal
from service.store import log
from service.store.errors import Conflict, Unavailable

MOST_ATTEMPTS = 50


class Mint:
    """The tokens of one request: fresh for each, but the same again for its retries."""

    def __init__(self, ask: Ask, nonce: str | None = None) -> None:
        self._secret = ask.retry.secret if ask.retry else b""
        self._nonce = nonce

    @property
    def nonce(self) -> str | None:
        """None if no token was made."""
        return self._nonce

    def token(self, game_id: str, label: str) -> str:
        self._nonce = self._nonce or os.urandom(24).hex()
        return make_token(hmac.digest(self._secret, self._nonce.encode(), "sha256"), game_id, label)


class Outcome(NamedTuple):
    table: Table
    """As the request left it."""
    entries: Sequence[Entry]
    seat: int | None
    """Whose view the reply shows."""
    mint: Mint
    replayed: bool = False


Edit = Callable[[Draft, Caller, Mint], int | None]
"""Adds a request's effects to a draft, and returns the seat whose view the reply shows."""


def change(
    tables: Tables, game_id: str, ask: Ask, edit: Edit, *, replaces_token: bool = False
) -> Outcome:
    # The cached table is tried first without a read: the commit's guard fails if it was stale.
    if guess := tables.cached(game_id):
        try:
            if outcome := _attempt(tables, guess, ask, edit, is_current=False):
                return outcome
        except Refusal:
            pass  # Only the current state may refuse.
    for _ in range(MOST_ATTEMPTS):
        table = tables.load(game_id)
        # After the load, so that a state which includes the first try finds its receipt too.
        if earlier := ask.retry and ask.retry.earlier_outcome(tables.database):
            if not replaces_token:
                identify(table, ask.credentials)
            return _replayed(tables, ask, earlier)
        if outcome := _attempt(tables, table, ask, edit, is_current=True):
            return outcome
    raise Unavailable("This game is changing too fast.")


def _attempt(
    tables: Tables, table: Table, ask: Ask, edit: Edit, *, is_current: bool
) -> Outcome | None:
    draft, mint = Draft(table), Mint(ask)
    seat = edit(draft, identify(table, ask.credentials), mint)
    outcome = Outcome(draft.table, draft.entries, seat, mint)
    if draft.table is table and ask.retry is None:
        return outcome if is_current else None
    return outcome if commit(tables, draft, ask=ask, outcome=outcome) else None


def create(tables: Tables, ask: Ask, build: Callable[[Mint], tuple[Draft, int | None]]) -> Outcome:
    for _ in range(MOST_ATTEMPTS):
        if earlier := ask.retry and ask.retry.earlier_outcome(tables.database):
            return _replayed(tables, ask, earlier)
        mint = Mint(ask)
        draft, seat = build(mint)
        outcome = Outcome(draft.table, draft.entries, seat, mint)
        if commit(tables, draft, ask=ask, outcome=outcome):
            return outcome
    raise Unavailable("The game could not be stored.")


def commit(
    tables: Tables, *drafts: Draft, ask: Ask | None = None, outcome: Outcome | None = None
) -> bool:
    """Store the drafts together, or return False if another writer came first."""
    receipt = None
    if ask and ask.retry and outcome:
        receipt = ask.retry.receipt(_as_stored(outcome))
    changes = [drafts[0].as_change(receipt), *[draft.as_change() for draft in drafts[1:]]]
    try:
        log.commit(tables.database, *changes)
    except Conflict:
        metrics.CONFLICTS.inc()
        return False
    for draft in drafts:
        tables.remember(draft.table)
        metrics.EVENTS_APPENDED.inc(len(draft.entries))
        if draft.base.version == 0:
            metrics.GAMES_CREATED.inc()
    # Last, so that this process's own readers already have the news when it comes round.
    for stored in changes:
        tables.database.announce(stored)
    return True


def _as_stored(outcome: Outcome) -> dict[str, Any]:
    """Versions rather than the reply, which would keep tokens in clear and names past erasure."""
    table = outcome.table
    return {
        "game": table.id,
        "after": table.version - len(outcome.entries),
        "version": table.version,
        "seat": outcome.seat,
        "nonce": outcome.mint.nonce,
        "rematch": table.roster.rematch_id,
    }


def _replayed(tables: Tables, ask: Ask, stored: dict[str, Any]) -> Outcome:
    table = tables.load(stored["game"])
    entries = tables.entries(table, stored["after"], stored["version"])
    past = tables.at(table, stored["version"])
    past = past._replace(roster=past.roster._replace(rematch_id=stored["rematch"]))
    return Outcome(past, entries, stored["seat"], Mint(ask, stored["nonce"]), replayed=True)
