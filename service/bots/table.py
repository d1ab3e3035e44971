"""One hand of Hearts as a flat row of integers, for the network, the search and training.

A card is its index in DECK, and a set of cards is a bit mask. These functions run as plain
Python on a list, and `search.jit` compiles the same source for NumPy rows, so they keep to
what Numba understands.
"""

from typing import Any, TypeAlias

Table: TypeAlias = Any  # list[int], or a row of int64

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
SUIT = (1 << 13) - 1
ALL_CARDS = (1 << 52) - 1
TWO_OF_CLUBS, JACK_OF_DIAMONDS, QUEEN_OF_SPADES = 0, 22, 49
ALL_HEARTS = SUIT << 13 * HEARTS
QUEEN = 1 << QUEEN_OF_SPADES
JACK = 1 << JACK_OF_DIAMONDS
POINT_CARDS = ALL_HEARTS | QUEEN

# Fields with one slot per seat.
HELD = 0
PASSED = 4
TAKEN = 8
RULED_OUT = 12  # cards that the seat's plays show it does not hold
SUITS_LED = 16
SUITS_DISCARDED = 20
LAST_RANKS = 24  # four bits a suit: one more than the rank the seat last played in it
TOTAL = 28
STYLE = 32  # always PLAIN outside training

# The state of play.
PLAYED = 36
TRICK = 37
TURN = 38
LED_SUIT = 39
WINNING_CARD = 40
WINNER = 41
PLAYS = 42
BROKEN = 43
PICKS = 44  # passes are picked one card at a time, round the table
DIRECTION = 45  # seats to the left; 0 is a hold

# The rules.
TARGET = 46
HANDS_LEFT = 47  # after this one
QUEEN_BREAKS = 48
LEAD_HEARTS_FREELY = 49
HEART_INSTEAD_OF_QUEEN = 50
FIRST_TRICK_POINTS = 51
ANY_CLUB_OPENS = 52
MOON_RULE = 53
SUN_DOUBLES = 54
JACK_POINTS = 55
NO_TRICKS_POINTS = 56
TIES_PLAY_ON = 57
FIELDS = 58

ALL_PICKS = 12
NEVER, WHEN_DISCARDED, ALWAYS = range(3)
ADD, SUBTRACT, ADD_UNLESS_LOSING = range(3)
PLAIN, SHOOTER, DUCKER, CARELESS = range(4)


def count(cards: int) -> int:
    return cards.bit_count()


def lowest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    return cards.bit_length() - 1


def in_suit(cards: int, suit: int) -> int:
    """The thirteen rank bits of one suit."""
    return (cards >> 13 * suit) & SUIT


def legal(table: Table) -> int:
    held: int = table[HELD + table[TURN]]
    if table[PICKS] < ALL_PICKS:
        return held
    if table[PLAYS] == 0:
        return held & SUIT if table[ANY_CLUB_OPENS] else 1 << TWO_OF_CLUBS
    if table[TRICK] == 0:
        if table[BROKEN] or table[LEAD_HEARTS_FREELY]:
            return held
        others = held & ~ALL_HEARTS
        if others == 0 or (others == QUEEN and table[HEART_INSTEAD_OF_QUEEN]):
            return held
        return others
    following: int = held & (SUIT << 13 * table[LED_SUIT])
    if following:
        return following
    if table[PLAYS] < 4 and not table[FIRST_TRICK_POINTS] and held & ~POINT_CARDS:
        return held & ~POINT_CARDS
    return held


