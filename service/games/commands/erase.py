"""Removing a player's name and id from every game."""

from contextlib import suppress
from functools import partial

from sqlalchemy import select

from service.games.repository import Repository, rows_missing
from service.games.roster import next_revision, save_roster, seats
from service.store.errors import Conflict
from service.store.rows import Append


def erase(repository: Repository, player_id: str) -> None:
    theirs = select(seats.c.game_id).where(seats.c.player_id == player_id).distinct()
    # Asked again until none is left, since a rematch may copy the name meanwhile.
    while rows := repository.database.rows(theirs):
        for (game_id,) in rows:
            with suppress(Conflict):
                _erase_from(repository, game_id, player_id)
    repository.database.forget_old_rows()


def _erase_from(repository: Repository, game_id: str, player_id: str) -> None:
    """It needs no replay, so it works on a damaged game too."""
    head, roster, _ = repository.header(game_id)
    if head is None:
        raise rows_missing()
    occupants = tuple(
        seat._replace(name=None, player_id=None) if seat.player_id == player_id else seat
        for seat in roster.seats
    )
    roster = roster._replace(revision=next_revision(roster.revision), seats=occupants)
    appends = [Append(game_id, head, head._replace(revision=roster.revision), (), {})]
    repository.log.commit(appends, [partial(save_roster, game_id=game_id, roster=roster)])
    repository.log.announce(appends)
