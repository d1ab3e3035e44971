"""Remaking the rows that are derived from a game's log."""

from sqlalchemy import Connection, func, select

from service.games.integrity import Fault, check_log
from service.games.projections import PROJECTIONS
from service.games.projections.reviews import reviews
from service.games.projections.summary import games, summary_of
from service.games.repository import Repository
from service.games.roster import rosters
from service.games.state import GameState
from service.store.database import replace_rows
from service.store.errors import Conflict
from service.store.schema import events


def rebuild(repository: Repository, game_id: str) -> Fault | None:
    """A damaged log is reported, and its rows are left as they are."""
    while True:
        roster = repository.header(game_id).roster
        state, fault = check_log(game_id, roster, repository.log.read(game_id))
        if fault:
            return fault
        try:
            with repository.database.transaction() as connection:
                _replace_derived(connection, state)
        except Conflict:
            continue
        return None


def _replace_derived(connection: Connection, state: GameState) -> None:
    # Deleting the game's row first holds off its writers until this commits.
    replace_rows(connection, games, state.id, [])
    last_seq = connection.scalar(select(func.max(events.c.seq)).filter_by(game_id=state.id))
    revision = connection.scalar(select(rosters.c.revision).filter_by(game_id=state.id))
    if (last_seq, revision) != (state.version, state.roster.revision):
        raise Conflict
    row = {"game_id": state.id, **state.head._asdict(), **summary_of(state), "leased_until": 0}
    connection.execute(games.insert(), row)
    for projection in PROJECTIONS:
        projection.rebuild(connection, state)
    replace_rows(connection, reviews, state.id, [])
