"""An integrator's players, known by `player_id`."""

from typing import Any

from service.games.draft import next_revision
from service.games.hearts import Hearts
from service.store import catalog, log
from service.store.errors import Conflict, Unavailable
from service.store.rows import Change


def stats(hearts: Hearts, player_id: str) -> dict[str, Any]:
    totals = catalog.player_totals(hearts.database, player_id)
    per_hand = totals.points / totals.hands if totals.hands else None
    return {"player_id": player_id, **totals._asdict(), "points_per_hand": per_hand}


def erase(hearts: Hearts, player_id: str) -> None:
    # Asked again until none is left, since a rematch may copy the name meanwhile.
    while game_ids := catalog.games_of_player(hearts.database, player_id):
        for game_id in game_ids:
            try:
                _erase_from(hearts, game_id, player_id)
            except Conflict:
                continue
    hearts.database.forget_old_rows()


def _erase_from(hearts: Hearts, game_id: str, player_id: str) -> None:
    """It needs no replay, so it works on a damaged game too."""
    head, roster, _ = hearts.tables.opening(game_id)
    if head is None:
        raise Unavailable("A game's derived rows are missing. Run `hearts rebuild`.")
    seats = tuple(
        seat._replace(name=None, player_id=None) if seat.player_id == player_id else seat
        for seat in roster.seats
    )
    roster = roster._replace(revision=next_revision(roster.revision), seats=seats)
    revised = head._replace(revision=roster.revision)
    change = Change(game_id, head, revised, (), {}, roster)
    log.commit(hearts.database, change)
    hearts.database.announce(change)
