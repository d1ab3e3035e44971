"""Why a card is advised over one that looks better, from the bot's own estimates."""

from collections.abc import Sequence

from service.bots.advice import Option
from service.bots.reasons.words import shown
from service.rules.cards import Card, Cards

LEAST_GAP = 0.05  # shown as 0.1


def trade_off(cards: Cards, options: Sequence[Option], obvious: Card | None) -> str | None:
    """Compare with the card that has the fewest points, or else with the `obvious` one."""
    advised = [option for option in options if option.card in cards]
    others = {option.card: option for option in options if option.card not in cards}
    if not advised or not others:
        return None
    own = min(advised, key=lambda option: option.expected_points)
    cheapest = min(others.values(), key=lambda option: option.expected_points)
    if (saving := own.expected_points - cheapest.expected_points) >= LEAST_GAP:
        is_level = own.win_chance is not None and own.win_chance == cheapest.win_chance
        other = "wins the game no more often" if is_level else "it also matters who takes the rest"
        cause = _wins_less(cheapest, own) or other
        return f"{shown(cheapest.card)} would save about {saving:.1f} points, but {cause}."
    if obvious not in others:
        return None
    if (loss := others[obvious].expected_points - own.expected_points) >= LEAST_GAP:
        return f"{shown(obvious)} now would cost about {loss:.1f} points more."
    wins_less = _wins_less(others[obvious], own)
    return wins_less and f"{shown(obvious)} now {wins_less}."


def _wins_less(option: Option, own: Option) -> str | None:
    theirs, ours = option.win_chance, own.win_chance
    if theirs is None or ours is None or theirs >= ours:
        return None
    if f"{theirs:.0%}" == f"{ours:.0%}":
        return "wins the game slightly less often"
    return f"wins the game less often: {theirs:.0%} against {ours:.0%}"
