from typing import Any

from flask import Response, request

from hearts.records.reading import read_record
from hearts.records.record import Record
from hearts.records.schema import RecordImportSchema
from hearts.records.transcript_writer import write_transcript
from hearts.rules.options import MOST_HANDS
from service.games.call import Call
from service.games.commands import create
from service.games.queries import audit, history
from service.games.routes import replies
from service.games.routes.answering import read_key
from service.games.schemas.game import CreatedGameSchema
from service.games.schemas.history import (
    AuditSchema,
    GameRecordSchema,
    HandDetailSchema,
    HandPageSchema,
    ImportedGameSchema,
    TranscriptImportSchema,
)
from service.games.schemas.parameters import (
    HandListParameters,
    RecordParameters,
    TranscriptParameters,
)
from service.games.schemas.requests import NewForkSchema
from service.http.inputs import LARGEST_IMPORT, read_bytes
from service.http.json import json_response
from service.http.routing import Resource
from service.store.cursors import read_cursor, write_cursor

resource = Resource("history", "Replaying, proving, exporting, importing and forking.")

_TEXT = {"text/plain": {"schema": {"type": "string"}}}
_BYTES_AN_EVENT = 10
"""About the most that a record takes."""


def _cost_of_fork(call: Call, at: int, **_: Any) -> None:
    call.require_budget("events", at)  # Now, before the work of building it.
    call.spend("games")


def _cost_of_import(call: Call, **_: Any) -> None:
    _cost_of_fork(call, (request.content_length or 0) // _BYTES_AN_EVENT)


@resource.route(
    "GET", "/v1/games/{game_id}/hands", query=HandListParameters(), reply=HandPageSchema
)
def list_hands(call: Call, cursor: str | None = None, limit: int = MOST_HANDS) -> dict[str, Any]:
    """List a game's scored hands."""
    state, _ = call.game()
    [skipped] = read_cursor(cursor, int) if cursor else [0]
    hands = history.scored_hands(call.services.repository, state)[skipped:]
    return {
        "hands": [hand.as_json() for hand in hands[:limit]],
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
    state, _ = call.game()
    return history.hand_detail(call.services.repository, state, hand_number)


@resource.route(
    "GET",
    "/v1/games/{game_id}/record",
    query=RecordParameters(),
    reply=GameRecordSchema,
    openapi={"responses": {"200": {"content": _TEXT}}},
)
def get_record(call: Call, format: str = "json", unfinished: bool = False) -> Response:
    """Export a game's scored hands, as JSON or as a transcript. Both import again.

    A generated client expects one kind of reply, so give it `get_transcript` for text.
    """
    if format != "json":
        return get_transcript(call, unfinished)
    record = _record(call, unfinished)
    response = json_response(record.as_json())
    if record.hands and record.hands[-1].points is None:
        response.content_type = "application/json; profile=unfinished"
    return response


@resource.route(
    "GET",
    "/v1/games/{game_id}/transcript",
    query=TranscriptParameters(),
    openapi={"responses": {"200": {"description": "Done.", "content": _TEXT}}},
)
def get_transcript(call: Call, unfinished: bool = False) -> Response:
    """Export a game's scored hands as text, as `record?format=text` does."""
    headers = {"X-Content-Type-Options": "nosniff"}
    text = write_transcript(_record(call, unfinished))
    return Response(text, headers=headers, mimetype="text/plain")


def _record(call: Call, unfinished: bool) -> Record:
    state, _ = call.game()
    return history.record_of(call.services.repository, state, unfinished=unfinished)


@resource.route("GET", "/v1/games/{game_id}/audit", reply=AuditSchema)
def audit_game(call: Call) -> dict[str, Any]:
    """Check a game's stored log.

    It bypasses every cache, and checks the hash chain, each move, each score, each deal against
    its commitment, and the rows derived from the log.
    """
    checked, head, fault, hand = audit.audit_for(call)
    return {
        "valid": fault is None,
        "events_checked": checked,
        "head_hash": head.hash.hex() if head else None,
        "head_seq": head.seq if head else None,
        "first_bad_seq": fault.seq if fault else None,
        "fault": {"check": fault.check, "detail": fault.detail, "hand_number": hand}
        if fault
        else None,
    }


@resource.route(
    "POST",
    "/v1/games/{game_id}/forks",
    body=NewForkSchema(),
    reply=CreatedGameSchema,
    status=201,
    errors=("hand_in_progress", "tournament_open"),
    cost=_cost_of_fork,
)
def fork_game(call: Call, **choices: Any) -> Response:
    """Play on from a position in a scored hand, in a new game.

    The source stays untouched, and later hands are dealt afresh.
    """
    source, call.caller = call.game()
    call.require_access()
    return replies.created(call, create.fork_game(call, source, **choices))


@resource.route(
    "POST",
    "/v1/imports",
    reply=ImportedGameSchema,
    status=201,
    errors=("invalid_record",),
    cost=_cost_of_import,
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
    call.require_access()  # Before the body is read.
    content = read_bytes(request, LARGEST_IMPORT)
    read_key(call, request, content)
    return _import(call, content)


@resource.route(
    "POST",
    "/v1/imports/transcript",
    body=TranscriptImportSchema(),
    reply=ImportedGameSchema,
    status=201,
    errors=("invalid_record",),
    cost=_cost_of_import,
)
def import_transcript(call: Call, transcript: str) -> Response:
    """Import a transcript that is wrapped in JSON.

    It is `import_game` for generated clients, many of which can send nothing else.
    """
    call.require_access()
    return _import(call, transcript.encode())


def _import(call: Call, content: bytes) -> Response:
    record = read_record(content)
    return replies.created(call, create.import_game(call, record), assumed=record.assumed)
