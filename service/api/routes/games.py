from collections.abc import Callable
from typing import Any

from flask import Response

from service.api import replies
from service.api.call import Call
from service.api.resource import Resource
from service.api.schemas.events import MoveResultSchema
from service.api.schemas.game import CreatedGameSchema, GamePageSchema, GameSchema, SeatTokenSchema
from service.api.schemas.parameters import GAMES_PER_PAGE, GameListParameters, ViewParameters
from service.api.schemas.requests import NewGameSchema, NoFieldsSchema
from service.games import creation, lists, seating, views
from service.games.access import Caller
from service.games.following import wait_for
from service.games.table import Table
from service.rules.refusal import invalid
from service.store.catalog import GameFilter

resource = Resource("games", "Creating, finding, reading and ending games.")

_FRIENDS = {
    "rules": {"preset": "short"},
    "seats": [
        {"kind": "human", "name": "You"},
        {"kind": "open"},
        {"kind": "bot", "level": "expert"},
        {"kind": "bot"},
    ],
    "turn_seconds": 60,
}


@resource.route(
    "POST",
    "/v1/games",
    body=NewGameSchema(),
    reply=CreatedGameSchema,
    status=201,
    examples={"Against three bots": {}, "A short game with a seat for a friend": _FRIENDS},
)
def create_game(call: Call, **choices: Any) -> Response:
    """Create a game.

    The first hand is dealt as soon as no seat is open. The creator receives the tokens of `human`
    seats, so strangers should meet in `open` ones.
    """
    caller = call.caller()
    call.require_access(caller)
    call.spend("games")
    return replies.created(call, creation.new_game(call.hearts, call.ask(), caller, **choices))


@resource.route("GET", "/v1/games", query=GameListParameters(), reply=GamePageSchema)
def list_games(
    call: Call, cursor: str | None = None, limit: int = GAMES_PER_PAGE, **filters: Any
) -> dict[str, Any]:
    """List public games, or all games for the operator."""
    caller = call.caller()
    wanted = GameFilter(public_only=caller.role != "operator", **filters)
    if wanted.player_id or wanted.awaiting:
        caller.require_operator()
    return lists.list_games(call.hearts, wanted, cursor, limit)


@resource.route("GET", "/v1/games/{game_id}", query=ViewParameters(), reply=GameSchema)
def get_game(
    call: Call, at: int | None = None, after: int = 0, wait: float = 0, until: str | None = None
) -> dict[str, Any]:
    """Read a game, now or as it was, or wait for it to change."""
    table, caller = call.table()
    operator = caller.role == "operator"
    if at is not None:
        if wait or after or until:
            raise invalid("/at", "A past version cannot be waited for: leave out `at` or the wait.")
        if at > table.version:
            raise invalid("/at", f"The game has only reached version {table.version}.")
        past = call.hearts.tables.at(table, at)
        return views.view(past, caller.seat, operator=operator, public_version=table.public_version)
    is_ready = _turn_of(caller) if until else _later_than(after)
    if wait and not is_ready(table):
        with call.waiting():
            table, caller = wait_for(call.hearts, table.id, call.credentials, wait, is_ready)
    return views.view(table, caller.seat, operator=operator)


def _turn_of(caller: Caller) -> Callable[[Table], bool]:
    seat = caller.own_seat()
    return lambda table: seat in table.game.awaited or table.game.sheet.ending is not None


def _later_than(version: int) -> Callable[[Table], bool]:
    # A rematch adds no event to the finished game, but is what its players wait for.
    return lambda table: table.version > version or table.roster.rematch_id is not None


@resource.route(
    "POST",
    "/v1/games/{game_id}/abandon",
    token="required",
    body=NoFieldsSchema(),
    reply=MoveResultSchema,
    errors=("wrong_phase",),
)
def abandon_game(call: Call) -> Response:
    """End a game early.

    For the host or the operator. Nobody wins, and the unfinished hand becomes public.
    """
    return replies.moved(call, seating.abandon(call.hearts, call.game_id, call.ask()))


@resource.route(
    "POST",
    "/v1/games/{game_id}/rematch",
    token="required",
    body=NoFieldsSchema(),
    reply=SeatTokenSchema,
    errors=("wrong_phase", "seat_taken"),
)
def rematch(call: Call) -> Response:
    """Take your seat in a finished game's one successor.

    The first call creates it, with the same seats and rules and new random deals. The host's and
    the guests' tokens carry over.
    """
    call.spend("games")
    return replies.seated(call, *creation.rematch(call.hearts, call.game_id, call.ask()))
