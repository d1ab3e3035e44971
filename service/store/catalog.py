"""Questions across games: lists, a player's results, and the global feed."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Integer, Select, bindparam, func, literal_column, select, tuple_, union

from service.store.database import HEAD_COLUMNS, Database
from service.store.log import EVENT_COLUMNS
from service.store.rows import EventRow, Head
from service.store.schema import events, games, results, rosters, seats

_LIMIT = bindparam("limit", type_=Integer)
_PLACE = (games.c.created_at, games.c.game_id)
_GIVEN_PLACE = tuple_(bindparam("created_at"), bindparam("game_id"))


class GameFilter(NamedTuple):
    public_only: bool
    phase: str | None = None
    player_id: str | None = None
    awaiting: bool = False


class Listed(NamedTuple):
    created_at: str
    game_id: str
    head: Head


def list_games(
    database: Database, wanted: GameFilter, before: tuple[str, str] | None, limit: int
) -> list[Listed]:
    """Newest first, from before a (`created_at`, `game_id`)."""
    created_at, game_id = before or ("9999", "")
    params = wanted._asdict() | {"created_at": created_at, "game_id": game_id, "limit": limit}
    rows = database.rows(_list_statement(*map(bool, wanted)), params)
    return [Listed(row[0], row[1], Head(*row[2:])) for row in rows]


@cache
def _list_statement(public: bool, phase: bool, player: bool, awaiting: bool) -> Select[Any]:
    statement = (
        select(*_PLACE, *HEAD_COLUMNS)
        .where(tuple_(*_PLACE) < _GIVEN_PLACE)
        .order_by(*[column.desc() for column in _PLACE])
        .limit(_LIMIT)
    )
    if public:
        # Spelled out, as a partial index is not matched against a parameter.
        statement = statement.where(games.c.visibility == literal_column("'public'"))
    if phase:
        statement = statement.where(games.c.phase == bindparam("phase"))
    if awaiting:
        statement = statement.where(games.c.awaited_people != 0)
    if player:
        theirs = select(seats.c.game_id).where(seats.c.player_id == bindparam("player_id"))
        statement = statement.where(games.c.game_id.in_(theirs))
        if awaiting:
            awaited = games.c.awaited_people.bitwise_rshift(seats.c.seat).bitwise_and(1)
            to_move = theirs.where(seats.c.game_id == games.c.game_id, awaited == 1)
            statement = statement.where(to_move.exists())
    return statement


_ID_BATCH = 500
_IDS = (
    select(rosters.c.game_id)
    .where(rosters.c.game_id > bindparam("after"))
    .order_by(rosters.c.game_id)
    .limit(_ID_BATCH)
)
_IDS_BY_AGE = (
    select(*_PLACE).where(tuple_(*_PLACE) > _GIVEN_PLACE).order_by(*_PLACE).limit(_ID_BATCH)
)
_COUNT = select(func.count()).select_from(rosters)
_STRAYS = union(select(events.c.game_id), select(games.c.game_id)).subquery()
_WITHOUT_ROSTER = select(_STRAYS.c.game_id).except_(select(rosters.c.game_id))


def all_game_ids(database: Database) -> Iterator[str]:
    after = ""
    while rows := database.rows(_IDS, {"after": after}):
        yield from (game_id for (game_id,) in rows)
        after = rows[-1][0]


def game_ids_by_age(database: Database) -> Iterator[str]:
    place = ("", "")
    while rows := database.rows(_IDS_BY_AGE, {"created_at": place[0], "game_id": place[1]}):
        yield from (game_id for _, game_id in rows)
        place = rows[-1]


def count_games(database: Database) -> int:
    return int(database.rows(_COUNT)[0][0])


def ids_without_roster(database: Database) -> list[str]:
    return [game_id for (game_id,) in database.rows(_WITHOUT_ROSTER)]


class Totals(NamedTuple):
    games: int
    wins: int
    hands: int
    points: int
    moons: int


_THEIRS = seats.c.player_id == bindparam("player_id")
_GAMES_OF = select(seats.c.game_id).where(_THEIRS).distinct()
_TOTALS = select(
    func.count(), *[func.sum(results.c[name]) for name in ("won", "hands", "points", "moons")]
).where(_THEIRS, results.c.game_id == seats.c.game_id, results.c.seat == seats.c.seat)


def games_of_player(database: Database, player_id: str) -> list[str]:
    return [game_id for (game_id,) in database.rows(_GAMES_OF, {"player_id": player_id})]


def player_totals(database: Database, player_id: str) -> Totals:
    [row] = database.rows(_TOTALS, {"player_id": player_id})
    return Totals(*[int(value or 0) for value in row])


class FeedPlace(NamedTuple):
    position: int = 0
    game_id: str = ""
    seq: int = 0


class FeedRow(NamedTuple):
    place: FeedPlace
    public_version: int
    event: EventRow


_FEED_ORDER = [events.c[name] for name in FeedPlace._fields]
_PUBLIC_VERSION = select(games.c.public_version).where(games.c.game_id == events.c.game_id)
_FEED = (
    select(*_FEED_ORDER, _PUBLIC_VERSION.scalar_subquery(), *EVENT_COLUMNS)
    .where(
        tuple_(*_FEED_ORDER) > tuple_(*[bindparam(c.name, type_=c.type) for c in _FEED_ORDER]),
        events.c.position < bindparam("horizon"),
    )
    .order_by(*_FEED_ORDER)
    .limit(_LIMIT)
)


def read_feed(database: Database, after: FeedPlace, limit: int) -> list[FeedRow]:
    params = after._asdict() | {"horizon": database.feed_horizon(), "limit": limit}
    return [
        FeedRow(FeedPlace(*row[:3]), row[3] or 0, EventRow(*row[4:]))
        for row in database.rows(_FEED, params)
    ]
