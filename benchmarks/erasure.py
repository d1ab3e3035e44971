"""Erasing a player of 10,000 games, and how long that holds up another table's views."""

import time
from contextlib import closing

from benchmarks import rig
from service.games.commands.create import SeatPlan, new_draft
from service.games.committing import commit
from service.games.deal_plan import new_plan
from service.games.roster import Notes
from service.games.services import Services
from service.games.state import SYSTEM
from service.rules.commands import Abandon
from service.rules.events import GameCreated
from service.rules.options import Rules
from service.settings import Settings
from service.store.migrate import migrate
from tests.support.client import Api
from tests.support.crowd import in_background
from tests.support.server import OPERATOR_KEY

GAMES = 10_000
SEATS = [SeatPlan("human", f"Name {seat}", None, f"player-{seat}") for seat in range(4)]


def run():
    for kind in rig.DATABASES:
        with rig.database(kind) as (url, _):
            _store_games(url)
            with rig.hearts(url) as server, Api(server.url) as operator, Api(server.url) as other:
                game, waits, began = other.create(), [], time.perf_counter()
                with in_background(lambda api=operator: _erase(api)) as [erasing]:
                    while not erasing.done():
                        waits.append(game.get().elapsed.total_seconds())
                        time.sleep(0.01)
                took = time.perf_counter() - began
        slowest = f"slowest {max(waits) * 1e3:.0f} ms"
        yield f"{kind}: {took:.1f} s; views meanwhile: {rig.latencies(waits)}, {slowest}"


def _erase(api):
    api.send("DELETE", "/v1/players/player-0", token=OPERATOR_KEY).raise_for_status()


def _store_games(url):
    with closing(Services(Settings(database_url=url))) as services:
        migrate(services.database)
        setup = GameCreated(Rules().as_dict(), ())
        for _ in range(GAMES // 100):
            drafts = [new_draft(setup, SEATS, new_plan(), Notes()) for _ in range(100)]
            for draft in drafts:
                draft.run(Abandon(), SYSTEM)
            commit(services.repository, *drafts)
