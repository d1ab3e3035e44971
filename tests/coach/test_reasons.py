from dataclasses import replace

import pytest

from hearts.bots.estimate import Estimate
from hearts.coach.reasons import reason_for
from hearts.coach.reasons.detail import detail_for
from hearts.rules.options import Rules
from tests.bots.hands import position
from tests.bots.test_blunders import CLUBS_EXHAUSTED, MOON_UNDER_WAY, OPENING, SIDE_CARDS
from tests.coach.cases import case

HAND = SIDE_CARDS + "4S 8S QS 3D 6D 9D JD"
OMNIBUS = replace(Rules(), jack_of_diamonds=-10)
QUEEN_ON_97 = position(
    "8S QS",
    """2C KC AC 9C 2D 6D 5D AD 3D 7D 4D QD 5S 2S 6S AS 5C AH 6C JC TH KH 8H 9H 4C 5H 8C 7C
    4H KS QH 7H 3C 2H QC TC TD KD JH 9D TS 7S 8D 9S JD 4S 6H""",
    leader=3,
    totals=(62, 95, 80, 60),
)
SELF_ON_99 = position(
    "JC KC 7D KD",
    """2C 3C 5C TC 2D 4D AD 3D 7S 6S 3S JS 6C 4C QS 9C 9D 8D 6D TH 2H 3H QH 9H 5S 4S 8S QD
    7H 8H 5H 6H 7C AC KS 9S 5D AH TD""",
    seat=2,
    leader=2,
    totals=(60, 80, 95, 62),
)
FAR_BEHIND = position(
    "2H 7H 9H QS AS",
    """2C JC KC 9C QC 8C 6C AC 6D 3D 4D 7D JS 6S 9S 5S 8S TS 7S 4S JD 5D AD QH 2D JH 8D KH
    AH TH 7C 8H KS""",
    rules=replace(Rules(), target_score=50),
    leader=2,
    totals=(38, 5, 37, 35),
)


QUEEN_MAY_GO = position(HAND, OPENING + "5S KS 3S")


def said(seen, card, **figures):
    """Each card's figures are its points, and its chances of the game, Q♠ and the two moons."""
    estimates = {each: Estimate(*figures.get(f"_{each}", (9, 0.1))) for each in seen.legal_cards()}
    reason = reason_for(seen, (card,), estimates if figures else {})
    return reason, detail_for(seen, (card,), estimates if figures else {}, reason)


@pytest.mark.parametrize(
    ("holding", "plays", "card", "reason"),
    [
        (HAND, OPENING + "5S KS 3S", "QS", "seat 2 takes the 13 points"),
        (HAND, OPENING + "5S KS 3S", "8S", "at the risk of taking her yourself"),
        (HAND, OPENING + "5S JS 3S", "8S", "as your own Q♠ could win the trick"),
        (HAND, OPENING + "TD 2D 4D", "9D", "your highest card that stays under 10♦"),
        (HAND, OPENING + "TD 2D 4D", "JD", "you are last and the trick has no points"),
        ("3H JH 4C 6C 3D 5D 7D 2S 7S", MOON_UNDER_WAY, "JH", "it stops seat 1 shooting the moon"),
        ("3H JH 4C 6C 3D 5D 7D 2S 7S", MOON_UNDER_WAY, "3H", "a moon by seat 1, which J♥ would"),
        ("4C 5C 2D 7D 9D 3S 7S 2H 4H 9H", CLUBS_EXHAUSTED, "2D", "so you get off lead"),
        ("4C 5C 2D 7D 9D 3S 7S 2H 4H 9H", CLUBS_EXHAUSTED, "4C", "nobody else has clubs"),
    ],
)
def test_a_reason_states_what_the_card_does_here(holding, plays, card, reason):
    assert reason in said(position(holding, plays), card)[0]


def test_a_risk_is_the_true_worst_case():
    assert said(case("hint-takes-one-point"), "JD")[0] == (
        "Play J♦: you cannot duck, and it could take up to 14 points, with Q♠."
    )
    assert said(case("hint-no-more-often"), "QD")[0].endswith("up to 14 points, with Q♠.")


def test_nothing_more_can_fall_when_everyone_still_to_play_has_nothing_to_add():
    seen = position(SIDE_CARDS + "4S 8S QS 6D 9D JD KD", OPENING + "5D 2H 4D")
    assert said(seen, "KD") == (
        "Play K♦: you cannot duck, so spend your highest diamond, though it takes 1 point.",
        None,
    )


def test_a_card_that_is_kept_for_the_jack_is_named():
    assert said(case("hint-leaves-you-two-clubs"), "8C")[0] == (
        "Discard 8♣: it keeps Q♦, which could catch J♦ (−10)."
    )


def test_a_moon_under_way_is_named_even_among_equal_cards():
    assert (
        "seat 3 has every point so far and may shoot" in said(case("hint-silent-on-moon"), "7H")[0]
    )


def test_a_queen_that_is_kept_for_a_moon_is_said_to_be():
    seen = case("bot-keeps-queen-under-king")
    assert said(seen, "9S", _9S=(12.8, 0.23, 0.37, 0.13), _QS=(8.7, 0.23))[0] == (
        "Play 9♠: it keeps Q♠, as giving her away would end your chance of a moon."
    )


def test_going_out_is_said_of_the_card_or_of_its_alternative():
    assert "Q♠ would put seat 1 out and lose you the game" in said(QUEEN_ON_97, "8S")[0]
    assert "Q♠ would put seat 1 out and lose you the game" in said(QUEEN_ON_97, "QS")[1]
    assert "K♦ would put you out and lose you the game" in said(SELF_ON_99, "7D")[0]
    ahead = QUEEN_ON_97._replace(totals=(20, 95, 80, 60))
    assert "it would put seat 1 out and win you the game" in said(ahead, "QS")[0]


