"""Player tokens on SQLite, with every consumer running: CPU per request, and memory per stream."""

import asyncio
import resource
from collections import defaultdict
from functools import partial

from benchmarks import rig
from benchmarks.traffic import Connection, drive, move_requests, new_tables, request
from tests.support.client import Api, ok

ROUNDS = 7
CLIENTS = 8
STREAMS = 5_000


def run():
    with rig.database("SQLite") as (url, _), rig.hearts(url) as server, rig.bare_flask() as bare:
        yield from _costs(server, bare)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * STREAMS), most))
    with rig.database("SQLite") as (url, _), rig.hearts(url) as server:
        tables = _players_tables(server, STREAMS // 4, hands=1)
        each = asyncio.run(_memory(server, [token for game, _ in tables for token in game.tokens]))
        yield f"{STREAMS:,} player streams, each with a game, take {each / 1000:.1f} KB each"


def _players_tables(server, count, hands):
    """As `new_tables`, with a player's token in place of each seat's."""
    tables = new_tables(server, count, hands)
    with Api(server.url, checked=False) as api:
        for game, _ in tables:
            for seat, seat_token in enumerate(game.tokens):
                game.tokens[seat] = ok(api.post("/v1/players"))["token"]
                ok(api.post("/v1/me/seats", {"token": seat_token}, game.tokens[seat]))
    return tables


def _costs(server, bare):
    def cost(target, scripts):
        return rig.cpu_per_request(partial(drive, target, scripts), target.process.pid)

    halfway = _players_tables(server, CLIENTS, hands=2)
    drive(server, [move_requests(table)[:86] for table in halfway])
    views = [[request("GET", game.path, game.tokens[0])] * 250 for game, _ in halfway]
    nothing = [[request("GET", "/readyz")] * 300] * CLIENTS
    costs, baselines = defaultdict(list), defaultdict(list)
    for _ in range(ROUNDS):
        moves = [move_requests(table) for table in _players_tables(server, CLIENTS, hands=3)]
        for name, scripts in {"A durable move": moves, "A view": views}.items():
            baselines[name].append(cost(bare, nothing))
            costs[name].append(cost(server, scripts))
    for name in costs:
        yield f"{name}, against a bare route: {rig.compared(costs[name], baselines[name])}"


async def _memory(server, tokens):
    before, connections = rig.workers_memory(server), []
    for token in tokens:
        connections.append(connection := await Connection(server.port).__aenter__())
        await connection.send(request("GET", "/v1/me/stream", token))
        await connection.reader.readuntil(b'"your_turn"')
    each = (rig.workers_memory(server) - before) / len(tokens)
    for connection in connections:
        connection.writer.close()
    return each
