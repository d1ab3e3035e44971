"""What the lines of a transcript say of one hand: its deal, passes, plays and scores."""

import re
from functools import lru_cache
from typing import Any

from hearts.records.lines import BadLine
from hearts.records.record import Clue, RecordedHand
from hearts.records.seating import Seating
from hearts.records.tokens import Token
from hearts.rules.cards import DECK, TWO_OF_CLUBS, Card
from hearts.rules.options import PASS_OFFSETS
from hearts.rules.tricks import trick_winner

_DIRECTIONS = {offset: direction for direction, offset in PASS_OFFSETS.items()}


class TypedHand:
    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        self.direction: str | None = None
        self.by_seat: dict[str, list[Any]] = {}
        """Each kind of cards or scores, by seat."""
        self.plays: list[Card] = []
        self.roles: list[tuple[str, int, int]] = []
        """A `label`, `leader` or `winner`, the place of a card in its trick, and the seat."""

    @property
    def has_cards(self) -> bool:
        return bool(self.plays or self.by_seat.keys() & {"deal", "pass", "received cards"})

    @property
    def is_over(self) -> bool:
        return len(self.plays) == len(DECK)

    def direct(self, direction: str) -> None:
        if self.direction not in (None, direction):
            raise BadLine(f"this hand's pass is already {self.direction}, not {direction}")
        self.direction = direction

    def give(self, kind: str, seat: int, value: Any) -> None:
        if self.by_seat.setdefault(kind, [None] * 4)[seat] is not None:
            raise BadLine(f"it repeats seat {seat}'s {kind}; is a Hand line missing?")
        self.by_seat[kind][seat] = value

    def read_held(self, tokens: list[Token], shape: str, verb: str) -> None:
        """Deals and passes. `Ann passes … to Bob` and `Bob got … from Ann` say the same."""
        for kind, where, places in _held_parts(shape, verb):
            cards = tuple([token.value for token in tokens[where]])
            seats = [self.seating.seat(tokens[at].value) for at in places]
            if not seats or len(set(seats)) > 1 + (kind != "deal") or len(cards) > len(DECK) // 2:
                raise BadLine(
                    "a deal or a pass is a seat and then its cards, as in `Deal 0: 2C QS`"
                )
            if apart := seats[-1] - seats[0]:
                self.direct(_DIRECTIONS[(apart if kind == "pass" else -apart) % 4])
            self.give(kind, seats[0], cards)

    def start_trick(self, number: int) -> None:
        whole, more = divmod(len(self.plays), 4)
        if more and whole == number - 2:
            raise BadLine(f"trick {number - 1} has {more} of its 4 cards")
        if whole != number - 1:
            raise BadLine(f"trick {number} follows {len(self.plays)} plays, not {4 * number - 4}")

    def read_plays(self, tokens: list[Token], shape: str) -> None:
        for role, label, where, is_behind in _played_parts(shape):
            if is_behind and role == "winner" and len(self.plays) % 4:
                raise BadLine(f"{tokens[-1].word!r} is not a card, and follows no whole trick")
            if label is not None:
                seat = self.seating.seat(tokens[label].value)
                self.roles.append((role, len(self.plays) - is_behind, seat))
            self.plays += [token.value for token in tokens[where]]
        if len(self.plays) > 2 * len(DECK):
            raise BadLine("a hand has 52 plays; is a Hand line missing?")

    def recorded(self) -> RecordedHand:
        """Tricks that list the seats in one order, as a table does, are turned to their leaders."""
        clues = [
            Clue(self.plays[at], seat, role) for role, at, seat in self.roles if role == "label"
        ]
        tricks = [self.plays[at : at + 4] for at in range(0, len(self.plays), 4)]
        seats = [clue.seat for clue in clues]
        orders = {tuple(seats[at : at + 4]) for at in range(0, len(seats) - 3, 4)}
        openers = [seat for role, at, seat in self.roles if role == "leader" and at < 4]
        openers += [clue.seat for clue in clues if clue.card == TWO_OF_CLUBS]
        if len(orders) <= 1 and len(clues) == len(self.plays) and openers:
            leader = openers[0]
            for at, trick in enumerate(tricks):
                turns = [
                    ((seat - leader) % 4, card) for card, seat, _ in clues[4 * at : 4 * at + 4]
                ]
                trick[:] = [card for _, card in sorted(turns)]
                leader = trick_winner(leader, tuple(trick))
        for role, at, seat in self.roles:
            if role != "label" and 0 <= at // 4 < len(tricks):
                cards = tuple(tricks[at // 4])
                clues.append(Clue(cards[trick_winner(0, cards) * (role == "winner")], seat, role))
        said = dict(self.by_seat)
        return RecordedHand(
            deal=[cards or () for cards in said.pop("deal", [()] * 4)],
            pass_direction=self.direction,
            passes=said.pop("pass", None),
            plays=tuple([card for trick in tricks for card in trick]),
            points=None if None in said.get("points", [None]) else said.pop("points"),
            received=said.pop("received cards", ()),
            clues=clues,
            scores=list(said.values()),
        )


@lru_cache(maxsize=256)
def _held_parts(shape: str, verb: str) -> list[tuple[str, slice, list[int]]]:
    """Each run of cards: what it is, and the places of its seat's label and the other party's."""
    parts = []
    subject: list[int] = []
    for part in re.finditer("([^c]*+)(c++)(?>[<>][sn](?!c)|>?d)*+", shape[: shape.rindex("c") + 5]):
        verb = re.sub("[^DPR]", "", part[1]) or verb
        plain, to, from_ = [
            [label.start() for label in re.compile(f"{before}[sn]").finditer(shape, *part.span())]
            for before in ("(?<![<>])", "(?<=>)", "(?<=<)")
        ]
        subject = plain or subject
        if len(part[2]) > 6 or ("D" in verb and "P" not in verb):
            parts.append(("deal", slice(*part.span(2)), subject + to + from_))
        elif (subject and ("R" in verb or (from_ and not to))) or (to and not subject + from_):
            parts.append(("received cards", slice(*part.span(2)), subject + to + from_))
        else:
            parts.append(("pass", slice(*part.span(2)), subject + from_ + to))
    return parts


@lru_cache(maxsize=256)
def _played_parts(shape: str) -> list[tuple[str, int | None, slice, bool]]:
    """Each role, the place of its label, its cards, and whether it is of the trick just played.

    A label goes with the card after it, unless each follows its card. One at the end is the winner.
    """
    played = "c<?s" if re.match("[TY]?(c<?s){2}|c<?s$", shape) else "(?:s[LY]?|n)?c+"
    pattern = rf"(?P<label>{played})|(?P<winner>W<?s|sW(?!s)|s(?!L|.*c))|(?P<leader>L<?s(?!c)|sL?)"
    parts = []
    for part in re.finditer(pattern, shape):
        role, (start, end) = str(part.lastgroup), part.span()
        label = next((at for at in range(start, end) if shape[at] in "sn"), None)
        first = start + part[0].find("c")
        is_behind = role != "label" and (
            "c" in shape[:start] or (role == "winner" and "c" not in shape)
        )
        parts.append((role, label, slice(first, first + part[0].count("c")), is_behind))
    return parts
