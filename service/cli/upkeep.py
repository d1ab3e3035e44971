"""Commands that look after a database."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from service.cli.common import counted, opened, with_progress
from service.games.codec import NewerData
from service.games.commands.rebuild import rebuild as rebuild_game
from service.games.integrity import Fault
from service.games.queries import audit, lobby
from service.games.repository import Repository
from service.rules.refusal import Refusal
from service.store.sqlite.database import SQLite


@click.command()
def migrate() -> None:
    """Bring the database to this release's schema."""
    with opened(create=True):
        click.echo("The database is up to date.")


@click.command()
@click.argument("game_ids", nargs=-1)
def verify(game_ids: Sequence[str]) -> None:
    """Audit every game, or those named. Exits with 1 if any is damaged."""
    _for_each_game(
        game_ids, "Verified", lambda repository, game: audit.audit(repository, game).fault
    )


@click.command()
@click.argument("game_ids", nargs=-1)
@click.option("--consumer", "names", multiple=True, help="Only this feed consumer's tables.")
def rebuild(game_ids: Sequence[str], names: Sequence[str]) -> None:
    """Remake the derived tables from the log. The server may keep running."""
    if game_ids or not names:
        _for_each_game(game_ids, "Rebuilt", rebuild_game)
    if names or not game_ids:
        _rebuild_consumers(names)


def _rebuild_consumers(names: Sequence[str]) -> None:
    with opened() as services:
        consumers = services.consumers
        known = [name for name, consumer in consumers.by_name.items() if consumer.rebuilds]
        if unknown := [name for name in names if name not in known]:
            choices = ", ".join(known) or "none"
            raise click.ClickException(f"{unknown[0]} cannot be rebuilt. These can: {choices}.")
        for name in with_progress(names or known, "Consumers"):
            consumers.rebuild(name)
            consumers.catch_up(name, math.inf)


def _for_each_game(
    named: Sequence[str], done: str, work: Callable[[Repository, str], Fault | None]
) -> None:
    with opened() as services:
        database = services.database
        orphans = [] if named else lobby.ids_without_roster(database)
        for game_id in orphans:
            click.echo(f"{game_id}: Its seats are missing.")
        good, bad = 0, len(orphans)
        total = len(named) or lobby.count_games(database)
        for game_id in with_progress(named or lobby.all_game_ids(database), done, total):
            try:
                fault = work(services.repository, game_id)
            except (Refusal, NewerData) as refusal:
                fault = Fault(None, "sequence", str(refusal))
            if fault:
                click.echo(f"{game_id}{f', seq {fault.seq}' if fault.seq else ''}: {fault.detail}")
            good, bad = good + (fault is None), bad + (fault is not None)
    click.echo(f"{done} {counted(good, 'game')}{f'; {bad:,} failed' if bad else ''}.")
    if bad:
        raise SystemExit(1)


@click.command()
@click.argument("target", type=click.Path(dir_okay=False, path_type=Path))
def backup(target: Path) -> None:
    """Copy a SQLite database to TARGET while the server runs."""
    if target.exists():
        raise click.ClickException(f"{target} exists. Name a new file.")
    if not target.parent.is_dir():
        raise click.ClickException(f"{target.parent} is not a folder.")
    with opened() as services:
        if not isinstance(services.database, SQLite):
            raise click.ClickException("This backs up SQLite. For PostgreSQL, use pg_dump.")
        services.database.backup(target)
    click.echo(f"Backed up to {target}.")
