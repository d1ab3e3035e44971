import click

from benchmarks import cost, load, peer_cost, replay, scale, streams

BENCHMARKS = {
    "cost": cost.run,
    "peer": peer_cost.run,
    "scale": scale.run,
    "replay": replay.run,
    "streams": streams.run,
    "load": load.run,
    "memory": load.run_for_long,
    "search": load.run_beside_search,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def bench(names):
    """Run the named benchmarks, or all. Load goes only to servers started here, on loopback."""
    for name in names or BENCHMARKS:
        click.echo(f"\n== {name}")
        for line in BENCHMARKS[name]():
            click.echo(line)


bench(prog_name="scripts/bench")
