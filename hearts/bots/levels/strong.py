"""The default level: the self-play policy's first choice among the cards that are sound."""

from hearts.bots import state as s
from hearts.bots.encoding import after_pick, cards_of, state_of
from hearts.bots.endings import sound_cards
from hearts.bots.net.network import card_forecasts, card_scores, outlook_of, standing
from hearts.bots.net.outlook import rough_points
from hearts.rules.cards import DECK, PASS_SIZE, Cards
from hearts.rules.position import Position

# Both in points.
FAR_CHEAPER = 2.0
WORTH_MORE = 1.5
FEWEST_CARDS = 3  # for a second look: in the last tricks the estimator misses moons


def choose(position: Position) -> Cards:
    state = state_of(position)
    if not position.is_passing:
        return (DECK[_best(state)],)
    for _ in range(PASS_SIZE - 1):
        state = after_pick(state, _best(state))
    return cards_of(state[s.PASSED + position.seat] | 1 << _best(state))


def on_second_look(state: list[int], cards: list[int], favourite: int) -> int:
    """The favourite, unless the estimator finds a card that is far cheaper and also worth more.

    The policy has blind spots, since it learns little about a card that it hardly ever tries.
    """
    me, forecasts = state[s.TURN], card_forecasts(state, cards)
    points = {card: rough_points(forecasts[card], me) for card in cards}
    cheapest = min(cards, key=points.__getitem__)
    if points[favourite] - points[cheapest] < FAR_CHEAPER:
        return favourite
    own, other = (
        standing(state, outlook_of(state, card, forecasts)) for card in (favourite, cheapest)
    )
    return cheapest if other - own > WORTH_MORE else favourite


def _best(state: list[int]) -> int:
    cards = sound_cards(state)
    if len(cards) == 1:
        return cards[0]
    favourite = cards[int(card_scores(state, cards).argmax())]
    if state[s.PICKS] < s.ALL_PICKS or s.count(state[s.HELD + state[s.TURN]]) < FEWEST_CARDS:
        return favourite
    return on_second_look(state, cards, favourite)
