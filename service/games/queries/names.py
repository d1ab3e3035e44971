"""Who sat at a player's tables, for lists in which one game must be told from another."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from service.games.roster import seats
from service.store.database import Database

_NAMES = select(*seats.c["game_id", "seat", "name"]).where(
    seats.c.game_id.in_(bindparam("game_ids", expanding=True))
)


def add_names(database: Database, lines: Sequence[dict[str, Any]]) -> None:
    """Gives each line the `names` in its `game_id`, by seat, all in one read."""
    game_ids = list({line["game_id"] for line in lines})
    rows = database.rows(_NAMES, {"game_ids": game_ids}) if game_ids else []
    names = {(game_id, seat): name for game_id, seat, name in rows}
    for line in lines:
        line["names"] = [names.get((line["game_id"], seat)) for seat in range(4)]
