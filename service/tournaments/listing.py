"""Tournaments as a reader receives them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Text, bindparam, select, tuple_, union

from service.games.caller import Caller
from service.store import clock
from service.store.cursors import read_cursor, write_cursor
from service.store.database import Database
from service.tournaments.tables import entrants, entries, makers, tournaments
from service.tournaments.tournament import ALL, IS_ENTRANT, Tournament

_PLACE = (tournaments.c.created_at, tournaments.c.id)
_PLAYER, _IDS = bindparam("player", type_=Text), bindparam("ids", type_=Text, expanding=True)
_ENTERED = (
    select(entries.c.tournament_id, entries.c.game_id)
    .join(entrants, IS_ENTRANT)
    .where(entrants.c.player_id == _PLAYER, entrants.c.tournament_id.in_(_IDS))
)
_MADE = select(makers.c.tournament_id).where(
    makers.c.player_id == _PLAYER, makers.c.tournament_id.in_(_IDS)
)


def described(database: Database, tournament: Tournament, caller: Caller) -> dict[str, Any]:
    return _all_described(database, [tournament], caller)[0]


def _all_described(
    database: Database, found: Sequence[Tournament], caller: Caller
) -> list[dict[str, Any]]:
    if not caller.player:
        return [_described(each, None) for each in found]
    own = {"player": caller.player.id, "ids": [each.id for each in found]}
    game_ids = {row.tournament_id: row.game_id for row in database.rows(_ENTERED, own)}
    made = {row.tournament_id for row in database.rows(_MADE, own)}
    return [
        _described(each, {"game_id": game_ids.get(each.id), "is_maker": each.id in made})
        for each in found
    ]


def _described(tournament: Tournament, you: dict[str, Any] | None) -> dict[str, Any]:
    is_closed = tournament.is_closed
    return {
        "id": tournament.id,
        "name": tournament.name,
        "status": "open" if tournament.is_open else "closed" if is_closed else "closing",
        "hands": tournament.hands,
        "rules": tournament.rules,
        "bot_level": tournament.bot_level,
        "visibility": tournament.visibility,
        "entrants": tournament.entrants,
        "commitment": tournament.commitment,
        "seed": tournament.seed if is_closed else None,
        "created_at": clock.as_text(tournament.created_at),
        "closes_at": clock.as_text(tournament.closes_at),
        "closed_at": tournament.closed_at and clock.as_text(tournament.closed_at),
        "you": you,
    }


def list_tournaments(
    database: Database,
    caller: Caller,
    cursor: str | None,
    limit: int,
    status: str | None = None,
    mine: bool = False,
) -> dict[str, Any]:
    """Newest first."""
    query = ALL.filter_by(is_cancelled=False).order_by(*[column.desc() for column in _PLACE])
    if mine:
        player_id = caller.require_player().id
        own = [select(t.c.tournament_id).filter_by(player_id=player_id) for t in (makers, entrants)]
        query = query.where(tournaments.c.id.in_(union(*own)))
    elif not caller.is_operator:
        query = query.filter_by(visibility="public")
    if status:
        closed_at = tournaments.c.closed_at
        query = query.where(closed_at.is_(None) if status == "open" else closed_at.is_not(None))
    if cursor:
        query = query.where(tuple_(*_PLACE) < tuple(read_cursor(cursor, int, str)))
    found = [Tournament(*row) for row in database.rows(query.limit(limit + 1))]
    last = found[limit - 1] if len(found) > limit else None
    return {
        "tournaments": _all_described(database, found[:limit], caller),
        "next_cursor": last and write_cursor(last.created_at, last.id),
    }
