"""The operator's search for players, and what they may do to one."""

from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, select, tuple_

from hearts.pacing import taking_turns
from hearts.rules.refusal import invalid
from service.games.caller import Profile, topic_of
from service.games.commands.erase import BATCH, games_naming, holds, resign_everywhere
from service.games.repository import raise_revisions
from service.games.roster import seats
from service.games.services import Services
from service.logs import log_action
from service.players.following import active_game_ids
from service.players.identity import PROFILES, described, no_such_player
from service.players.tables import name_key, naming, players
from service.store import clock
from service.store.cursors import read_cursor, write_cursor
from service.store.database import Database
from service.store.leases import NOW
from service.store.scheduler import Job

_ORDER = (players.c.name_key, players.c.public_id)
_IS_OVER = players.c.suspended_until <= NOW


def search(
    database: Database, cursor: str | None, limit: int, q: str = "", suspended: bool | None = None
) -> dict[str, Any]:
    """By name. Each way to match is asked apart, so that each has its index."""
    query = PROFILES.add_columns(players.c.name_key).order_by(*_ORDER).limit(limit + 1)
    if suspended is not None:
        until = players.c.suspended_until
        is_suspended = until.is_not(None) & (until > clock.now_ms())
        query = query.where(is_suspended if suspended else ~is_suspended)
    if cursor:
        query = query.where(tuple_(*_ORDER) > _place(cursor))
    start = name_key(q)
    is_named = (players.c.name_key >= start) & (players.c.name_key < f"{start}\U0010ffff")
    ways = [is_named, players.c.player_id == q, players.c.public_id == q] if q else [is_named]
    found = {
        (row.name_key, row.public_id): row
        for way in ways
        for row in database.rows(query.where(way))
    }
    places = sorted(found)
    name, public_id = places[limit - 1] if places[limit:] else ("", None)
    return {
        "players": [described(Profile(*found[place][:-1])) for place in places[:limit]],
        "next_cursor": public_id and write_cursor(name.encode().hex(), public_id),
    }


def _place(cursor: str) -> tuple[str, str]:
    name, public_id = read_cursor(cursor, str, str)
    with suppress(ValueError):
        if "\0" not in (text := bytes.fromhex(name).decode()):
            return text, public_id
    raise invalid("/cursor", "This is not a cursor that this list gave out.")


def find(services: Services, player_id: str) -> Profile:
    if player := services.players.with_id(player_id):
        return player.profile
    raise no_such_player()


def change(services: Services, player_id: str, changes: dict[str, Any]) -> Profile:
    """A crash part-way is mended by asking again."""
    public_id = find(services, player_id).public_id
    if changes:
        _store(services, player_id, changes)
        log_action("A player was changed", public_id=public_id, changed=sorted(changes))
    if (profile := find(services, player_id)).is_suspended:
        resign_everywhere(services.repository, player_id)
    return profile


def _store(services: Services, player_id: str, changes: dict[str, Any]) -> None:
    values = changes | (naming(changes["name"]) if "name" in changes else {})
    with services.database.transaction() as connection:
        connection.execute(players.update().filter_by(player_id=player_id).values(values))
        raise_revisions(connection, games_naming(player_id))  # Their games hold their profile.
        if "name" in changes:
            connection.execute(seats.update().where(holds(player_id)).values(name=changes["name"]))
        if "suspended_until" in changes:
            _tell(services, connection, player_id)
    database = services.database
    database.signal(topic_of(player_id), *active_game_ids(database, player_id))
    if "name" in changes:  # Ended games have readers too.
        game_ids = [game_id for (game_id,) in database.rows(games_naming(player_id))]
        for start in taking_turns(range(0, len(game_ids), BATCH)):
            database.signal(*game_ids[start : start + BATCH])


def _tell(services: Services, connection: Connection, player_id: str) -> None:
    for hear in services.on_suspend:
        hear(connection, player_id)


def lifting(services: Services) -> Job:
    """Tells the features of suspensions that have run out."""

    def run() -> bool:
        lift = players.update().where(_IS_OVER).values(suspended_until=None)
        with services.database.transaction() as connection:
            for player_id in connection.scalars(lift.returning(players.c.player_id)).all():
                _tell(services, connection, player_id)
        return False

    def has_work() -> bool:
        return bool(services.database.rows(select(players.c.public_id).where(_IS_OVER).limit(1)))

    return Job(name="lift_suspensions", every_seconds=1, run=run, has_work=has_work)
