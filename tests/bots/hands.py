"""Hands played through the real engine, and positions written out as text."""

import random
from dataclasses import replace

from service.bots.levels import choose
from service.bots.validation import check_position
from service.rules.cards import sort_cards
from service.rules.commands import Create, Deal, Pass, Play
from service.rules.dealing import seeded_secret
from service.rules.engine import advance
from service.rules.events import GameCreated
from service.rules.game import NEW_GAME
from service.rules.options import Rules
from service.rules.position import Position
from service.sight import position_of

OPTIONS = {
    "target_score": [1, 30, 1000],
    "max_hands": [1, 2],
    "passing": [("right",), ("across",), ("hold",)],
    "queen_breaks_hearts": ["when_discarded", "always"],
    "hearts_must_be_broken": [False],
    "may_lead_heart_instead_of_queen": [True],
    "points_on_first_trick": [True],
    "opening_lead": ["any_club"],
    "moon": ["subtract", "add_unless_losing"],
    "sun_doubles": [True],
    "jack_of_diamonds": [-10, -3],
    "no_tricks_bonus": [-10, -5],
    "ties": ["play_on"],
}


def house_rules(count):
    """Rule sets that between them use every value above, for a count of 3 or more."""
    return [
        replace(Rules(), **{name: values[n % len(values)] for name, values in OPTIONS.items()})
        for n in range(count)
    ]


def mixed_rules(seed):
    chance = random.Random(seed)
    chosen = {name: chance.choice(OPTIONS[name]) for name in OPTIONS if chance.random() < 0.5}
    return replace(Rules(), **chosen)


def dealt(rules, seed, deal=None, totals=(0, 0, 0, 0)):
    game = advance(NEW_GAME, Create(GameCreated(rules.as_dict(), [{"kind": "bot"}] * 4)))
    game = game._replace(sheet=game.sheet._replace(totals=tuple(totals)))
    return advance(game, Deal(seeded_secret(str(seed), 1), deal))


def after(game, cards):
    seat = game.awaited[0]
    return advance(game, Pass(seat, cards) if game.phase == "passing" else Play(seat, cards[0]))


def turns(game, level="random", seed=0):
    """The game, the mover's position and its cards at each move. The engine judges them all."""
    while game.awaited:
        position = position_of(game, game.awaited[0])
        cards = choose(position, level, seed)
        yield game, position, cards
        game = after(game, cards)


def positions(rules, seed, level="random"):
    return [position for _, position, _ in turns(dealt(rules, seed), level, seed)]


def unchecked(holding, plays="", **fields):
    """Seat 0 on a hold hand that it opened, unless the fields say otherwise."""
    position = Position(Rules(), 0, sort_cards(holding.split()), plays=tuple(plays.split()))
    return position._replace(**{"leader": 0 if plays else None} | fields)


def position(holding, plays="", **fields):
    written = unchecked(holding, plays, **fields)
    check_position(written)
    return written
