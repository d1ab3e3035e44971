from service.games.services import Services


def install(services: Services) -> None:
    pass
