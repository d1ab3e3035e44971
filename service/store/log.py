"""Writing and reading one game: its events, and the rows that commit with them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Delete, Select, Table, bindparam, or_, select

from service.store.database import HEAD_COLUMNS, Database, Session, insert_into
from service.store.rows import Change, EventRow, Head, Result, Roster, SeatRow
from service.store.schema import checkpoints, events, games, results, rosters, seats

END_OF_LOG = 2**31 - 1
EVENT_COLUMNS = [events.c[name] for name in EventRow._fields]

_GAME = bindparam("game_id", type_=games.c.game_id.type)
_EVENTS = (
    select(*EVENT_COLUMNS)
    .where(events.c.game_id == _GAME, events.c.seq.between(bindparam("first"), bindparam("last")))
    .order_by(events.c.seq)
)
_OPENING = (
    select(
        *HEAD_COLUMNS,
        checkpoints.c.state,
        *[rosters.c[name] for name in Roster._fields[:-1]],
        *[seats.c[name] for name in SeatRow._fields],
    )
    .select_from(
        rosters.join(seats, seats.c.game_id == rosters.c.game_id)
        .outerjoin(games, games.c.game_id == rosters.c.game_id)
        .outerjoin(checkpoints, checkpoints.c.game_id == rosters.c.game_id)
    )
    .where(rosters.c.game_id == _GAME)
    .order_by(seats.c.seat)
)


def commit(database: Database, *changes: Change) -> None:
    """Store every change or, with Conflict, none."""
    first = changes[0]
    if len(changes) == 1 and not (first.roster or first.checkpoint or first.results):
        database.commit_append(first)
        return
    with database.transaction() as session:
        for change in changes:
            _write(database, session, change)


def _write(database: Database, session: Session, change: Change) -> None:
    game = {"game_id": change.game_id}
    if change.base is None:
        row = {**game, **change.summary, "revision": change.head.revision, "leased_until": 0}
        session.run(insert_into(games), row)
        change = change._replace(summary={})
    database.append(session, change)
    if change.roster:
        roster = change.roster._asdict()
        sitting = [{"seat": n, **seat._asdict()} for n, seat in enumerate(roster.pop("seats"))]
        replace_rows(session, rosters, change.game_id, [roster])
        replace_rows(session, seats, change.game_id, sitting)
    if change.checkpoint:
        replace_rows(session, checkpoints, change.game_id, [{"state": change.checkpoint}])
    if change.results:
        replace_results(session, change.game_id, change.results)


def replace_results(session: Session, game_id: str, rows: Sequence[Result]) -> None:
    replace_rows(session, results, game_id, [row._asdict() for row in rows])


def replace_rows(
    session: Session, table: Table, game_id: str, rows: Sequence[dict[str, Any]]
) -> None:
    game = {"game_id": game_id}
    session.run(_delete_from(table), game)
    if rows:
        session.run_many(insert_into(table), [game | row for row in rows])


@cache
def _delete_from(table: Table) -> Delete:
    return table.delete().where(table.c.game_id == _GAME)


def read_opening(database: Database, game_id: str) -> tuple[Head | None, Roster, str | None] | None:
    """The head, roster and checkpoint of one moment. The head is None until a rebuild."""
    rows = database.rows(_OPENING, {"game_id": game_id})
    if not rows:
        return None
    first = rows[0]
    head = None if first[0] is None else Head(*first[:3])
    roster = Roster._make((*first[4:9], tuple([SeatRow(*row[9:]) for row in rows])))
    return head, roster, first[3]


def read_events(
    database: Database,
    game_id: str,
    after: int = 0,
    through: int = END_OF_LOG,
    types: tuple[str, ...] = (),
) -> list[EventRow]:
    span = {"game_id": game_id, "first": after + 1, "last": through}
    rows = database.rows(_events_of(types) if types else _EVENTS, span)
    return [tuple.__new__(EventRow, row) for row in rows]


@cache
def _events_of(types: tuple[str, ...]) -> Select[Any]:
    return _EVENTS.where(or_(*[events.c.type == name for name in types]))
