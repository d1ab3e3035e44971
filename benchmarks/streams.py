"""5,000 open streams: their memory, and how soon a move reaches them."""

import asyncio
import resource
import time
from itertools import product

from benchmarks import rig
from benchmarks.traffic import (
    Connection,
    move_requests,
    new_tables,
    open_streams,
    players_tables,
    request,
    send_all,
)

STREAMS = 5_000
MOVES_A_SECOND = 100
TABS, IDLE_SECONDS = 1_000, 20


def run():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * STREAMS), most))
    for kind, query in product(rig.DATABASES, ("", "&with=presence")):
        with rig.database(kind) as (url, _), rig.hearts(url, workers=2) as server:
            tables = new_tables(server, STREAMS // 4, hands=1)
            each, delays = asyncio.run(_measure(server, tables, query))
            yield (
                f"{kind}{query}: {STREAMS:,} streams take {each / 1000:.1f} KB each; "
                f"from sending a move to its arrival on a stream: {rig.latencies(delays)}"
            )
    with rig.database("SQLite") as (url, _), rig.hearts(url) as server:
        share = asyncio.run(_idle_share(server, new_tables(server, TABS // 4, hands=1)))
        yield f"{TABS:,} idle streams as the card table opens them take {share:.1%} of a core"
    with rig.database("SQLite") as (url, _), rig.hearts(url) as server:
        tables = players_tables(server, STREAMS // 4, hands=1)
        tokens = [token for game, _ in tables for token in game.tokens]
        each = asyncio.run(_players_memory(server, tokens))
        yield f"{STREAMS:,} player streams, each with a game, take {each / 1000:.1f} KB each"


async def _measure(server, tables, query):
    sent_at, delays = {}, []
    before = rig.workers_memory(server)
    tasks = await open_streams(
        server.port,
        tables,
        lambda game_id, _: delays.append(time.perf_counter() - sent_at[game_id]),
        query,
    )

    def stamped(share):
        for game, moves in share:
            [message] = move_requests((game, moves[:1]))
            sent_at[game.id] = time.perf_counter()
            yield message

    await asyncio.sleep(1)
    scripts = [stamped(tables[start::10]) for start in range(10)]
    await send_all(server.port, scripts, pause=10 / MOVES_A_SECOND)
    await asyncio.sleep(1)
    assert len(delays) == STREAMS
    each = (rig.workers_memory(server) - before) / STREAMS
    for task in tasks:
        task.cancel()
    return each, delays


async def _idle_share(server, tables):
    query = "&with=view,presence,messages&heartbeat=2"
    tasks = await open_streams(server.port, tables, query=query)
    await asyncio.sleep(2)
    before = rig.cpu_seconds(server.process.pid)
    await asyncio.sleep(IDLE_SECONDS)
    spent = rig.cpu_seconds(server.process.pid) - before
    assert not any(task.done() for task in tasks)
    for task in tasks:
        task.cancel()
    return spent / IDLE_SECONDS


async def _players_memory(server, tokens):
    before, connections = rig.workers_memory(server), []
    for token in tokens:
        connections.append(connection := await Connection(server.port).__aenter__())
        await connection.send(request("GET", "/v1/me/stream", token))
        await connection.reader.readuntil(b'"your_turn"')
    each = (rig.workers_memory(server) - before) / len(tokens)
    for connection in connections:
        connection.writer.close()
    return each
