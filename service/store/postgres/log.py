"""The one statement that moves games' rows on PostgreSQL, and adds their events and receipts."""

from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import (
    BigInteger,
    Boolean,
    ClauseElement,
    ColumnElement,
    FromClause,
    Integer,
    LargeBinary,
    Text,
    bindparam,
    case,
    cast,
    column,
    exists,
    func,
    literal_column,
    select,
    true,
)
from sqlalchemy.dialects.postgresql import JSON

from service.store.database import Params, new_columns
from service.store.rows import Change, EventRow, Summary
from service.store.schema import events, feed_origin, games, receipts

STORED, STALE, BUSY = "stored", "stale", "busy"

# A feed position is the writing transaction's id, so that `pg_snapshot_xmin` says which are final.
_THIS_TRANSACTION = literal_column("pg_current_xact_id()::text::bigint", BigInteger)
_MOVING = [games.c[name] for name in (*Summary._fields, "revision")]


def append_params(changes: Sequence[Change]) -> Params:
    """One JSON text, as psycopg's adapting of many values costs more than the statement."""
    records = []
    for change in changes:
        base, columns = change.base or change.head, new_columns(change)
        records.append(
            columns
            | {
                "game_id": change.game_id,
                "base_hash": base.head_hash,
                "base_revision": base.revision,
                "sets_due_at": "due_at" in columns,
                "events": [row._asdict() for row in change.events],
                "receipts": [change.receipt._asdict()] if change.receipt else [],
                "one": 1,
            }
        )
    return {"changes": orjson.dumps(records, default=lambda raw: f"\\x{raw.hex()}").decode()}


def _records(name: str, source: ColumnElement[Any], **types: Any) -> FromClause:
    columns = [column(field, type_) for field, type_ in types.items()]
    records = func.json_to_recordset(source).table_valued(*columns, joins_implicitly=True)
    return records.render_derived(name, with_types=True)


def _types(columns: Any) -> dict[str, Any]:
    return {each.name: each.type for each in columns}


def _is_at_base(game: FromClause, change: FromClause) -> list[ColumnElement[bool]]:
    return [
        game.c.game_id == change.c.game_id,
        game.c.head_hash == change.c.base_hash,
        game.c.revision == change.c.base_revision,
    ]


def _append(*, skip_locked: bool) -> ClauseElement:
    """Returns each game's id and verdict. No game may come twice."""
    given = _records(
        "given",
        cast(bindparam("changes", type_=Text), JSON),
        **_types([games.c.game_id, *_MOVING]),
        base_hash=LargeBinary,
        base_revision=BigInteger,
        sets_due_at=Boolean,
        events=JSON,
        receipts=JSON,
        one=Integer,
    )
    # The planner expects 100 records, and would scan up to tens of thousands of games for them.
    # After a test for equality, which all pass, it expects one, and looks each game up.
    changes = select(given).where(given.c.one == literal_column("1")).cte("changes")
    held = (
        select(changes)
        .where(*_is_at_base(games, changes))
        .with_for_update(of=games, key_share=True, skip_locked=skip_locked)
        .cte("held")
    )
    values: dict[str, Any] = {old.name: func.coalesce(held.c[old.name], old) for old in _MOVING}
    values["due_at"] = case((held.c.sets_due_at, held.c.due_at), else_=games.c.due_at)
    moved = (
        games.update()
        .where(*_is_at_base(games, held))
        .values(values | {"leased_until": literal_column("0")})
        .returning(games.c.game_id, held.c.events, held.c.receipts)
        .cte("moved")
    )
    event = _records("event", moved.c.events, **_types(events.c[name] for name in EventRow._fields))
    position = select(feed_origin.c.origin + _THIS_TRANSACTION).scalar_subquery()
    receipt = _records("receipt", moved.c.receipts, **_types(receipts.c))
    new_events = select(moved.c.game_id, event, position)
    new_receipts = select(receipt).select_from(moved.join(receipt, true()))
    verdict = case(
        (changes.c.game_id.in_(select(moved.c.game_id)), literal_column(f"'{STORED}'")),
        (exists().where(*_is_at_base(games, changes)), literal_column(f"'{BUSY}'")),
        else_=literal_column(f"'{STALE}'"),
    )
    return select(changes.c.game_id, verdict).add_cte(
        events.insert().from_select(list(events.c), new_events).cte("new_events"),
        receipts.insert().from_select(list(receipts.c), new_receipts).cte("new_receipts"),
    )


APPEND = _append(skip_locked=False)
APPEND_UNLESS_LOCKED = _append(skip_locked=True)
"""For several games at once, where waiting for one would hold up the rest or deadlock."""
