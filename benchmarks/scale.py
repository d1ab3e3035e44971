"""The same requests with 10,000 stored games and with 1,000."""

import math
from contextlib import ExitStack, closing
from functools import partial

from benchmarks import rig
from benchmarks.stock import store_games
from benchmarks.traffic import drive, move_requests, new_tables, request, view_requests
from service.features import open_services
from service.settings import Settings
from service.store.migrate import migrate

ROUNDS = 5
CLIENTS = 8


def run():
    for kind in rig.DATABASES:
        with ExitStack() as stack:
            few, many = (_stocked(stack, kind, games) for games in (1_000, 10_000))
            yield f"{kind}, server and database CPU with 10,000 games against 1,000"
            for name, scripts_for in {
                "a move": _moves,
                "a view": _views,
                "a list page": _pages,
            }.items():
                rounds = [
                    [_cost(*side, scripts_for) for side in (many, few)] for _ in range(ROUNDS)
                ]
                yield f"  {name}: {rig.compared(*zip(*rounds, strict=True))}"


def _stocked(stack, kind, games):
    url, cluster = stack.enter_context(rig.database(kind))
    with closing(open_services(Settings(database_url=url))) as services:
        migrate(services.database)
        store_games(services, games)
        # Or the server would still be reading these games in the background while it is measured.
        for name in services.consumers.by_name:
            services.consumers.catch_up(name, seconds=math.inf)
        if cluster:
            # Done now, so that autovacuum does not run in the middle of a measurement.
            with services.database.engine.connect() as connection:
                for statement in ("VACUUM ANALYZE", "CHECKPOINT"):
                    connection.exec_driver_sql(statement)
    server = stack.enter_context(rig.hearts(url))
    return server, [server.process.pid, *([cluster.pid] if cluster else [])]


def _cost(server, pids, scripts_for):
    return rig.cpu_per_request(partial(drive, server, scripts_for(server)), *pids)


def _moves(server):
    return [move_requests(table) for table in new_tables(server, CLIENTS, hands=2)]


def _views(server):
    return view_requests(server, CLIENTS, repeats=200)


def _pages(_):
    return [[request("GET", "/v1/games?phase=finished")] * 40] * CLIENTS
