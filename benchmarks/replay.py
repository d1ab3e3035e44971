"""Rebuilding a game from its events, and whether a long game costs more than a short one."""

import tempfile
import time
from contextlib import closing
from statistics import median

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks import rig
from benchmarks.stock import played, store_games
from benchmarks.traffic import lowest_command
from service.games import moves
from service.games.access import Credentials
from service.games.committing import commit
from service.games.hearts import Hearts
from service.games.retries import Ask
from service.games.table import blank_table
from service.games.tables import Tables
from service.rules.commands import Pass
from service.rules.options import Rules
from service.settings import Settings
from service.store import log
from service.store.migrate import migrate
from tests.support.sql import execute

EVENTS = 700
LONG = Rules(target_score=1000)


class Pile(Aggregate):
    """The least that the peer can do with an event: it keeps the card, and knows no rule."""

    def __init__(self):
        self.cards = []

    @event("Played")
    def play(self, seat, card):
        self.cards.append((seat, card))


def cpu_of(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def run():
    for kind in rig.DATABASES:
        with rig.database(kind) as (url, _), closing(Hearts(Settings(database_url=url))) as hearts:
            migrate(hearts.database)
            yield f"{kind}: {_bytes_per_game(hearts, url)}"
            if kind == "SQLite":
                yield f"  {EVENTS} events, eventsourcing against our replay: {_replays(hearts)}"
            for cache in ("warm", "cold"):
                rounds = [[_move_cost(hearts, hand, cache) for hand in (100, 1)] for _ in range(7)]
                ratio = rig.compared(*zip(*rounds, strict=True))
                yield f"  a move in hand 100 against hand 1, {cache} cache: {ratio}"


def _bytes_per_game(hearts, url):
    size = "SELECT pg_database_size(current_database())"
    if url.startswith("sqlite"):
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    [(empty,)] = execute(url, size)
    store_games(hearts, 100, Rules())
    [(full,)], [(events,)] = execute(url, size), execute(url, "SELECT count(*) FROM events")
    return f"a game to 100 has {events / 100:.0f} events and takes {(full - empty) / 1e5:.0f} KB"


def _replays(hearts):
    draft, _ = played(hearts, LONG, lambda table: table.version >= EVENTS)
    commit(hearts.tables, draft)
    game_id = draft.table.id

    def ours():
        _, roster, _ = hearts.tables.opening(game_id)
        table = blank_table(game_id, roster).replayed(log.read_events(hearts.database, game_id))
        assert table.version >= EVENTS

    with tempfile.TemporaryDirectory() as folder:
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/db"}
        peer, pile = Application(settings), Pile()
        for number in range(EVENTS - 1):
            pile.play(number % 4, "QS")
        peer.save(pile)
        rounds = [(cpu_of(lambda: peer.repository.get(pile.id)), cpu_of(ours)) for _ in range(50)]
        peer.close()
    theirs, own = zip(*rounds, strict=True)
    return f"{rig.compared(theirs, own)}, against {median(own) * 1e6:,.0f} µs"


def _move_cost(hearts, hand, cache):
    draft, tokens = played(hearts, LONG, lambda table: table.game.hand_number == hand)
    commit(hearts.tables, draft)
    table, costs = draft.table, []
    while table.game.hand_number == hand:
        move = lowest_command(table.game)
        make = moves.pass_cards if isinstance(move, Pass) else moves.play_card
        if cache == "cold":
            hearts.tables = Tables(hearts.database)
        began = time.process_time()
        table = make(hearts, table.id, Ask(Credentials(tokens[move.seat])), move[1], None).table
        costs.append(time.process_time() - began)
    return sum(costs) / len(costs)
