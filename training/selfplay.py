"""Play a batch of hands in lockstep and turn them into lessons for the policy and the critic.

Where the policy is unsure, the hand forks: a copy plays another card, both run to the end of
the trick on the same random numbers, and the critic compares them. That difference is far less
noisy than the hand's result. The result still enters through a trace, to check the critic's bias.
"""

import math
from typing import NamedTuple

import numpy as np

from service.bots import state as s
from service.bots.net.arrays import Floats, Ints, Layers
from service.bots.net.outlook import CRITIC_SCALE, OUTLOOK_SIZE
from service.bots.search import batch
from service.bots.search.jit import kernel

CARELESS_SLIPS = 0.25
CRITIC_TRACE = 0.7
LEAST_FORK_CHANCE = 0.05
FORKS_PER_DOUBT = 2.0

# The columns that describe a fork.
PARENT, SEAT, CHOSEN, OTHER, DECISION = range(5)
WEIGHT, PAIR_WEIGHT = range(2)


class PolicyLessons(NamedTuple):
    seats: Ints
    cards: Ints
    options: Ints
    chances: Floats
    forks: Ints
    weights: Floats
    gain: Floats  # of the chosen card over the other, by the critic


class Lessons(NamedTuple):
    policy: PolicyLessons
    surprise: Floats  # how much better the hand went than the critic thought after that trick
    critic_features: Ints
    critic_targets: Floats


def play_hands(policy: Layers, critic: Layers, states: Ints, rng: np.random.Generator) -> Lessons:
    passing = np.flatnonzero(states[:, s.PICKS] == 0)
    dealt = states[passing]
    stages = [(batch.appraise(critic, dealt), dealt[:, s.TURN].copy())]
    lessons = [_play_round(policy, critic, dealt, s.ALL_PICKS, rng)[0]]
    lessons[0].forks[:, PARENT] = passing[lessons[0].forks[:, PARENT]]
    states[passing] = dealt

    appraisal = batch.appraise(critic, states)
    for _ in range(12):
        stages.append((appraisal, states[:, s.TURN].copy()))
        lesson, appraisal = _play_round(policy, critic, states, 4, rng)
        lessons.append(lesson)

    returns = later = appraisal[0]
    surprises, targets = [], []
    for stage in reversed(range(13)):
        (outlooks, standings, _), movers = stages[stage]
        forks = lessons[stage].forks
        surprises.append((returns - later)[forks[:, PARENT], forks[:, SEAT]])
        returns = later + CRITIC_TRACE * (returns - later)
        change = (returns if stage else returns[passing]) - standings
        slots = np.arange(OUTLOOK_SIZE)
        from_mover = slots // 4 * 4 + (slots + movers[:, None]) % 4
        targets.append(np.take_along_axis(change, from_mover, axis=1) / CRITIC_SCALE)
        later = outlooks
    return Lessons(
        PolicyLessons(*(np.concatenate(parts) for parts in zip(*lessons, strict=True))),
        np.concatenate(surprises[::-1]),
        np.concatenate([appraisal[2] for appraisal, _ in stages]),
        np.concatenate(targets[::-1]),
    )


def _play_round(
    policy: Layers, critic: Layers, hands: Ints, turns: int, rng: np.random.Generator
) -> tuple[PolicyLessons, tuple[Floats, Floats, Ints]]:
    """Play the pass or one trick in place; forks take the rows after the real hands."""
    size = rows = len(hands)
    states = np.empty((size * (turns + 1), s.FIELDS), np.int64)
    states[:size] = hands
    forks = np.empty((len(states), 5), np.int64)
    forks[:size, PARENT] = np.arange(size)
    weights = np.empty((len(states), 2), np.float32)
    described = []
    for turn in range(turns):
        moves = np.full(len(states), -1, np.int64)
        # Passes are made unseen, so in a fork the other seats pass what they really did.
        copies = size + np.flatnonzero(forks[size:rows, SEAT] != turn % 4)
        copies = copies if turns == s.ALL_PICKS else copies[:0]
        moves[copies] = 0
        asked = batch.Decisions(states[:rows], moves)
        chances = asked.scores(policy)
        batch.softmax(chances, asked.options, 1.0)
        luck = rng.random((size, 4), np.float32)
        before = rows
        rows = _move_and_fork(
            states, rows, asked.rows, asked.options, chances, luck, moves, forks, weights
        )
        moves[copies] = moves[forks[copies, PARENT]]
        batch.make_moves(states[:rows], moves)
        kept = forks[before:rows, DECISION]
        described.append((asked.seats[kept], asked.cards[kept], asked.options[kept], chances[kept]))

    hands[:] = states[:size]
    if hands[0, s.PLAYS] == 48:
        outlooks = batch.finish(states[:rows])
        standings, features = outlooks, np.empty((0, 0), np.int16)
    else:
        outlooks, standings, features = batch.appraise(critic, states[:rows])
    forks = forks[size:rows]
    seats = forks[:, SEAT]
    gain = outlooks[forks[:, PARENT], seats] - outlooks[np.arange(size, rows), seats]
    seen, cards, options, chances = (np.concatenate(part) for part in zip(*described, strict=True))
    lessons = PolicyLessons(seen, cards, options, chances, forks, weights[size:rows], gain)
    return lessons, (outlooks[:size], standings[:size], features[:size])


