"""Idempotency records. Those of a game's commands are written with their events, by the log."""

from sqlalchemy import Connection, select, tuple_

from service.store.database import Database
from service.store.rows import Receipt
from service.store.schema import receipts

SWEEP_BATCH = 1000


def save_receipt(connection: Connection, receipt: Receipt) -> None:
    connection.execute(receipts.insert(), receipt._asdict())


def sweep_receipts(database: Database, before: int) -> int:
    """Deletes one batch of old receipts, and says how many."""
    key = (receipts.c.game_id, receipts.c.key_hash)
    expired = select(*key).where(receipts.c.created_at < before).limit(SWEEP_BATCH)
    with database.transaction() as connection:
        return connection.execute(receipts.delete().where(tuple_(*key).in_(expired))).rowcount
