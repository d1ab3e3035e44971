"""Feed positions on PostgreSQL.

A position is an origin plus the writing transaction's id, so that a snapshot says which are final.
"""

from sqlalchemy import BigInteger, ColumnElement, case, func, literal_column, select

from service.store.schema import events, feed_origin


def _position(transaction: str) -> ColumnElement[int]:
    return select(feed_origin.c.origin + literal_column(transaction, BigInteger)).scalar_subquery()


_NEXT_TRANSACTION = "pg_snapshot_xmax(pg_current_snapshot())::text::bigint"
_LAST = select(func.max(events.c.position)).correlate(None).scalar_subquery()
_OLDEST_RUNNING = _position("pg_snapshot_xmin(pg_current_snapshot())::text::bigint")
# A transaction sees its own events too, though its id may be past its snapshot's.
_FIRST_UNSEEN = _position(
    f"greatest({_NEXT_TRANSACTION}, pg_current_xact_id_if_assigned()::text::bigint + 1)"
)

OF_THIS_TRANSACTION = _position("pg_current_xact_id()::text::bigint")

ARE_BEHIND = _FIRST_UNSEEN <= _LAST
"""Restored into another cluster, transaction ids start again below those already in the log.
Nothing may be appended until the origin has been moved.
"""

MOVE_ORIGIN = (
    feed_origin.update()
    .where(feed_origin.c.origin + literal_column(_NEXT_TRANSACTION, BigInteger) <= _LAST)
    .values(origin=_LAST + 1)
)

HORIZON = case((ARE_BEHIND, _LAST + 1), else_=_OLDEST_RUNNING)
"""The position below which no further event can ever appear."""
