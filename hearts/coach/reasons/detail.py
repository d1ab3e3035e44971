"""The figures behind a reason."""

from collections.abc import Iterator

from hearts.bots.estimate import Estimate
from hearts.coach.facts import Facts, penalty
from hearts.coach.going_out import exit_by, going_out, hurts
from hearts.coach.judgement import Estimates
from hearts.coach.reasons.moon import LIKELY, SWING
from hearts.coach.words import counted, shown
from hearts.rules.cards import QUEEN_OF_SPADES as QUEEN
from hearts.rules.cards import Card, Cards
from hearts.rules.position import Position

CLEAR_SAVING = 0.5  # points

Rival = tuple[str, Estimate]
"""Another move, in words and in figures."""


def detail_for(
    position: Position, cards: Cards, estimates: Estimates, reason: str, rival: Rival | None = None
) -> str | None:
    """It compares the move with `rival`, or else with the other move that takes fewest points."""
    is_shooting = bool(estimates) and estimates[cards[0]].own_moon >= LIKELY
    sentences: list[str] = []
    if not position.is_passing:
        sentences += _dangers(Facts(position), cards[0], reason, is_shooting)
    if estimates:
        sentences += _figures(position, estimates[cards[0]], estimates, rival)
    return " ".join(sentences) or None


def _dangers(now: Facts, card: Card, reason: str, is_shooting: bool) -> Iterator[str]:
    worst = now.worst_trick(card)
    is_open = now.behind and (now.tricks or now.rules.points_on_first_trick)
    if penalty(worst) and is_open and not is_shooting and f"{penalty(worst)} point" not in reason:
        queen = ", with Q♠" * (QUEEN in worst)
        yield f"At worst, this trick costs you {counted(penalty(worst), 'point')}{queen}."
    if hurts(now, card) and (going := exit_by(now, card)):
        yield f"{shown(card)} {going_out(now, going)}."


def _figures(
    position: Position, own: Estimate, estimates: Estimates, made: Rival | None
) -> Iterator[str]:
    rivals = [
        (f"{'a pass with ' * position.is_passing}{shown(card)}", estimate)
        for card, estimate in estimates.items()
        if estimate != own
    ]
    name, other = made or min(rivals, key=lambda rival: rival[1].points, default=("", own))
    expect, why = f"Expect {_points(own)} points for the hand", _trade_off(position, own, other)
    if why is None:
        yield f"{expect}." if made else f"{expect}; {name} may do as well."
    elif name:
        yield f"{expect}, against {_points(other)} after {name}."
    yield from _chances(position, own, own if why is None else other)
    if why:
        yield why


def _trade_off(position: Position, own: Estimate, other: Estimate) -> str | None:
    """What makes up for any points that the other move saves. None if the figures do not show it.

    The choice then rests on the policy, as the gap is within the estimates' own error.
    """
    if round(own.points, 1) <= round(other.points, 1):
        return ""
    if own.points - other.points < CLEAR_SAVING or other.win_chance >= own.win_chance:
        return None
    ours, theirs = _percent(own.win_chance), _percent(other.win_chance)
    # Without totals, as in a tournament's hand, the game is no part of the matter.
    if any(position.totals) and ours != theirs:
        return f"You win the game more often, though: {ours} against {theirs}."
    if own.own_moon - other.own_moon >= SWING:
        return "It is worth that, as a moon sets all the others back."
    return "It is worth that, as it also matters who takes the other points."


def _chances(position: Position, own: Estimate, other: Estimate) -> Iterator[str]:
    chances = [
        ("that you shoot the moon", own.own_moon, other.own_moon),
        ("of a moon against you", own.others_moon, other.others_moon),
    ]
    if QUEEN not in position.plays and abs(own.queen - other.queen) >= SWING:
        chances.append(("that you take Q♠", own.queen, other.queen))
    for event, ours, theirs in chances:
        if abs(ours - theirs) >= SWING:
            yield f"The chance {event} is about {_percent(ours)}, against {_percent(theirs)}."
        elif ours >= LIKELY:
            yield f"The chance {event} is about {_percent(ours)}."


def _points(estimate: Estimate) -> str:
    return f"{estimate.points:z.1f}".replace("-", "−")


def _percent(chance: float) -> str:
    return f"{min(max(0.0, chance), 1.0):.0%}"
