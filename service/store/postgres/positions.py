"""Feed positions on PostgreSQL.

A position is an origin plus the writing transaction's id, so that a snapshot says which are final.
"""

from sqlalchemy import BigInteger, ColumnElement, case, func, literal_column, select

from service.store.schema import events, feed_origin


def _transaction(expression: str) -> ColumnElement[int]:
    number = literal_column(f"{expression}::text::bigint", BigInteger)
    return select(feed_origin.c.origin + number).scalar_subquery()


_ONE = literal_column("1", BigInteger)
_LAST = select(func.max(events.c.position)).correlate(None).scalar_subquery()
_OLDEST_RUNNING = _transaction("pg_snapshot_xmin(pg_current_snapshot())")
_FIRST_UNSEEN = _transaction("pg_snapshot_xmax(pg_current_snapshot())")
_OWN_IF_ANY = _transaction("pg_current_xact_id_if_assigned()")

OF_THIS_TRANSACTION = _transaction("pg_current_xact_id()")

ARE_BEHIND = func.greatest(_FIRST_UNSEEN, _OWN_IF_ANY + _ONE) <= _LAST
"""Restored into another cluster, transaction ids start again below those already in the log.
Nothing may be appended until the origin has been moved.
"""

HORIZON = case((ARE_BEHIND, _LAST + _ONE), else_=_OLDEST_RUNNING)
"""The position below which no further event can ever appear."""
