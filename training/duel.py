"""Quick duplicate matches between two policies, to follow a run's progress."""

import numpy as np

from service.bots import table as t
from service.bots.arrays import Layers
from service.bots.outlook import POINTS
from service.bots.search import batch
from training.deals import standard_tables

TABLES_AT_ONCE = 1000


def duel(first: Layers, second: Layers, deals: int, seed: int = 0) -> tuple[float, float]:
    """The first policy's lead in points a hand, two seats against two, and its 95% margin."""
    rng = np.random.default_rng(seed)
    first, second, leads = batch.packed(first), batch.packed(second), []
    for start in range(0, deals, TABLES_AT_ONCE):
        dealt = standard_tables(rng, min(TABLES_AT_ONCE, deals - start))
        lead = np.zeros(len(dealt))
        for side in range(2):
            tables = dealt.copy()
            for turn in range(t.ALL_PICKS + 48):
                due = (tables[:, t.PICKS] < t.ALL_PICKS) | (turn >= t.ALL_PICKS)
                ours = tables[:, t.TURN] % 2 == side
                for policy, rows in ((first, due & ours), (second, due & ~ours)):
                    moving = tables[rows]
                    batch.make_moves(moving, batch.best_moves(policy, moving))
                    tables[rows] = moving
            points = batch.finish(tables)[:, POINTS:]
            lead += (points[:, 1 - side :: 2] - points[:, side::2]).mean(axis=1) / 2
        leads.append(lead)
    every = np.concatenate(leads)
    return float(every.mean()), float(1.96 * every.std(ddof=1) / len(every) ** 0.5)
