"""What can be said for a play, the weightiest first. The first claim is the reason."""

from collections.abc import Callable, Iterator

from hearts.bots import state as s
from hearts.bots.encoding import state_of
from hearts.bots.endings import verdicts
from hearts.coach.facts import HIGH_SPADES, Facts, above, below, in_suit, penalty
from hearts.coach.going_out import exit_by, going_out, hurts, running_totals
from hearts.coach.judgement import Estimates
from hearts.coach.reasons.moon import moon_claims
from hearts.coach.words import counted, one_of, share, shown
from hearts.rules.cards import JACK_OF_DIAMONDS as JACK
from hearts.rules.cards import ORDER, SEATS, SUIT_NAMES, Card, Cards
from hearts.rules.cards import QUEEN_OF_SPADES as QUEEN

NO_DIFFERENCE = 0.05  # in points, and in percentage points of winning
SPARE_CARDS = 4  # out beyond one for each seat behind: with so many, they can probably all follow


def play_claims(now: Facts, card: Card, estimates: Estimates) -> Iterator[str]:
    state = state_of(now.position)
    if s.is_settled(state):
        yield "every point has been taken, so any card will do"
    has_choice = s.count(s.choices(state)) > 1
    # Another card is not blamed for a loss that this one makes sure of too.
    if has_choice and not verdicts(state).losing >> s.stand_in(state, ORDER[card]) & 1:
        yield from _game(now, card)
    yield from moon_claims(now, card, estimates)
    if not has_choice:
        if now.trick and _is_costly(now, card):
            yield f"you cannot duck, and {_price(now, card)}"
        yield "your legal cards are all as good as each other"
    yield from _queen(now, card)
    yield from _jack(now, card)
    points, chances = ([each[at] for each in estimates.values()] for at in (0, 1))
    if (
        estimates
        and max(max(points) - min(points), 100 * (max(chances) - min(chances))) < NO_DIFFERENCE
    ):
        yield "it makes almost no difference which card you play"
    yield from _jack_alone(now, card, estimates)
    if not now.trick:
        yield from _leading(now, card)
    elif now.is_winning(card):
        yield from _overtaking(now, card)
    else:
        yield from _ducking(now, card) if now.follows(card) else _discarding(now, card)
    yield "no simple rule decides here, so it is a matter of judgement"


def _game(now: Facts, card: Card) -> Iterator[str]:
    going = exit_by(now, card)
    if going and going.standing in ("wins", "ahead"):
        yield f"it {going_out(now, going)}"
    for other in () if going else sorted(now.legal, key=lambda each: each != QUEEN):
        avoided = hurts(now, other) and exit_by(now, other)
        if avoided and (avoided.is_sure or other == QUEEN or now.is_high(other)):
            yield f"playing {shown(other)} {going_out(now, avoided)}"


def _queen(now: Facts, card: Card) -> Iterator[str]:
    if not now.may_shed_queen():
        return
    after, totals = now.outcome(QUEEN), running_totals(now, now.taken)
    if card == QUEEN:
        taker = f"seat {after.winner}" if after.is_sure else "somebody else"
        yield f"it is a safe chance to be rid of her, and {taker} takes the 13 points"
    rival, second, _ = sorted({*SEATS} - {now.seat}, key=totals.__getitem__)
    if (
        after.is_sure
        and totals[rival] < totals[second]
        and totals[after.winner] - totals[rival] >= 8
    ):
        yield f"it saves Q♠ for a better target, as seat {rival} is the one to beat"
    if not in_suit(now.out, "S"):
        yield "Q♠ can wait, as nobody else has a spade to lead"
    if (guards := sum(spade != card for spade in below(now.held, QUEEN))) > 1:
        yield f"Q♠ can wait, with {guards} lower spades to guard her"
    yield "it holds Q♠ back for a later trick, at the risk of taking her yourself"


def _jack(now: Facts, card: Card) -> Iterator[str]:
    if not now.is_prize(JACK):
        return
    after, jack = now.outcome(card), f"J♦ (−{-now.rules.jack_of_diamonds})"
    if after.winner == now.seat and after.may_stand and QUEEN not in after.cards:
        risk = f", but {_price(now, card)}" if _is_costly(now, card) else ""
        if JACK in after.cards:
            yield f"it {'wins' if after.is_sure else 'may win'} {jack}{risk}"
        if now.could_win_jack(card) and now.may_be_behind(JACK):
            yield f"{jack} may fall under it{risk}"
    if now.trick and not now.is_high(card) and card not in HIGH_SPADES:
        for kept in now.legal:
            if kept != card and now.could_win_jack(kept) and not now.follows(card):
                yield f"it keeps {shown(kept)}, which could catch {jack}"


