"""Imagine deals that fit all that a seat has seen, in proportion to how likely they are.

The belief network proposes deals. Each is then replayed, and weighed by how likely the policy
would be to make the plays that the other seats really made.
"""

from typing import NamedTuple

import numpy as np

from service.bots import table as t
from service.bots.arrays import Floats, Ints
from service.bots.encoding import empty_table, mask_of, opening_table, table_of
from service.bots.search import batch, worlds
from service.bots.search.jit import kernel
from service.bots.search.worlds import Doubles
from service.bots.unseen import unseen_cards
from service.rules.cards import ORDER
from service.rules.position import Position

# Each other seat may play like the policy or only loosely so, and its plays show which.
# A temperament is a temperature for the policy's scores, and the chance of any card at all.
TEMPERAMENTS = ((0.7, 0.03), (2.5, 0.2))
LEAST_EFFECTIVE_SHARE = 0.2
PROPOSALS_A_DEAL = 2


class Imagined(NamedTuple):
    tables: Ints
    weights: Doubles


def imagine(position: Position, size: int, rng: np.random.Generator) -> Imagined:
    """About `size` deals, as they would stand now, with weights that sum to 1."""
    if position.is_passing:
        return Imagined(_deals_before_pass(position, size, rng), np.full(size, 1 / size))
    return _resample(_deals_in_play(position, PROPOSALS_A_DEAL * size, rng), size, rng)


def _deals_before_pass(position: Position, size: int, rng: np.random.Generator) -> Ints:
    """Random deals in which the other seats have picked their passes, and this one has not."""
    me, mine = position.seat, mask_of(position.cards)
    unseen = np.flatnonzero(~mine >> np.arange(52) & 1)
    hands = (1 << rng.permuted(np.tile(unseen, (size, 1)), axis=1)).reshape(size, 3, 13).sum(axis=2)
    tables = np.tile(empty_table(position), (size, 1))
    tables[:, t.HELD + me] = mine
    for other in range(3):
        seat = (me + 1 + other) % 4
        tables[:, t.HELD + seat], tables[:, t.TURN] = hands[:, other], seat
        for pick in range(3):
            tables[:, t.PICKS] = 4 * pick
            card = 1 << batch.best_moves(batch.network("policy"), tables)
            tables[:, t.HELD + seat] ^= card
            tables[:, t.PASSED + seat] |= card
    return tables


def _deals_in_play(position: Position, size: int, rng: np.random.Generator) -> Imagined:
    me = position.seat
    others = [(me + step) % 4 for step in range(1, 4)]
    certain, possible, room = (np.array(masks) for masks in unseen_cards(position))
    opening = np.array(opening_table(position))
    seen_then = opening.copy()
    seen_then[t.HELD + me], seen_then[t.TURN] = certain[me], me
    views = batch.views(np.array([table_of(position), seen_then]))
    belief, belief_then = batch.activations(batch.network("belief"), views)[-1]

    dealt = np.empty((size, 3), np.int64)
    luck = rng.random((size, 56), np.float32)
    worlds.deal_unseen(belief, possible[others], room[others], luck, worlds.workspace(), dealt)
    tables = np.tile(opening, (size, 1))
    tables[:, t.HELD : t.HELD + 4] = certain
    log_weights = np.empty(size)
    noise = rng.gumbel(size=(size, 52)).astype(np.float32)
    _lay_out(tables, me, dealt, belief, belief_then, noise, log_weights)

    return Imagined(tables, _tempered(log_weights + _replay(position, tables)))


def _replay(position: Position, tables: Ints) -> Doubles:
    """Make the real plays at every table, and return the log of how likely they were there."""
    likelihoods = np.ones((4, len(TEMPERAMENTS), len(tables)))
    for card in position.plays:
        if (seat := tables[0, t.TURN]) != position.seat:
            asked = batch.Decisions(tables, np.full(len(tables), -1, np.int64))
            scores = asked.scores(batch.network("policy"))
            for (temperature, stray), so_far in zip(TEMPERAMENTS, likelihoods[seat], strict=True):
                chances = scores.copy()
                batch.softmax(chances, asked.options, temperature)
                _weigh_play(tables, asked.rows, asked.options, chances, ORDER[card], stray, so_far)
        batch.make_moves(tables, np.full(len(tables), ORDER[card], np.int64))
    log_likelihoods: Doubles = np.log(likelihoods.mean(axis=1)).sum(axis=0)
    return log_likelihoods


def _resample(imagined: Imagined, size: int, rng: np.random.Generator) -> Imagined:
    """Keep about `size` deals, unbiased: the heavy ones as they are, the light ones by lot."""
    tables, weights = imagined
    bar = 1 / size
    for _ in range(8):
        bar *= np.minimum(weights / bar, 1).sum() / min(size, len(weights))
    chances = np.minimum(weights / bar, 1)
    kept = np.diff(np.floor(np.cumsum(chances) + rng.random()), prepend=0) > 0
    weights = np.maximum(weights[kept], bar)
    return Imagined(tables[kept], weights / weights.sum())


def _tempered(log_weights: Doubles) -> Doubles:
    """Weights, flattened towards the belief network's own view if too few deals would count."""
    for power in np.linspace(1, 0, 21):
        weights: Doubles = np.exp(power * (log_weights - log_weights.max()))
        weights /= weights.sum()
        if 1 / (weights**2).sum() >= LEAST_EFFECTIVE_SHARE * len(weights):
            break
    return weights


@kernel
def _lay_out(
    tables: Ints,
    me: int,
    dealt: Ints,
    belief: Floats,
    belief_then: Floats,
    noise: Floats,
    log_weights: Doubles,
) -> None:
    """Complete each opening table, and weigh it by what was believed before the first card."""
    for row in range(len(tables)):
        table = tables[row]
        log_weights[row] = 0.0
        for other in range(3):
            seat = (me + 1 + other) % 4
            table[t.HELD + seat] |= dealt[row, other]
            unknown = table[t.HELD + seat] & ~table[t.PASSED + me]
            log_weights[row] += worlds.log_weight(belief_then, other, unknown)
            log_weights[row] -= worlds.log_weight(belief, other, dealt[row, other])
            giver = (seat - table[t.DIRECTION]) % 4
            while table[t.DIRECTION] and t.count(table[t.PASSED + giver]) < 3:
                cards, best, best_odds = unknown & ~table[t.PASSED + giver], 0, -1e30
                while cards:
                    card = t.lowest(cards)
                    cards &= cards - 1
                    odds = belief_then[worlds.PASS_ODDS + card] + noise[row, card]
                    if odds > best_odds:
                        best, best_odds = card, odds
                table[t.PASSED + giver] |= 1 << best


@kernel
def _weigh_play(
    tables: Ints,
    rows: Ints,
    options: Ints,
    chances: Floats,
    card: int,
    stray: float,
    likelihoods: Doubles,
) -> None:
    # The policy names one card of a run of equals, but another player may pick any of them.
    for at in range(len(rows)):
        option = t.count(options[at] & ((1 << t.stand_in(tables[rows[at]], card)) - 1))
        chance = (1 - stray) * chances[at, option] + stray / t.count(options[at])
        likelihoods[rows[at]] *= chance
