"""Hands of a student against `strong`, and what their reviews add up to."""

from collections import Counter

from service.bots.levels import choose
from service.bots.search.review import review_hand
from service.rules.options import Rules
from service.sight import position_of
from tests.bots.hands import after, dealt


def moves_of(players, seed, totals=(0, 0, 0, 0)):
    """Every position of a hand with the cards chosen. A player is a level or a student."""
    game, moves = dealt(Rules(), seed, totals=totals), []
    while game.awaited:
        seen = position_of(game, game.awaited[0])
        player = players[seen.seat]
        moves.append((seen, player(seen, seed) if callable(player) else choose(seen, player, seed)))
        game = after(game, moves[-1][1])
    return moves


def of_seat(moves, seat):
    return [(seen, cards) for seen, cards in moves if seen.seat == seat]


def points_lost(student, seeds):
    """By theme, over the marked moves of one hand for each seed."""
    lost = Counter()
    for seed in seeds:
        moves = of_seat(moves_of([student, "strong", "strong", "strong"], seed), 0)
        for decision in review_hand(moves)["decisions"]:
            if decision["theme"]:
                lost[decision["theme"]] += decision["cost"]
    return lost
