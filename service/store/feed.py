"""Every game's events in one order, which a reader can follow without missing any."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Exists, Integer, Select, bindparam, select, tuple_

from service.store.chain import MARK_BYTES
from service.store.database import Database
from service.store.deletions import deletion_of
from service.store.fast import Params
from service.store.log import EVENT_COLUMNS
from service.store.postgres import positions
from service.store.rows import EventRow
from service.store.schema import events

LONGEST_SCAN = 5000
"""How many events one read passes over in search of some types."""


class Place(NamedTuple):
    """Places sort in the feed's order. The default one comes before every event."""

    position: int = 0
    game_id: str = ""
    seq: int = 0


class FeedRow(NamedTuple):
    place: Place
    event: EventRow

    @property
    def game_id(self) -> str:
        return self.place.game_id


class Page(NamedTuple):
    rows: Sequence[FeedRow]
    end: Place
    """Where to read on from. It can lie past the last row, where other types were passed over."""
    has_more: bool
    last: FeedRow | None = None
    """The event at `end`, if the read got anywhere."""


_ORDER = [events.c[name] for name in Place._fields]
_PLACE = tuple_(*_ORDER)
_ROWS = select(*_ORDER, *EVENT_COLUMNS)
_AFTER = tuple_(*[bindparam(f"after_{each.name}", type_=each.type) for each in _ORDER])
_THROUGH = tuple_(*[bindparam(f"through_{each.name}", type_=each.type) for each in _ORDER])
_BACKWARDS = [column.desc() for column in _ORDER]


class _Queries(NamedTuple):
    """Built once, as every consumer runs them at each poll."""

    page: Select[Any]
    page_of_types: Select[Any]
    end_of_scan: Select[Any]
    latest: Select[Any]


@cache
def _queries(dialect: str) -> _Queries:
    # SQLite has one writer at a time, so its positions appear in order.
    final = _ROWS if dialect == "sqlite" else _ROWS.where(events.c.position < positions.HORIZON)
    later, limit = final.where(_AFTER < _PLACE).order_by(*_ORDER), bindparam("limit", type_=Integer)
    far = later.with_only_columns(events.c.game_id, events.c.seq).correlate(None)
    far = far.offset(bindparam("scan", type_=Integer)).limit(1)
    is_wanted = events.c.type.in_(bindparam("types", expanding=True))
    wanted = _ROWS.where(_AFTER < _PLACE, _THROUGH >= _PLACE, is_wanted)
    return _Queries(
        page=later.limit(limit),
        page_of_types=wanted.order_by(*_ORDER).limit(limit),
        end_of_scan=_ROWS.where(tuple_(events.c.game_id, events.c.seq).in_(far)),
        latest=final.order_by(*_BACKWARDS).limit(1),
    )


def read(database: Database, after: Place, limit: int, types: Sequence[str] = ()) -> Page:
    queries, params = _queries(database.engine.dialect.name), _named("after", after)
    if not types:
        return _page(_rows(database, queries.page, params | {"limit": limit + 1}), after, limit)
    stop = _rows(database, queries.end_of_scan, params | {"scan": LONGEST_SCAN})
    last = stop[0] if stop else latest(database)
    if last is None or last.place <= after:
        return Page([], after, has_more=False)
    params |= _named("through", last.place) | {"limit": limit + 1, "types": types}
    page = _page(_rows(database, queries.page_of_types, params), after, limit)
    return page if page.has_more else Page(page.rows, last.place, bool(stop), last)


def first_after(database: Database, place: Place) -> FeedRow | None:
    return read(database, place, 1).last


def latest(database: Database) -> FeedRow | None:
    """The last event that a reader can have now."""
    return next(iter(_rows(database, _queries(database.engine.dialect.name).latest)), None)


def present(database: Database) -> Place:
    return row.place if (row := latest(database)) else Place()


def place_of(database: Database, game_id: str, seq: int) -> Place | None:
    row = _row_of(database, game_id, seq)
    return row.place if row else None


def mark_of(row: FeedRow) -> bytes:
    digest = row.event.hash  # SQLite lets a column hold a value of any type.
    return digest[:MARK_BYTES].ljust(MARK_BYTES) if isinstance(digest, bytes) else b""


def continues(database: Database, place: Place, mark: bytes) -> bool:
    """Whether this log had an event here whose hash starts with `mark`, deleted since or not.

    After a restore or a failover it may have none, or another.
    """
    if place == Place():
        return True
    if row := _row_of(database, place.game_id, place.seq):
        return row.place == place and mark_of(row).startswith(mark)
    deletion = deletion_of(database, place.game_id)
    kept = deletion.mark(place.seq) if deletion else b""
    return bool(kept) and kept.startswith(mark)


def is_stored(row: FeedRow) -> Exists:
    """For guarding a write that rests on having read this event."""
    same = {**row.place._asdict(), "hash": row.event.hash}
    return select(events.c.seq).filter_by(**same).exists()


def written_before(database: Database, at: str, position: int) -> FeedRow | None:
    """An event earlier than both. It is about the last, as times rise with positions."""
    found, low, high = None, 0, position
    while low < high:
        middle = (low + high) // 2
        row = _last(database, _ROWS.where(events.c.position.between(low, middle)))
        if row and row.event.at >= at:
            high = row.place.position
        else:
            found, low = row or found, middle + 1
    return found


def _named(prefix: str, place: Place) -> dict[str, Any]:
    return {f"{prefix}_{name}": value for name, value in place._asdict().items()}


def _row_of(database: Database, game_id: str, seq: int) -> FeedRow | None:
    return _first(database, _ROWS.where(events.c.game_id == game_id, events.c.seq == seq))


def _last(database: Database, query: Select[Any]) -> FeedRow | None:
    return _first(database, query.order_by(*_BACKWARDS))


def _first(database: Database, query: Select[Any]) -> FeedRow | None:
    return next(iter(_rows(database, query.limit(1))), None)


def _rows(database: Database, query: Select[Any], params: Params | None = None) -> list[FeedRow]:
    return [FeedRow(Place(*row[:3]), EventRow(*row[3:])) for row in database.rows(query, params)]


def _page(found: list[FeedRow], after: Place, limit: int) -> Page:
    if not (rows := found[:limit]):
        return Page([], after, has_more=False)
    return Page(rows, rows[-1].place, len(found) > limit, rows[-1])
