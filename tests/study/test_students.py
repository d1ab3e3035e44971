"""Scripted students, as their coach would see them."""

import random
from functools import cache
from itertools import count, islice

from hearts.bots.levels import choose
from hearts.records.record import Record, recorded
from hearts.rules.commands import Deal, Pass, Play
from hearts.rules.engine import advance
from hearts.rules.game import NEW_GAME
from hearts.rules.options import Rules
from hearts.rules.position import position_of
from tests.study.learners import Learner
from tests.support.games import creation
from tests.support.students import HABITS

HANDS_WITH_A_HABIT = 5
FOLLOWERS_HANDS = 16

_choose = cache(choose)  # Each habit is tried on the same deals.


def first_hand(seed, teacher, habit=None):
    """Seat 0 against `strong`, as a record, and whether the habit changed any move."""
    game = advance(
        advance(NEW_GAME, creation(Rules())), Deal(random.Random(seed).randbytes(32).hex())
    )
    has_strayed = False
    while game.awaited:
        seat = game.awaited[0]
        position = position_of(game, seat)
        advised = _choose(position, "strong" if seat else teacher, 0)
        cards = habit(position, advised) if habit and seat == 0 else advised
        has_strayed |= {*cards} != {*advised}
        game = advance(game, Pass(seat, cards) if position.is_passing else Play(seat, *cards))
    return Record(Rules(), None, [recorded(game.hand, game.sheet.scores[0])]).as_json(), has_strayed


def test_insights_put_a_planted_habit_first(sqlite_api):
    """Some habits get a chance in few hands, so only those in which one came up are reviewed."""
    for theme, habit in HABITS.items():
        learner, hands = (
            Learner(sqlite_api, theme),
            (first_hand(n, "strong", habit) for n in count()),
        )
        strayed = (record for record, has_strayed in hands if has_strayed)
        for record in islice(strayed, HANDS_WITH_A_HABIT):
            learner.import_(record)
        assert learner.whole_insights()["themes"][0]["theme"] == theme


def test_insights_blame_a_follower_of_expert_for_next_to_nothing(sqlite_api):
    learner = Learner(sqlite_api)
    for seed in range(FOLLOWERS_HANDS):
        learner.import_(first_hand(seed, "expert")[0])
    found = learner.whole_insights()
    assert found["hands_reviewed"] == FOLLOWERS_HANDS
    assert found["points_lost_per_hand"] < 0.3
