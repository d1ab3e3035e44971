"""Example replies for the OpenAPI document, taken from a game played by the real engine."""

from typing import Any

import orjson

from service.games import views
from service.games.table import SYSTEM, Actor, Entry, Table, blank_table
from service.records.record import Record, recorded
from service.rules.commands import Command, Create, Deal, Pass, Play
from service.rules.dealing import seeded_secret
from service.rules.engine import decide
from service.rules.events import GameCreated
from service.rules.options import Rules
from service.store.rows import Roster, SeatRow

GAME_ID = "mfrggzdfmztwq2lknnwg"
_NAMES = ("You", "Ava", "Ben", "Cleo")
_TOKEN = f"{GAME_ID}.{'x' * 32}"
_IN_THE_SECOND_TRICK = 13


def examples_by_schema() -> dict[str, Any]:
    history = _first_hand()
    dealt, last = history[1], history[-1]
    playing = next(table for table in history if table.version >= _IN_THE_SECOND_TRICK)
    assert last.game.hand
    record = Record(Rules(), _NAMES, [recorded(last.game.hand, last.game.sheet.scores[0])])
    examples = {
        "Game": views.view(playing, 0),
        "Tokens": {"host": _TOKEN, "guest": _TOKEN, "seats": [_TOKEN, None, None, None]},
        "EventPage": {
            "events": views.events(playing.recent[1:], 0, dealt.public_version),
            "next_after": playing.version,
            "has_more": False,
        },
        "GameRecord": record.as_json(),
        "RecordImport": record.as_json(),
    }
    plain: dict[str, Any] = orjson.loads(orjson.dumps(examples))
    return plain


def _first_hand() -> list[Table]:
    """The table after each command, with every seat choosing its lowest cards."""
    seats = [{"kind": "human", "level": None, "claimed_by": "creator"}]
    seats += [{"kind": "bot", "level": "strong", "claimed_by": None}] * 3
    roster = Roster(0, "", "", "", None, tuple(SeatRow(name) for name in _NAMES))
    history = [_after(blank_table(GAME_ID, roster), Create(GameCreated(Rules().as_dict(), seats)))]
    history.append(_after(history[-1], Deal(seeded_secret("example", 1))))
    while (game := history[-1].game).awaited:
        seat = game.awaited[0]
        legal, level = game.legal_cards(seat), game.sheet.seats[seat].level
        move = (
            Pass(seat, legal[:3], level) if game.phase == "passing" else Play(seat, legal[0], level)
        )
        history.append(_after(history[-1], move, Actor("bot" if level else "player", seat)))
    return history


def _after(table: Table, command: Command, actor: Actor = SYSTEM) -> Table:
    entries = []
    for seq, event in enumerate(decide(table.game, command), start=table.version + 1):
        entries.append(Entry(seq, "2026-01-01T12:00:00.000Z", *actor, event))
        actor = SYSTEM
    return table.after(entries, b"")
