"""What a hand scores, and when the game is over."""

from collections.abc import Sequence

from hearts.rules.cards import JACK_OF_DIAMONDS, PENALTY, SEATS
from hearts.rules.options import MOST_HANDS, Rules
from hearts.rules.tricks import Trick

MOON = 26
SUN = 2 * MOON  # a moon with every trick, under `sun_doubles`


def moon_shooter(tricks: Sequence[Trick]) -> int | None:
    """The only seat to take a heart or the queen of spades: after 13 tricks, a moon."""
    takers = {trick.winner for trick in tricks if not PENALTY.keys().isdisjoint(trick.cards)}
    return takers.pop() if len(takers) == 1 else None


def points_taken(tricks: Sequence[Trick]) -> list[int]:
    points = [0, 0, 0, 0]
    for trick in tricks:
        points[trick.winner] += trick.points
    return points


def score_hand(
    rules: Rules, tricks: Sequence[Trick], totals: Sequence[int], hand_number: int
) -> tuple[int, ...]:
    """Each seat's points for 13 tricks, given the totals before them."""
    winners = {trick.winner for trick in tricks}
    shooter = moon_shooter(tricks)
    if shooter is None:
        taken = points_taken(tricks)
        return tuple(taken[seat] if seat in winners else rules.no_tricks_bonus for seat in SEATS)

    worth = SUN if rules.sun_doubles and winners == {shooter} else MOON
    jack_taker = next(trick.winner for trick in tricks if JACK_OF_DIAMONDS in trick.cards)
    jack = [rules.jack_of_diamonds if seat == jack_taker else 0 for seat in SEATS]
    added = tuple(jack[seat] + (0 if seat == shooter else worth) for seat in SEATS)
    subtracted = tuple(points - worth for points in added)
    if rules.moon == "add_unless_losing":
        after = add_points(totals, added)
        if end_reason(rules, after, hand_number) and shooter not in lowest_seats(after):
            return subtracted
    return subtracted if rules.moon == "subtract" else added


def add_points(totals: Sequence[int], points: Sequence[int]) -> tuple[int, ...]:
    return tuple(total + more for total, more in zip(totals, points, strict=True))


def lowest_seats(totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat in SEATS if totals[seat] == min(totals))


def fixed_hands(rules: Rules, starting_totals: Sequence[int] | None = None) -> int | None:
    """The hand limit, where no total can reach the target in time to end the game sooner."""
    if not rules.max_hands:
        return None
    most = (rules.max_hands - 1) * (SUN if rules.sun_doubles else MOON)
    return rules.max_hands if max(starting_totals or [0]) + most < rules.target_score else None


def end_reason(rules: Rules, totals: Sequence[int], hands_played: int) -> str | None:
    settled = rules.ties == "shared" or len(lowest_seats(totals)) == 1
    if max(totals) >= rules.target_score and settled:
        return "target_score"
    if hands_played >= (rules.max_hands or MOST_HANDS):
        return "max_hands"
    return None
