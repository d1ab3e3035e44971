"""Work that the server owes is a `due_at` in a game's row, which any node may lease."""

from sqlalchemy import Integer, bindparam, select

from service.store.database import Database
from service.store.schema import games

_FREE = (games.c.due_at <= bindparam("now"), games.c.leased_until <= bindparam("now"))
_DUE = (
    select(games.c.game_id, games.c.due_at)
    .where(games.c.due_at.is_not(None), games.c.bots_only == bindparam("bots_only"), *_FREE)
    .order_by(games.c.due_at)
    .limit(bindparam("limit", type_=Integer))
)
_ONE_GAME = games.update().where(games.c.game_id == bindparam("game"))
_POSTPONE = _ONE_GAME.values(leased_until=bindparam("until"))
_LEASE = _POSTPONE.where(*_FREE)


def lease_due(
    database: Database, *, bots_only: bool, now: int, until: int, limit: int
) -> list[tuple[str, int]]:
    """The longest-overdue games, with their due times. A commit to a game ends its lease.

    A lease only saves effort. It is the guard on a commit that makes the work happen once.
    """
    due = database.rows(_DUE, {"bots_only": int(bots_only), "now": now, "limit": limit})
    if not due:
        return []
    with database.transaction() as session:
        return [
            (game_id, due_at)
            for game_id, due_at in sorted(due)  # One order for all, so that nodes cannot deadlock.
            if session.run(_LEASE, {"game": game_id, "now": now, "until": until})
        ]


def postpone(database: Database, game_id: str, until: int) -> None:
    with database.transaction() as session:
        session.run(_POSTPONE, {"game": game_id, "until": until})
