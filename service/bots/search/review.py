"""Judge a hand's decisions, each on no more than its seat knew."""

from collections.abc import Sequence

from service.bots.advice import Decision, Review, TurningPoint
from service.bots.encoding import cards_of, mask_of, state_of
from service.bots.reasons import turning_point_summary
from service.bots.search import expert
from service.rules.cards import Cards
from service.rules.position import Position

LEAST_TURNING_COST = 0.5


def review_hand(decisions: Sequence[tuple[Position, Cards]]) -> Review:
    judged = [_judge(position, cards) for position, cards in decisions]
    return {"decisions": judged, "turning_point": _turning_point(judged)}


def _judge(position: Position, cards: Cards) -> Decision:
    chosen = expert.as_tried(state_of(position), cards)
    found = expert.search(position, seed=len(position.plays), kept=chosen)
    best = found.best if found.worth[found.best] > found.worth[chosen] else chosen
    advice = expert.advice_from(position, found, mask_of(cards) if best == chosen else best)
    return {
        "seat": position.seat,
        "kind": "pass" if position.is_passing else "play",
        "trick": None if position.is_passing else len(position.plays) // 4 + 1,
        "chosen": list(cards_of(mask_of(cards))),
        "best": list(advice.cards),
        "cost": round(max(found.points[chosen] - found.points[best], 0.0), 2),
        "options": [{"card": card, "expected_points": points} for card, points in advice.options],
        "reason": advice.reason,
    }


def _turning_point(decisions: list[Decision]) -> TurningPoint | None:
    index = max(range(len(decisions)), key=lambda at: decisions[at]["cost"], default=None)
    if index is None or decisions[index]["cost"] < LEAST_TURNING_COST:
        return None
    worst = decisions[index]
    return {
        "decision": index,
        "seat": worst["seat"],
        "trick": worst["trick"],
        "cost": worst["cost"],
        "summary": turning_point_summary(worst),
    }
