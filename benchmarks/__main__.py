from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import click

from benchmarks import load, peer_cost, review

_MODULES = [each.name for each in iter_modules([str(Path(__file__).parent)])]
_NOT_BY_NAME = ("__main__", "bare", "peer_cost")
BENCHMARKS = {
    name: module.run
    for name in _MODULES
    if name not in _NOT_BY_NAME and hasattr(module := import_module(f"benchmarks.{name}"), "run")
} | {"peer": peer_cost.run, "memory": load.run_for_long, "search": load.run_beside_search}
BENCHMARKS["reasons"] = review.run_reasons


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def bench(names):
    """Run the named benchmarks, or all. Load goes only to servers started here, on loopback."""
    for name in names or BENCHMARKS:
        click.echo(f"\n== {name}")
        for line in BENCHMARKS[name]():
            click.echo(line)


bench(prog_name="scripts/bench")
