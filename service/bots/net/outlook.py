"""What a hand is worth to each seat, and the face-up view from which the critic predicts it.

The critic sees all four hands: real ones in training, and only imagined ones in the search.
"""

import math
from typing import Any, TypeAlias

from service.bots import state as s
from service.bots.net.features import (
    GROUP_SHIFT,
    MOST_ACTIVE,
    Indexes,
    put,
    put_bits,
    put_capped,
    put_points,
    put_rules,
    put_totals,
)
from service.bots.state import HandState, count, highest, in_suit, lowest

Outlook: TypeAlias = Any  # eight floats: each seat's worth, then each seat's points

OUTLOOK_SIZE = 8
POINTS = 4
CRITIC_SCALE = 10.0

# Early in a game to 100 the two terms together come to about one unit a point.
POINT_WORTH = 0.5
WIN_WORTH = 55.0
SHOOTER_BOUNTY = 20.0


def standing(state: HandState, out: Outlook) -> None:
    """The outlook from the points taken so far; for a finished hand, its true outcome."""
    finished = state[s.PLAYS] == 52
    at_stake, points_sum, least, most = 26, 0.0, math.inf, -math.inf
    for seat in range(4):
        points = s.final_points(state, seat) if finished else s.points_so_far(state, seat)
        out[POINTS + seat] = points
        points_sum += points
        at_stake -= s.penalty(state[s.TAKEN + seat])
        least = min(least, state[s.TOTAL + seat] + points)
        most = max(most, state[s.TOTAL + seat] + points)

    # The chance of winning: a softmax of the totals, as wide as the hands to come can swing.
    spread = 0.05 + 6.5 * math.sqrt(_hands_to_come(state, most) + at_stake / 26)
    odds_sum = 0.0
    for seat in range(4):
        behind = state[s.TOTAL + seat] + out[POINTS + seat] - least
        out[seat] = math.exp(-min(behind / spread, 30.0))
        odds_sum += out[seat]

    # Late in a game one point can decide it. Lower stakes stop such hands drowning out the rest.
    worst = max(state[s.TOTAL], state[s.TOTAL + 1], state[s.TOTAL + 2], state[s.TOTAL + 3])
    stakes = min(math.sqrt((1 + _hands_to_come(state, worst + 10)) / 12), 1.0)
    point_worth = POINT_WORTH * math.sqrt(stakes)
    for seat in range(4):
        lead = (points_sum - 4 * out[POINTS + seat]) / 3
        out[seat] = point_worth * lead + stakes * WIN_WORTH * out[seat] / odds_sum
        shot = finished and s.sole_taker(state) == seat
        if state[s.STYLE + seat] == s.SHOOTER and shot:
            out[seat] += SHOOTER_BOUNTY
        if state[s.STYLE + seat] == s.DUCKER:
            out[seat] = 13.0 if shot else -float(s.points_so_far(state, seat))


def _hands_to_come(state: HandState, highest_total: float) -> float:
    room: float = state[s.TARGET] - highest_total
    return min(0.8 + room / 9, float(state[s.HANDS_LEFT])) if room > 0 else 0.0


def critic_features(state: HandState, out: Indexes) -> int:
    """Describe all four hands between tricks, or before the pass, from the seat on turn."""
    first = state[s.TURN]
    live = s.ALL_CARDS & ~state[s.PLAYED]
    passing = state[s.PICKS] < s.ALL_PICKS
    at = put(out, 0, 12 + state[s.DIRECTION] if passing else state[s.PLAYS] // 4, 16)
    for offset in range(4):
        seat = (first + offset) % 4
        held = state[s.HELD + seat]
        for suit in range(4):
            at = _put_holding(out, at, in_suit(held, suit), in_suit(live, suit))
        spades = in_suit(held, s.SPADES)
        danger = 2 if held & s.QUEEN else 1 if spades >> 11 and live & s.QUEEN else 0
        guards = min(count(spades & 1023), 4)
        at = put(out, at, danger * 5 + guards if live & s.QUEEN else -1, 15)
        at = put_bits(out, at, spades >> 10 if live & s.QUEEN else 0, 3)
        diamonds = in_suit(held, s.DIAMONDS)
        at = put_bits(out, at, diamonds >> 9 if live & s.JACK and state[s.JACK_POINTS] else 0, 4)
        at = put(out, at, 0 if not passing and state[s.PASSED + seat] & live & s.QUEEN else -1, 1)
        at = put(out, at, state[s.STYLE + seat] - 1, 3)
    at = put_points(state, out, at, first)
    at = put_totals(state, out, at, first)
    at = put_capped(out, at, count(live & s.ALL_HEARTS), 14)
    return put_rules(state, out, at)


def _put_holding(out: Indexes, at: int, held: int, live: int) -> int:
    """One seat's cards in one suit, ranked among the cards still in play."""
    places, rest = 0, held
    while rest:
        places |= 1 << count(live & ((1 << lowest(rest)) - 1))
        rest &= rest - 1
    at = put_bits(out, at, places, 13)
    at = put_capped(out, at, count(held), 7)
    at = put_capped(out, at, lowest(places) if held else -1, 6)
    return put_capped(out, at, count(live >> highest(held)) - 1 if held else -1, 4)


CRITIC_FEATURES = critic_features([0] * s.FIELDS, [0] * MOST_ACTIVE) >> GROUP_SHIFT
