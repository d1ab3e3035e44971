"""Features read the log through consumers, which keeps them off a move's path."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Connection, bindparam

from service import metrics
from service.store import clock, feed
from service.store.background import Background
from service.store.database import Database, Write, insert_into
from service.store.errors import Conflict, Unavailable
from service.store.feed_delay import FeedDelay
from service.store.leases import Lease
from service.store.schema import consumers

LEASE_MS = 3000
BATCH = 50
FRESHEN_SECONDS = 1.0

_ALL = consumers.select()
_CURRENT = _ALL.where(
    consumers.c.name == bindparam("name"), consumers.c.version >= bindparam("version")
)
_UNMOVED: dict[str, Any] = {
    name: bindparam(f"from_{name}") for name in ("name", "version", *feed.Place._fields)
}


@dataclass(frozen=True, kw_only=True)
class Consumer:
    name: str
    handle: Callable[[Sequence[feed.FeedRow]], Write]
    """Reads what it needs for a batch of events, and returns what to write with the cursor."""
    types: tuple[str, ...] = ()
    """The events that it wants; all, if empty."""
    version: int = 1
    """Raise it to have the consumer rebuilt. Nodes with a lower one leave it alone."""
    reset: Write | None = None
    """Runs as the cursor goes back to the start, to remove what will be made again."""
    rebuilds: bool = True
    """False where reading the log again would repeat an effect, such as a message sent."""
    poll_seconds: float = 0.5


class Consumers:
    """The guard on the cursor makes each batch count once."""

    def __init__(self, database: Database, background: Background) -> None:
        self.by_name: dict[str, Consumer] = {}
        self._database = database
        self._background = background
        self._lease = Lease(consumers.c.leased_until, LEASE_MS, holder=consumers.c.leased_by)
        self._current = _CURRENT.add_columns(self._lease.is_free)
        # A restore takes the cursor back with the log. But a batch that was read just before a
        # failover could still move it to a lost event.
        self._move = self._lease.hold(LEASE_MS).filter_by(**_UNMOVED).where(feed.IS_STORED)
        if database.engine.dialect.name == "postgresql":
            background.repeat("feed_delay", FeedDelay(database).look)

    def add(self, consumer: Consumer) -> None:
        self.by_name[consumer.name] = consumer
        self._background.repeat(consumer.name, partial(self._poll, consumer))

    def catch_up(self, name: str, seconds: float, until: feed.Place | None = None) -> bool:
        """Work here and now, up to a place or the present. False if the time ran out first."""
        consumer, deadline = self.by_name[name], time.monotonic() + seconds
        until = until or feed.present(self._database)
        while _place(row := self._row(consumer)) < until:
            if time.monotonic() >= deadline:
                return False
            began, has_more = time.monotonic(), False
            with suppress(Conflict):
                has_more = row.version == consumer.version and self._advance(consumer, row)
            time.sleep(time.monotonic() - began if has_more else 0.005)  # Rests as `_poll` does.
        return True

    def freshen(self, name: str) -> None:
        """Before reading its rows for a reply. A database that takes no writes is still read."""
        with suppress(Unavailable):
            self.catch_up(name, FRESHEN_SECONDS)

    def hold_past(self, connection: Connection, place: feed.Place) -> bool:
        """Whether all have read this far. None can start again until the transaction ends."""
        ours = _ALL.where(consumers.c.name.in_(self.by_name))
        rows = connection.execute(ours.with_for_update(read=True)).all()
        return len(rows) == len(self.by_name) and all(_place(row) >= place for row in rows)

    def require_whole(self, name: str) -> None:
        """As `freshen`, for rows that a rebuild removes. Part of them must not pass for all."""
        is_behind = False
        with suppress(Unavailable):
            is_behind = not self.catch_up(name, FRESHEN_SECONDS)
        if is_behind:
            raise Unavailable("Past games are still being counted, as after a rebuild.")

    def rebuild(self, name: str) -> None:
        """Start again from the first event."""
        consumer = self.by_name[name]
        with self._database.transaction() as connection:
            connection.execute(consumers.delete().filter_by(name=name))
            _begin(connection, consumer)

    def _poll(self, consumer: Consumer) -> float:
        row, now = self._row(consumer), clock.now_ms()
        waiting = feed.first_after(self._database, _place(row))
        with suppress(TypeError, ValueError):  # An event's time may be damaged.
            lag = max(now - clock.as_ms(waiting.event.at), 0) if waiting else 0
            metrics.CONSUMER_LAG.labels(consumer.name).set(lag / 1000)
        if not waiting or not row.is_free or row.version > consumer.version:
            return consumer.poll_seconds
        began = time.monotonic()
        has_more = self._advance(consumer, row)
        # With a backlog it rests for as long as it worked, which leaves requests half the time.
        return time.monotonic() - began if has_more else consumer.poll_seconds

    def _advance(self, consumer: Consumer, row: Any) -> bool:
        """Handles one batch, and says whether more is waiting."""
        page = feed.read(self._database, _place(row), BATCH, consumer.types)
        if page.last is None:
            return False
        write = consumer.handle(page.rows) if page.rows else None
        params = feed.named("from", _place(row)) | page.end._asdict() | feed.as_read(page.last)
        params |= {"from_name": row.name, "from_version": row.version}
        with self._database.transaction() as connection:
            if not connection.execute(self._move, params).rowcount:
                raise Conflict
            if write:
                write(connection)
        return page.has_more

    def _row(self, consumer: Consumer) -> Any:
        own = {"name": consumer.name, "version": consumer.version}
        while not (rows := self._database.rows(self._current, own)):
            with self._database.transaction() as connection:
                _begin(connection, consumer)
        return rows[0]


def have_passed(database: Database, place: feed.Place) -> set[tuple[str, int]]:
    """The name and version of each consumer that has read this far."""
    rows = database.rows(_ALL)
    return {(row.name, row.version) for row in rows if _place(row) >= place}


def _begin(connection: Connection, consumer: Consumer) -> None:
    """Puts the cursor at the start, unless another node has just done so for this version."""
    start = {"version": consumer.version, "leased_by": "", "leased_until": 0}
    start |= feed.Place()._asdict()
    insert = insert_into(connection, consumers).values(name=consumer.name, **start)
    upsert = insert.on_conflict_do_update(
        index_elements=["name"], set_=start, where=consumers.c.version < consumer.version
    )
    if connection.execute(upsert.returning(consumers.c.name)).first() and consumer.reset:
        consumer.reset(connection)


def _place(row: Any) -> feed.Place:
    return feed.Place(row.position, row.game_id, row.seq)
