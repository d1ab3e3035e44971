"""What the store needs of a database, and how Core statements are run on one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from typing import Any, Protocol

from sqlalchemy import ClauseElement, Connection, Dialect, Engine, Insert, Table

from service.store.rows import Change, Head
from service.store.schema import games

Params = Mapping[str, Any]
NO_PARAMS: Params = {}
HEAD_COLUMNS = [games.c[name] for name in Head._fields]


class Audience(Protocol):
    """Whoever wants to hear of commits by any process."""

    def heard(self, game_id: str, version: int, revision: int) -> None: ...

    def missed_some(self) -> None: ...

    def wait_until_interested(self) -> bool:
        """Block while nobody is listening, and say whether it did."""

    @property
    def closed(self) -> bool: ...


class Session:
    """Runs Core statements, each compiled once, straight on the driver's cursor.

    Going through `Connection.execute` costs more than most of these statements do.
    """

    __slots__ = ("_cursor", "_dialect")

    def __init__(self, cursor: Any, dialect: Dialect) -> None:
        self._cursor = cursor
        self._dialect = dialect

    def rows(self, statement: ClauseElement, params: Params = NO_PARAMS) -> list[Any]:
        self.run(statement, params)
        rows: list[Any] = self._cursor.fetchall()
        return rows

    def run(self, statement: ClauseElement, params: Params = NO_PARAMS) -> int:
        """Returns the number of rows changed."""
        sql, constants = _compiled(statement, self._dialect)
        self._cursor.execute(sql, {**constants, **params} if constants else params)
        changed: int = self._cursor.rowcount
        return changed

    def run_many(self, statement: ClauseElement, params: Sequence[Params]) -> None:
        sql, constants = _compiled(statement, self._dialect)
        self._cursor.executemany(sql, [{**constants, **each} for each in params])


@lru_cache(maxsize=1024)
def _compiled(statement: ClauseElement, dialect: Dialect) -> tuple[str, Params]:
    compiled: Any = statement.compile(dialect=dialect)
    binds = compiled.bind_names.items()
    return str(compiled), {name: bind.value for bind, name in binds if not bind.required}


class Database(ABC):
    """Its methods raise Unavailable or Conflict in place of the driver's errors."""

    engine: Engine

    @abstractmethod
    def rows(self, statement: ClauseElement, params: Params = NO_PARAMS) -> list[Any]:
        """Read, outside any transaction."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[Session]:
        """Write all or nothing, durably."""

    @abstractmethod
    def head(self, game_id: str) -> Head | None:
        """The read behind every view, which each database does in its cheapest way."""

    @abstractmethod
    def commit_append(self, change: Change) -> None:
        """`append`, atomically and durably. Other callers' changes may share the commit."""

    @abstractmethod
    def append(self, session: Session, change: Change) -> None:
        """Move the game's row from its base, and add the events and the receipt."""

    @abstractmethod
    def feed_horizon(self) -> int:
        """A feed position below which no further event can ever appear."""

    def announce(self, change: Change) -> None:  # noqa: B027
        """Tell other processes' listeners of a commit, where they would not see it themselves."""

    @abstractmethod
    def listen(self, audience: Audience) -> None:
        """Report commits until the audience closes."""

    @abstractmethod
    def migrating(self) -> AbstractContextManager[Connection]:
        """A transaction that excludes every other migrator."""

    @abstractmethod
    def prepare(self) -> None:
        """Ready a migrated database for service."""

    def forget_old_rows(self) -> None:  # noqa: B027
        """Remove replaced rows from the database's files, where that is ours to do."""

    def exists(self) -> bool:
        """False only where connecting would create it."""
        return True

    def is_stored_in(self, path: str) -> bool:
        return False

    def close(self) -> None:
        self.engine.dispose()


@cache
def insert_into(table: Table) -> Insert:
    return table.insert().inline()


def new_columns(change: Change) -> dict[str, Any]:
    columns = dict(change.summary)
    if change.base and change.head.revision != change.base.revision:
        columns["revision"] = change.head.revision
    return columns
