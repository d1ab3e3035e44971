"""Closing a tournament, in small steps that any node may take, or take again after a crash."""

import time
from functools import partial

from sqlalchemy import Connection, select

from hearts.rules.commands import Abandon
from hearts.rules.refusal import Refusal
from service.games.caller import SYSTEM, Caller
from service.games.committing import amend_readable
from service.games.draft import Draft
from service.games.services import Services
from service.store import clock
from service.store.scheduler import Job
from service.tournaments.results import read_results
from service.tournaments.tables import entries, tournaments
from service.tournaments.tournament import (
    ENTRY_OF_PLAYER,
    Stage,
    Tournament,
    is_maker,
    load,
    revise,
)

CLOSED_MESSAGE = "tournament.closed"
BATCH = 50
REQUEST_SECONDS = 10.0
TURN_SECONDS = 0.2
TOURNAMENTS_A_RUN = 10


def close_early(services: Services, tournament: Tournament, caller: Caller) -> Tournament:
    """One too large to close within the request is left closing, for the scheduler to finish."""
    database, player = services.database, caller.player
    if not caller.is_operator and not (player and is_maker(database, tournament.id, player.id)):
        raise caller.refusal("the operator key, or the token of the tournament's maker")
    with database.transaction() as connection:
        revise(connection, tournament.id)
        own = player and {"id": tournament.id, "player": player.id}
        if own and connection.execute(ENTRY_OF_PLAYER, own).first():
            raise Refusal("forbidden", "A maker who has entered could close it while ahead.")
        begin(connection, tournament.id)
    return close_for(services, tournament.id, REQUEST_SECONDS)


def begin(connection: Connection, tournament_id: str) -> None:
    still_open = tournaments.update().filter_by(id=tournament_id, stage=Stage.OPEN)
    connection.execute(still_open.values(stage=Stage.ENDING_TABLES, due_at=clock.now_ms()))


def on_time(services: Services) -> Job:
    def due() -> list[str]:
        overdue = select(tournaments.c.id).where(tournaments.c.due_at <= clock.now_ms())
        query = overdue.order_by(tournaments.c.due_at).limit(TOURNAMENTS_A_RUN)
        return [row.id for row in services.database.rows(query)]

    def run() -> bool:
        for tournament_id in due():
            close_for(services, tournament_id, TURN_SECONDS)
        return bool(due())

    return Job(name="close_tournaments", every_seconds=1, run=run, has_work=lambda: bool(due()))


def close_for(services: Services, tournament_id: str, seconds: float) -> Tournament:
    deadline, tournament = time.monotonic() + seconds, load(services.database, tournament_id)
    while not tournament.is_closed and time.monotonic() < deadline:
        step(services, tournament)
        tournament = load(services.database, tournament_id)
    return tournament


def step(services: Services, tournament: Tournament) -> None:
    if tournament.stage == Stage.OPEN:
        _move_on(services, tournament, Stage.ENDING_TABLES)
        return
    start, end = tournament.next_entry, tournament.next_entry + BATCH
    batch = select(entries.c.game_id).where(
        entries.c.tournament_id == tournament.id, entries.c.number.between(start, end - 1)
    )
    game_ids = {row.game_id for row in services.database.rows(batch)}
    is_ending = tournament.stage == Stage.ENDING_TABLES
    amend_readable(services.repository, game_ids, _abandon if is_ending else _reveal)
    if is_ending:  # Not left to the consumer, which may be behind.
        write = read_results(services.repository, game_ids)
        with services.database.transaction() as connection:
            write(connection)
    move_on = partial(_move_on, services, tournament)
    if end < tournament.entrants:
        move_on(tournament.stage, end)
    else:
        move_on(Stage.REVEALING_TABLES if is_ending else Stage.CLOSED)


def _abandon(draft: Draft) -> None:
    if not draft.state.game.sheet.ending:
        draft.run(Abandon(), SYSTEM)


def _reveal(draft: Draft) -> None:
    draft.revise(visibility="unlisted", is_sealed=False)


def _move_on(services: Services, before: Tournament, stage: str, next_entry: int = 0) -> None:
    """Does nothing if another node got there first."""
    unmoved = {"id": before.id, "stage": before.stage, "next_entry": before.next_entry}
    update = tournaments.update().filter_by(**unmoved).values(stage=stage, next_entry=next_entry)
    with services.database.transaction() as connection:
        if stage != Stage.CLOSED:
            connection.execute(update)
        elif connection.execute(update.values(closed_at=clock.now_ms(), due_at=None)).rowcount:
            for tell in [] if before.is_cancelled else services.on_news:
                tell(connection, CLOSED_MESSAGE, {"tournament_id": before.id})
