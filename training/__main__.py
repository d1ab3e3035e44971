"""Train every network from nothing."""

from pathlib import Path

import click
from rich.progress import Progress

from service.bots.net.network import WEIGHTS, load_layers, save_layers
from service.bots.net.outlook import CRITIC_SCALE
from training.duel import duel
from training.reinforce import self_play
from training.study import HANDS_A_STEP, study

HANDS = 8_000_000
STUDY_HANDS = 150_000
FIRST_CHECKPOINT_SHARE = 1 / 32
DUEL_DEALS = 20_000

Folder = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option(
    "--hands",
    type=click.IntRange(0),
    default=HANDS,
    show_default=True,
    help="Hands of self-play. 0 keeps the policy and critic already in --out.",
)
@click.option(
    "--study-hands",
    type=click.IntRange(0),
    default=STUDY_HANDS,
    show_default=True,
    help="Hands watched to learn the belief network and the estimator.",
)
@click.option(
    "--duel-deals",
    type=click.IntRange(2),
    default=DUEL_DEALS,
    show_default=True,
    help="Deals on which each doubling of the run is measured.",
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--out", type=Folder, default=WEIGHTS, help="Where to write [the shipped weights].")
@click.option("--checkpoints", type=Folder, help="Also keep the networks at each doubling here.")
def train(
    hands: int, study_hands: int, duel_deals: int, seed: int, out: Path, checkpoints: Path | None
) -> None:  # fmt: skip
    """Train the policy and the critic by self-play, then the belief network and the estimator."""
    for folder in filter(None, (out, checkpoints)):
        folder.mkdir(parents=True, exist_ok=True)
    with Progress() as progress:
        if hands:
            _reinforce(progress, hands, duel_deals, seed, out, checkpoints)
        if study_hands:
            _study(progress, study_hands, seed, out)


def _reinforce(
    progress: Progress, hands: int, duel_deals: int, seed: int, out: Path, checkpoints: Path | None
) -> None:
    bar = progress.add_task("Self-play", total=hands)
    due, earlier = hands * FIRST_CHECKPOINT_SHARE, None
    for run in self_play(hands, seed):
        progress.update(bar, completed=run.hands)
        if run.hands < min(due, hands):
            continue
        report = f"{run.hands:,} hands: critic error {CRITIC_SCALE * run.critic_error:.2f}"
        if earlier:
            lead, margin = duel(run.policy, earlier, duel_deals)
            report += f", lead over the last checkpoint {lead:.2f} ± {margin:.2f}"
        progress.console.print(report)
        due, earlier = 2 * due, [layer.copy() for layer in run.policy]
        if checkpoints:
            save_layers(checkpoints / f"policy-{run.hands}.npz", run.policy)
            save_layers(checkpoints / f"critic-{run.hands}.npz", run.critic)
    save_layers(out / "policy.npz", run.policy)
    save_layers(out / "critic.npz", run.critic)


def _study(progress: Progress, hands: int, seed: int, out: Path) -> None:
    try:
        policy, critic = load_layers(out / "policy.npz"), load_layers(out / "critic.npz")
    except FileNotFoundError as error:
        raise click.ClickException(f"{error.filename} is missing: train with --hands.") from error
    bar = progress.add_task("Study", total=hands)
    for networks in study(policy, critic, hands, seed):
        progress.advance(bar, HANDS_A_STEP)
        belief, estimator = networks
    save_layers(out / "belief.npz", belief)
    save_layers(out / "estimator.npz", estimator)


if __name__ == "__main__":
    train(prog_name="scripts/train")