def _jack_alone(now: Facts, card: Card, estimates: Estimates) -> Iterator[str]:
    """With no penalty left, what is said for losing tricks would be the wrong way round."""
    left = (*now.out, *now.held, *now.trick)
    has_other_stakes = penalty(left) or now.rules.no_tricks_bonus or now.rules.sun_doubles
    if now.is_prize(JACK) and JACK in left and not has_other_stakes:
        is_best = estimates and estimates[card].points == min(e.points for e in estimates.values())
        best = ", and this is your best try for it" * bool(is_best)
        yield f"only J♦ (−{-now.rules.jack_of_diamonds}) is left to play for{best}"


def _leading(now: Facts, card: Card) -> Iterator[str]:
    suit, out = card[1], in_suit(now.out, card[1])
    may_win, is_low = now.outcome(card).may_stand, not now.is_high(card)
    if card == QUEEN:
        if not may_win:
            yield "somebody has to beat it, and take her 13 points"
        yield f"{'it may draw a higher spade, but ' * bool(above(out, card))}{_price(now, card)}"
    if not out:
        yield f"nobody else has {SUIT_NAMES[suit]}, so you keep the lead" + _risk(now, card)
    if QUEEN in out and card in below(now.held, QUEEN):
        if not above(now.held, QUEEN):
            yield "it helps to force out Q♠, and is too low to catch her"
        if not is_low:
            yield "it is too low to catch Q♠, who could fall on a trick in another suit"
    if not may_win:
        yield "somebody has to beat it, so you get off lead"
    is_unbeatable = now.outcome(card).is_sure
    if is_low or not _is_costly(now, card) or (is_unbeatable and QUEEN in now.held):
        yield from _emptying(now, card)
    if is_low and len(below(out, card)) * 2 > len(above(out, card)):
        yield from _keeping(now, card)
    if is_low:
        yield f"it aims to lose the lead, as {_share(now, above, card)} can beat it"
    if is_unbeatable and _is_costly(now, card):
        yield f"nobody can beat it, so get it over with now{_risk(now, card)}"
    yield _spending(now, card)


def _overtaking(now: Facts, card: Card) -> Iterator[str]:
    after, name, risk = now.outcome(card), one_of(card[1]), _risk(now, card)
    if not after.may_stand:
        yield "somebody has to beat it, so you cannot win the trick"
    if card in HIGH_SPADES and QUEEN not in now.worst_trick(card):
        if QUEEN in now.out:
            yield "Q♠ cannot fall on this trick, so it is the time to be rid of a high spade"
        if QUEEN in now.legal and all(map(now.is_winning, now.legal)):
            yield "you cannot duck, and it saves you from playing Q♠ on your own trick"
    if all(map(now.is_winning, now.legal)) and _is_costly(now, card):
        if after.beaters and card == now.legal[0]:
            yield f"you cannot duck, so hope that it is beaten, as {_price(now, card)}"
        if card == now.legal[-1] != QUEEN:
            yield f"you cannot duck, so spend your highest {name}, though {_price(now, card)}"
        yield f"you cannot duck, and {_price(now, card)}"
    is_highest_guard = QUEEN in now.legal and below(now.legal, QUEEN)[-1:] == (card,)
    if is_highest_guard and now.behind and now.worst_trick(QUEEN):
        yield f"it keeps Q♠ out of a trick that she could win{risk}"
    if not penalty(after.cards) and not now.is_after_bonus():
        aim = f"spend a high {name}" if now.is_high(card) else "take the lead"
        if not now.behind:
            yield f"you are last and the trick has no points, so it is a free chance to {aim}"
        if not now.tricks and not now.rules.points_on_first_trick:
            yield from () if now.is_high(card) else _emptying(now, card)
            if below(now.legal, card) and (now.is_high(card) or card == now.legal[-1]):
                yield "the first trick is the safest one to win, so save your lower clubs"
    if now.is_high(card):
        yield _spending(now, card)
    yield from _keeping(now, card)
    if card not in HIGH_SPADES and (catchers := list(filter(now.may_catch_queen, now.legal))):
        yield f"it holds back {shown(catchers[0])}, which could catch Q♠{risk}"
    yield f"it may yet be beaten{risk}" if after.beaters else f"it takes the lead{risk}"


