"""The state just before the latest deal, so that loading a game replays only one hand."""

import orjson
from sqlalchemy import Column, Integer, Table, Text

from hearts.rules.events import HandDealt
from hearts.rules.game import Game, ScoreSheet, Seat
from service.games.projections.base import Projection, Row
from service.games.state import GameState
from service.store.schema import KEY, metadata

VERSION = 3
"""A checkpoint of another version is passed over, and the game is loaded from its first event."""

# With a rowid: without one, SQLite gives a row of this size a page of its own.
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("game_id", KEY, primary_key=True),
    Column("state", Text, nullable=False),
    Column("version", Integer, nullable=False, server_default="1"),
)


def _rows(state: GameState) -> list[Row]:
    if len(state.hand_starts) < 2:
        return []
    sheet = state.sheet_at_deal
    saved = {
        "hand_starts": state.hand_starts,
        "seats": list(map(tuple, sheet.seats)),
        "scores": sheet.scores,
        "totals": sheet.totals,
        "moons": sheet.moons,
    }
    return [
        {"state": orjson.dumps(saved, option=orjson.OPT_SORT_KEYS).decode(), "version": VERSION}
    ]


def from_checkpoint(created: GameState, text: str) -> GameState:
    """Given the game after its first event, which is too large to be stored twice."""
    saved = orjson.loads(text)
    sheet = ScoreSheet(
        created.game.sheet.setup,
        created.game.sheet.rules,
        tuple([Seat(*seat) for seat in saved["seats"]]),
        tuple(map(tuple, saved["scores"])),
        tuple(saved["totals"]),
        tuple(saved["moons"]),
    )
    *earlier, latest = saved["hand_starts"]
    return created._replace(
        version=latest - 1, game=Game(sheet), hand_starts=tuple(earlier), recent=()
    )


projection = Projection(table=checkpoints, version=VERSION, rows=_rows, changes_on=(HandDealt,))
