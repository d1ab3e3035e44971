"""Each claim that a reason can make about a pass, with a check against the cards."""

import re

from tests.coach.claims import guards
from tests.coach.onlooker import beats
from tests.coach.wording import cards_in, claim, number, suit_of

PASS = {}


def is_high(at, card):
    return card[0] in "TJQKA" and not (card == "JD" and at.rules.jack_of_diamonds)


def are_left(cards, kept, names, lengths):
    return all(
        any(card[1] == suit for card in cards) and sum(card[1] == suit for card in kept) in lengths
        for suit in map(suit_of, re.split(", | and ", names))
    )


for _pattern, _check in {
    "sets you up to try for the moon": lambda at, cards, _: at.estimates[cards[0]].own_moon > 0.2,
    "keeps a moon in reach": lambda at, cards, _: at.estimates[cards[0]].own_moon > 0.05,
    "sheds Q♠(?:, who has (?:only )?{n} guards?)?": lambda at, cards, _, n: (
        "QS" in cards and (not n or number(n) == guards(at.held) < 4)
    ),
    "sheds {cards}, which could catch Q♠": lambda _, cards, kept, named: (
        "QS" not in kept and all(card in cards and beats(card, "QS") for card in cards_in(named))
    ),
    "keeps your high diamonds for winning J♦": lambda at, _, kept: (
        at.rules.jack_of_diamonds and sum(beats(card, "TD") for card in kept) > 1
    ),
    "gets rid of {cards}, which could win (?:a trick|tricks)": lambda at, cards, _, named: all(
        card in cards and is_high(at, card) for card in cards_in(named)
    ),
    "sheds three high cards": lambda at, cards, _: all(is_high(at, card) for card in cards),
    "empties your (.+)": lambda _, cards, kept, names: are_left(cards, kept, names, [0]),
    "shortens your (.+)": lambda _, cards, kept, names: are_left(cards, kept, names, [1, 2]),
    "they are the cards that you can best spare": lambda *_: True,
}.items():
    claim(PASS, _pattern)(_check)
