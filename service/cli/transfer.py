"""Moving games in and out as JSON Lines."""

from collections.abc import Sequence
from typing import IO

import click
import orjson

from service.cli.common import counted, opened, with_progress
from service.games.access import OPERATOR, Caller, Role
from service.games.codec import NewerData
from service.games.commands import create
from service.games.committing import Requester
from service.games.queries import history, lobby
from service.records.reading import parse_record, record_texts
from service.rules.refusal import Refusal
from service.store.errors import Unavailable


@click.command()
@click.argument("output", type=click.File("wb", lazy=True), default="-")
@click.option("--game", "game_ids", multiple=True, help="Only this game. May be repeated.")
def export(output: IO[bytes], game_ids: Sequence[str]) -> None:
    """Write games, oldest first, to OUTPUT or to standard output: one record a line."""
    written = failed = 0
    with opened() as services:
        name = getattr(output, "name", "-")
        if services.database.is_stored_in(str(name)):
            raise click.ClickException(f"{name} is the database itself. Name another file.")
        total = len(game_ids) or lobby.count_games(services.database)
        output.flush()  # Makes the file, even if there is no game.
        every = game_ids or lobby.game_ids_by_age(services.database)
        for game_id in with_progress(every, "Exported", total):
            try:
                record = history.record_of(services.repository, services.repository.load(game_id))
            except (Refusal, NewerData) as refusal:
                click.echo(f"{game_id}: {refusal}", err=True)
                failed += 1
                continue
            output.write(orjson.dumps(record.as_json(), option=orjson.OPT_APPEND_NEWLINE))
            written += 1
    _report("Exported", written, max(failed, total - written))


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
