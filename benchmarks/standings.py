"""A page of a tournament's standings, with 2,000 entrants and with 200."""

import random
import time
from contextlib import ExitStack
from itertools import cycle

from benchmarks import rig
from service.app import close_app, create_app
from service.players.tables import players
from service.settings import Settings
from service.tournaments import standings
from service.tournaments.tables import entrants, entries, tournaments
from service.tournaments.tournament import revise
from tests.support.client import headers_for
from tests.support.server import OPERATOR_KEY

ROUNDS = 5
HANDS = 8
OPERATOR = headers_for(OPERATOR_KEY)


def run():
    for kind in rig.DATABASES:
        with ExitStack() as stack:
            many, few = (_Stocked(stack, kind, size) for size in (2000, 200))
            yield f"{kind}, server and database CPU for 50 lines of 2,000 entrants against 200"
            for name, work in {
                "a page": (50, lambda _: None),
                "a page that follows a new result": (50, _Stocked.add_result),
                "a worker's first page": (8, _Stocked.forget),
            }.items():
                rounds = [[side.cost(*work) for side in (many, few)] for _ in range(ROUNDS)]
                yield f"  {name}: {rig.compared(*zip(*rounds, strict=True))}"


class _Stocked:
    """An open tournament, read by an entrant who has finished. The results are made up."""

    def __init__(self, stack, kind, size):
        url, self._cluster = stack.enter_context(rig.database(kind))
        settings = {"operator_key": OPERATOR_KEY, "rate_limit": False, "log_level": "error"}
        app = create_app(Settings(database_url=url, **settings))
        stack.callback(close_app, app)
        services, self._client = app.extensions["hearts"], app.test_client()
        services.background.stop()
        services.background.join()
        self._database, self._chance, self._size = services.database, random.Random(1), size
        self._id = self._post("/v1/tournaments", {"name": "Large", "hands": HANDS})["id"]
        self._stock()
        self._reader = headers_for(self._post("/v1/players", {"player_id": "0"})["token"])
        cursors = [None]
        while cursor := self._page(cursors[-1])["next_cursor"]:
            cursors.append(cursor)
        self._cursors = cycle(cursors)

    def _post(self, path, body):
        return self._client.post(path, json=body, headers=OPERATOR).json

    def _points(self):
        cuts = [sorted(self._chance.choices(range(27), k=3)) for _ in range(HANDS)]
        return [[a, b - a, c - b, 26 - c] for a, b, c in cuts]

    def _stock(self):
        keys = [{"tournament_id": self._id, "number": n} for n in range(self._size)]
        with self._database.transaction() as connection:
            played = {"seat": 0, "version": 1, "reached": HANDS, "is_over": True}
            played["revision"] = revise(connection, self._id).revision
            for table, columns in {
                players: lambda n: {"player_id": str(n), "name": f"Player {n}", "is_bot": False},
                entrants: lambda n: keys[n] | {"player_id": str(n)},
                entries: lambda n: keys[n] | played | {"game_id": str(n), "points": self._points()},
            }.items():
                connection.execute(table.insert(), list(map(columns, range(self._size))))
            connection.execute(tournaments.update().values(entrants=self._size))
            if self._cluster:
                connection.exec_driver_sql("ANALYZE")

    def add_result(self):
        entry = entries.update().filter_by(
            tournament_id=self._id, number=self._chance.randrange(self._size)
        )
        with self._database.transaction() as connection:
            revision = revise(connection, self._id).revision
            connection.execute(entry.values(points=self._points(), revision=revision))

    def forget(self):
        standings._known.clear()

    def _page(self, cursor):
        path, query = f"/v1/tournaments/{self._id}/standings", {"cursor": cursor}
        page = self._client.get(path, query_string=query, headers=self._reader).json
        assert (len(page["standings"]), page["through_hand"]) == (50, HANDS)
        return page

    def _cpu(self, times, work):
        pids = [self._cluster.pid] if self._cluster else []
        before = rig.cpu_seconds(*pids) + time.process_time()
        for _ in range(times):
            work()
        return (time.process_time() + rig.cpu_seconds(*pids) - before) / times

    def cost(self, pages, prepare):
        """Of the page alone: what `prepare` takes is measured apart, and taken off."""
        preparing = self._cpu(pages, lambda: prepare(self))
        self._page(None)
        return (
            self._cpu(pages, lambda: (prepare(self), self._page(next(self._cursors)))) - preparing
        )
