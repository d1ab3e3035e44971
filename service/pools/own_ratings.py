"""A player's own ratings, and how they came about."""

from typing import Any

import orjson
from sqlalchemy import select

from service.games.queries.names import add_names
from service.pools.rating import Rating, Result
from service.pools.tables import VOID, history, member_of, pools, rated_games, ratings
from service.store.cursors import read_cursor, write_cursor
from service.store.database import Database


def in_every_pool(database: Database, player_id: str) -> list[dict[str, Any]]:
    """Those in which they have been rated."""
    theirs = ratings.select().filter_by(member_id=member_of(player_id)).where(ratings.c.games > 0)
    offered = theirs.where(ratings.c.pool.in_(select(pools.c.name))).order_by(ratings.c.pool)
    return [{"pool": row.pool, **_shown(row)} for row in database.rows(offered)]


def with_history(
    database: Database, player_id: str, pool: str, limit: int, cursor: str | None
) -> dict[str, Any]:
    own = {"member_id": member_of(player_id), "pool": pool}
    games = (
        history.select()
        .filter_by(**own)
        .add_columns(*rated_games.c["game_id", "ended_at", "result"])
    )
    games = games.join_from(history, rated_games, rated_games.c.number == history.c.number)
    if cursor is not None:
        games = games.where(history.c.number < read_cursor(cursor, int)[0])
    found = database.rows(games.order_by(history.c.number.desc()).limit(limit + 1))
    current = database.rows(ratings.select().filter_by(**own))
    entries = [_entry(row) for row in found[:limit]]
    add_names(database, entries)
    return {
        "pool": pool,
        **(_shown(current[0]) if current else Rating().shown()),
        "history": entries,
        "next_cursor": write_cursor(found[limit - 1].number) if found[limit:] else None,
    }


def _shown(row: Any) -> dict[str, int | bool]:
    return Rating(row.rating, row.deviation, row.games).shown()


def _entry(row: Any) -> dict[str, Any]:
    result = Result(**orjson.loads(row.result))
    return {
        "game_id": row.game_id.removeprefix(VOID),
        "voided": result.voids is not None,
        "ended_at": row.ended_at,
        "seat": row.seat,
        "place": result.places[row.seat],
        "resigned": row.seat in result.resigned,
        "rating_change": row.change,
        **_shown(row),
    }
