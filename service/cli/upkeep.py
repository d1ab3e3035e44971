"""Commands that look after a database."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from service.cli.common import counted, opened, with_progress
from service.games import audit
from service.games.audit import Fault
from service.games.tables import Tables
from service.rules.refusal import Refusal
from service.store import catalog
from service.store.sqlite import SQLite


@click.command()
def migrate() -> None:
    """Bring the database to this release's schema."""
    with opened(create=True):
        click.echo("The database is up to date.")


@click.command()
@click.argument("game_ids", nargs=-1)
def verify(game_ids: Sequence[str]) -> None:
    """Audit every game, or those named. Exits with 1 if any is damaged."""
    _for_each_game(game_ids, "Verified", lambda tables, game: audit.audit(tables, game).fault)


@click.command()
@click.argument("game_ids", nargs=-1)
def rebuild(game_ids: Sequence[str]) -> None:
    """Remake the derived tables from the log. The server may keep running."""
    _for_each_game(game_ids, "Rebuilt", audit.rebuild)


def _for_each_game(
    named: Sequence[str], done: str, work: Callable[[Tables, str], Fault | None]
) -> None:
    with opened() as hearts:
        database = hearts.database
        orphans = [] if named else catalog.ids_without_roster(database)
        for game_id in orphans:
            click.echo(f"{game_id}: Its seats are missing.")
        good, bad = 0, len(orphans)
        total = len(named) or catalog.count_games(database)
        for game_id in with_progress(named or catalog.all_game_ids(database), done, total):
            try:
                fault = work(hearts.tables, game_id)
            except Refusal as refusal:
                fault = Fault(None, "sequence", refusal.detail)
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
    with opened() as hearts:
        if not isinstance(hearts.database, SQLite):
            raise click.ClickException("This backs up SQLite. For PostgreSQL, use pg_dump.")
        hearts.database.backup(target)
    click.echo(f"Backed up to {target}.")
