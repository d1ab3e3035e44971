"""Each claim that a reason can make about a play, with a check against the position.

No check shares code with `hearts.coach.reasons`.
"""

import re

from hearts.rules.cards import PENALTY
from tests.coach.onlooker import beats, points_in
from tests.coach.wording import card_in, claim, number, suit_of

PLAY = {}


def is_share(at, text, cards):
    """Whether the words count these cards, among all those of their suit that are out."""
    *words, name = text.split()
    counts = {"the only": [1], "both": [2]}.get(" ".join(words))
    counts = counts or [int(word) for word in words if word.isdigit()]
    in_suit = [card for card in cards if card[1] == suit_of(name)]
    return (counts[0], counts[-1]) == (len(in_suit), len(at.out_in(suit_of(name))))


def beaten(at, card):
    return [low for low in at.out if beats(card, low)]


def is_high(at, card):
    return 2 * len(beaten(at, card)) > len(at.out_in(card[1]))


def beats_most(at, card, share):
    return is_share(at, share, beaten(at, card)) and is_high(at, card)


def is_price(at, card, text):
    """No price is true of any card. One that is given must be the very worst."""
    if text is None:
        return True
    points, has_queen = at.worst(card)
    is_named = ("Q♠" in text) == (has_queen and card != "QS")
    is_sure = at.surely_wins(at.me, card) and points == points_in((*at.trick, card))
    return int(re.search(r"\d+", text)[0]) == points and is_named and ("takes" in text) == is_sure


def is_under(at, card, top):
    return at.top(card) == card_in(top) and beats(card_in(top), card)


def cannot_duck(at, _card):
    return bool(at.trick) and all(at.winning(each) == at.me for each in at.legal)


def is_clean(at, card):
    return not PENALTY.keys() & {*at.trick, card}


def may_catch(at, card):
    holders = [seat for seat in at.behind if at.may_hold(seat, "QS")]
    return card in at.legal and beats(card, "QS") and at.winning(card) == at.me and bool(holders)


def keeps(at, card, kept):
    return card_in(kept) in at.held and card_in(kept) != card


def is_led_again(at, suit):
    """Whether the suit is left in another hand, whatever falls to this trick."""
    is_drawn = not at.trick or at.trick[0][1] == suit
    return any(
        sum(card[1] == suit for card in at.hand.held[seat]) > (is_drawn and seat in at.behind)
        for seat in at.others
    )


def guards(cards):
    return sum(beats("QS", card) for card in cards)


@claim(PLAY, "it {exit}")
def puts_out(at, card, verb, who, result, standing):
    seat = at.me if who == "you" else int(who[-1])
    totals, target = at.running(card), at.rules.target_score
    lead = min(totals[other] for other in at.others) - totals[at.me]
    if card not in at.legal or not at.running()[seat] < target <= totals[seat]:
        return False
    if standing and standing != ("ahead" if lead > 0 else "behind" if lead < 0 else "level"):
        return False
    if verb == "could":
        return not result and at.winning(card) == seat and at.may_stand(card)
    for end in at.ends(card, 6):
        ending = end.sheet.ending
        if end.sheet.totals[seat] < target:
            return False
        if result and (not ending or (at.me in ending.winners) != (result == "win")):
            return False
    return at.surely_wins(seat, card)


def shoots(at, card, seat):
    scored = (end.hand.tricks for end in at.ends(card, 2))
    takers = [{won.winner for won in each if PENALTY.keys() & set(won.cards)} for each in scored]
    return not is_clean(at, card) and at.surely_wins(seat, card) and takers == [{seat}] * 2


def has_all(at, seat):
    taken = sum(PENALTY.get(card, 0) for card in at.taken(int(seat)))
    return at.takers() == {int(seat)} and taken < 26


@claim(PLAY, "it stops {seat} shooting the moon")
def stops_moon(at, card, seat):
    may_win = int(seat) in at.behind and any(at.may_hold(int(seat), c) for c in at.beaters(card))
    is_lost = at.winning(card) != int(seat) and not may_win
    return has_all(at, seat) and not is_clean(at, card) and is_lost


@claim(PLAY, "your legal cards are all as good as each other")
def are_equal(at, card):
    """No card that is out or winning lies between them, and none counts differently."""
    special = {"QS", "JD"} if at.rules.jack_of_diamonds else {"QS"}
    live = [*at.out, *([at.top(at.legal[0])] if at.trick else [])]
    between = [each for each in live if beats(each, at.legal[0]) and beats(at.legal[-1], each)]
    return len({each[1] for each in at.legal}) == 1 and not between and not special & {*at.legal}


