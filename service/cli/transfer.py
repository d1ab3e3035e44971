"""Moving games in and out as JSON Lines."""

from collections.abc import Sequence
from pathlib import Path
from typing import IO

import click
import orjson

from service.cli.common import counted, opened, refuse_own_file, with_progress
from service.games.access import OPERATOR, Caller, Role
from service.games.codec import NewerData
from service.games.commands import create
from service.games.committing import Requester
from service.games.queries import history, lobby
from service.games.repository import Gone
from service.records.reading import parse_record, record_texts
from service.records.record import FORMAT
from service.rules.refusal import Refusal
from service.store.errors import Unavailable

_EXPORT_START = b'{"format":"%s"' % FORMAT.encode()


@click.command()
@click.argument(
    "name",
    metavar="[OUTPUT]",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    default="-",
)
@click.option("--game", "game_ids", multiple=True, help="Only this game. May be repeated.")
def export(name: str, game_ids: Sequence[str]) -> None:
    """Write games, oldest first, to OUTPUT or to standard output: one record a line.

    OUTPUT may be an earlier export, but no other file that has something in it.
    """
    written = failed = 0
    with opened() as services, click.open_file(name, "wb", lazy=True) as output:
        if name != "-":
            refuse_own_file(services.database, Path(name))
            _refuse_to_overwrite(Path(name))
        total = len(game_ids) or lobby.count_games(services.database)
        output.flush()  # Makes the file, even if there is no game.
        every = game_ids or lobby.game_ids_by_age(services.database)
        for game_id in with_progress(every, "Exported", total):
            try:
                record = history.record_of(services.repository, services.repository.load(game_id))
            except (Refusal, NewerData) as refusal:
                if isinstance(refusal, Gone) and not game_ids:
                    continue
                click.echo(f"{game_id}: {refusal}", err=True)
                failed += 1
                continue
            output.write(orjson.dumps(record.as_json(), option=orjson.OPT_APPEND_NEWLINE))
            written += 1
        # Games without their derived rows are counted, but not listed.
        unlisted = 0 if game_ids else min(total, lobby.count_games(services.database)) - written
    _report("Exported", written, max(failed, unlisted))


def _refuse_to_overwrite(path: Path) -> None:
    if not path.is_file():
        return
    try:
        with path.open("rb") as file:
            start = file.read(len(_EXPORT_START))
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from error
    if not _EXPORT_START.startswith(start):
        raise click.ClickException(f"{path} exists, and is not an export. Name another file.")


@click.command("import")
@click.argument("files", type=click.File("rb"), nargs=-1, required=True)
def import_(files: Sequence[IO[bytes]]) -> None:
    """Import FILES: JSON Lines, a JSON record or a transcript. `-` is standard input.

    Prints each new game's id and tokens as a line of JSON. A bad line is reported by its number,
    and the others are still imported.
    """
    stored = failed = 0
    with opened(create=True) as services:
        for file in files:
            name = getattr(file, "name", "-")
            for number, text in with_progress(record_texts(file), "Imported"):
                try:
                    record = parse_record(text)
                    made = create.import_game(
                        services, Requester(OPERATOR), Caller(Role.OPERATOR), record
                    )
                except Refusal as refusal:
                    place = f"{name}, line {number}" if number else name
                    click.echo(f"{place}: {refusal.detail}", err=True)
                    failed += 1
                    continue
                except Unavailable as error:
                    raise Unavailable(f"Stopped at {name}, line {number or 1}. {error}") from error
                tokens = create.issued_tokens(made)
                click.echo(
                    orjson.dumps({"line": number or 1, "id": made.state.id, "tokens": tokens})
                )
                stored += 1
    _report("Imported", stored, failed)


def _report(done: str, good: int, bad: int) -> None:
    click.echo(f"{done} {counted(good, 'game')}{f'; {bad:,} failed' if bad else ''}.", err=True)
    if bad:
        raise SystemExit(1)
