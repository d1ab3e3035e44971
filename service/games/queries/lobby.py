"""Lists of games."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from types import MappingProxyType
from typing import Any, NamedTuple

from sqlalchemy import Select, func, literal, select, tuple_

from hearts.pacing import taking_turns
from hearts.rules.game import LIVE_PHASES
from hearts.rules.refusal import Refusal
from service.games.caller import Caller
from service.games.codec import NewerData
from service.games.extensions import EXTENSIONS
from service.games.projections.summary import games
from service.games.queries import views
from service.games.repository import Repository
from service.games.roster import rosters, seats, tags
from service.games.state import GameState
from service.store.clock import as_in_log
from service.store.cursors import read_cursor, write_cursor
from service.store.database import Database
from service.store.rows import Head

_PLACE = (games.c.created_at, games.c.game_id)
_ID_BATCH = 500


class GameFilter(NamedTuple):
    phase: str | None = None
    player_id: str | None = None
    seated: bool = True
    """False asks for the games that the player hosts without a seat."""
    awaiting: bool | None = None
    active: bool | None = None
    visibility: str | None = None
    preset: str | None = None
    tag: str | None = None
    since: datetime | None = None
    extras: Mapping[str, Any] = MappingProxyType({})
    """By the name of a column in a feature's `Extension`."""


def list_games(
    repository: Repository,
    wanted: GameFilter,
    caller_in: Callable[[GameState], Caller],
    cursor: str | None,
    limit: int,
) -> dict[str, Any]:
    """Newest first."""
    query = _matching(wanted).order_by(*[column.desc() for column in _PLACE])
    if cursor:
        query = query.where(tuple_(*_PLACE) < tuple(read_cursor(cursor, str, str)))
    listed = repository.database.rows(query.limit(limit + 1))
    found = []
    for _, game_id, *head in taking_turns(listed[:limit]):
        with suppress(Refusal, NewerData):  # One unreadable game must not take the lobby down.
            state = repository.load(game_id, Head(*head))
            found.append(views.view(state, caller_in(state)))
    next_cursor = write_cursor(*listed[limit - 1][:2]) if len(listed) > limit else None
    return {"games": found, "next_cursor": next_cursor}


def _matching(wanted: GameFilter) -> Select[Any]:
    query = select(*_PLACE, *[games.c[name] for name in Head._fields])
    if wanted.visibility:
        # Spelled out in the SQL, as a partial index is not matched against a parameter.
        query = query.where(games.c.visibility == literal(wanted.visibility, literal_execute=True))
    if wanted.phase:
        query = query.where(games.c.phase == wanted.phase)
    if wanted.active is not None:
        query = query.where(games.c.phase.in_(LIVE_PHASES) == wanted.active)
    if wanted.preset:
        query = query.where(games.c.preset == wanted.preset)
    if wanted.tag:
        query = query.where(games.c.game_id.in_(select(tags.c.game_id).filter_by(tag=wanted.tag)))
    if wanted.since:
        query = query.where(games.c.created_at >= as_in_log(wanted.since))
    for name, value in wanted.extras.items():
        [table] = [each.table for each in EXTENSIONS if name in each.table.c]
        query = query.where(
            select(table).filter_by(game_id=games.c.game_id, **{name: value}).exists()
        )
    is_awaited = games.c.awaited_people != 0
    if wanted.player_id:
        theirs = select(seats.c.game_id).where(seats.c.player_id == wanted.player_id)
        listed = theirs if wanted.seated else _hosted_without_a_seat(wanted.player_id)
        query = query.where(games.c.game_id.in_(listed))
        awaited = games.c.awaited_people.bitwise_rshift(seats.c.seat).bitwise_and(1)
        is_awaited &= theirs.where(seats.c.game_id == games.c.game_id, awaited == 1).exists()
    if wanted.awaiting is not None:
        query = query.where(is_awaited if wanted.awaiting else ~is_awaited)
    return query


def _hosted_without_a_seat(player_id: str) -> Select[Any]:
    holder = func.coalesce(seats.c.player_id, seats.c.kept_for)
    own_seat = select(seats).where(seats.c.game_id == rosters.c.game_id, holder == player_id)
    hosted = select(rosters.c.game_id).where(rosters.c.host_player_id == player_id)
    return hosted.where(~own_seat.exists())


def all_game_ids(database: Database) -> Iterator[str]:
    """Also of games whose derived rows are missing."""
    ids, after = select(rosters.c.game_id).order_by(rosters.c.game_id).limit(_ID_BATCH), ""
    while rows := database.rows(ids.where(rosters.c.game_id > after)):
        yield from (game_id for (game_id,) in rows)
        after = rows[-1].game_id


def count_games(database: Database) -> int:
    return int(database.rows(select(func.count()).select_from(rosters))[0][0])