@claim(PLAY, "every point has been taken, so any card will do")
def is_settled(at, _card):
    scores = {end.sheet.scores for card in at.legal[:3] for end in at.ends(card, 1)}
    return len(scores) == 1 and not PENALTY.keys() & {*at.out, *at.held, *at.trick}


@claim(PLAY, "it is your last {suit}, so you can discard( Q♠)? on a later {suit} lead")
def empties(at, card, suit, queen, again):
    has_queen = not queen or keeps(at, card, "Q♠")
    is_last = at.held_in(suit_of(suit)) == [card] and suit == again
    return is_last and is_led_again(at, card[1]) and has_queen


@claim(PLAY, "it ducks, as {seat} has no {suit} and points could fall")
def fears_void(at, card, seat, suit):
    is_void = not any(at.may_hold(int(seat), each) for each in at.out_in(suit_of(suit)))
    is_feared = int(seat) in at.behind and suit_of(suit) == card[1] and at.worst(at.legal[-1])[0]
    return is_void and is_feared and at.winning(card) != at.me


@claim(PLAY, "it saves Q♠ for a better target, as {seat} is the one to beat")
def spares_rival(at, card, rival):
    totals = at.running()
    is_lowest = all(totals[int(rival)] < totals[seat] for seat in {*at.others} - {int(rival)})
    return holds_queen_back(at, card) and is_lowest and at.winning("QS") != int(rival) != at.me


@claim(PLAY, "it keeps {card}, which may stop {seat} shooting the moon")
def keeps_stopper(at, card, kept, seat):
    is_better = not at.estimates or gain(at, "others_moon", card_in(kept), card) > 0.05
    return has_all(at, seat) and keeps(at, card, kept) and beaten(at, card_in(kept)) and is_better


def gain(at, figure, card, other):
    return getattr(at.estimates[card], figure) - getattr(at.estimates[other], figure)


def holds_queen_back(at, card):
    return card != "QS" and "QS" in at.legal and at.winning("QS") != at.me


def is_jack(at, bonus):
    return at.rules.jack_of_diamonds == -int(bonus) != 0


def is_suit(card, name):
    return suit_of(name) == card[1]


def higher(at, card):
    return [high for high in at.out if beats(high, card)]


