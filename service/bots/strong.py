"""The default level: the self-play policy's first choice."""

from service.bots import table as t
from service.bots.advice import Advice, ranked_options
from service.bots.encoding import after_pick, cards_of, indexes_of, table_of
from service.bots.network import card_scores, shipped
from service.bots.outlook import CRITIC_SCALE
from service.bots.reasons import reason_for
from service.rules.cards import DECK, ORDER, PASS_SIZE, Cards
from service.rules.position import Position


def choose(position: Position) -> Cards:
    table = table_of(position)
    if not position.is_passing:
        return (DECK[_best(table)],)
    for _ in range(PASS_SIZE - 1):
        table = after_pick(table, _best(table))
    return cards_of(table[t.PASSED + position.seat] | 1 << _best(table))


def advise(position: Position) -> Advice:
    table, legal, cards = table_of(position), position.legal_cards(), choose(position)
    stand_ins = [t.stand_in(table, ORDER[card]) for card in legal]
    to_come = CRITIC_SCALE * card_scores(shipped("estimator"), table, stand_ins)
    points = dict(
        zip(legal, (t.points_so_far(table, position.seat) + to_come).tolist(), strict=True)
    )
    return Advice(cards, legal, ranked_options(table, points, cards), reason_for(position, cards))


def _best(table: list[int]) -> int:
    cards = indexes_of(t.choices(table))
    if len(cards) == 1:
        return cards[0]
    return cards[int(card_scores(shipped("policy"), table, cards).argmax())]
