import numpy as np
import pytest
from click.testing import CliRunner

from service.bots.encoding import indexes_of, state_of
from service.bots.net.network import card_scores, load_layers, shipped
from service.bots.search import batch
from service.rules.options import Rules
from tests.bots.hands import positions
from training.__main__ import train
from training.duel import duel
from training.gradients import scorer_gradients


def test_backpropagation_matches_the_slope_of_the_plain_network():
    rng, policy = np.random.default_rng(0), shipped("policy")
    states = [state_of(seen) for seen in positions(Rules(), 0)[:24]]
    asked = batch.Decisions(np.array(states), np.full(len(states), -1), forced_too=True)
    slopes = rng.normal(size=(len(states), 13)).astype(np.float32)

    def loss(layers):
        cards = map(indexes_of, asked.options.tolist())
        scores = [card_scores(layers, *each) for each in zip(states, cards, strict=True)]
        return sum(row[: len(each)] @ each for row, each in zip(slopes, scores, strict=True))

    found = scorer_gradients(batch.packed(policy), asked.seats, asked.cards, asked.options, slopes)
    for depth, gradient in enumerate(found):
        size = np.linalg.norm(gradient)
        nudged = [layer.astype(np.float64) for layer in policy]
        before = loss(nudged)
        nudged[depth] += 1e-5 * gradient / size
        assert (loss(nudged) - before) / 1e-5 == pytest.approx(size, rel=0.05)


def test_a_short_run_from_nothing_writes_every_network_in_the_shipped_shapes(tmp_path):
    options = ["--hands", "2000", "--study-hands", "256", "--duel-deals", "20"]
    result = CliRunner().invoke(train, [*options, "--out", str(tmp_path)])
    assert result.exit_code == 0, result.output
    assert "lead over the last checkpoint" in result.output
    for name in ("policy", "critic", "belief", "estimator"):
        layers = load_layers(tmp_path / f"{name}.npz")
        assert [layer.shape for layer in layers] == [layer.shape for layer in shipped(name)]
        assert all(np.isfinite(layer).all() for layer in layers)
    lead, margin = duel(shipped("policy"), load_layers(tmp_path / "policy.npz"), deals=300)
    assert lead > margin


def test_studying_without_a_policy_says_what_is_missing(tmp_path):
    result = CliRunner().invoke(train, ["--hands", "0", "--out", str(tmp_path)])
    assert result.exit_code == 1
    assert "policy.npz is missing" in result.stderr
