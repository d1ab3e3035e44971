"""A typed or pasted record. Each line is understood, refused by name, or listed as passed over.

Other layouts are first rewritten as plain lines, so that one grammar reads them all.
"""

import re
from collections.abc import Sequence
from typing import Any, Self

from hearts.pacing import taking_turns
from hearts.records import prose, seating
from hearts.records.diagram import rewrite_diagrams
from hearts.records.house_rules import beside_rules, take_rules
from hearts.records.lines import PADDING, BadLine, Line, lines_of
from hearts.records.names import Named, take_names
from hearts.records.open_spiel import rewrite_open_spiel
from hearts.records.pbn import rewrite_pbn
from hearts.records.record import Draft, fault
from hearts.records.remarks import check_remarks
from hearts.records.table import rewrite_tables
from hearts.records.tokens import Lexer, Statement, Token, as_direction, fits, has, shape_of
from hearts.records.typed_hand import TypedHand
from hearts.rules.cards import JACK_OF_DIAMONDS, PASS_SIZE, TWO_OF_CLUBS
from hearts.rules.options import MOST_HANDS

MOST_QUOTED = 50

_REMARK = re.compile(r"/(?<!\S/)/|#(?:(?<!hand #)(?<!round #)(?<!trick #)(?<!^#)|(?!\d))", re.I)
_FORMAT = re.compile(r"format\s*+[:：;,]\s*+(hearts[^\s,;]*+)", re.I)
_SENTENCE_END = re.compile(r"(?<=\D\D[.!?]|\d\d[.!?]) ++(?=\D)")
_HAND_NUMBER = re.compile(r"^\D*+\d++(?: of \d++)?|\([^()]{1,64} (?:dealt|deals)\)", re.I)
_PLAIN_PLAYS = "Tnc{4}|(Tn|n)?(sY?c){1,4}"
# What the points of one hand add up to: with or without a moon, and the jack of diamonds.
_ONE_HAND = (26, 78, 16, 68)


def read_transcript(text: str) -> Draft:
    assumed: list[str] = []
    headings: list[str] = []
    lines = list(rewrite_open_spiel(list(rewrite_pbn(lines_of(text))), assumed))
    is_export = " leads, seat " in text or any(_FORMAT.match(line.text) for line in lines[:9])
    lines, named = take_names(list(rewrite_diagrams(lines, headings)), text, is_export)
    lines = list(rewrite_tables(lines, [each.name or "" for each in named], headings))
    seated = named or seating.from_headings(headings)
    reader = _Reader(lines, seated)
    if not seated and (seated := seating.from_labels(reader.lines)):
        first_hand = _Reader(lines[:200], seated).read().hands[0]
        seated = seating.in_order_of_play(seated, first_hand.recorded())
        reader = _Reader(lines, seated)
    reader.read()
    names = [each.name for each in seated if each.name]
    if seated and not named and seated[0].seat == 0:
        assumed.append(f"No seats are given, so {', '.join(names)} sit clockwise from 0.")
    if not is_export:
        assumed += [
            f"All of {n[:80]!r} was taken as a name." for n in names if re.search("[(#]", n)
        ]
        reader.skipped += reader.remarks
    draft = reader.draft(assumed)
    if draft.hands and not is_export:
        check_remarks(reader.remarks, reader.lexer, draft)
    return draft


