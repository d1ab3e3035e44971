"""The pages that other sites may frame: a replay, or why there is none."""

from html import escape

from flask import Response, request

from hearts.rules.refusal import Refusal
from service.resources import WEB

_HEADERS = {
    # The card table's policy, less `frame-ancestors`.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# In place of a `detail` that is written for programmers.
_SENTENCES = {
    "not_found": "The game may be private, or the link may be wrong.",
    "hand_in_progress": "A hand can be replayed once it is over.",
    "rate_limited": "The server is busy. Try again in a moment.",
    "unavailable": "The server is busy. Try again in a moment.",
}


def replay_page() -> Response:
    return Response((WEB / "embed" / "index.html").read_bytes(), 200, _HEADERS, "text/html")


def refusal_page(refusal: Refusal) -> Response:
    """It needs no script, as a server that refused the page may refuse what a script would ask."""
    sentence = _SENTENCES.get(refusal.code, refusal.detail)
    if faults := refusal.extras.get("errors"):
        name = faults[0]["pointer"].lstrip("/")
        sentence = f"In the link, “{name}” is wrong. {faults[0]['detail']}"
    template = (WEB / "embed" / "refusal.html").read_text(encoding="utf-8")
    page = template.format(root="../" * (request.path.count("/") - 1), sentence=escape(sentence))
    return Response(page, headers=_HEADERS, mimetype="text/html")
