"""Games stored in bulk, through the engine but without HTTP."""

import math
from unittest.mock import patch

from benchmarks.traffic import lowest_command
from hearts.rules.commands import Pass, Play
from hearts.rules.options import Rules
from service.games.call import Call
from service.games.caller import OPERATOR, Actor, ActorKind
from service.games.commands import create
from service.games.committing import commit
from service.games.draft import Draft
from service.pools import matching
from service.pools.catalog import all_pools
from service.store import clock
from tests.support.client import headers_for
from tests.support.history import days_back
from tests.support.server import OPERATOR_KEY

PEOPLE = [create.SeatPlan("human")] * 4
BATCH = 100
PLAYERS = 40


def played(services, rules, done, **options):
    """A new game's draft, played until `done`, and its seats' tokens."""
    made = create.new_game(Call(services, OPERATOR), rules, PEOPLE, **options)
    draft = Draft(made.state)
    while draft.state.game.awaited and not done(draft.state):
        move = lowest_command(draft.state.game)
        draft.run(move, Actor(ActorKind.PLAYER, move.seat))
        draft.deal_if_due()
    return draft, create.issued_tokens(made)["seats"]


def store_games(services, count, rules=Rules(max_hands=1)):  # noqa: B008
    """Finished public games."""
    for _ in range(count // BATCH):
        drafts = [
            played(services, rules, lambda _: False, visibility="public")[0] for _ in range(BATCH)
        ]
        commit(services.repository, *drafts)


def catch_up(services):
    for name in services.consumers.by_name:
        services.consumers.catch_up(name, math.inf)


def game_to_100(services, chance, players=0):
    """Returns its id. `players` of its seats are signed in."""
    ids = [f"player-{chance.randrange(PLAYERS)}-{n}" if n < players else None for n in range(4)]
    seats = [create.SeatPlan("human", "Somebody", None, each) for each in ids]
    state = create.new_game(Call(services, OPERATOR), Rules(), seats).state
    _play_out(services, chance, state)
    return state.id


def rated_games_to_100(app, chance, count):
    """Matched from the queue two days ago. Returns their ids, and the players' tokens."""
    services, client, game_ids = app.extensions["hearts"], app.test_client(), []

    def send(path, body, token=OPERATOR_KEY, method="POST"):
        reply = client.open(path, method=method, json=body, headers=headers_for(token))
        assert reply.status_code < 300, reply.text
        return reply.json

    with days_back(2):
        send("/v1/pools/rated", {"turn_seconds": None, "bots_after_seconds": None}, method="PUT")
        [pool] = [each for each in all_pools(services.database) if each.name == "rated"]
        details = [{"player_id": f"player-{n}", "name": "Somebody"} for n in range(PLAYERS)]
        tokens = [send("/v1/players", each)["token"] for each in details]
        for _ in range(count):
            for token in chance.sample(tokens, 4):
                ticket = send("/v1/tickets", {"pool": "rated"}, token)
            if not ticket["game_id"]:  # The queue would wait for closer ratings.
                matching.seat(services, pool, matching.oldest_waiting(services.database, pool))
            game_ids.append(send(f"/v1/tickets/{ticket['id']}", None, token, "GET")["game_id"])
            _play_out(services, chance, services.repository.load(game_ids[-1]))
    return game_ids, tokens


def _play_out(services, chance, state):
    """Random moves at random times, as regular ones would pack too well."""
    draft, now = Draft(state), clock.now_ms()
    with patch.object(clock, "now_ms", lambda: now):
        while (game := draft.state.game).awaited:
            now += round(chance.expovariate(1 / 3000))
            legal = game.legal_cards(seat := game.awaited[0])
            is_pass = game.phase == "passing"
            move = (
                Pass(seat, chance.sample(legal, 3)) if is_pass else Play(seat, chance.choice(legal))
            )
            draft.note_seen(seat)
            draft.note_arrived(seat)
            draft.run(move, Actor(ActorKind.PLAYER, seat))
            draft.deal_if_due()
    assert commit(services.repository, draft)
