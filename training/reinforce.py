"""The self-play run that trains the policy and the critic together."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from service.bots.net.arrays import Layers, aligned_copy
from service.bots.net.features import CARD_FEATURES, SEAT_FEATURES
from service.bots.net.outlook import CRITIC_FEATURES, OUTLOOK_SIZE
from service.bots.search import lanes
from service.bots.search.batch import packed
from training.deals import varied_states
from training.gradients import new_stack, scorer_gradients, stack_gradients
from training.selfplay import play_hands, score_gradient
from training.soap import Soap

POLICY_WIDTHS = [192, 160]
CARD_UNITS = lanes.WIDTH
CRITIC_WIDTHS = [288, 160, 96]
HANDS_A_SHARD = 512
SHARDS = 2
PEAK_RATE = 5e-3
WARM_UP_STEPS = 20
AVERAGE_MEMORY = 0.99


class Snapshot(NamedTuple):
    """The run so far. Its networks are running averages, which play better than any one step."""

    hands: int
    policy: Layers
    critic: Layers
    critic_error: float


class Schedule(NamedTuple):
    rate: float
    entropy: float
    trace: float


def schedule(hands: int, total: int) -> Schedule:
    millions = hands / 1e6
    rate = PEAK_RATE / (1 + millions) ** 0.5 * min(1.0, (1 - hands / total) / 0.5)
    return Schedule(
        rate, entropy=0.06 + 0.24 / (1 + millions / 2), trace=min(0.15 * millions, 0.35)
    )


def self_play(total: int, seed: int) -> Iterator[Snapshot]:
    rng = np.random.default_rng(seed)
    policy = new_stack(rng, [SEAT_FEATURES, *POLICY_WIDTHS, 2 * CARD_UNITS])
    policy.append(aligned_copy(rng.normal(0, 0.25, (CARD_FEATURES, CARD_UNITS))))
    critic = new_stack(rng, [CRITIC_FEATURES, *CRITIC_WIDTHS, OUTLOOK_SIZE])
    optimizers = [Soap(layer) for layer in policy + critic]
    averages = [aligned_copy(layer) for layer in policy + critic]
    streams = rng.spawn(SHARDS)
    batch = SHARDS * HANDS_A_SHARD

    with ThreadPoolExecutor(SHARDS) as threads:
        for step, hands in enumerate(range(0, total, batch)):
            now = schedule(hands, total)
            players = packed(policy), packed(critic)
            jobs = [threads.submit(_gradients, *players, now, each) for each in streams]
            shards, errors = zip(*(job.result() for job in jobs), strict=True)
            gradients = [sum(parts[1:], parts[0]) for parts in zip(*shards, strict=True)]
            rates = [now.rate * min(1.0, (step + 1) / WARM_UP_STEPS)] * len(optimizers)
            list(threads.map(Soap.step, optimizers, gradients, rates))
            for average, layer in zip(averages, policy + critic, strict=True):
                average += max(1 - AVERAGE_MEMORY, 1 / (1 + step / 10)) * (layer - average)
            split = len(policy)
            yield Snapshot(hands + batch, averages[:split], averages[split:], errors[0])


def _gradients(
    policy: Layers, critic: Layers, now: Schedule, rng: np.random.Generator
) -> tuple[Layers, float]:
    lessons = play_hands(policy, critic, varied_states(rng, HANDS_A_SHARD), rng)
    slopes = score_gradient(lessons, now.trace, now.entropy)
    seen = lessons.policy
    gradients = scorer_gradients(policy, seen.seats, seen.cards, seen.options, slopes)
    errors = np.empty_like(lessons.critic_targets)
    gradients += stack_gradients(
        critic,
        lessons.critic_features,
        lambda rows, outputs: np.subtract(outputs, lessons.critic_targets[rows], out=errors[rows]),
    )
    return gradients, float(np.sqrt((errors**2).mean()))
