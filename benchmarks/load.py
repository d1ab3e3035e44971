"""Many tables at once: throughput, latency and memory."""

import asyncio
import time
from itertools import chain

from benchmarks import rig
from benchmarks.traffic import (
    Connection,
    drive,
    move_requests,
    new_tables,
    request,
    send_all,
    view_requests,
)
from tests.support.deals import MIXED

TABLES = 200


def run():
    for kind in rig.DATABASES:
        with rig.database(kind) as (url, _), rig.hearts(url, workers=2) as server:
            scripts = [move_requests(table, keyed=True) for table in new_tables(server, TABLES, 2)]
            paced = drive(server, [script[:15] for script in scripts], pause=1)
            began = time.perf_counter()
            flat_out = drive(server, [script[15:] for script in scripts])
            rate = len(flat_out) / (time.perf_counter() - began)
            yield f"{kind}, {TABLES} tables, 2 workers"
            yield f"  each moving once a second: {rig.latencies(paced)}"
            yield f"  flat out: {rate:,.0f} moves a second, {rig.latencies(flat_out)}"


def run_for_long():
    """Until several times as many games have come and gone as a worker's cache holds."""
    with rig.database("SQLite") as (url, _), rig.hearts(url) as server:
        yield f"at the start: {rig.workers_memory(server) / 1e6:.0f} MB"
        for games in range(1_000, 6_001, 1_000):
            tables = new_tables(server, 1_000, hands=1)
            scripts = [
                chain.from_iterable(move_requests(table)[:20] for table in tables[start::8])
                for start in range(8)
            ]
            drive(server, scripts)
            yield f"after {games:,} games of 20 moves: {rig.workers_memory(server) / 1e6:.0f} MB"


def run_beside_search():
    with rig.database("SQLite") as (url, _), rig.hearts(url) as server:
        views = view_requests(server, 4, repeats=100)
        asyncio.run(_search(server, times=1))
        idle, busy = [], []
        for _ in range(6):
            for seconds, searching in ((idle, False), (busy, True)):
                moves = [move_requests(table)[:100] for table in new_tables(server, 4, hands=2)]
                seconds += asyncio.run(_requests(server, views + moves, searching))
    ratio = rig.percentile(busy, 0.99) / rig.percentile(idle, 0.99)
    yield f"moves and views, search pool idle: {rig.latencies(idle)}"
    yield f"the same, search pool never idle: {rig.latencies(busy)}; p99 is {ratio:.2f}×"


async def _search(server, times):
    advice = request("POST", "/v1/advice", body={"level": "expert", "cards": MIXED[0]})
    async with Connection(server.port) as connection:
        for _ in range(times):
            await connection.send(advice)


async def _requests(server, scripts, searching):
    searches = [asyncio.create_task(_search(server, 10**6)) for _ in range(2 * searching)]
    seconds = await send_all(server.port, scripts, pause=0.025)
    for search in searches:
        assert search.cancel(), search.exception()
    return seconds
