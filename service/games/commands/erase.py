"""Removing a player, or one name, from every game. The log never held either."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, select, tuple_, union

from hearts.pacing import taking_turns
from hearts.rules.game import LIVE_PHASES
from service.games.bot_moves import resign_seat, settle
from service.games.caller import SYSTEM
from service.games.committing import amend
from service.games.draft import Draft
from service.games.projections.summary import games
from service.games.repository import Repository, raise_revisions
from service.games.roster import removals, rosters, seats
from service.games.services import Services
from service.games.tokens import tokens
from service.store.database import Database
from service.store.scrub import scrub

BATCH = 50
_NAMING_A_PLAYER = (
    *seats.c["player_id", "kept_for", "owner_id", "invited_id"],
    rosters.c.host_player_id,
    removals.c.player_id,
)


def erase(services: Services, player_id: str, *, is_urgent: bool = True) -> None:
    """A crash part-way is mended by erasing again."""
    database = services.database
    _erase_from_features(services, player_id)
    # Asked again until none is left, since a rematch may copy the name meanwhile.
    while game_ids := [game_id for (game_id,) in database.rows(games_naming(player_id))]:
        resign_everywhere(services.repository, player_id)
        for start in taking_turns(range(0, len(game_ids), BATCH)):
            batch = game_ids[start : start + BATCH]
            with database.transaction() as connection:
                _erase_from(connection, batch, player_id)
            database.signal(*batch)
        _erase_from_features(services, player_id)  # Consumers may have read their seats meanwhile.
    scrub(database, is_urgent=is_urgent)


def _erase_from_features(services: Services, player_id: str) -> None:
    with services.database.transaction() as connection:
        for erase_own_rows in services.on_erase:
            erase_own_rows(connection, player_id)


def games_naming(player_id: str) -> Select[Any]:
    named = [select(c.table.c.game_id).where(c == player_id) for c in _NAMING_A_PLAYER]
    return select(union(*named).subquery())


def resign_everywhere(repository: Repository, player_id: str) -> None:
    sat_in = games.c.game_id.in_(select(seats.c.game_id).where(holds(player_id)))
    live = select(games.c.game_id).where(games.c.phase.in_(LIVE_PHASES), sat_in)
    for (game_id,) in taking_turns(repository.database.rows(live)):
        amend(repository, game_id, partial(_resign, player_id=player_id), if_readable=True)


def remove_name(database: Database, game_id: str, seat: int) -> None:
    with database.transaction() as connection:
        raise_revisions(connection, [game_id])
        connection.execute(seats.update().filter_by(game_id=game_id, seat=seat).values(name=None))
    database.signal(game_id)
    scrub(database, is_urgent=True)


def holds(player_id: str) -> ColumnElement[bool]:
    return (seats.c.player_id == player_id) | (seats.c.kept_for == player_id)


def _resign(draft: Draft, player_id: str) -> None:
    sheet = draft.state.game.sheet
    for number, occupant in enumerate(draft.state.roster.seats):
        if (
            occupant.holder_id == player_id
            and sheet.seats[number].claimed_by
            and not draft.state.game.sheet.ending
        ):
            resign_seat(draft, number, SYSTEM)
    if draft.entries:
        settle(draft)


def _erase_from(connection: Connection, game_ids: Sequence[str], player_id: str) -> None:
    """It needs no replay, so it works on a damaged game too."""
    raise_revisions(connection, game_ids)
    sat = (seats.c.game_id.in_(game_ids), holds(player_id))
    hosted = (rosters.c.game_id.in_(game_ids), rosters.c.host_player_id == player_id)
    of_seats = tuple_(tokens.c.game_id, tokens.c.seat).in_(select(*seats.primary_key).where(*sat))
    of_hosts = tokens.c.game_id.in_(select(rosters.c.game_id).where(*hosted))
    for theirs in (of_seats, of_hosts & tokens.c.seat.is_(None)):
        connection.execute(tokens.delete().where(tokens.c.game_id.in_(game_ids), theirs))
    connection.execute(seats.update().where(*sat).values(name=None, player_id=None, kept_for=None))
    owned = seats.update().where(seats.c.game_id.in_(game_ids)).filter_by(owner_id=player_id)
    connection.execute(owned.values(owner_id=None))
    connection.execute(
        removals.delete().where(removals.c.game_id.in_(game_ids)).filter_by(player_id=player_id)
    )
    is_from_them = seats.c.game_id.in_(select(rosters.c.game_id).where(*hosted))
    invited = seats.update().where(
        seats.c.game_id.in_(game_ids), is_from_them | (seats.c.invited_id == player_id)
    )
    connection.execute(invited.values(invited_id=None))
    connection.execute(rosters.update().where(*hosted).values(host_player_id=None))
