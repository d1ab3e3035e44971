"""A player's results."""

from typing import Any

from sqlalchemy import func, select

from service.games.projections.results import results
from service.games.roster import seats
from service.store.database import Database

_SUMS = {"wins": "won", "hands": "hands", "points": "points", "moons": "moons"}


def stats(database: Database, player_id: str) -> dict[str, Any]:
    sums = [func.sum(results.c[column]).label(name) for name, column in _SUMS.items()]
    query = select(func.count().label("games"), *sums).where(
        seats.c.player_id == player_id,
        results.c.game_id == seats.c.game_id,
        results.c.seat == seats.c.seat,
    )
    totals = {name: int(value or 0) for name, value in database.rows(query)[0]._asdict().items()}
    per_hand = totals["points"] / totals["hands"] if totals["hands"] else None
    return {"player_id": player_id, **totals, "points_per_hand": per_hand}
