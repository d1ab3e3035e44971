"""Every game's events in one order, which a reader can follow without missing any."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, select, tuple_

from service.store.database import Database
from service.store.log import EVENT_COLUMNS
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


_ORDER = [events.c[name] for name in Place._fields]
_PLACE = tuple_(*_ORDER)


def read(database: Database, after: Place, limit: int, types: Sequence[str] = ()) -> Page:
    places = _final_places(database).where(tuple(after) < _PLACE)
    if not types:
        return _page(database, places, after, limit)
    far = database.rows(places.order_by(*_ORDER).offset(LONGEST_SCAN).limit(1))
    end = Place(*far[0]) if far else _last(database, places) or after
    wanted = places.where(tuple(end) >= _PLACE, events.c.type.in_(types))
    page = _page(database, wanted, after, limit)
    return page if page.has_more else Page(page.rows, end, has_more=bool(far))


def present(database: Database) -> Place:
    """The place of the last event that a reader can have now."""
    return _last(database, _final_places(database)) or Place()


def place_of(database: Database, game_id: str, seq: int) -> Place | None:
    rows = database.rows(select(*_ORDER).where(events.c.game_id == game_id, events.c.seq == seq))
    return Place(*rows[0]) if rows else None


def _final_places(database: Database) -> Select[Any]:
    return select(*_ORDER).where(events.c.position < database.feed_horizon())


def _last(database: Database, places: Select[Any]) -> Place | None:
    rows = database.rows(places.order_by(*[column.desc() for column in _ORDER]).limit(1))
    return Place(*rows[0]) if rows else None


def _page(database: Database, places: Select[Any], after: Place, limit: int) -> Page:
    found = database.rows(places.add_columns(*EVENT_COLUMNS).order_by(*_ORDER).limit(limit + 1))
    rows = [FeedRow(Place(*row[:3]), EventRow(*row[3:])) for row in found[:limit]]
    return Page(rows, rows[-1].place if rows else after, len(found) > limit)
