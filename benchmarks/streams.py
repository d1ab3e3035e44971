"""5,000 open streams: their memory, and how soon a move reaches them."""

import asyncio
import resource
import time

from benchmarks import rig
from benchmarks.traffic import move_requests, new_tables, open_streams, send_all

STREAMS = 5_000
MOVES_A_SECOND = 100


def run():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * STREAMS), most))
    for kind in rig.DATABASES:
        with rig.database(kind) as (url, _), rig.hearts(url, workers=2) as server:
            tables = new_tables(server, STREAMS // 4, hands=1)
            each, delays = asyncio.run(_measure(server, tables))
            yield (
                f"{kind}: {STREAMS:,} streams take {each / 1000:.1f} KB each; "
                f"from sending a move to its arrival on a stream: {rig.latencies(delays)}"
            )


async def _measure(server, tables):
    sent_at, delays = {}, []
    before = rig.workers_memory(server)
    tasks = await open_streams(
        server.port,
        tables,
        lambda game_id, _: delays.append(time.perf_counter() - sent_at[game_id]),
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