def stand_in(table: Table, card: int) -> int:
    """The highest card of the mover's that is as good as `card` in every line of play."""
    special = QUEEN | (JACK if table[JACK_POINTS] else 0)
    if table[PICKS] < ALL_PICKS or (special >> card) & 1:
        return card
    if table[PLAYS] == 0 and not table[ANY_CLUB_OPENS]:
        return card
    held: int = table[HELD + table[TURN]]
    live = ALL_CARDS & ~table[PLAYED]
    if table[TRICK]:
        live |= 1 << table[WINNING_CARD]
    above = live & (SUIT << 13 * (card // 13)) & -(2 << card)
    while above & -above & held & ~special:
        card = lowest(above)
        above &= above - 1
    return card


def choices(table: Table) -> int:
    """The legal cards, with one stand-in for each run of equal cards."""
    cards = legal(table)
    distinct = 0
    while cards:
        card = stand_in(table, lowest(cards))
        distinct |= 1 << card
        cards &= -(2 << card)
    return distinct


def begin_play(table: Table) -> None:
    table[PICKS] = ALL_PICKS
    for seat in range(4):
        table[HELD + (seat + table[DIRECTION]) % 4] |= table[PASSED + seat]
    for seat in range(4):
        if table[HELD + seat] & (1 << TWO_OF_CLUBS):
            table[TURN] = seat


def move(table: Table, card: int) -> None:
    """The seat on turn picks a card to pass, or plays it."""
    seat = table[TURN]
    table[HELD + seat] &= ~(1 << card)
    table[TURN] = (seat + 1) % 4
    if table[PICKS] < ALL_PICKS:
        table[PASSED + seat] |= 1 << card
        table[PICKS] += 1
        if table[PICKS] == ALL_PICKS:
            begin_play(table)
        return
    _note_what_it_shows(table, seat, card)
    suit = card // 13
    if table[TRICK] == 0:
        table[LED_SUIT] = suit
    following = suit == table[LED_SUIT]
    if table[TRICK] == 0 or (following and card > table[WINNING_CARD]):
        table[WINNING_CARD] = card
        table[WINNER] = seat
    queen_breaks = table[QUEEN_BREAKS] == ALWAYS or (
        table[QUEEN_BREAKS] == WHEN_DISCARDED and not following
    )
    if suit == HEARTS or (card == QUEEN_OF_SPADES and queen_breaks):
        table[BROKEN] = 1
    table[TRICK] |= 1 << card
    table[PLAYED] |= 1 << card
    table[PLAYS] += 1
    if table[PLAYS] % 4 == 0:
        table[TAKEN + table[WINNER]] |= table[TRICK]
        table[TRICK] = 0
        table[TURN] = table[WINNER]


def _note_what_it_shows(table: Table, seat: int, card: int) -> None:
    suit = card // 13
    table[LAST_RANKS + seat] &= ~(15 << 4 * suit)
    table[LAST_RANKS + seat] |= (card % 13 + 1) << 4 * suit
    if table[TRICK] == 0:
        table[SUITS_LED + seat] |= 1 << suit
        if suit == HEARTS and not table[BROKEN] and not table[LEAD_HEARTS_FREELY]:
            possible = POINT_CARDS if table[HEART_INSTEAD_OF_QUEEN] else ALL_HEARTS
            table[RULED_OUT + seat] |= ALL_CARDS & ~possible
    elif suit != table[LED_SUIT]:
        table[SUITS_DISCARDED + seat] |= 1 << suit
        table[RULED_OUT + seat] |= SUIT << 13 * table[LED_SUIT]
        if table[PLAYS] < 4 and not table[FIRST_TRICK_POINTS] and (POINT_CARDS >> card) & 1:
            table[RULED_OUT + seat] |= ALL_CARDS & ~POINT_CARDS


def penalty(cards: int) -> int:
    return count(cards & ALL_HEARTS) + (13 if cards & QUEEN else 0)


def points_so_far(table: Table, seat: int) -> int:
    taken: int = table[TAKEN + seat]
    jack: int = table[JACK_POINTS] if taken & JACK else 0
    return penalty(taken) + jack


def sole_taker(table: Table) -> int:
    """The only seat with points; -1 while nobody has any, and -2 once they are split."""
    taker = -1
    for seat in range(4):
        if table[TAKEN + seat] & POINT_CARDS:
            taker = seat if taker == -1 else -2
    return taker


def is_settled(table: Table) -> bool:
    """Whether no play from here on can change any seat's score."""
    taken = table[TAKEN] | table[TAKEN + 1] | table[TAKEN + 2] | table[TAKEN + 3]
    scoring = POINT_CARDS | (JACK if table[JACK_POINTS] else 0)
    return not (scoring & ~taken or table[NO_TRICKS_POINTS] or table[SUN_DOUBLES])


def final_points(table: Table, seat: int) -> int:
    """What a finished hand scores for one seat."""
    shooter = sole_taker(table)
    if shooter < 0:
        bonus: int = table[NO_TRICKS_POINTS] if table[TAKEN + seat] == 0 else 0
        return points_so_far(table, seat) + bonus
    moon = 52 if table[SUN_DOUBLES] and table[TAKEN + shooter] == ALL_CARDS else 26
    jack: int = table[JACK_POINTS] if table[TAKEN + seat] & JACK else 0
    if table[MOON_RULE] == SUBTRACT or (
        table[MOON_RULE] == ADD_UNLESS_LOSING and _adding_loses(table, shooter, moon)
    ):
        return jack - (moon if seat == shooter else 0)
    return jack + (0 if seat == shooter else moon)


def _adding_loses(table: Table, shooter: int, moon: int) -> bool:
    own, least, most, at_least = 0, 1 << 30, -(1 << 30), 0
    for seat in range(4):
        total = table[TOTAL + seat] + (table[JACK_POINTS] if table[TAKEN + seat] & JACK else 0)
        if seat == shooter:
            own = total
        else:
            total += moon
        at_least = 1 if total < least else at_least + (total == least)
        least, most = min(least, total), max(most, total)
    on_target = most >= table[TARGET] and not (table[TIES_PLAY_ON] and at_least > 1)
    return bool((on_target or table[HANDS_LEFT] == 0) and own > least)
