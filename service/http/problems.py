"""Every error as an RFC 9457 problem."""

from collections.abc import Callable
from typing import NamedTuple

import orjson
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestedRangeNotSatisfiable

from hearts.rules.refusal import Refusal
from hearts.rules.tricks import RESTRICTIONS
from service.http import sse
from service.http.inputs import LARGEST_IMPORT, too_large
from service.logs import log
from service.store.errors import Conflict, Unavailable

MEDIA_TYPE = "application/problem+json"


class Problem(NamedTuple):
    status: int
    meaning: str


PROBLEMS = {
    "malformed_json": Problem(400, "The body is not JSON in UTF-8."),
    "invalid_token": Problem(401, "The token is wrong, or one is needed."),
    "forbidden": Problem(403, "This caller may not do that."),
    "assistance_off": Problem(403, "This game allows no help from a bot."),
    "suspended": Problem(403, "The player is suspended, and may only read."),
    "not_found": Problem(404, "There is no such thing, or it is private."),
    "method_not_allowed": Problem(405, "This path does not take that method."),
    "wrong_phase": Problem(409, "The game is not in a phase that allows this."),
    "paused": Problem(409, "The game is paused."),
    "not_your_turn": Problem(409, "Another seat is to play."),
    "already_passed": Problem(409, "This seat has passed."),
    "version_conflict": Problem(409, "The game has moved on from `expected_version`."),
    "seat_taken": Problem(409, "Somebody has that seat."),
    "game_full": Problem(409, "No seat is open."),
    "no_bot_awaited": Problem(409, "No such bot is to move."),
    "hand_in_progress": Problem(409, "That hand is still being played."),
    "cursor_lost": Problem(409, "The log no longer continues this cursor."),
    "history_changed": Problem(409, "The log does not have the event that `after` names."),
    "tournament_open": Problem(409, "This must wait until the tournament has closed."),
    "gone": Problem(410, "The game was deleted."),
    "too_large": Problem(413, "The body is over the size limit."),
    "range_not_satisfiable": Problem(416, "The `Range` starts past the end of the file."),
    "invalid_request": Problem(422, "A field or a parameter is wrong."),
    "invalid_record": Problem(422, "The record cannot be read, or breaks the rules."),
    "idempotency_key_reused": Problem(422, "The key was used with another body."),
    "card_not_in_hand": Problem(422, "The seat does not hold that card."),
    **{code: Problem(422, meaning) for code, meaning in RESTRICTIONS.items()},
    "rate_limited": Problem(429, "A limit is used up for now."),
    "corrupt_game": Problem(500, "The game's stored log is damaged."),
    "internal_error": Problem(500, "The server failed."),
    "unavailable": Problem(503, "The database or the search cannot be used just now."),
}

REFUSAL_PAGES: dict[str, Callable[[Refusal], Response]] = {}
"""What people are shown in place of a problem, by how the path starts."""
_PAGE_OR_JSON = ("text/html", MEDIA_TYPE, "application/json")

# Spelled out, as Python's own phrases differ between its versions.
_TITLES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    409: "Conflict",
    410: "Gone",
    413: "Content Too Large",
    416: "Range Not Satisfiable",
    422: "Unprocessable Content",
    429: "Too Many Requests",
    500: "Internal Server Error",
    503: "Service Unavailable",
}


def problem_body(refusal: Refusal) -> dict[str, object]:
    status = PROBLEMS[refusal.code].status
    return {
        "type": "about:blank",
        "title": _TITLES[status],
        "status": status,
        "code": refusal.code,
        "detail": refusal.detail,
        **refusal.extras,
    }


def respond_to(error: Exception) -> Response:
    refusal = _as_refusal(error)
    status = PROBLEMS[refusal.code].status
    response = _told(refusal)
    response.status_code = status
    if status in (429, 503):
        seconds = refusal.extras.get("retry_after", 1)
        if sse.is_event_source(request):
            return sse.come_back_later(seconds)
        response.headers["Retry-After"] = str(seconds)
    elif status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    elif isinstance(error, RequestedRangeNotSatisfiable):
        response.headers["Content-Range"] = f"bytes */{error.length}"
    return response


def _told(refusal: Refusal) -> Response:
    for start, page in REFUSAL_PAGES.items():
        is_page = request.path.startswith(start)
        if is_page and "json" not in request.accept_mimetypes.best_match(_PAGE_OR_JSON, ""):
            return page(refusal)
    return Response(orjson.dumps(problem_body(refusal)), content_type=MEDIA_TYPE)


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case Unavailable():
            log.warning(str(error))
            return Refusal("unavailable", f"{error} Try again shortly.")
        case Conflict():
            return Refusal("unavailable", "Another request was in the way. Try again shortly.")
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return Refusal("method_not_allowed", f"This path takes only {allowed}.")
        case HTTPException(code=404):
            return Refusal("not_found", "There is nothing at this path. /docs lists the routes.")
        case HTTPException(code=413):
            return too_large(LARGEST_IMPORT)
        case RequestedRangeNotSatisfiable():
            return Refusal("range_not_satisfiable", f"The file has only {error.length:,} bytes.")
        case HTTPException(code=int(status)) if status < 500:
            return Refusal("invalid_request", error.description or error.name, errors=[])
    log.error("A request failed", exc_info=error)
    return Refusal("internal_error", "The server failed. Its log has this request's id.")
