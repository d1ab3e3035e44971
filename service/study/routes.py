from dataclasses import replace
from typing import Any

from flask import Response

from hearts.coach.themes.guide import strategy_guide
from service.games.call import Call
from service.games.caller import ANYONE
from service.games.queries.history import hand_span
from service.games.routes import advice
from service.http.parameters import PER_PAGE
from service.http.problems import REFUSAL_PAGES
from service.http.routing import Resource
from service.study import embedding, search
from service.study.guide_schemas import StrategyGuideSchema
from service.study.insights import insights
from service.study.reviews import review
from service.study.schemas import (
    HANDS_FOR_INSIGHTS,
    EmbedParameters,
    FoundHandPageSchema,
    HandSearchParameters,
    InsightParameters,
    InsightsSchema,
    ReviewParameters,
    ReviewSchema,
)

resource = Resource("study", "Learning from past hands.")


@resource.route(
    "GET", "/v1/me/hands", token="required", query=HandSearchParameters(), reply=FoundHandPageSchema
)
def find_my_hands(call: Call, limit: int = PER_PAGE, **wanted: Any) -> dict[str, Any]:
    """Find the player's scored hands, in every game where they have a seat."""
    return search.find_hands(call.services, call.caller.require_player().id, limit, **wanted)


@resource.route(
    "GET", "/v1/me/insights", token="required", query=InsightParameters(), reply=InsightsSchema
)
def get_my_insights(call: Call, hands: int = HANDS_FOR_INSIGHTS) -> dict[str, Any]:
    """Add up the mistakes in the player's own moves, by theme.

    Asking starts the missing reviews in the background. Each counts as one search, and those past
    the limit start when the player asks again.
    """
    player = call.caller.require_player()
    return insights(call.services, player.id, hands, lambda: call.spend("searches"))


@resource.route("GET", "/v1/strategy", token="unused", reply=StrategyGuideSchema)
def get_strategy_guide(_: Call) -> dict[str, Any]:
    """Read the strategy guide, which has a section for each theme of mistake."""
    return {"chapters": strategy_guide()}


_PAGE = {"content": {"text/html": {"schema": {"type": "string"}}}}
REFUSAL_PAGES["/embed/"] = embedding.refusal_page


@resource.route(
    "GET",
    "/embed/{game_id}/{hand_number}",
    query=EmbedParameters(),
    errors=("hand_in_progress",),
    openapi={
        "responses": {"200": _PAGE | {"description": "The page."}}
        | dict.fromkeys(("401", "403", "404", "409", "410", "422", "429", "500", "503"), _PAGE)
    },
)
def embed_hand(call: Call, hand_number: int, **_: int) -> Response:
    """Show a past hand as a read-only replay, in a page that other sites may frame.

    The page sends no token, so it shows no private game, whoever asks. A refusal is a page too,
    unless `Accept` prefers JSON.
    """
    state, _caller = replace(call, caller=ANYONE).game()
    hand_span(state, hand_number)
    return embedding.replay_page()


@advice.resource.route(
    "GET",
    "/v1/games/{game_id}/hands/{hand_number}/review",
    query=ReviewParameters(),
    reply=ReviewSchema,
    errors=("hand_in_progress", "wrong_phase"),
)
def review_hand(call: Call, hand_number: int, seat: int | None = None) -> dict[str, Any]:
    """Set each decision of a scored hand beside the best one.

    The first request searches, and counts against that limit. The review is then kept, until a
    release with another coach replaces it.
    """
    state, _ = call.game()
    return review(call.services, state, hand_number, seat, lambda: call.spend("searches"))
