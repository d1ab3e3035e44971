"""A tournament's row, and who may see it."""

import hashlib
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from hearts.rules.refusal import Refusal
from service.games.caller import Caller
from service.games.roster import next_revision, raised
from service.store import clock
from service.store.database import Database
from service.tournaments.tables import entrants, entries, makers, tournaments


class Stage(StrEnum):
    """Every table has ended before any is revealed, and the seed comes last."""

    OPEN = "open"
    ENDING_TABLES = "ending_tables"
    REVEALING_TABLES = "revealing_tables"
    CLOSED = "closed"


class Tournament(NamedTuple):
    id: str
    name: str
    rules: dict[str, Any]
    bot_level: str
    visibility: str
    seed: str
    created_at: int
    closes_at: int
    due_at: int | None
    closed_at: int | None = None
    stage: str = Stage.OPEN
    next_entry: int = 0
    entrants: int = 0
    revision: int = 0
    is_cancelled: bool = False

    @property
    def hands(self) -> int:
        return int(self.rules["max_hands"])

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.seed.encode()).hexdigest()

    @property
    def is_open(self) -> bool:
        return self.stage == Stage.OPEN and clock.now_ms() < self.closes_at

    @property
    def is_closed(self) -> bool:
        return self.stage == Stage.CLOSED


ALL = select(*[tournaments.c[name] for name in Tournament._fields])
_BY_ID = ALL.where(tournaments.c.id == bindparam("id"))
IS_ENTRANT = (entrants.c.tournament_id == entries.c.tournament_id) & (
    entrants.c.number == entries.c.number
)
ENTRY_OF_PLAYER = (
    select(entries)
    .join(entrants, IS_ENTRANT)
    .where(entrants.c.tournament_id == bindparam("id"), entrants.c.player_id == bindparam("player"))
)


def stored(database: Database, tournament_id: str) -> Tournament | None:
    rows = database.rows(_BY_ID, {"id": tournament_id})
    return Tournament(*rows[0]) if rows else None


def load(database: Database, tournament_id: str) -> Tournament:
    if tournament := stored(database, tournament_id):
        return tournament
    raise no_such_tournament()


def entry_of(database: Database, tournament_id: str, player_id: str) -> Any:
    """The player's row of `entries`, or None."""
    rows = database.rows(ENTRY_OF_PLAYER, {"id": tournament_id, "player": player_id})
    return rows[0] if rows else None


def is_maker(database: Database, tournament_id: str, player_id: str) -> bool:
    made = makers.select().filter_by(tournament_id=tournament_id, player_id=player_id)
    return bool(database.rows(made))


def require_visible(database: Database, tournament: Tournament, caller: Caller) -> None:
    if tournament.visibility != "private" or caller.is_operator:
        return
    if player := caller.player:
        own = (database, tournament.id, player.id)
        if entry_of(*own) or is_maker(*own):
            return
    raise no_such_tournament()


def revise(connection: Connection, tournament_id: str) -> Tournament:
    """Before changing its entries. The row stays locked, so revisions commit in their order."""
    update = tournaments.update().filter_by(id=tournament_id).returning(*ALL.selected_columns)
    revision = raised(tournaments.c.revision, next_revision())
    return Tournament(*connection.execute(update.values(revision=revision)).one())


def no_such_tournament() -> Refusal:
    return Refusal("not_found", "There is no such tournament.")


def house_bot_name(level: str) -> str:
    return f"{level.capitalize()} bot"
