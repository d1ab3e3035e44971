from functools import partial

from service.games.services import Services
from service.study import backlog, index
from service.study.tables import player_hands, seat_reviews, wanted_reviews


def install(services: Services) -> None:
    repository = services.repository
    services.consumers.add(index.consumer(repository))
    services.scheduler.add(index.following_rosters(repository))
    services.scheduler.add(backlog.reviewing(services))
    repository.on_commit.append(partial(index.follow_commit, repository))
    services.on_erase.append(index.erase_rows)
    repository.deleted_with_game += [player_hands, seat_reviews, wanted_reviews]
