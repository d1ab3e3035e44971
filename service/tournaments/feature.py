from functools import partial

from sqlalchemy import Connection

from service.games.services import Services
from service.tournaments import closing, results
from service.tournaments.tables import entrants, makers


def install(services: Services) -> None:
    repository = services.repository
    services.consumers.add(results.consumer(repository))
    services.scheduler.add(closing.on_time(repository))
    services.on_erase.append(_erase)
    guard = partial(closing.require_closed_before_deletion, services.database)
    repository.deletion_guards.append(guard)


def _erase(connection: Connection, player_id: str) -> None:
    """Their entries stay, with no name, since the others' scores depend on them."""
    for table in (entrants, makers):
        connection.execute(table.delete().filter_by(player_id=player_id))
