"""Pages of standings, and of one hand's results."""

import threading
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from cachetools import LRUCache
from sqlalchemy import bindparam, select

from hearts.rules.refusal import Refusal
from service.games.caller import Caller
from service.games.roster import seats
from service.games.services import Services
from service.players.tables import players
from service.store.cursors import read_cursor, write_cursor
from service.store.database import Database
from service.tournaments import results
from service.tournaments.matchpoints import Field, Ranking, empty_field, rank, tripled_result
from service.tournaments.tables import entrants, entries
from service.tournaments.tournament import Tournament, entry_of, house_bot_name, load

CACHED_FIELDS = 32
RANKINGS_A_FIELD = 4
REREAD_SECONDS = 60
"""Reading only what has changed would never notice what a restore took away."""

_CHANGED = select(
    entries.c.number, entries.c.seat, entries.c.is_over, entries.c.is_disqualified, entries.c.points
).where(entries.c.tournament_id == bindparam("id"), entries.c.revision > bindparam("after"))
_SHOWN = (
    select(
        *entries.c["number", "game_id", "seat", "bot_level", "points"],
        *players.c["player_id", "public_id", "name", "is_bot"],
        seats.c.name.label("name_at_table"),
    )
    .select_from(entries)
    .outerjoin(
        entrants,
        (entrants.c.tournament_id == entries.c.tournament_id)
        & (entrants.c.number == entries.c.number),
    )
    .outerjoin(players, players.c.player_id == entrants.c.player_id)
    .outerjoin(seats, (seats.c.game_id == entries.c.game_id) & (seats.c.seat == entries.c.seat))
    .where(
        entries.c.tournament_id == bindparam("id"),
        entries.c.number.in_(bindparam("numbers", expanding=True)),
    )
)


class _Known(NamedTuple):
    """One result moves everybody's score, so scores are worked out here and never stored."""

    revision: int
    read_whole_at: float
    field: Field
    rankings: LRUCache[range, Ranking]


_known: LRUCache[tuple[str, str], _Known] = LRUCache(CACHED_FIELDS)
_lock = threading.Lock()


def standings(
    services: Services, tournament: Tournament, caller: Caller, cursor: str | None, limit: int
) -> dict[str, Any]:
    """A score tells something of its hands, so none counts that the reader has yet to play."""
    database, start = services.database, _start(cursor)
    if not tournament.is_closed:
        services.consumers.freshen(results.CONSUMER)
        tournament = load(database, tournament.id)
    own = caller.player and entry_of(database, tournament.id, caller.player.id)
    through = own.reached if own else 0
    if tournament.is_closed or caller.is_operator:
        through = tournament.hands
    field, ranking = _ranked(database, tournament, range(through))
    page = ranking.order[start : start + limit].tolist()
    # They may have entered since the tournament's row was read.
    mine = [own.number] if own and own.number < len(field.seats) and not own.is_disqualified else []
    lines = {
        row.number: _who(row, tournament, caller)
        | _earned(ranking, row.number)
        | {"hands": len(row.points)}
        for row in _shown(database, tournament, [*page, *mine])
    }
    return {
        "standings": [lines[number] for number in page if number in lines],
        "own": lines.get(mine[0]) if mine else None,
        "through_hand": through,
        "ranked": len(ranking.order),
        "still_playing": int((~field.is_over & ~field.is_out).sum()),
        "next_cursor": _next_cursor(start + limit, len(ranking.order)),
    }


def hand_results(
    database: Database,
    tournament: Tournament,
    caller: Caller,
    hand_number: int,
    cursor: str | None,
    limit: int,
) -> dict[str, Any]:
    if not 1 <= hand_number <= tournament.hands:
        raise Refusal("not_found", f"This tournament's hands are 1 to {tournament.hands}.")
    if not tournament.is_closed:
        raise Refusal("tournament_open", "A hand's results are shown once the tournament closes.")
    field, ranking = _ranked(database, tournament, range(hand_number - 1, hand_number))
    order, start = ranking.order[field.finished[ranking.order] >= hand_number], _start(cursor)
    found, listed = [], ranking.scores[order]
    for row in _shown(database, tournament, order[start : start + limit].tolist()):
        points = row.points[hand_number - 1]
        played = {"points": points[row.seat], "table_points": points}
        played["result"] = tripled_result(points, row.seat) / 3
        # Only among those listed: the others, who did not finish the hand, have scores too.
        played["rank"] = 1 + int((listed > ranking.scores[row.number]).sum())
        found.append(_who(row, tournament, caller) | _earned(ranking, row.number) | played)
    return {"results": found, "next_cursor": _next_cursor(start + limit, len(order))}


def _ranked(database: Database, tournament: Tournament, hands: range) -> tuple[Field, Ranking]:
    key, now = (tournament.id, tournament.seed), time.monotonic()
    with _lock:
        known = _known.get(key)
    if known is None or known.revision != tournament.revision:
        if known and known.revision < tournament.revision and _is_recent(known, now):
            after, read_whole_at, field, _ = known
        else:
            after, read_whole_at, field = 0, now, empty_field(tournament.hands)
        field = field.with_entries(database.rows(_CHANGED, {"id": tournament.id, "after": after}))
        known = _Known(tournament.revision, read_whole_at, field, LRUCache(RANKINGS_A_FIELD))
    with _lock:
        _known[key] = known
        if hands not in known.rankings:
            known.rankings[hands] = rank(known.field, hands)
        return known.field, known.rankings[hands]


def _is_recent(known: _Known, now: float) -> bool:
    return now - known.read_whole_at < REREAD_SECONDS


def _shown(database: Database, tournament: Tournament, numbers: Sequence[int]) -> list[Any]:
    found = database.rows(_SHOWN, {"id": tournament.id, "numbers": numbers})
    by_number = {row.number: row for row in found}
    return [by_number[number] for number in numbers if number in by_number]


def _who(row: Any, tournament: Tournament, caller: Caller) -> dict[str, Any]:
    is_you = caller.player is not None and caller.player.id == row.player_id
    # A deleted game keeps no names.
    name = (row.name_at_table or house_bot_name(row.bot_level)) if row.bot_level else row.name
    return {
        "name": name,
        "public_id": row.public_id,
        "is_bot": bool(row.bot_level or row.is_bot),
        "bot_level": row.bot_level,
        "seat": row.seat,
        "game_id": row.game_id if tournament.is_closed or is_you or caller.is_operator else None,
        "you": is_you,
        **({"player_id": row.player_id} if caller.is_operator else {}),
    }


def _earned(ranking: Ranking, number: int) -> dict[str, Any]:
    return {
        "rank": ranking.ranks.item(number),
        "score": ranking.scores.item(number),
        "matchpoints": ranking.matchpoints.item(number),
        "possible": ranking.possible.item(number),
    }


def _start(cursor: str | None) -> int:
    return int(read_cursor(cursor, int)[0]) if cursor else 0


def _next_cursor(place: int, count: int) -> str | None:
    return write_cursor(place) if place < count else None
