"""From a position to a table, on which the other seats' hands are empty."""

from collections.abc import Iterable

from service.bots import table as t
from service.rules.cards import DECK, ORDER, Card, Cards
from service.rules.options import MOST_HANDS, PASS_OFFSETS
from service.rules.position import Position

_QUEEN_BREAKS = {"never": t.NEVER, "when_discarded": t.WHEN_DISCARDED, "always": t.ALWAYS}
_MOON_RULES = {"add": t.ADD, "subtract": t.SUBTRACT, "add_unless_losing": t.ADD_UNLESS_LOSING}


def mask_of(cards: Iterable[Card]) -> int:
    return sum({1 << ORDER[card] for card in cards})


def indexes_of(cards: int) -> list[int]:
    indexes = []
    while cards:
        indexes.append(t.lowest(cards))
        cards &= cards - 1
    return indexes


def cards_of(cards: int) -> Cards:
    return tuple([DECK[index] for index in indexes_of(cards)])


def empty_table(position: Position) -> list[int]:
    """The position's rules, totals and pass direction, before any card is dealt."""
    rules = position.rules
    table = [0] * t.FIELDS
    table[t.TOTAL : t.TOTAL + 4] = position.totals
    table[t.DIRECTION] = PASS_OFFSETS[position.pass_direction]
    table[t.TARGET] = rules.target_score
    table[t.HANDS_LEFT] = max((rules.max_hands or MOST_HANDS) - position.hand_number, 0)
    table[t.QUEEN_BREAKS] = _QUEEN_BREAKS[rules.queen_breaks_hearts]
    table[t.LEAD_HEARTS_FREELY] = int(not rules.hearts_must_be_broken)
    table[t.HEART_INSTEAD_OF_QUEEN] = int(rules.may_lead_heart_instead_of_queen)
    table[t.FIRST_TRICK_POINTS] = int(rules.points_on_first_trick)
    table[t.ANY_CLUB_OPENS] = int(rules.opening_lead == "any_club")
    table[t.MOON_RULE] = _MOON_RULES[rules.moon]
    table[t.SUN_DOUBLES] = int(rules.sun_doubles)
    table[t.JACK_POINTS] = rules.jack_of_diamonds
    table[t.NO_TRICKS_POINTS] = rules.no_tricks_bonus
    table[t.TIES_PLAY_ON] = int(rules.ties == "play_on")
    return table


def opening_table(position: Position) -> list[int]:
    """The table before the first card, with the two passes that the seat knows but no hands."""
    table = empty_table(position)
    table[t.PICKS] = t.ALL_PICKS
    table[t.PASSED + position.seat] = mask_of(position.passed)
    table[t.PASSED + (position.seat - table[t.DIRECTION]) % 4] = mask_of(position.received)
    table[t.TURN] = position.seat if position.leader is None else position.leader
    return table


def table_of(position: Position) -> list[int]:
    if position.is_passing:
        table = empty_table(position)
        table[t.TURN] = table[t.PICKS] = position.seat
    else:
        table = opening_table(position)
        for card in position.plays:
            t.move(table, ORDER[card])
    table[t.HELD + position.seat] = mask_of(position.cards)
    return table


def after_pick(table: list[int], card: int) -> list[int]:
    """The table when the mover has set a card aside to pass, and is to pick the next."""
    seat, picked = table[t.TURN], list(table)
    picked[t.HELD + seat] &= ~(1 << card)
    picked[t.PASSED + seat] |= 1 << card
    picked[t.PICKS] += 4
    return picked
