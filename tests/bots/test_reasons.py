import re

import pytest

from service.bots.reasons import reason_for
from tests.bots.hands import mixed_rules, position, positions
from tests.bots.test_blunders import CLUBS_EXHAUSTED, MOON_UNDER_WAY, OPENING, SIDE_CARDS

HAND = SIDE_CARDS + "4S 8S QS 3D 6D 9D JD"


@pytest.mark.parametrize(
    ("holding", "plays", "card", "reason"),
    [
        (HAND, OPENING + "5S KS 3S", "QS", "K♠ is already winning the trick"),
        (HAND, OPENING + "TD 2D 4D", "9D", "your highest card that stays under 10♦"),
        (HAND, OPENING + "TD 2D 4D", "JD", "you are last and the trick has no points"),
        ("3H JH 4C 6C 3D 5D 7D 2S 7S", MOON_UNDER_WAY, "JH", "4 points, so that seat 1 cannot"),
        ("4C 5C 2D 7D 9D 3S 7S 2H 4H 9H", CLUBS_EXHAUSTED, "2D", "so you lose the lead"),
        ("4C 5C 2D 7D 9D 3S 7S 2H 4H 9H", CLUBS_EXHAUSTED, "4C", "nobody else has clubs"),
    ],
)
def test_a_reason_states_what_the_card_does_here(holding, plays, card, reason):
    assert reason in reason_for(position(holding, plays), (card,))


def test_a_pass_is_explained_by_what_it_sheds_and_empties():
    seen = position("2C 5C 8C 9C TC 4D KD 3H 5H 7H 9H 4S QS", pass_direction="left")
    assert reason_for(seen, ("4D", "KD", "QS")) == (
        "Pass 4♦, K♦ and Q♠: that sheds Q♠, which has 1 lower spade to guard it, "
        "and empties your diamonds."
    )


def test_every_legal_card_has_a_reason_of_one_line():
    for seed in range(12):
        for seen in positions(mixed_rules(seed), seed)[4:]:
            for card in seen.legal_cards():
                assert re.fullmatch(r"[^\n]{15,140}\.", reason_for(seen, (card,)))
