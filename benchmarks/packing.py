"""What packing saves and costs."""

import gc
import random
import time
from contextlib import ExitStack, contextmanager

from benchmarks import packing_kill, rig
from benchmarks.stock import catch_up, game_to_100, rated_games_to_100, store_games
from service.app import close_app, create_app
from service.retention import packing
from service.settings import Settings
from tests.support.client import headers_for
from tests.support.history import abandoned_games
from tests.support.server import OPERATOR_KEY
from tests.support.sql import execute

GAMES = 400
RATED = "4 rated"
TIMED = 300
ROUNDS = 7
READS = ("", "/events", "/hands", "/hands/3", "/record", "/audit")


def run():
    for kind in rig.DATABASES:
        yield kind
        for players in (0, 1, 4, RATED):
            with _node(kind) as (app, _):
                yield f"  {players} signed-in players: {_sizes(app, players)}"
        with _node(kind) as (app, pids):
            yield from _first_reads(app, pids)
        yield f"  packing a game among 10,000 against 1,000: {_growth(kind)}"
        with _node(kind) as (app, _):
            yield f"  {packing_kill.checked(app)}"


@contextmanager
def _node(kind):
    with rig.database(kind) as (url, cluster):
        quiet = {"log_level": "error", "rate_limit": False}
        app = create_app(Settings(database_url=url, operator_key=OPERATOR_KEY, **quiet))
        app.extensions["hearts"].background.stop()
        app.extensions["hearts"].background.join()
        gc.freeze()  # As a worker does.
        try:
            yield app, [cluster.pid] if cluster else []
        finally:
            close_app(app)


def _skip_other_consumers(services):
    """They would take minutes over so many games, and add nothing that packing reads."""
    for name in services.consumers.by_name:
        services.consumers.rebuild(name)
    execute(
        services.settings.database_url,
        "UPDATE consumers SET position = :end WHERE name <> 'packing'",
        end=2**62,
    )
    catch_up(services)


def _bytes(services):
    """Of every table and index, with no free space."""
    url = services.settings.database_url
    execute(url, "DELETE FROM tickets")  # They expire.
    if url.startswith("sqlite"):
        execute(url, "VACUUM")
        return execute(
            url, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )[0][0]
    with services.database.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM FULL")
    return execute(url, "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")[0][0]


def _sizes(app, players):
    """Of a second batch of games, so that what a table takes to exist is not counted."""
    services, chance, sizes = app.extensions["hearts"], random.Random(1), []
    url = services.settings.database_url
    for count in (10, GAMES):
        if players == RATED:
            game_ids, _ = rated_games_to_100(app, chance, count)
        else:
            game_ids = [game_to_100(services, chance, players) for _ in range(count)]
        catch_up(services)
        sizes.append(_bytes(services))
        for game_id in game_ids:
            assert packing.pack(services, game_id)
        sizes.append(_bytes(services))
    whole, packed = ((size - sizes[1]) / GAMES / 1000 for size in sizes[2:])
    [(events,)] = execute(url, "SELECT avg(version) FROM games")
    return f"a game of {events:.0f} events takes {whole:.0f} KB, and {packed:.1f} KB packed"


def _cpu(pids, work, items):
    clocks = [time.process_time, *map(rig.cpu_clock, pids)]
    before = sum(each() for each in clocks)
    for item in items:
        work(item)
    return (sum(each() for each in clocks) - before) / len(items)


def _first_reads(app, pids):
    services, client = app.extensions["hearts"], app.test_client()
    packed, whole = ([game_to_100(services, random.Random(n)) for n in range(10)] for _ in range(2))
    catch_up(services)
    for game_id in packed:
        packing.pack(services, game_id)
    for path in READS:

        def read(game_id, path=path):
            services.repository.forget(game_id)
            reply = client.get(f"/v1/games/{game_id}{path}", headers=headers_for(OPERATOR_KEY))
            assert reply.status_code == 200

        rounds = [[_cpu(pids, read, ids) for ids in (packed, whole)] for _ in range(ROUNDS)]
        ratio = rig.compared(*zip(*rounds, strict=True))
        yield f"  a first GET …{path}, packed against not: {ratio}"


def _growth(kind):
    """Games of one hand, among packed ones that were abandoned after their deal."""
    with ExitStack() as stack:
        sides = []
        for count in (10_000, 1_000):
            app, pids = stack.enter_context(_node(kind))
            services = app.extensions["hearts"]
            abandoned_games(services.settings.database_url, count - TIMED, days_ago=1)
            store_games(services, TIMED)
            _skip_other_consumers(services)
            for game_id in packing.waiting(services.database, 0, count - TIMED):
                packing.pack(services, game_id)
            sides.append((services, pids))

        def cost(services, pids):
            def pack_a_batch(_):
                for game_id in packing.waiting(services.database, 0, packing.BATCH):
                    assert packing.pack(services, game_id)

            return _cpu(pids, pack_a_batch, range(2)) / packing.BATCH

        rounds = [[cost(*side) for side in sides] for _ in range(ROUNDS)]
    return rig.compared(*zip(*rounds, strict=True))