for _pattern, _check in {
    # The game and moons.
    "playing {card} {exit}": lambda at, card, other, *rest: (
        card_in(other) != card and puts_out(at, card_in(other), *rest)
    ),
    "it completes your moon": lambda at, card: shoots(at, card, at.me),
    "it keeps Q♠, as giving her away would end your chance of a moon": lambda at, card: (
        holds_queen_back(at, card)
        and at.takers() <= {at.me}
        and gain(at, "own_moon", card, "QS") > 0.05
    ),
    "it keeps a moon in reach, which is less likely after {card}": lambda at, card, other: (
        at.takers() <= {at.me} and gain(at, "own_moon", card, card_in(other)) > 0.05
    ),
    "you are trying for the moon, and can spare a trick with no points in it": lambda at, card: (
        at.estimates[card].own_moon > 0.2 and is_clean(at, card) and at.winning(card) != at.me
    ),
    "you are trying for the moon(, and it wins this trick)?": lambda at, card, wins: (
        at.takers() <= {at.me}
        and at.estimates[card].own_moon > 0.2
        and (not wins or at.surely_wins(at.me, card))
    ),
    "it keeps {card}, in case somebody tries for the moon": lambda at, card, kept: (
        not at.takers()
        and keeps(at, card, kept)
        and gain(at, "others_moon", card_in(kept), card) > 0.05
    ),
    "{seat} has every point so far, and has to beat it to shoot the moon": lambda at, card, seat: (
        has_all(at, seat) and not is_clean(at, card) and int(seat) in at.behind and at.beaters(card)
    ),
    "it keeps Q♠ from {seat}, who has every point so far and may shoot the moon": (
        lambda at, card, seat: (
            has_all(at, seat) and holds_queen_back(at, card) and at.winning("QS") == int(seat)
        )
    ),
    "it risks a moon by {seat}, which {card} would stop": (
        lambda at, card, seat, other: (
            stops_moon(at, card_in(other), seat) and not stops_moon(at, card, seat)
        )
    ),
    "it tries to win the trick, for a chance to stop {seat} shooting the moon": (
        lambda at, card, seat: (
            has_all(at, seat) and at.winning(card) == at.me and at.may_stand(card)
        )
    ),
    "it is your best defence, in case somebody tries for the moon": lambda at, card: (
        not at.takers() and all(gain(at, "others_moon", card, each) < 0.03 for each in at.legal)
    ),
    "it gives you the best chance to stop {seat} shooting the moon": lambda at, card, seat: (
        has_all(at, seat) and all(gain(at, "others_moon", card, each) < 0.03 for each in at.legal)
    ),
    "{seat} has every point so far and may shoot the moon, but you cannot win this trick": (
        lambda at, _, seat: has_all(at, seat) and {*map(at.winning, at.legal)} == {int(seat)}
    ),
    # Q♠ and J♦.
    r"it is a safe chance to be rid of her, and (?:{seat}|somebody else) takes the 13 points": (
        lambda at, card, seat: (
            card == "QS"
            and at.winning(card) != at.me
            and (not seat or at.surely_wins(int(seat), card))
        )
    ),
    "Q♠ can wait, as nobody else has a spade to lead": lambda at, card: (
        holds_queen_back(at, card) and not at.out_in("S")
    ),
    "Q♠ can wait, with {n} lower spades to guard her": lambda at, card, n: (
        holds_queen_back(at, card) and number(n) == guards(set(at.held) - {card})
    ),
    "it holds Q♠ back for a later trick, at the risk of taking her yourself": holds_queen_back,
    "somebody has to beat it, and take her 13 points": lambda at, card: (
        card == "QS" and not at.may_stand(card)
    ),
    "(it may draw a higher spade, but )?{price}": lambda at, card, draws, price: (
        card == "QS" and bool(draws) == bool(at.beaters(card)) and is_price(at, card, price)
    ),
    "it helps to force out Q♠, and is too low to catch her": lambda at, card: (
        beats("QS", card) and "QS" in at.out and not at.trick
    ),
    "it is too low to catch Q♠, who could fall on a trick in another suit": lambda at, card: (
        beats("QS", card) and "QS" in at.out and not at.worst(card)[1]
    ),
    "Q♠ cannot fall on this trick, so it is the time to be rid of a high spade": lambda at, card: (
        beats(card, "QS") and "QS" in at.out and not any(at.may_hold(s, "QS") for s in at.behind)
    ),
    "you cannot duck, and it saves you from playing Q♠ on your own trick": lambda at, card: (
        cannot_duck(at, card) and "QS" in at.legal and card != "QS"
    ),
    "it goes safely under {card}, so it can never catch Q♠": lambda at, card, top: (
        is_under(at, card, top) and beats(card, "QS") and "QS" in at.out
    ),
    "it ducks under {card}, as {card} could catch Q♠": lambda at, card, top, other: (
        is_under(at, card, top) and may_catch(at, card_in(other))
    ),
    "it ducks under {card}, as your own Q♠ could win the trick": lambda at, card, top: (
        is_under(at, card, top) and "QS" in at.legal and at.worst("QS")[1]
    ),
    "it gets rid of a spade that could catch Q♠": lambda at, card: (
        beats(card, "QS") and "QS" in at.out
    ),
    "it (wins|may win) {jack}{risk}": lambda at, card, verb, bonus, price: (
        is_jack(at, bonus)
        and "JD" in (*at.trick, card)
        and (at.winning(card), verb == "wins") == (at.me, at.surely_wins(at.me, card))
        and is_price(at, card, price)
    ),
    "{jack} may fall under it{risk}": lambda at, card, bonus, price: (
        is_jack(at, bonus)
        and beats(card, "JD")
        and at.winning(card) == at.me
        and any(at.may_hold(seat, "JD") for seat in at.behind)
        and is_price(at, card, price)
    ),
    "it keeps {card}, which could catch {jack}": lambda at, card, kept, bonus: (
        is_jack(at, bonus) and keeps(at, card, kept) and "JD" in beaten(at, card_in(kept))
    ),
    "only {jack} is left to play for(, and this is your best try for it)?": (
        lambda at, card, bonus, best: (
            is_jack(at, bonus)
            and [each for each in (*at.out, *at.held, *at.trick) if each in (*PENALTY, "JD")]
            == ["JD"]
            and not (best and any(gain(at, "points", card, each) > 0 for each in at.legal))
        )
    ),
    # Winning a trick.
    "you cannot duck, (?:and|so hope .+, (as)) {price}": lambda at, card, hope, price: (
        cannot_duck(at, card) and is_price(at, card, price) and (not hope or at.beaters(card))
    ),
    "you cannot duck, so spend your highest {suit}{risk}": lambda at, card, suit, price: (
        cannot_duck(at, card)
        and at.held_in(suit_of(suit))[-1] == card
        and is_price(at, card, price)
    ),
    "you are last and the trick has no points, so it is a free chance to "
    "(?:take the lead|spend a high {suit})": lambda at, card, suit: (
        len(at.trick) == 3
        and is_clean(at, card)
        and at.winning(card) == at.me
        and (at.taken(at.me) or not at.rules.no_tricks_bonus)
        and (not suit or (is_suit(card, suit) and is_high(at, card)))
    ),
    "the first trick is the safest one to win, so save your lower clubs": lambda at, card: (
        not at.hand.tricks
        and not at.rules.points_on_first_trick
        and beats(card, at.legal[0])
        and (is_high(at, card) or card == at.legal[-1])
    ),
    "it spends a high {suit} (?:now|before it can cost .+){risk}": lambda at, card, suit, price: (
        is_suit(card, suit) and is_high(at, card) and is_price(at, card, price)
    ),
    "it spends a high {suit} while (?:the others|those after you) can probably still follow suit": (
        lambda at, card, suit: (
            is_suit(card, suit)
            and is_high(at, card)
            and len(at.out_in(card[1])) > 4
            and all(any(at.may_hold(s, c) for c in at.out_in(card[1])) for s in at.behind)
        )
    ),
    "it takes the lead{risk}": lambda at, card, price: (
        at.surely_wins(at.me, card) and is_price(at, card, price)
    ),
    "nobody else has {suit}, so you (?:keep the lead|could never get off lead with it){risk}": (
        lambda at, card, suit, price: (
            is_suit(card, suit) and not at.out_in(card[1]) and is_price(at, card, price)
        )
    ),
    "it keeps {card} to duck with later{risk}": lambda at, card, low, price: (
        keeps(at, card, low) and higher(at, card_in(low)) and is_price(at, card, price)
    ),
    "it keeps Q♠ out of a trick that she could win{risk}": lambda at, card, price: (
        card != "QS" and "QS" in at.legal and at.worst("QS")[1] and is_price(at, card, price)
    ),
    "nobody can beat it, so get it over with now{risk}": lambda at, card, price: (
        not at.trick and at.surely_wins(at.me, card) and is_price(at, card, price)
    ),
    "it holds back {card}, which could catch Q♠{risk}": lambda at, card, other, price: (
        may_catch(at, card_in(other)) and not may_catch(at, card) and is_price(at, card, price)
    ),
    # Losing one.
    "none of your cards beats {card}, so it is only a matter of which to keep": lambda at, _, top: (
        all(is_under(at, each, top) for each in at.legal)
    ),
    "it may yet be beaten{risk}": lambda at, card, price: (
        at.beaters(card) and is_price(at, card, price)
    ),
    "somebody has to beat it, so you (?:get off lead|cannot win the trick)": lambda at, card: (
        not at.may_stand(card)
    ),
    "it aims to lose the lead, as {share} can beat it{risk}": (
        lambda at, card, share, price: (
            is_share(at, share, higher(at, card)) and at.beaters(card) and is_price(at, card, price)
        )
    ),
    "it ducks under {card}, and leaves (Q♠|the points|the heart) to somebody else": (
        lambda at, card, top, worth: (
            is_under(at, card, top)
            and points_in((*at.trick, card))
            in {"Q♠": range(13, 17), "the points": range(2, 5), "the heart": [1]}[worth]
        )
    ),
    "it ducks, as taking no trick is worth −{n}": lambda at, card, n: (
        at.rules.no_tricks_bonus == -int(n) and not at.taken(at.me) and at.winning(card) != at.me
    ),
    "it is your highest card that stays under {card}": lambda at, card, top: (
        is_under(at, card, top) and [c for c in at.legal if beats(card_in(top), c)][-1] == card
    ),
    "it stays under {card}, so you cannot win the trick": is_under,
    # Discards.
    "it sheds a likely winner, which beats {share}": beats_most,
    "it gives a point to somebody else": lambda at, card: (
        card[1] == "H" and at.winning(card) != at.me
    ),
    "it sheds your highest {suit}, which could still win a trick": lambda at, card, suit: (
        at.held_in(suit_of(suit))[-1] == card and beaten(at, card)
    ),
    "it shortens your {suit}, so that you can discard on them sooner": lambda at, card, suit: (
        is_suit(card, suit) and len(at.held_in(card[1])) <= 3
    ),
    "it keeps {card}, with which you can get off lead": lambda at, card, low: (
        keeps(at, card, low) and higher(at, card_in(low)) and not beaten(at, card_in(low))
    ),
    "it makes almost no difference which card you play": lambda at, card: all(
        abs(gain(at, "points", card, each)) < 0.1 for each in at.legal
    ),
    "no simple rule decides here, so it is a matter of judgement": lambda at, _: len(at.legal) > 1,
}.items():
    claim(PLAY, _pattern)(_check)
