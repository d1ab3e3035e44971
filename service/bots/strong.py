"""The default level: the self-play policy's first choice."""

from service.bots import table as t
from service.bots.encoding import after_pick, cards_of, indexes_of, table_of
from service.bots.network import card_scores, shipped
from service.rules.cards import DECK, PASS_SIZE, Cards
from service.rules.position import Position


def choose(position: Position) -> Cards:
    table = table_of(position)
    if not position.is_passing:
        return (DECK[_best(table)],)
    for _ in range(PASS_SIZE - 1):
        table = after_pick(table, _best(table))
    return cards_of(table[t.PASSED + position.seat] | 1 << _best(table))


def _best(table: list[int]) -> int:
    cards = indexes_of(t.choices(table))
    if len(cards) == 1:
        return cards[0]
    return cards[int(card_scores(shipped("policy"), table, cards).argmax())]