@kernel
def _move_and_fork(
    states: Ints,
    rows: int,
    asked: Ints,
    options: Ints,
    chances: Floats,
    luck: Floats,
    moves: Ints,
    forks: Ints,
    weights: Floats,
) -> int:
    for at in range(len(asked)):
        row, size, chance = asked[at], s.count(options[at]), chances[at]
        dice, seat = luck[forks[row, PARENT]], states[row, s.TURN]
        careless = states[row, s.STYLE + seat] == s.CARELESS
        chosen = batch.draw(chance, size, dice[0])
        if careless and dice[1] < CARELESS_SLIPS:
            chosen = min(int(dice[0] * size), size - 1)
        moves[row] = batch.nth_card(options[at], chosen)
        fork_chance = min(max(FORKS_PER_DOUBT * (1 - chance[chosen]), LEAST_FORK_CHANCE), 1.0)
        if states[row, s.PICKS] < s.ALL_PICKS:
            fork_chance *= 0.5
        if row >= len(luck) or careless or dice[2] >= fork_chance:
            continue

        # The other card is drawn by the root of its chance, so that unlikely ones get tried.
        roots = 0.0
        for option in range(size):
            roots += 0.0 if option == chosen else math.sqrt(chance[option])
        other, left = 0, dice[3] * roots
        for option in range(size):
            if option != chosen and left >= 0:
                other, left = option, left - math.sqrt(chance[option])
        for field in range(s.FIELDS):
            states[rows, field] = states[row, field]
        moves[rows] = batch.nth_card(options[at], other)
        fork = forks[rows]
        fork[PARENT], fork[SEAT], fork[DECISION] = row, seat, at
        fork[CHOSEN], fork[OTHER] = chosen, other
        weights[rows, WEIGHT] = 1 / fork_chance
        weights[rows, PAIR_WEIGHT] = 0.5 * math.sqrt(chance[other]) * roots
        rows += 1
    return rows


def score_gradient(lessons: Lessons, trace: float, entropy: float) -> Floats:
    """The gradient of the loss with respect to each option's score."""
    policy = lessons.policy
    out = np.zeros_like(policy.chances)
    surprise = lessons.surprise * np.float32(trace)
    _score_gradient(
        policy.chances, policy.options, policy.forks, policy.weights, policy.gain, surprise,
        entropy, out,
    )  # fmt: skip
    return out


@kernel
def _score_gradient(
    chances: Floats,
    options: Ints,
    forks: Ints,
    weights: Floats,
    gain: Floats,
    surprise: Floats,
    entropy: float,
    out: Floats,
) -> None:
    for row in range(len(chances)):
        size, chance, weight = s.count(options[row]), chances[row], weights[row, WEIGHT]
        mean_log = 0.0
        for option in range(size):
            mean_log += chance[option] * math.log(chance[option])
        for option in range(size):
            crowding = entropy * (math.log(chance[option]) - mean_log)
            out[row, option] = weight * chance[option] * (crowding + surprise[row])
        pair = weights[row, PAIR_WEIGHT] * gain[row]
        out[row, forks[row, CHOSEN]] -= weight * (pair + surprise[row])
        out[row, forks[row, OTHER]] += weight * pair
