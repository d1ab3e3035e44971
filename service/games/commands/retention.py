"""Pruning ended games, and abandoning idle ones."""

from service.games.services import Services


def install(services: Services) -> None:
    pass
