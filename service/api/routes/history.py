from typing import Any

from flask import Response

from service.api import replies
from service.api.call import LARGEST_BODY, Call
from service.api.resource import Resource
from service.api.schemas.game import CreatedGameSchema
from service.api.schemas.history import (
    AuditSchema,
    GameRecordSchema,
    HandDetailSchema,
    HandPageSchema,
)
from service.api.schemas.parameters import HandListParameters, RecordParameters
from service.api.schemas.requests import NewForkSchema
from service.games import audit, creation, history
from service.games.cursors import read_cursor, write_cursor
from service.records.reading import read_record
from service.records.schema import RecordImportSchema
from service.records.transcript_writer import write_transcript
from service.rules.options import MOST_HANDS

resource = Resource("history", "Replaying, proving, exporting, importing and forking.")

LARGEST_IMPORT = 2 * LARGEST_BODY  # UTF-16 takes two bytes a character.
_TEXT = {"text/plain": {"schema": {"type": "string"}}}


@resource.route(
    "GET", "/v1/games/{game_id}/hands", query=HandListParameters(), reply=HandPageSchema
)
def list_hands(call: Call, cursor: str | None = None, limit: int = MOST_HANDS) -> dict[str, Any]:
    """List a game's scored hands."""
    table, _ = call.table()
    [skipped] = read_cursor(cursor, int) if cursor else [0]
    hands = history.scored_hands(call.hearts.tables, table)[skipped:]
    return {
        "hands": [hand._asdict() for hand in hands[:limit]],
        "next_cursor": write_cursor(skipped + limit) if len(hands) > limit else None,
    }


@resource.route(
    "GET",
    "/v1/games/{game_id}/hands/{hand_number}",
    reply=HandDetailSchema,
    errors=("hand_in_progress",),
)
def get_hand(call: Call, hand_number: int) -> dict[str, Any]:
    """Read a past hand whole, with who chose each move and the proof of its deal."""
    table, _ = call.table()
    return history.hand_detail(call.hearts.tables, table, hand_number)


@resource.route(
    "GET",
    "/v1/games/{game_id}/record",
    query=RecordParameters(),
    reply=GameRecordSchema,
    openapi={"responses": {"200": {"content": _TEXT}}},
)
def get_record(call: Call, format: str = "json") -> Response | dict[str, Any]:
    """Export a game's scored hands, as JSON or as a transcript. Both import again."""
    table, _ = call.table()
    record = history.record_of(call.hearts.tables, table)
    if format == "json":
        return record.as_json()
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(write_transcript(record), headers=headers, mimetype="text/plain")


@resource.route("GET", "/v1/games/{game_id}/audit", reply=AuditSchema)
def audit_game(call: Call) -> dict[str, Any]:
    """Check a game's stored log.

    It bypasses every cache, and checks the hash chain, each move, each score, each deal against
    its commitment, and the rows derived from the log.
    """
    table, head, fault = audit.audit_for(call.hearts.tables, call.game_id, call.credentials)
    return {
        "valid": fault is None,
        "events_checked": table.version,
        "head_hash": head.hash.hex() if head else None,
        "head_seq": head.seq if head else None,
        "first_bad_seq": fault.seq if fault else None,
        "fault": {"check": fault.check, "detail": fault.detail} if fault else None,
    }


@resource.route(
    "POST",
    "/v1/games/{game_id}/forks",
    body=NewForkSchema(),
    reply=CreatedGameSchema,
    status=201,
    errors=("hand_in_progress",),
    examples={"From the third trick of the first hand": {"at": 17}},
)
def fork_game(call: Call, **choices: Any) -> Response:
    """Play on from a position in a scored hand, in a new game.

    The source stays untouched, and later hands are dealt afresh.
    """
    source, caller = call.table()
    call.require_access(caller)
    call.spend("games")
    outcome = creation.fork_game(call.hearts, source, call.ask(), caller, **choices)
    return replies.created(call, outcome)


@resource.route(
    "POST",
    "/v1/imports",
    reply=CreatedGameSchema,
    status=201,
    errors=("invalid_record",),
    openapi={
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": RecordImportSchema}},
        }
    },
)
def import_game(call: Call) -> Response:
    """Import a record.

    The body is a JSON record or a text transcript, told apart by content. It is played through
    the rules, and stored whole or not at all. Where it stops early, the game is live from there.
    """
    caller = call.caller()
    call.require_access(caller)
    call.spend("games")
    record = read_record(call.read_bytes(LARGEST_IMPORT))
    return replies.created(call, creation.import_game(call.hearts, call.ask(), caller, record))
