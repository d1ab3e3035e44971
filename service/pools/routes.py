from contextlib import suppress
from typing import Any

from flask import Response

from hearts.rules.refusal import Refusal
from hearts.validation.fields import Line, about
from service.games.call import Call
from service.games.routes.games import GAME_FILTERS
from service.http.json import json_response
from service.http.parameters import PER_PAGE, PageParameters, add_parameters
from service.http.routing import Resource, in_path
from service.pools import catalog, leaderboard, own_ratings, queue, results
from service.pools.schemas import (
    CancelParameters,
    LeaderboardParameters,
    LeaderboardSchema,
    NewTicketSchema,
    PoolListSchema,
    PoolSchema,
    PoolSettingsSchema,
    RatingHistorySchema,
    RatingListSchema,
    TicketParameters,
    TicketSchema,
)

_POOL = in_path("The pool's name.", examples=["standard"])
resource = Resource(
    "pools",
    "Quick match, and ratings.",
    name=_POOL,
    pool=_POOL,
    ticket_id=in_path("The ticket's `id`."),
)

add_parameters(GAME_FILTERS, pool=Line(128, metadata=about("Only games that this pool matched.")))

_ALREADY_WAITING = {
    "description": "The ticket that the player already had in this pool.",
    "content": {"application/json": {"schema": TicketSchema}},
}


@resource.route("GET", "/v1/pools", reply=PoolListSchema)
def list_pools(call: Call) -> dict[str, Any]:
    """List the pools."""
    database = call.services.database
    return {"pools": catalog.with_waiting(database, catalog.all_pools(database))}


@resource.route(
    "PUT",
    "/v1/pools/{name}",
    token="required",
    body=PoolSettingsSchema(),
    reply=PoolSchema,
    examples={"Ten seconds a move": {"rules": {"preset": "short"}, "turn_seconds": 10}},
)
def put_pool(call: Call, name: str, **settings: Any) -> dict[str, Any]:
    """Make a pool, or replace its settings.

    For the operator. Its ratings stay, and games that have begun keep their settings. Closing
    it cancels its waiting tickets.
    """
    call.caller.require_operator()
    pool = catalog.Pool(name, **settings)
    catalog.put_pool(call.services.database, pool)
    return catalog.with_waiting(call.services.database, [pool])[0]


@resource.route("DELETE", "/v1/pools/{name}", token="required", status=204)
def delete_pool(call: Call, name: str) -> Response:
    """Delete a pool, and cancel its waiting tickets.

    For the operator. Its games go on, and its ratings come back if the name is used again.
    """
    call.caller.require_operator()
    catalog.delete_pool(call.services.database, name)
    return Response(status=204)


@resource.route(
    "POST",
    "/v1/tickets",
    token="required",
    body=NewTicketSchema(),
    reply=TicketSchema,
    status=201,
    errors=("not_found", "pool_closed"),
    examples={
        "Wait for people, and then take bots": {"pool": "standard"},
        "Play bots at once": {"pool": "short", "bots_after_seconds": 0},
    },
    openapi={"responses": {"200": _ALREADY_WAITING}},
    cost="games",
)
def create_ticket(call: Call, pool: str, **terms: int | None) -> Response:
    """Queue for a game.

    Asking again returns the waiting ticket, with any new `bots_after_seconds` applied to it.
    So it does a matched ticket, until the player has moved in its game.
    """
    player = call.caller.require_player()
    ticket, is_new, replayed = queue.enter(call, player, pool, **terms)
    response = json_response(_shown(call, ticket), 201 if is_new else 200, replayed=replayed)
    response.headers["Location"] = f"/v1/tickets/{ticket['id']}"
    return response


@resource.route(
    "GET", "/v1/tickets/{ticket_id}", token="required", query=TicketParameters(), reply=TicketSchema
)
def get_ticket(call: Call, ticket_id: str, wait: float = 0) -> dict[str, Any]:
    """Read a ticket, or wait for its match.

    A ticket that nobody reads for the pool's `ticket_seconds` expires.
    """
    player = call.caller.require_player()
    return _shown(call, queue.read(call, player, ticket_id, wait))


@resource.route(
    "DELETE",
    "/v1/tickets/{ticket_id}",
    token="required",
    query=CancelParameters(),
    reply=TicketSchema,
    errors=("wrong_phase",),
)
def cancel_ticket(call: Call, ticket_id: str, grace: int = 0) -> dict[str, Any]:
    """Leave the queue.

    If the match came first, the reply is 409 `wrong_phase`, and the ticket has the game.
    """
    ticket = queue.cancel(call.services.database, call.caller.require_player(), ticket_id, grace)
    if ticket["status"] == "matched":
        detail = f"Too late: you have seat {ticket['seat']} in game {ticket['game_id']}."
        raise Refusal("wrong_phase", detail)
    return ticket


def _shown(call: Call, ticket: queue.Ticket) -> queue.Ticket:
    """Whoever receives a matched ticket has seen its game, which then counts for them."""
    if ticket["game_id"] and not call.has_hung_up:
        with suppress(Refusal):
            call.admit(call.services.repository.load(ticket["game_id"]))
    return ticket


@resource.route(
    "GET", "/v1/pools/{name}/leaderboard", query=LeaderboardParameters(), reply=LeaderboardSchema
)
def get_leaderboard(
    call: Call,
    name: str,
    around: str | None = None,
    provisional: bool = True,
    cursor: str | None = None,
    limit: int = PER_PAGE,
) -> dict[str, Any]:
    """List a pool's rated players."""
    caller = call.caller
    player = caller.require_player() if around else caller.player
    catalog.find_pool(call.services.database, name)
    call.services.consumers.freshen(results.CONSUMER)
    return leaderboard.page(
        call.services.database,
        name,
        player.id if player else None,
        limit,
        cursor,
        is_around=bool(around),
        shows_ids=caller.is_operator,
        with_provisional=provisional,
    )


@resource.route("GET", "/v1/me/ratings", token="required", reply=RatingListSchema)
def list_my_ratings(call: Call) -> dict[str, Any]:
    """List the player's ratings."""
    player = call.caller.require_player()
    call.services.consumers.freshen(results.CONSUMER)
    return {"ratings": own_ratings.in_every_pool(call.services.database, player.id)}


@resource.route(
    "GET",
    "/v1/me/ratings/{pool}",
    token="required",
    query=PageParameters(),
    reply=RatingHistorySchema,
)
def get_my_rating(
    call: Call, pool: str, cursor: str | None = None, limit: int = PER_PAGE
) -> dict[str, Any]:
    """Read the player's rating in a pool, and the games that made it."""
    player = call.caller.require_player()
    catalog.find_pool(call.services.database, pool)
    call.services.consumers.freshen(results.CONSUMER)
    return own_ratings.with_history(call.services.database, player.id, pool, limit, cursor)
