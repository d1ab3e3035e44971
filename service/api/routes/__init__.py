from service.api.routes import advice, events, games, history, moves, players, seats, service

RESOURCES = [
    module.resource for module in (games, moves, seats, events, history, advice, players, service)
]
