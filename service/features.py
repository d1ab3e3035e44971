"""The features above a single game. Each adds its consumers and jobs to the services."""

from collections.abc import Callable

from service.games.services import Services
from service.settings import Settings

FEATURES: list[Callable[[Services], None]] = []


def open_services(settings: Settings) -> Services:
    """Nothing connects until it is used, and nothing runs until `start`."""
    services = Services(settings)
    for install in FEATURES:
        install(services)
    return services
