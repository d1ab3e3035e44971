"""Webhooks: signed messages to an integrator's server."""

from service.games.services import Services


def install(services: Services) -> None:
    pass
