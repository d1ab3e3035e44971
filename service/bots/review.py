"""What a review says of a hand. `search.review` works it out."""

from collections.abc import Sequence
from typing import TypedDict

from service.bots.advice import Decision, TurningPoint
from service.bots.reasons.words import shown

LEAST_TURNING_COST = 0.5


class JudgedDecision(Decision):
    margin: float
    """On `cost`, at 95%."""
    theme: str | None
    """One of `themes.THEMES` if the move is marked as a mistake."""
    mistake: str | None
    """What went wrong, if it is marked. Like `reason`, it is for `reasons.with_names`."""


class JudgedHand(TypedDict):
    decisions: list[JudgedDecision]
    turning_point: TurningPoint | None


def turning_point(decisions: Sequence[Decision]) -> TurningPoint | None:
    """The costliest of these decisions; None if none cost half a point."""
    index = max(range(len(decisions)), key=lambda at: decisions[at]["cost"], default=None)
    if index is None or decisions[index]["cost"] < LEAST_TURNING_COST:
        return None
    worst = decisions[index]
    return {
        "decision": index,
        "seat": worst["seat"],
        "trick": worst["trick"],
        "cost": worst["cost"],
        "summary": _summary(worst),
    }


def _summary(decision: Decision) -> str:
    chosen, best, trick = shown(*decision["chosen"]), shown(*decision["best"]), decision["trick"]
    move = f"played {chosen} to trick {trick}" if trick else f"passed {chosen}"
    if decision.get("theme") == "put_player_out":
        return f"Seat {decision['seat']} {move}, which risked the game; {best} was safer."
    return f"Seat {decision['seat']} {move}; {best} would save about {decision['cost']:.1f} points."
