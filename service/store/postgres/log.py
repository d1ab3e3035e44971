"""Appending on PostgreSQL: one statement moves games' rows, and adds their events and receipts."""

from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import (
    BigInteger,
    Boolean,
    ClauseElement,
    ColumnElement,
    Connection,
    FromClause,
    Integer,
    LargeBinary,
    Table,
    Text,
    any_,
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

from hearts.pacing import taking_turns
from service.store.batches import Batches
from service.store.database import Write
from service.store.errors import Conflict, Unavailable
from service.store.fast import FastStatement, Params
from service.store.log import Log, changed_columns
from service.store.postgres import positions
from service.store.postgres.database import Postgres
from service.store.rows import Append, EventRow, Head
from service.store.schema import events, receipts

STORED, STALE, BUSY, BEHIND = "stored", "stale", "busy", "behind"

# One string, as psycopg's adapting of a list costs more than the query.
_GAME_IDS = func.string_to_array(bindparam("game_ids", type_=Text), literal_column("' '"))


class _PositionsBehind(Unavailable):
    def __init__(self) -> None:
        super().__init__("The database has just moved to another cluster.")


class PostgresLog(Log):
    database: Postgres

    def __init__(self, database: Postgres, heads: Table) -> None:
        super().__init__(database, heads)
        dialect, game_id = database.engine.dialect, heads.c.game_id
        several = select(game_id, *self._head_columns).where(game_id == any_(_GAME_IDS))
        self._several_heads = FastStatement(several, dialect)
        self._append = FastStatement(append_statement(heads, skip_locked=False), dialect)
        # For several games at once, where waiting for one would hold up the rest or deadlock.
        self._append_free = FastStatement(append_statement(heads, skip_locked=True), dialect)
        self._reads: Batches[str, Head | None] = Batches(self._read_heads)
        self._commits: Batches[Append, str] = Batches(self._commit_together)

    def commit(self, appends: Sequence[Append], writes: Sequence[Write] = ()) -> None:
        try:
            super().commit(appends, writes)
        except _PositionsBehind:
            self.database.prepare()  # Moves the origin.
            super().commit(appends, writes)

    def head(self, game_id: str) -> Head | None:
        return self._reads.submit(game_id)

    def _read_heads(self, game_ids: list[str]) -> list[Head | None]:
        rows = self.database.fast_rows(self._several_heads, {"game_ids": " ".join(game_ids)})
        found = {game_id: Head(*head) for game_id, *head in rows}
        return [found.get(game_id) for game_id in game_ids]

    def append(self, connection: Connection, append: Append) -> None:
        [(_, verdict)] = self._append.run(connection.connection.cursor(), append_params([append]))
        _require_stored(verdict)

    def announce(self, appends: Sequence[Append]) -> None:
        for game_id, _, head, *_ in appends:
            self.database.notify(game_id, head.version, head.revision)

    def _commit_shared(self, append: Append) -> None:
        verdict = self._commits.submit(append)
        if verdict == BUSY:
            [(_, verdict)] = self.database.fast_rows(self._append, append_params([append]))
        _require_stored(verdict)

    def _commit_together(self, appends: list[Append]) -> list[str]:
        """Whatever cannot go at once is BUSY, and left for its caller to wait for alone."""
        chosen = {append.game_id: append for append in reversed(appends)}
        params = append_params(list(chosen.values()))
        try:
            verdicts = dict(self.database.fast_rows(self._append_free, params))
        except Conflict:  # A repeated receipt, which only trying each can find.
            return [BUSY if len(appends) > 1 else STALE] * len(appends)
        return [verdicts.pop(each.game_id, BUSY) for each in appends]  # A game's first gets it.


def _require_stored(verdict: str) -> None:
    if verdict != STORED:
        raise _PositionsBehind if verdict == BEHIND else Conflict


def append_params(appends: Sequence[Append]) -> Params:
    """One JSON text, as psycopg's adapting of many values costs more than the statement."""
    records = []
    for append in appends:
        base, columns = append.base or append.head, changed_columns(append)
        records.append(
            columns
            | {f"clears_{name}": True for name, value in columns.items() if value is None}
            | {
                "game_id": append.game_id,
                "base_hash": base.head_hash,
                "base_revision": base.revision,
                "events": [_as_json(row._asdict()) for row in taking_turns(append.events)],
                "receipts": [append.receipt._asdict()] if append.receipt else [],
                "one": 1,
            }
        )
    return {"changes": orjson.dumps(records, default=_as_bytea).decode()}


def _as_json(value: Any) -> orjson.Fragment:
    return orjson.Fragment(orjson.dumps(value, default=_as_bytea))


def _as_bytea(raw: bytes) -> str:
    return f"\\x{raw.hex()}"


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


def append_statement(heads: Table, *, skip_locked: bool) -> ClauseElement:
    """Returns each game's id and verdict. No game may come twice."""
    given = _records(
        "given",
        cast(bindparam("changes", type_=Text), JSON),
        **_types(heads.c),
        **{f"clears_{each.name}": Boolean for each in heads.c if each.nullable},
        base_hash=LargeBinary,
        base_revision=BigInteger,
        events=JSON,
        receipts=JSON,
        one=Integer,
    )
    # The planner expects 100 records, and would scan up to tens of thousands of games for them.
    # After a test for equality, which all pass, it expects one, and looks each game up.
    changes = select(given).where(given.c.one == literal_column("1")).cte("changes")
    # An empty log has no last position, and gives null.
    order = select(positions.ARE_BEHIND.is_(true()).label("is_behind")).cte("feed_order")
    is_behind = select(order.c.is_behind).scalar_subquery()
    held = (
        select(changes)
        .where(*_is_at_base(heads, changes), ~is_behind)
        .with_for_update(of=heads, key_share=True, skip_locked=skip_locked)
        .cte("held")
    )
    values: dict[str, Any] = {}
    for old in heads.c:
        if not old.primary_key:
            new = func.coalesce(held.c[old.name], old)
            cleared = held.c.get(f"clears_{old.name}")
            values[old.name] = new if cleared is None else case((cleared, None), else_=new)
    moved = (
        heads.update()
        .where(*_is_at_base(heads, held))
        .values(values)
        .returning(heads.c.game_id, held.c.events, held.c.receipts)
        .cte("moved")
    )
    event = _records("event", moved.c.events, **_types(events.c[name] for name in EventRow._fields))
    receipt = _records("receipt", moved.c.receipts, **_types(receipts.c))
    new_events = select(moved.c.game_id, event, positions.OF_THIS_TRANSACTION)
    new_receipts = select(receipt).select_from(moved.join(receipt, true()))
    verdict = case(
        (changes.c.game_id.in_(select(moved.c.game_id)), literal_column(f"'{STORED}'")),
        (is_behind, literal_column(f"'{BEHIND}'")),
        (exists().where(*_is_at_base(heads, changes)), literal_column(f"'{BUSY}'")),
        else_=literal_column(f"'{STALE}'"),
    )
    return select(changes.c.game_id, verdict).add_cte(
        events.insert().from_select(list(events.c), new_events).cte("new_events"),
        receipts.insert().from_select(list(receipts.c), new_receipts).cte("new_receipts"),
    )
