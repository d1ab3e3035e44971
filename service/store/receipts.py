"""Idempotency records. Those of commands are written with their events, by `log.commit`."""

from sqlalchemy import bindparam, select, tuple_

from service.store.database import Database, insert_into
from service.store.rows import Receipt
from service.store.schema import receipts

SWEEP_BATCH = 1000

_FIND = select(receipts).where(
    receipts.c.game_id == bindparam("game_id"), receipts.c.key_hash == bindparam("key_hash")
)
_EXPIRED = (
    select(receipts.c.game_id, receipts.c.key_hash)
    .where(receipts.c.created_at < bindparam("before"))
    .limit(SWEEP_BATCH)
)
_SWEEP = receipts.delete().where(tuple_(receipts.c.game_id, receipts.c.key_hash).in_(_EXPIRED))


def find_receipt(database: Database, game_id: str, key_hash: bytes) -> Receipt | None:
    rows = database.rows(_FIND, {"game_id": game_id, "key_hash": key_hash})
    return Receipt(*rows[0]) if rows else None


def save_receipt(database: Database, receipt: Receipt) -> None:
    with database.transaction() as session:
        session.run(insert_into(receipts), receipt._asdict())


def sweep_receipts(database: Database, before: int) -> int:
    """Deletes one batch of old receipts, and says how many."""
    with database.transaction() as session:
        return session.run(_SWEEP, {"before": before})
