"""Tables and entries as a reader receives them."""

from collections.abc import Iterable
from typing import Any

from service.games import clock
from service.games.table import Entry, Table
from service.rules.events import EVENT_NAMES
from service.sight import visible_data, visible_state


def view(
    table: Table, reader: int | None, *, operator: bool = False, public_version: int | None = None
) -> dict[str, Any]:
    """`public_version` is that of the game now, where the table is a past one."""
    if public_version is None:
        public_version = table.public_version
    state = visible_state(table.game, reader, face_up=table.version <= public_version)
    for seat, sitter in zip(state["seats"], table.roster.seats, strict=True):
        seat["name"] = None if seat["kind"] == "open" else sitter.name
        if operator:
            seat["player_id"] = sitter.player_id
    setup, deadline = table.game.sheet.setup, table.deadline_ms
    return {
        "id": table.id,
        "version": table.version,
        **state,
        "deadline": None if deadline is None else clock.as_text(deadline),
        "rules": table.game.sheet.rules,
        "dealing": setup.dealing,
        "bot_mode": setup.bot_mode,
        "visibility": setup.visibility,
        "turn_seconds": setup.turn_seconds,
        "created_at": table.created_at,
        "forked_from": setup.forked_from,
        "rematch_of": setup.rematch_of,
        "rematch_id": table.roster.rematch_id if table.game.sheet.ending else None,
    }


def events(
    entries: Iterable[Entry], reader: int | None, public_version: int
) -> list[dict[str, Any]]:
    return [
        {
            "seq": seq,
            "type": EVENT_NAMES[type(event)],
            "at": at,
            "actor": {"kind": kind, "seat": seat},
            "data": visible_data(event, reader, live=seq > public_version),
        }
        for seq, at, kind, seat, event in entries
    ]
