"""Checking a game from its stored rows alone, with the rows that are derived from its log."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import select, union

from hearts.rules.events import GameCreated
from hearts.rules.scoring import end_reason
from service.games import backfill, sight
from service.games.access import identify_by
from service.games.call import Call
from service.games.codec import DamagedEvent, NewerData, decode
from service.games.integrity import Fault, check_log, missing_after
from service.games.projections import PROJECTIONS
from service.games.projections.base import Projection, Row
from service.games.projections.summary import games, summary_of
from service.games.repository import Repository
from service.games.roster import Roster, rosters
from service.games.state import GameState
from service.store.database import Database, rows_of
from service.store.rows import EventRow
from service.store.schema import deletions, events


class Audit(NamedTuple):
    events_checked: int
    public_head: EventRow | None
    fault: Fault | None
    bad_hand: int | None
    """The hand in which the log goes wrong. None before the first deal, or if it is sound."""


def audit_for(call: Call) -> Audit:
    """The reader is admitted without a replay, so that a damaged game can be audited."""
    repository, game_id = call.services.repository, call.game_id

    def admit(roster: Roster) -> None:
        call.caller = identify_by(roster, _visibility(repository, game_id), call.caller)

    return audit(repository, game_id, admit)


def _visibility(repository: Repository, game_id: str) -> str:
    try:
        for row in repository.log.read(game_id, through=1):
            if isinstance(created := decode(row).event, GameCreated):
                return created.visibility
    except (DamagedEvent, NewerData):
        pass
    summary = rows_of(repository.database, games, game_id)
    return summary[0].visibility if summary else "private"


def audit(
    repository: Repository, game_id: str, admit: Callable[[Roster], None] = lambda _: None
) -> Audit:
    database = repository.database
    with database.snapshot():  # Left before the replay, which would hold its connection for long.
        admit(roster := repository.header(game_id).roster)
        summary = rows_of(database, games, game_id)
        rows = repository.log.read(game_id)
        derived = {each: each.stored(database, game_id) for each in PROJECTIONS}
        for projection in backfill.pending(database, game_id, len(rows)):
            del derived[projection]
    state, fault = check_log(game_id, roster, rows)
    fault = fault or _check_derived(state, summary[0]._asdict() if summary else {}, derived)
    bad_hand = _hand_after(state) if fault and fault.seq else None
    return Audit(state.version, sight.last_with_public_hash(rows[: state.version]), fault, bad_hand)


def _hand_after(state: GameState) -> int | None:
    """The hand to which the next event belongs."""
    game, number = state.game, state.game.hand_number
    if game.awaits_deal and not end_reason(game.sheet.rules, game.sheet.totals, number):
        return number + 1
    return number or None


def ids_without_roster(database: Database) -> list[str]:
    """Games that have lost it other than by being deleted."""
    known = union(select(events.c.game_id), select(games.c.game_id)).subquery()
    strays = select(known.c.game_id).except_(select(rosters.c.game_id), select(deletions.c.game_id))
    return [game_id for (game_id,) in database.rows(strays)]


def _check_derived(
    state: GameState, summary: Row, derived: Mapping[Projection, Sequence[Row]]
) -> Fault | None:
    version = summary.get("version")
    if isinstance(version, int) and version > state.version:
        return missing_after(state.version)
    wrong = [each.table.name for each, rows in derived.items() if not each.is_right(rows, state)]
    right = summary_of(state) | state.head._asdict()
    if any(summary.get(name) != value for name, value in right.items()):
        wrong.insert(0, "summary")
    if wrong:
        detail = f"Derived rows disagree with the log ({', '.join(wrong)}). Run `hearts rebuild`."
        return Fault(None, "projection", detail)
    return None
