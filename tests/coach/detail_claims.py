"""Each claim that a hint's detail can make, with a check against the position and its estimates."""

from tests.coach.claims import gain, puts_out
from tests.coach.wording import card_in, claim

DETAIL = {}


def is_figure(at, card, figure, said, scale=100):
    return abs(
        scale * getattr(at.estimates[card], figure) - float(said.replace("−", "-"))
    ) <= 0.0051 * max(scale, 10)


def is_some_figure(at, figure, said):
    return not said or any(is_figure(at, card, figure, said) for card in at.legal)


_EVENTS = {
    "that you shoot the moon": "own_moon",
    "of a moon against you": "others_moon",
    "that you take Q♠": "queen",
}
for _pattern, _check in {
    "At worst, this trick costs you {n} points?(, with Q♠)?": lambda at, card, n, queen: (
        at.worst(card) == (int(n), bool(queen))
    ),
    "{card} {exit}": lambda at, card, same, *rest: (
        card_in(same) == card and puts_out(at, card, *rest)
    ),
    r"Expect (\S+) points for the hand, against (\S+) after (?:a pass with )?{card}": (
        lambda at, card, own, theirs, other: (
            is_figure(at, card, "points", own, 1)
            and is_figure(at, card_in(other), "points", theirs, 1)
        )
    ),
    "The chance (.+) is about {n}%(?:, against {n}%)?": lambda at, card, event, own, theirs: (
        is_figure(at, card, _EVENTS[event], own) and is_some_figure(at, _EVENTS[event], theirs)
    ),
    r"Expect (\S+) points for the hand; (?:a pass with )?{card} may do as well": (
        lambda at, card, own, other: (
            is_figure(at, card, "points", own, 1) and gain(at, "points", card, card_in(other)) > 0
        )
    ),
    "You win the game more often, though: {n}% against {n}%": lambda at, card, own, theirs: (
        int(own) > int(theirs)
        and is_figure(at, card, "win_chance", own)
        and is_some_figure(at, "win_chance", theirs)
    ),
    "It is worth that, as a moon sets all the others back": lambda at, card: any(
        gain(at, "points", card, each) > 0 < gain(at, "own_moon", card, each) for each in at.legal
    ),
    "It is worth that, as it also matters who takes the other points": lambda at, card: any(
        gain(at, "points", card, each) > 0 < gain(at, "win_chance", card, each) for each in at.legal
    ),
}.items():
    claim(DETAIL, _pattern)(_check)