def _ducking(now: Facts, card: Card) -> Iterator[str]:
    top = shown(max(above(now.trick, card), key=ORDER.__getitem__))
    if card in HIGH_SPADES and QUEEN in now.out:
        yield f"it goes safely under {top}, so it can never catch Q♠"
    if winners := list(filter(now.is_winning, now.legal)):
        if points := penalty((*now.trick, card)):
            worth = "Q♠" if QUEEN in now.trick else "the points" if points > 1 else "the heart"
            yield f"it ducks under {top}, and leaves {worth} to somebody else"
        if winners[0] == QUEEN and now.outcome(QUEEN).may_stand:
            yield f"it ducks under {top}, as your own Q♠ could win the trick"
        if catchers := list(filter(now.may_catch_queen, winners)):
            yield f"it ducks under {top}, as {shown(catchers[0])} could catch Q♠"
        voids = now.voids_behind(card[1])
        if voids and now.tricks and penalty(now.worst_trick(winners[-1])):
            yield f"it ducks, as seat {voids[0]} has no {SUIT_NAMES[card[1]]} and points could fall"
        if now.is_after_bonus():
            yield f"it ducks, as taking no trick is worth −{-now.rules.no_tricks_bonus}"
    if below(now.legal, card) and all(map(now.is_winning, above(now.legal, card))):
        yield f"it is your highest card that stays under {top}"
    if not winners:
        yield f"none of your cards beats {top}, so it is only a matter of which to keep"
    yield f"it stays under {top}, so you cannot win the trick"


def _discarding(now: Facts, card: Card) -> Iterator[str]:
    suit, out = card[1], in_suit(now.out, card[1])
    if card in HIGH_SPADES and QUEEN in now.out:
        yield "it gets rid of a spade that could catch Q♠"
    if now.is_high(card) and not now.is_prize(card):
        yield f"it sheds a likely winner, which beats {_share(now, below, card)}"
    if not out:
        yield f"nobody else has {SUIT_NAMES[suit]}, so you could never get off lead with it"
    yield from _emptying(now, card)
    if suit == "H":
        yield "it gives a point to somebody else"
    if not above(now.held, card) and below(out, card):
        yield f"it sheds your highest {one_of(suit)}, which could still win a trick"
    if len(in_suit(now.held, suit)) in (2, 3) and len(now.held) > 5 and len(out) > 3:
        yield f"it shortens your {SUIT_NAMES[suit]}, so that you can discard on them sooner"
    for low in now.held:
        if low != card and len(above(now.out, low)) > 1 and not below(now.out, low):
            yield f"it keeps {shown(low)}, with which you can get off lead"


def _emptying(now: Facts, card: Card) -> Iterator[str]:
    name, drawn = one_of(card[1]), len(now.behind) * (now.follows(card) or not now.trick)
    is_led_again = len(in_suit(now.out, card[1])) > drawn and len(now.held) > 3
    if in_suit(now.held, card[1]) == (card,) and is_led_again:
        shed = " Q♠" if QUEEN in now.held else ""
        yield f"it is your last {name}, so you can discard{shed} on a later {name} lead"


def _keeping(now: Facts, card: Card) -> Iterator[str]:
    low = in_suit(now.held, card[1])[0]
    is_worth_keeping = below(above((*now.out, *now.trick), low), card) and above(now.out, low)
    if is_worth_keeping and low not in now.scoring((QUEEN, JACK)) and not now.is_high(low):
        yield f"it keeps {shown(low)} to duck with later{_risk(now, card)}"


def _spending(now: Facts, card: Card) -> str:
    spends = f"it spends a high {one_of(card[1])}"
    if _is_costly(now, card):
        return f"{spends} now{_risk(now, card)}"
    if now.behind and _all_may_follow(now, card):
        who = "those after you" if now.trick else "the others"
        return f"{spends} while {who} can probably still follow suit"
    return f"{spends} before it can cost you more"


def _all_may_follow(now: Facts, card: Card) -> bool:
    is_plenty = len(in_suit(now.out, card[1])) >= len(now.behind) + SPARE_CARDS
    return is_plenty and not now.voids_behind(card[1])


def _is_costly(now: Facts, card: Card) -> bool:
    """Whether the card may win points that are there already, or that are no long shot."""
    is_safe = _all_may_follow(now, card) or not (now.tricks or now.rules.points_on_first_trick)
    if is_safe and not penalty((*now.trick, card)) and not now.may_catch_queen(card):
        return False
    return penalty(now.worst_trick(card)) > 0


def _risk(now: Facts, card: Card) -> str:
    return f", though {_price(now, card)}" if _is_costly(now, card) else ""


def _price(now: Facts, card: Card) -> str:
    """The true worst case of a card that may win the trick."""
    worst, after = now.worst_trick(card), now.outcome(card)
    points = counted(penalty(worst), "point")
    if after.is_sure and penalty(worst) == penalty(after.cards):
        return f"it takes {points}{', with Q♠' * (QUEEN in now.trick)}"
    queen = ", with Q♠" * (QUEEN in worst and card != QUEEN)
    return f"it could take {'up to ' * (penalty(worst) > 1)}{points}{queen}"


def _share(now: Facts, side: Callable[[Cards, Card], Cards], card: Card) -> str:
    return share(len(side(now.out, card)), len(in_suit(now.out, card[1])), card[1])
