"""The rows derived from a table. Each is a function of the log alone, so it can be remade."""

import orjson

from service.games import clock
from service.games.table import Table
from service.rules.cards import SEATS
from service.rules.events import GameCreated
from service.rules.game import Game, Seat, Sheet
from service.rules.options import resolve_rules
from service.store.rows import Projection, Result, Summary


def projection_of(table: Table) -> Projection:
    return Projection(summary_of(table), checkpoint_of(table), results_of(table))


def summary_of(table: Table) -> Summary:
    sheet = table.game.sheet
    people = [seat for seat in table.game.awaited if sheet.seats[seat].kind == "human"]
    return Summary(
        table.version,
        table.head_hash,
        table.public_version,
        table.game.phase,
        sheet.setup.visibility,
        sum([1 << seat for seat in people]),
        int(not table.has_people),
        due_at(table),
        table.created_at,
    )


def due_at(table: Table) -> int | None:
    """When the server owes this table a move."""
    if table.game.sheet.setup.bot_mode == "auto" and table.awaited_bots:
        return clock.as_ms(table.turn_started_at)
    return table.deadline_ms


def results_of(table: Table) -> list[Result]:
    """What counts towards players' stats: only finished games whose deals nobody chose."""
    sheet = table.game.sheet
    if not sheet.ending or table.game.phase != "finished" or sheet.setup.dealing != "random":
        return []
    winners, hands = sheet.ending.winners, len(sheet.scores)
    return [
        Result(seat, int(seat in winners), hands, sheet.totals[seat], sheet.moons[seat])
        for seat in SEATS
    ]


def checkpoint_of(table: Table) -> str | None:
    """The state just before the latest deal, so that loading a game replays only one hand."""
    if len(table.hand_starts) < 2:
        return None
    sheet = table.sheet_at_deal
    state = {
        "created_at": table.created_at,
        "hand_starts": table.hand_starts,
        "setup": sheet.setup._asdict(),
        "seats": [tuple(seat) for seat in sheet.seats],
        "scores": sheet.scores,
        "totals": sheet.totals,
        "moons": sheet.moons,
    }
    return orjson.dumps(state, option=orjson.OPT_SORT_KEYS).decode()


def from_checkpoint(blank: Table, checkpoint: str) -> Table:
    state = orjson.loads(checkpoint)
    setup = GameCreated(**state["setup"])
    sheet = Sheet(
        setup,
        resolve_rules(setup.rules),
        tuple([Seat(*seat) for seat in state["seats"]]),
        tuple(map(tuple, state["scores"])),
        tuple(state["totals"]),
        tuple(state["moons"]),
    )
    *earlier, latest = state["hand_starts"]
    return blank._replace(
        version=latest - 1,
        game=Game(sheet),
        created_at=state["created_at"],
        hand_starts=tuple(earlier),
    )