def test_a_card_is_not_blamed_for_a_loss_that_the_advised_one_makes_sure_of_too():
    seen = position(
        "QS KS",
        """2C 9C KC AC 5S 3S 9S AS 2S 8S 6S 4S 3C 7C JH 6C JD TD 8D AD 4C 5C KH QC 7S 9H TS 8H
        KD QD 6D TH AH 7H 5D QH JC 9D 8C 4H TC 3H 2D 2H""",
        seat=0,
        leader=0,
        totals=(79, 87, 75, 5),
    )
    assert "lose you the game" not in said(seen, "KS")[0]
    assert "Q♠ would put you out" in said(seen, "QS")[1]


@pytest.mark.parametrize(
    ("holding", "plays", "leader", "card", "reason"),
    [
        ("2D 7H 8H 9H TS QS", "2C QC KC 8D 2S JS 8S 9S AD AS QD 7D KD JH TD 6D 3D 6H 4D JD "
         "4H 3H AC 2H 5H TH 9C AH 3S 6S", 1, "TS", "keeps Q♠ out of a trick that she could win"),
        ("4C 7C 8C JC QC AC JD 9H QH AH 6S 7S AS", "2C", 3, "8C", "keeps 4♣ to duck with later"),
        ("4C JC QC 3D 7D QD KD AD JH 8S QS KS AS", "2C KC", 2, "4C", "none of your cards beats K♣"),
        ("3C 4C KC 2H 5H 7H JH KH 5S 7S AS", "2C JC QC AC 2D 6D 5D TD 3S", 1, "5S", "back A♠"),
        ("3D 4D 7D 8D TD QD AD AH QS", "2C 8C QC AC 2D JH KD JD 8S 9S 3S AS 7S 2S JC TS", 1, "AH",
         "your last heart, so you can discard Q♠"),
        ("JH QH 5S 8S QS", "2C QC 7C 6C 7S 9S 6S AS 2S KH KS JS QD TD 6D JD AC 5C KD TC "
         "KC 7H AD 9C JC 9D 3D 8C AH TH 6H 4H", 2, "QH", "nobody can beat it"),
    ],
)  # fmt: skip
def test_a_reason_does_not_argue_for_another_card(holding, plays, leader, card, reason):
    assert reason in said(position(holding, plays, seat=0, leader=leader), card)[0]


def test_a_pass_is_explained_by_what_it_sheds_and_empties():
    seen = position("2C 5C 8C 9C TC 4D KD 3H 5H 7H 9H 4S QS", pass_direction="left")
    assert reason_for(seen, ("4D", "KD", "QS"), {}) == (
        "Pass 4♦, K♦ and Q♠: it sheds Q♠, who has only 1 guard, and empties your diamonds."
    )


@pytest.mark.parametrize(
    ("totals", "queen", "ending"),
    [
        ((9, 5, 9, 3), (3.2, 0.31), "You win the game more often, though: 36% against 31%."),
        ((0, 0, 0, 0), (3.2, 0.31), "as it also matters who takes the other points."),
        ((9, 5, 9, 3), (3.2, 0.36), "Expect 4.0 points for the hand; Q♠ may do as well."),
        ((0, 0, 0, 0), (3.8, 0.35), "Expect 4.0 points for the hand; Q♠ may do as well."),
        ((9, 5, 9, 3), (4.5, 0.31), "Expect 4.0 points for the hand, against 4.5 after Q♠."),
        ((9, 5, 9, 3), (9, 0.2, 0, 0, 0.3), "a moon against you is about 0%, against 30%."),
    ],
)
def test_the_detail_weighs_the_card_against_the_cheapest_other(totals, queen, ending):
    seen = QUEEN_MAY_GO._replace(totals=totals)
    assert said(seen, "8S", _8S=(4.0, 0.36), _4S=(12, 0.1), _QS=queen)[1].endswith(ending)


def test_with_only_the_jack_left_a_void_is_no_reason():
    plays = (
        "2C 6C KC 8C 9S 8S 5H 6S 9H 3H 4H 7H 8H QH 2H AH 6H QS TH KD JH AC KH 6D "
        "4C 5S 5C QC 2D 5D AD 8D 2S 7S"
    )
    seen = position("3C 9C TC JC 4D", plays, seat=0, leader=0, rules=OMNIBUS)
    assert said(seen, "4D")[0] == "Discard 4♦: only J♦ (−10) is left to play for."


def test_the_jack_and_the_cards_that_win_it_are_no_burden():
    seen = position(SIDE_CARDS + "4S 8S QS 3D JD KD AD", OPENING + "5D 2D 9D", rules=OMNIBUS)
    assert said(seen, "JD")[0] == "Play J♦: it wins J♦ (−10)."
    seen = position(SIDE_CARDS + "4S 8S QS 3D 6D KD AD", "2C 9C KC AC 5D", rules=OMNIBUS)
    assert said(seen, "AD")[0] == "Play A♦: J♦ (−10) may fall under it."


def test_a_forced_lead_of_the_queen_says_that_it_may_take_her():
    seen = position("QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH", "2C 9C KC AC", leader=1)
    assert said(seen, "QS")[0] == "Q♠ is your only legal card, and you may take her."


def test_keeping_the_queen_names_the_seat_that_she_is_kept_for():
    seen = QUEEN_MAY_GO._replace(totals=(30, 20, 60, 45))
    assert "seat 1 is the one to beat" in said(seen, "8S")[0]
