"""Every game's events in one order, which a reader can follow without missing any.

A packed game comes whole, at the place of its last event: merging it in by position would have
each page unpack every game that was being played at the time. A reader may ask for other ended
games to come whole too, so that it makes no difference whether they are packed as it reads.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Integer, Select, Text, bindparam, case, func, select, tuple_

from hearts.pacing import taking_turns
from service.store import clock
from service.store.chain import MARK_BYTES
from service.store.database import Database
from service.store.deletions import GAME_DELETED, deletion_of
from service.store.fast import Params
from service.store.log import EVENT_COLUMNS, read_log
from service.store.packing import GAME_ENDED
from service.store.postgres import positions
from service.store.rows import EventRow, as_event_row
from service.store.schema import events, packs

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
    ending: EventRow | None = None
    """In a game that comes whole, its last event."""

    @property
    def game_id(self) -> str:
        return self.place.game_id

    @property
    def anchor(self) -> EventRow:
        """The event that was written at this position, and so shows that the log still has it."""
        return self.ending or self.event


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
_NEXT = _ROWS.where(_AFTER < _PLACE).order_by(*_ORDER).limit(1)

_ONE = _ROWS.filter_by(game_id=bindparam("game_id"), seq=bindparam("seq"))
_WHOLE_UNTIL = bindparam("whole_until", type_=Text)
_IS_ENDING = events.c.type == GAME_ENDED
_PACK = select(func.max(packs.c.last_seq)).where(packs.c.game_id == events.c.game_id)
# With CASE, only the few rows that need it pay for a look-up.
_ENDS_WHOLE = case(
    (_IS_ENDING, (events.c.at <= _WHOLE_UNTIL) | _PACK.scalar_subquery().is_not(None)), else_=False
)
_OWN = events.alias()
_OWN_ENDING = (
    select((_OWN.c.type == GAME_ENDED) & (_OWN.c.at <= _WHOLE_UNTIL))
    .where(_OWN.c.game_id == events.c.game_id)
    .order_by(_OWN.c.seq.desc())
    .limit(1)
)
_IS_IN_PLACE = case((events.c.at <= _WHOLE_UNTIL, ~_OWN_ENDING.scalar_subquery()), else_=True)
_LAST_PACKED = (
    select(packs.c.ended_at)
    .where(packs.c.ended_at < bindparam("tomorrow"))
    .order_by(packs.c.ended_at.desc())
    .limit(10)
)


class _Queries(NamedTuple):
    """Built once, as every consumer runs them at each poll."""

    page: Select[Any]
    page_in_scan: Select[Any]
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
    scan = _ROWS.add_columns(_ENDS_WHOLE).where(_AFTER < _PLACE, _THROUGH >= _PLACE)
    scan = scan.order_by(*_ORDER).limit(limit)
    return _Queries(
        page=later.add_columns(_ENDS_WHOLE).limit(limit),
        page_in_scan=scan.where(_ENDS_WHOLE | _IS_IN_PLACE),
        page_of_types=scan.where(_ENDS_WHOLE | is_wanted & _IS_IN_PLACE),
        end_of_scan=_ROWS.where(tuple_(events.c.game_id, events.c.seq).in_(far)),
        latest=final.order_by(*_BACKWARDS).limit(1),
    )


def read(
    database: Database, after: Place, limit: int, types: Sequence[str] = (), whole_until: str = ""
) -> Page:
    """The games that ended by `whole_until` come whole. A reader may raise it, but not lower it."""
    queries = _queries(database.engine.dialect.name)
    params = named("after", after) | {"limit": limit + 1, "whole_until": whole_until}
    if not types:
        found = _rows(database, queries.page, params)
        if all(row.ending or str(row.event.at) > whole_until for row in found):
            return _page(database, found, after, limit, types)
    stop = _rows(database, queries.end_of_scan, named("after", after) | {"scan": LONGEST_SCAN})
    if stop and whole_until:
        # Never just short of an ending, where a place says that the game is part read.
        same = _ROWS.filter_by(position=stop[0].place.position, game_id=stop[0].game_id)
        stop = [_last(database, same) or stop[0]]
    last = stop[0] if stop else latest(database)
    if last is None or last.place <= after:
        return Page([], after, has_more=False)
    params |= named("through", last.place) | {"types": types}
    found = _rows(database, queries.page_of_types if types else queries.page_in_scan, params)
    page = _page(database, found, after, limit, types)
    return page if page.has_more else Page(page.rows, last.place, bool(stop), last)


def packed_until(database: Database) -> str:
    """No packed game ended later. It goes into cursors, so a damaged time is passed over."""
    for (at,) in database.rows(_LAST_PACKED, {"tomorrow": clock.days_ago(-1)}):
        with suppress(TypeError, ValueError, OverflowError):
            return clock.as_text(clock.as_ms(at))
    return ""


def first_after(database: Database, place: Place) -> FeedRow | None:
    """Also one that readers cannot have yet."""
    return next(iter(_rows(database, _NEXT, named("after", place))), None)


def latest(database: Database) -> FeedRow | None:
    """The last event that a reader can have now."""
    return next(iter(_rows(database, _queries(database.engine.dialect.name).latest)), None)


def present(database: Database) -> Place:
    return row.place if (row := latest(database)) else Place()


def place_of(database: Database, game_id: str, seq: int) -> Place | None:
    row = _row_of(database, game_id, seq)
    return row.place if row else None


def mark_of(row: FeedRow) -> bytes:
    digest = row.anchor.hash  # SQLite lets a column hold a value of any type.
    return digest[:MARK_BYTES].ljust(MARK_BYTES) if isinstance(digest, bytes) else b""


def continues(database: Database, place: Place, mark: bytes) -> bool:
    """Whether this log had an event here whose hash starts with `mark`, deleted since or not.

    After a restore or a failover it may have none, or another.
    """
    if place == Place():
        return True
    game_id, seq = place.game_id, place.seq
    row = _row_of(database, game_id, seq)
    if row and row.place == place and mark_of(row).startswith(mark):
        return True
    ending = _first(database, _ROWS.filter_by(game_id=game_id).order_by(events.c.seq.desc()))
    if ending and ending.event.type == GAME_ENDED and seq < ending.place.seq:
        if ending.place.position == place.position and mark_of(ending).startswith(mark):
            return True
        if not row and (in_pack := read_log(database, game_id, seq - 1, seq)):
            return in_pack[0].hash.startswith(mark)
    if not (deletion := deletion_of(database, game_id)) or not deletion.mark(seq):
        return False
    return deletion.mark(seq).startswith(mark) or deletion.head_hash.startswith(mark)


IS_STORED = (
    select(events.c.seq)
    .filter_by(**{name: bindparam(f"read_{name}") for name in (*Place._fields, "hash")})
    .exists()
)
"""For guarding a write that rests on having read an event. `as_read` gives its parameters."""


def as_read(row: FeedRow) -> dict[str, Any]:
    return named("read", row.place._replace(seq=row.anchor.seq)) | {"read_hash": row.anchor.hash}


def written_before(database: Database, at: str, position: int) -> FeedRow | None:
    """An event earlier than both. It is about the last, as times rise with positions."""
    found, low, high = None, 0, position
    while low < high:
        middle = (low + high) // 2
        row = _last(database, _ROWS.where(events.c.position.between(low, middle)))
        if row and str(row.event.at) >= at:
            high = row.place.position
        else:
            found, low = row or found, middle + 1
    return found


def named(prefix: str, place: Place) -> dict[str, Any]:
    return {f"{prefix}_{name}": value for name, value in place._asdict().items()}


def _row_of(database: Database, game_id: str, seq: int) -> FeedRow | None:
    return next(iter(_rows(database, _ONE, {"game_id": game_id, "seq": seq})), None)


def _last(database: Database, query: Select[Any]) -> FeedRow | None:
    return _first(database, query.order_by(*_BACKWARDS))


def _first(database: Database, query: Select[Any]) -> FeedRow | None:
    return next(iter(_rows(database, query.limit(1))), None)


def _rows(database: Database, query: Select[Any], params: Params | None = None) -> list[FeedRow]:
    """A further column, if there is one, is `_ENDS_WHOLE`."""
    found = []
    for row in map(tuple, database.rows(query, params)):
        event = as_event_row(row[3:11])
        found.append(FeedRow(Place._make(row[:3]), event, event if any(row[11:]) else None))
    return found


def _page(
    database: Database, found: list[FeedRow], after: Place, limit: int, types: Sequence[str]
) -> Page:
    """Puts each whole game's other events before its ending."""
    if not any(row.ending for row in found):
        last = found[:limit][-1] if found else None
        return Page(found[:limit], last.place if last else after, len(found) > limit, last)
    wants_others = not types or not {*types} <= {GAME_ENDED, GAME_DELETED}
    rows: list[FeedRow] = []
    last, to_scan = None, LONGEST_SCAN if types else limit + 1
    for row in taking_turns(found):
        part = [row]
        if row.ending and wants_others:
            start = after.seq if after[:2] == row.place[:2] else 0
            if not (part := _whole(database, row, start, to_scan)):
                continue  # The game has just been deleted.
            to_scan -= len(part)
        wanted = [each for each in part if not types or each.event.type in types]
        if len(rows) + len(wanted) > limit:
            rows = (rows + wanted)[:limit]
            return Page(rows, rows[-1].place, True, rows[-1])
        rows += wanted
        last = part[-1]
        if not to_scan or last.place != row.place:
            return Page(rows, last.place, True, last)
    return Page(rows, last.place if last else after, len(found) > limit, last)


def _whole(database: Database, last: FeedRow, after: int, most: int) -> list[FeedRow]:
    position, game_id, seq = last.place
    found = read_log(database, game_id, after, min(after + most, seq))
    found = found or read_log(database, game_id, after, seq)[:most]  # Past a damaged log's gap.
    return [FeedRow(Place(position, game_id, each.seq), each, last.event) for each in found]
