"""From sending a move until `turn.started` reaches a receiver."""

import os
import time

from benchmarks import rig
from benchmarks.traffic import drive, move_requests, new_tables
from tests.support.client import Api
from tests.support.receiver import Receiver
from tests.support.tools import eventually

TABLES = 50
SECONDS_A_MOVE = 1.0
PASSES = 4
PLAYS = 30


def run():
    for kind in rig.DATABASES:
        with (
            rig.database(kind) as (url, _),
            rig.hearts(url, workers=2) as server,
            Api(server.url) as api,
            Receiver() as receiver,
        ):
            tables = new_tables(server, TABLES, hands=1)
            drive(server, [move_requests(table)[:PASSES] for table in tables])
            receiver.register(api)
            delays = _measure(server, tables, receiver)
        yield (
            f"{kind}, {TABLES / SECONDS_A_MOVE:.0f} moves a second: {rig.latencies(delays)}; "
            f"{len(delays):,} of {TABLES * PLAYS:,} turns arrived; "
            f"the machine's load average was {os.getloadavg()[0]:.1f}"
        )


def _measure(server, tables, receiver):
    sent_at = {}

    def stamped(game, moves):
        version = 2 + PASSES + 1  # The creation, the deal, the passes and their exchange.
        for count, message in enumerate(move_requests((game, moves[PASSES:][:PLAYS])), start=1):
            version += 1 if count % 4 else 2  # A fourth card also ends its trick.
            sent_at[game.id, version] = time.perf_counter()
            yield message

    drive(server, [stamped(*table) for table in tables], pause=SECONDS_A_MOVE)
    last = max(version for _, version in sent_at)
    eventually(lambda: sum(each.data["version"] == last for each in receiver.arrivals) >= TABLES)
    return [
        each.time - sent_at[each.data["game_id"], each.data["version"]]
        for each in receiver.accepted("turn.started")
    ]
