"""What a pass does for the hand."""

from collections.abc import Iterator
from itertools import islice

from hearts.coach.facts import HIGH_SPADES, above, below, in_suit
from hearts.coach.judgement import Estimates
from hearts.coach.reasons.moon import LIKELY, SWING
from hearts.coach.words import counted, listed, shown
from hearts.rules.cards import JACK_OF_DIAMONDS, SUIT_NAMES, SUITS, Cards
from hearts.rules.cards import QUEEN_OF_SPADES as QUEEN
from hearts.rules.position import Position

SAFE_GUARDS = 4


def pass_claim(position: Position, cards: Cards, estimates: Estimates) -> str:
    if estimates and estimates[cards[0]].own_moon >= LIKELY:
        return "it sets you up to try for the moon"
    cheapest = min(estimates.values(), key=lambda each: each.points, default=None)
    if cheapest and estimates[cards[0]].own_moon - cheapest.own_moon >= SWING:
        return "it keeps a moon in reach"
    aims = list(islice(_aims(position, cards), 2))
    return f"it {', and '.join(aims)}" if aims else "they are the cards that you can best spare"


def _aims(position: Position, cards: Cards) -> Iterator[str]:
    kept = tuple(card for card in position.cards if card not in cards)
    guards = len(below(position.cards, QUEEN))
    if QUEEN in cards and guards < SAFE_GUARDS:
        yield f"sheds Q♠, who has {'only ' * bool(guards)}{counted(guards, 'guard')}"
    elif QUEEN in cards:
        yield "sheds Q♠"
    elif (catchers := [card for card in cards if card in HIGH_SPADES]) and QUEEN not in kept:
        yield f"sheds {shown(*catchers)}, which could catch Q♠"

    suits = [suit for suit in SUITS if in_suit(cards, suit) and suit != "S"]
    if emptied := [SUIT_NAMES[suit] for suit in suits if not in_suit(kept, suit)]:
        yield f"empties your {listed(emptied)}"
    prize = JACK_OF_DIAMONDS if position.rules.jack_of_diamonds else None
    if prize and len(above(kept, "TD")) > 1 and not above(cards, "TD"):
        yield "keeps your high diamonds for winning J♦"
    high = [
        c for c in cards if c[0] in "TJQKA" and c[1] != "S" and c != prize and in_suit(kept, c[1])
    ]
    if len(high) == len(cards):
        yield "sheds three high cards"
    elif high:
        yield f"gets rid of {shown(*high)}, which could win {'tricks' if high[1:] else 'a trick'}"
    if short := [SUIT_NAMES[suit] for suit in suits if 0 < len(in_suit(kept, suit)) <= 2]:
        yield f"shortens your {listed(short)}"
