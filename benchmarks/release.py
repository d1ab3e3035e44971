"""Server CPU per request, against release 1.0.0's on the same libraries."""

import tempfile
from collections import defaultdict
from contextlib import ExitStack
from functools import partial

from benchmarks import rig
from benchmarks.traffic import drive, move_requests, new_tables, view_requests
from tests.support.releases import released_command

ROUNDS = 11
CLIENTS = 8


def run():
    for kind in rig.DATABASES:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            old = [*released_command("1.0.0", folder), "serve"]
            servers = [
                stack.enter_context(
                    rig.hearts(stack.enter_context(rig.database(kind))[0], **options)
                )
                for options in ({}, {"command": old})
            ]
            yield f"{kind}, {CLIENTS} at a time:"
            yield from _measure(servers)


def _measure(servers):
    views = [view_requests(server, CLIENTS, repeats=250) for server in servers]
    costs = defaultdict(lambda: ([], []))
    for number in range(ROUNDS):
        for side in (0, 1) if number % 2 else (1, 0):
            server = servers[side]
            moves = [move_requests(table) for table in new_tables(server, CLIENTS, hands=3)]
            for name, scripts in {"a durable move": moves, "a seat's view": views[side]}.items():
                work = partial(drive, server, scripts)
                costs[name][side].append(rig.cpu_per_request(work, server.process.pid))
    for name, (now, then) in costs.items():
        yield f"  {name}: {rig.compared(now, then)}"