class _Reader:
    def __init__(self, lines: list[Line], named: Sequence[Named]) -> None:
        self.lexer = Lexer([each.name for each in named[:8] if each.name])
        self.lines: list[Statement] = []
        self.remarks: list[Line] = []
        self.skipped: list[Line] = []
        # The numbers of the line being read, the last line of plays, and the heading of hand 1.
        self._number = self._last_play = self._hand_one = 0
        for line in taking_turns(lines):
            text, *remark = _REMARK.split(line.text, 1)
            if remark:
                self.remarks.append(Line(line.number, remark[0]))
            if text := text.strip(PADDING):
                tokens = self.lexer.tokens(text)
                self.lines.append(Statement(line.number, text, tokens, shape := shape_of(tokens)))
                if has("(?<!c)cccc(?!c)|Yc|^[^PR?]*sc$|scsc", shape):
                    self._last_play = line.number
                elif shape.startswith("Hn") and tokens[1].value == 1 and not self._last_play:
                    self._hand_one = self._hand_one or line.number
        self._seating = seating.Seating(named, self.lines)
        self._data: dict[str, Any] = {"players": self._seating.names} if named else {}
        self._rules: dict[str, Any] = {}
        self.hands = [TypedHand(self._seating)]
        self._first_number = 1
        self._heading: list[Token] = []
        self._mentions: list[tuple[Line, str, TypedHand]] = []

    @property
    def _hand(self) -> TypedHand:
        return self.hands[-1]

    def read(self) -> Self:
        for number, text, tokens, shape in taking_turns(self.lines):
            self._number = number
            try:
                # Most lines are plays inside a hand, which need no more thought.
                if self._hand.plays and not self._hand.is_over and fits(_PLAIN_PLAYS, shape):
                    self._plays(tokens, shape)
                else:
                    self._read(text, tokens)
            except BadLine as error:
                raise Line(self._number, text).fault(str(error)) from None
        return self

    def _read(self, text: str, tokens: list[Token]) -> None:
        shape = shape_of(tokens)
        if shape.count("c") < PASS_SIZE and not fits("Hnd?|Sn{4}|(Tn|n)?sY?c", shape):
            self.lexer.spend(prose.COST)
            if stated := _FORMAT.match(text):
                self._data["format"] = stated[1]
                return
            if has(r"\?|Ds", shape) and len(sentences := _SENTENCE_END.split(text)) > 1:
                for sentence in sentences:
                    self._read(sentence, self.lexer.tokens(sentence))
                return
            if (rest := take_rules(text, self._rules)) is not None:
                # The rest may not be passed over, since `not` would turn the rule around.
                tokens = beside_rules(self.lexer.tokens(rest))
                if tokens and not self._understand(rest, tokens):
                    raise BadLine(
                        f"{tokens[0].word[:30]!r} is not a rule or a part of one; write rules like "
                        "`Rules: jack_of_diamonds=-10`, and put # before a remark"
                    )
                return
            # `JD is 10` is no play.
            if fits("Y?c[^s]*", shape) and (
                prose.may_state_rule(text, tokens)
                or (not self._heading and self._hints_at_jack(text, tokens))
            ):
                self._skip(text, tokens)
                return
        if not self._understand(text, tokens):
            self._skip(text, tokens)

    def _hints_at_jack(self, text: str, tokens: list[Token]) -> bool:
        """Above the plays, there is little cause to single out J♦ unless it scores."""
        is_open = not (self._rules or self._hand.plays or "?" in text)
        return is_open and JACK_OF_DIAMONDS in prose.cards_in(tokens)

    def _skip(self, text: str, tokens: list[Token]) -> None:
        heading, in_play = shape_of(self._heading), bool(self._hand.plays)
        objection = prose.objection(text, tokens, heading, in_play=in_play)
        if objection in (None, prose.UNKNOWN_RULE) and self._hints_at_jack(text, tokens):
            objection = "it speaks of JD, so it may state a rule: `Rules: jack_of_diamonds=-10`"
        if objection:
            raise BadLine(f"{objection}. If {text[:60]!r} is a remark, put # before it")
        if in_play and "?" not in text:
            self._mentions += [
                (Line(self._number, text), card, self._hand) for card in prose.cards_in(tokens)
            ]
        self.skipped.append(Line(self._number, text))

    def _understand(self, text: str, tokens: list[Token]) -> bool:
        """Reads a statement, or returns False if the line is none."""
        shape, hand = shape_of(tokens), self._hand
        if shape.startswith("Hn") and tokens[0].value == "round" and shape.count("c") == 4:
            # To some a round is a trick.
            return self._cards(tokens[1:], shape[1:])
        if shape.startswith("Hn") and not has("^Hn(c{5}|nnn$)", shape):
            return self._hand_heading(_HAND_NUMBER.sub("", text), tokens[1].value)
        if "c" in shape:
            return self._cards(tokens, shape)
        if has("[Pd]", shape) and (direction := as_direction(text)):
            self._look_ahead().direct(direction)
        elif "?" in shape or not shape or any(token.value == "dealer" for token in tokens):
            return False
        elif fits("TnL?s?L?|L<?s|sL", shape):  # Trick 3, Ann leads
            self._plays(tokens, shape)
        elif fits("(W<?s|sW)T?n?S?", shape):
            # After the last trick it may be the game that was won.
            if not hand.plays or (
                hand.is_over and all(role != "winner" for role, _, _ in hand.roles)
            ):
                return False
            hand.read_plays(tokens, shape)
        elif shape in ("Dn", "Pn"):
            hand.give("deal" if shape == "Dn" else "pass", self._seating.seat(tokens[1].value), ())
        elif fits("[^snd]*|[DPH]?s[DPH]?", shape):  # Passes:, or Ann's hand:
            self._heading = [t for t in tokens if t.kind != "Y" or text.startswith(t.word)]
        else:
            return self._scores(tokens, shape)
        return True

    def _hand_heading(self, rest: str, number: int) -> bool:
        tokens, at = self.lexer.tokens(rest), self._number
        shape, direction = shape_of(tokens), as_direction(rest)
        is_prose = "?" in shape and not direction
        if (
            len(self.hands) == 1
            and not self._hand.has_cards
            and (self._last_play or not self._hand.by_seat)
        ):
            if at < self._hand_one:
                return False
            self._first_number = number
        present = self._first_number + len(self.hands) - 1
        if number == present + 1 and not (is_prose and at > self._last_play):
            self._next_hand()
        elif number != present:
            if is_prose:
                return False
            raise BadLine(f"hand {number} stands where hand {present + 1} should")
        self._heading = []
        if direction:
            self._hand.direct(direction)
        elif fits(r"P?>?(\?|d\??d)", shape):
            raise BadLine(
                f"{rest.strip(' :')[:30]!r} is not a pass direction: left, right, across or hold"
            )
        elif tokens:
            self._read(rest, tokens)
        return True

    def _next_hand(self) -> None:
        if len(self.hands) == MOST_HANDS:
            raise BadLine(f"a game has at most {MOST_HANDS} hands")
        if not self._hand.has_cards:
            raise BadLine("the hand before it has no cards, and scores alone cannot be replayed")
        self.hands.append(TypedHand(self._seating))

    def _look_ahead(self) -> TypedHand:
        """What stands between a finished hand and more plays is about the next hand."""
        if self._hand.is_over and self._number <= self._last_play:
            self._next_hand()
        return self._hand

    def _cards(self, tokens: list[Token], shape: str) -> bool:
        if unknown := has(r"\?|Wc$", shape):
            # Words after a whole trick, pass or deal are a comment on it.
            end = shape.rfind("c", 0, unknown.start()) + 1
            whole = (PASS_SIZE if has("[PR]", shape[:end]) else 4, 13)
            if shape.count("c", 0, end) not in whole or not self._cards(tokens[:end], shape[:end]):
                return False
            self._skip(" ".join(token.word for token in tokens[end:]), tokens[end:])
            return True
        hand, heading, count = self._hand, shape_of(self._heading), shape.count("c")
        # A title such as `AS KS QS`.
        if self._number < self._hand_one and count < 4 and not has("[snP]", shape):
            self.skipped.append(Line(self._number, " ".join(token.word for token in tokens)))
            return True
        # `Bob had the QS` only speaks of a card, as does any other after the last trick.
        opens = tokens[shape.index("c")].value == TWO_OF_CLUBS
        if (
            count < PASS_SIZE
            and shape[0] not in "Tn"
            and (has("[DRW]", shape) or (hand.is_over and not opens))
        ):
            return False
        if "s" in heading and not has("^[^c]*[sn]", shape):
            tokens, shape = self._heading + tokens, heading + shape
        # With no verb, the number of cards after a label tells what they are.
        may_pass = has("[PR]", heading) or not (
            shape[0] == "n" or "Y" in heading or len(hand.plays) % 52
        )
        sizes = "(c{5}|ccc(?!c))" if may_pass else "c{5}"
        if has("[PRD]", shape) or has(f"^[^cTYL]*[sn][^cYL]*{sizes}", shape):
            if heading == "Y" and count > 4:
                raise BadLine("plays must be listed by trick, not by player")
            if has("[WLTSGO]|(?<![<>])[sn][^c]*$", shape):
                return False
            hand = self._look_ahead()
            for token in tokens if "d" in shape else ():
                if token.kind == "d" and token.value != "hold":
                    hand.direct(token.value)
            hand.read_held(tokens, shape, heading.replace("D", ""))
        elif has("[GOBNFHd]", shape):
            return False
        else:
            self._plays(tokens, shape)
        return True

    def _plays(self, tokens: list[Token], shape: str) -> None:
        if self._heading or shape[0] == "Y":
            self._heading = [token for token in (*self._heading, *tokens) if token.kind == "Y"][:1]
        numbered = None if fits("(nc){2,}", shape) else has("^T?n", shape)
        number = tokens[numbered.end() - 1].value if numbered else 1
        if self._hand.is_over and number == 1 and (numbered or "c" in shape):
            self._next_hand()
        if numbered:
            if shape.count("c") > 4:
                raise BadLine(f"a trick has 4 cards, not {shape.count('c')}")
            self._hand.start_trick(number)
        start = numbered.end() if numbered else 0
        self._hand.read_plays(tokens[start:], shape[start:])

    def _scores(self, tokens: list[Token], shape: str) -> bool:
        said = re.sub("[^SGOBNF]", "", shape) or re.sub("[^SGOBNF]", "", shape_of(self._heading))
        if shape.count("n") != 4:  # Then one may be a hand's number.
            shape = re.sub("Hn|(?<=F)nH", "HH", shape)
        values = [token.value for token, kind in zip(tokens, shape, strict=True) if kind in "sn"]
        form, hand = re.sub("[^sn]", "", shape), self._hand
        if form == "nnnn" and (said or hand.is_over):
            scores = list(enumerate(values))
        elif pair := re.fullmatch("(s?sn)+|(ns)+" + "|(nn){4}|(nn)" * bool(said), form):
            size = len(pair[pair.lastindex or 0])
            labels, numbers = values[size - 2 :: size], values[size - 1 :: size]
            labels, numbers = (numbers, labels) if pair[2] else (labels, numbers)
            is_aside = len(numbers) == 1 and not self._heading and hand.plays and not hand.is_over
            if is_aside or "T" in shape or len(labels) != len(numbers) or str in map(type, numbers):
                return False
            scores = list(zip(map(self._seating.seat, labels), numbers, strict=True))
        else:
            return False
        kind = "totals" if has("[ON]", said) else "points" if "S" in said else "scores"
        if "B" in said or ("N" in said and not hand.has_cards):
            kind, hand = "starting totals", self._look_ahead()
        elif not hand.has_cards and (kind != "points" or "F" in said):
            kind = "result" if "F" in said and "HH" not in shape else "scores above"
        for seat, score in scores:
            hand.give(kind, seat, score)
        return True

    def draft(self, assumed: list[str]) -> Draft:
        for line, card, hand in self._mentions:
            if card not in hand.plays:
                raise line.fault(f"it speaks of {card}, but is no play; put # before a remark")
        # Scores that stand above a hand's cards belong before it, or else are the game's result.
        first, *later = self.hands
        start, above = (
            first.by_seat.pop("starting totals", None),
            first.by_seat.pop("scores above", None),
        )
        if above and not (start or later or None in above or sum(above) in _ONE_HAND):
            assumed.append("The scores above the cards were taken as the totals before the hand.")
            start, above = above, None
        if None in (start or ()):
            raise fault("", "the totals before the first hand need a number for each seat")
        for before, hand in zip(self.hands, later, strict=False):
            for kind in hand.by_seat.keys() & {"starting totals", "scores above"}:
                before.by_seat[f"next {kind}"] = hand.by_seat.pop(kind)
        hands = self.hands[: None if self._hand.has_cards or self._hand.by_seat else -1]
        for kind, scores in (("above", above), ("result", first.by_seat.pop("result", None))):
            if scores:
                (hands or [first])[-1].by_seat[kind] = scores
        if self._seating.counts_from_a_guess:
            assumed.append("No seat is numbered 0 or 4, so seats were counted from 0.")
        if self._first_number != 1 and hands:
            assumed.append(f"Hand {self._first_number} was taken as the game's first hand.")
        self.skipped.sort(key=lambda line: line.number)
        for number, text in self.skipped[:MOST_QUOTED]:
            assumed.append(f"Line {number}: {text.strip()[:80]!r} was passed over.")
        if more := sorted({line.number for line in self.skipped[MOST_QUOTED:]}):
            assumed.append(f"More was passed over in lines {', '.join(map(str, more))}.")
        stated = {"rules": self._rules, "starting_totals": start}
        data = self._data | {name: value for name, value in stated.items() if value}
        return Draft(
            data, assumed, [hand.recorded() for hand in taking_turns(hands)], self._first_number
        )
