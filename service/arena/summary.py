"""A match's figures with 95% intervals. The round is the unit, as its two halves share deals."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from service.arena.match import Round, Tally

Z = 1.959964
_FEW_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}


class Estimate(NamedTuple):
    mean: float
    margin: float | None
    """Half the interval's width; None from a single round."""


def student_t(degrees: int) -> float:
    series = Z + (Z**3 + Z) / (4 * degrees) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * degrees**2)
    return _FEW_DEGREES.get(degrees, series)


def ratio(amounts: Sequence[float], counts: Sequence[float]) -> Estimate:
    """The amount per count over all rounds, which may differ in length."""
    rounds, mean = len(amounts), sum(amounts) / sum(counts)
    if rounds < 2:
        return Estimate(mean, None)
    squares = sum((x - mean * count) ** 2 for x, count in zip(amounts, counts, strict=True))
    error = math.sqrt(squares * rounds / (rounds - 1)) / sum(counts)
    return Estimate(mean, student_t(rounds - 1) * error)


def summarise(rounds: Sequence[Round], names: Sequence[str], whole_games: bool) -> dict[str, Any]:
    first, second = ([tallies[side] for tallies in rounds] for side in range(2))
    lead = ratio([b.points - a.points for a, b in rounds], [2 * a.hands for a in first])
    return {
        "rounds": len(rounds),
        "games": 2 * len(rounds) if whole_games else None,
        "hands": sum(tally.hands for tally in first),
        "lead": lead._asdict(),
        "players": [
            _side(names[0], first, second, whole_games),
            _side(names[1], second, first, whole_games),
        ],
    }


def _side(name: str, own: list[Tally], other: list[Tally], whole_games: bool) -> dict[str, Any]:
    hands = [tally.hands for tally in own]
    wins = ratio([tally.wins for tally in own], [2] * len(own))
    return {
        "name": name,
        "points_a_hand": ratio([tally.points / 2 for tally in own], hands)._asdict(),
        "win_rate": wins._asdict() if whole_games else None,
        "moons_made": ratio([tally.moons for tally in own], hands)._asdict(),
        "moons_conceded": ratio([tally.moons for tally in other], hands)._asdict(),
        "ms_a_move": 1000 * sum(t.seconds for t in own) / sum(t.moves for t in own),
        "slowest_ms": 1000 * max(tally.slowest for tally in own),
    }
