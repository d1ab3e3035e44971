"""The default level: the self-play policy's first choice."""

from service.bots import state as s
from service.bots.advice import Advice, ranked_options
from service.bots.encoding import after_pick, cards_of, indexes_of, state_of
from service.bots.net.network import card_scores, shipped
from service.bots.net.outlook import CRITIC_SCALE
from service.bots.reasons import reason_for
from service.rules.cards import DECK, ORDER, PASS_SIZE, Cards
from service.rules.position import Position


def choose(position: Position) -> Cards:
    state = state_of(position)
    if not position.is_passing:
        return (DECK[_best(state)],)
    for _ in range(PASS_SIZE - 1):
        state = after_pick(state, _best(state))
    return cards_of(state[s.PASSED + position.seat] | 1 << _best(state))


def advise(position: Position) -> Advice:
    state, legal, cards = state_of(position), position.legal_cards(), choose(position)
    stand_ins = [s.stand_in(state, ORDER[card]) for card in legal]
    to_come = CRITIC_SCALE * card_scores(shipped("estimator"), state, stand_ins)
    points = dict(
        zip(legal, (s.points_so_far(state, position.seat) + to_come).tolist(), strict=True)
    )
    return Advice(cards, legal, ranked_options(state, points, cards), reason_for(position, cards))


def _best(state: list[int]) -> int:
    cards = indexes_of(s.choices(state))
    if len(cards) == 1:
        return cards[0]
    return cards[int(card_scores(shipped("policy"), state, cards).argmax())]
