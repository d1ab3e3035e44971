"""One line on what a move does. Every line states facts of the position, never hidden cards."""

from collections.abc import Sequence

from service.bots.advice import Decision, Option
from service.bots.reasons.words import with_names
from service.bots.situation import Situation, rank
from service.rules.cards import JACK_OF_DIAMONDS, PENALTY, SUIT_NAMES, Card, Cards
from service.rules.cards import QUEEN_OF_SPADES as QUEEN
from service.rules.position import Position

__all__ = ["reason_for", "turning_point_summary", "with_names"]

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_HIGH_SPADES = ("KS", "AS")


def reason_for(position: Position, cards: Cards, options: Sequence[Option] = ()) -> str:
    """Give the advice's `options` too, for the reason to say why a cheaper card is passed over."""
    now = Situation(position)
    if position.is_passing:
        return f"Pass {_listed([_shown(card) for card in cards])}: {_passing(now, cards)}."
    card = cards[0]
    if len(now.legal) == 1:
        return f"{_shown(card)} is your only legal card."
    if not now.trick:
        return f"Lead {_shown(card)}: {_leading(now, card)}."
    if now.overtakes(card):
        return f"Play {_shown(card)}: {_overtaking(now, card)}."
    if now.follows(card):
        return f"Play {_shown(card)}: {_ducking(now, card)}."
    return f"Discard {_shown(card)}: {_discarding(now, card)}."


def turning_point_summary(decision: Decision) -> str:
    chosen = _listed([_shown(card) for card in decision["chosen"]])
    best = _listed([_shown(card) for card in decision["best"]])
    move = (
        f"played {chosen} to trick {decision['trick']}" if decision["trick"] else f"passed {chosen}"
    )
    return f"Seat {decision['seat']} {move}; {best} would save about {decision['cost']:.1f} points."


def _shown(card: Card) -> str:
    return ("10" if card[0] == "T" else card[0]) + _SYMBOLS[card[1]]


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _on_course_for_moon(now: Situation) -> bool:
    return now.sole_taker == now.position.seat and now.sole_points not in (1, 2, 13)


def _passing(now: Situation, cards: Cards) -> str:
    kept = [card for card in now.held if card not in cards]
    guards = sum(card[1] == "S" and rank(card) < rank(QUEEN) for card in now.held)
    effects = []
    if QUEEN in cards:
        effects.append(f"sheds Q♠, which has {_counted(guards, 'lower spade')} to guard it")
    elif any(card in cards for card in _HIGH_SPADES) and QUEEN not in kept:
        effects.append("sheds a spade that could catch Q♠")
    emptied = sorted({card[1] for card in cards} - {card[1] for card in kept})
    if emptied:
        effects.append(f"empties your {_listed([SUIT_NAMES[suit] for suit in emptied])}")
    if any(card[1] == "H" and rank(card) >= rank("TH") for card in cards):
        effects.append("gives up a high heart")
    if QUEEN in kept:
        effects.append(f"keeps Q♠ behind {_counted(guards, 'lower spade')}")
    if not effects:
        high = sum(rank(card) for card in cards) >= 3 * rank("9C")
        suits = _listed([SUIT_NAMES[suit] for suit in sorted({card[1] for card in cards})])
        effects.append(f"sheds high {suits}" if high else f"shortens your {suits}")
    return f"that {', and '.join(effects[:2])}"


def _leading(now: Situation, card: Card) -> str:
    suit, above, below = SUIT_NAMES[card[1]], now.unseen_above(card), now.unseen_below(card)
    if not above and _on_course_for_moon(now):
        return "nobody can beat it, and you have every point so far, so the moon is still on"
    if not above and not below:
        return f"nobody else has {suit}, so you keep the lead"
    if not below and now.position.plays:
        return f"all the {suit} still out are higher, so you lose the lead"
    if card[1] == "S" and QUEEN in now.unseen and rank(card) < rank(QUEEN):
        return "it cannot beat Q♠, and each round of spades helps to force her out"
    if len(now.held_in(card[1])) == 1:
        return f"it is the last of your {suit}, so you can discard when they are led again"
    if not above:
        return f"it takes a trick now, while {below} of the {suit} are still out to follow it"
    return f"of the {above + below} {suit} still out, {above} can beat it"


def _overtaking(now: Situation, card: Card) -> str:
    sure = now.is_last or not now.unseen_above(card)
    verb = "takes" if sure else "tries to take"
    if now.position.rules.jack_of_diamonds and JACK_OF_DIAMONDS in (*now.trick, card):
        return f"it {verb} J♦, worth {now.position.rules.jack_of_diamonds} points"
    if all(now.overtakes(other) for other in now.legal):
        if sure:
            return "you cannot duck, and it spends a card that would win a later trick"
        return f"you cannot duck, but {_counted(now.unseen_above(card), 'card')} out can beat it"
    if now.at_stake and now.moon_threat(1):
        points = _counted(now.at_stake + PENALTY.get(card, 0), "point")
        return f"it {verb} {points}, so that seat {now.sole_taker} cannot shoot the moon"
    if _on_course_for_moon(now):
        return "you have every point so far, and winning this trick keeps the moon on"
    if now.at_stake or card in PENALTY:
        points = _counted(now.at_stake + PENALTY.get(card, 0), "point")
        return f"it {verb} {points} now, and saves your lower {SUIT_NAMES[card[1]]} for later"
    if now.is_last:
        return "you are last and the trick has no points, so a high card goes for free"
    return "it spends a high card while the trick has no points"


def _ducking(now: Situation, card: Card) -> str:
    top = _shown(now.winning_card or card)
    if card == QUEEN:
        return f"{top} is already winning the trick, so the 13 points go to someone else"
    if now.at_stake:
        return f"it stays under {top} and leaves {_counted(now.at_stake, 'point')} to someone else"
    if card == max((other for other in now.legal if not now.overtakes(other)), key=rank):
        return f"it is your highest card that stays under {top}"
    return f"it stays under {top}, and keeps your higher {SUIT_NAMES[card[1]]} for later"


def _discarding(now: Situation, card: Card) -> str:
    suit = SUIT_NAMES[card[1]]
    if card == QUEEN:
        return "you cannot follow suit, so the 13 points go to someone else"
    if card in PENALTY and now.moon_threat(1) and now.winner != now.sole_taker:
        return f"a point for anyone but seat {now.sole_taker} ends the chance of a moon"
    if card in _HIGH_SPADES and QUEEN in now.unseen:
        return "Q♠ is still out, and this card could catch her"
    if len(now.held_in(card[1])) == 1:
        return f"it is the last of your {suit}"
    if now.unseen_below(card) > now.unseen_above(card):
        out = len(now.unseen_in(card[1]))
        return f"it beats {now.unseen_below(card)} of the {out} {suit} still out"
    if card in PENALTY:
        return "it gives a point away and keeps your other cards"
    return f"it shortens your {suit} without adding a point to the trick"
