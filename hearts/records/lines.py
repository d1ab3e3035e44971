"""A text as numbered lines, without what a chat, a forum or a spreadsheet put around them."""

import re
from typing import NamedTuple

from hearts.records.record import fault
from hearts.rules.options import MOST_HANDS
from hearts.rules.refusal import Refusal

MOST_LINES = 20_000
LONGEST_LINE = 2000
PADDING = " \t;,\u00a0\u202f\u3000\ufeff\u200b"
POINTS = ["North", "East", "South", "West"]

_BLANK = PADDING + '-=_*~|:+–—─`"[]>'
_STAMP = re.compile(
    r"\[?(?:[\d./-]{6,10},? )?\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?(?:, [\d./-]{6,10})?"
    r"(?:\]| -) (?:[^:]{1,40}: |<[^>]{1,40}> )?",
    re.I,
)
# In PBN's play, a dash or a plus stands for a card.
_BULLET = re.compile(
    r"\s*+(?>[-+] (?! *+(?:[-+]|[SHDC]\w\b))|[*–] |\[[xX]\] ?|[•◦▪·‣>] ?|(?=\*\*))++"
)
_SPACES = str.maketrans("\u00a0\u202f\u2009\u3000", "    ", "\ufeff\u200b\u200e\u200f")
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_ONE_CELL = re.compile(r'"((?>[^"]|"")*+)"[,;\s]*+')


class BadLine(ValueError):
    pass


class Budget:
    """Counts a pass's work in words, so that no text takes much longer than the longest game."""

    left = 75_000

    def spend(self, words: int) -> None:
        self.left -= words
        if self.left < 0:
            raise fault("", f"this is more text than a game of {MOST_HANDS} hands can need")


class Line(NamedTuple):
    number: int
    text: str

    def fault(self, detail: str) -> Refusal:
        return fault("", f"line {self.number}: {detail}")

    def saying(self, *texts: str) -> list["Line"]:
        """The same line in other words. One that starts with # is listed as passed over."""
        return [Line(self.number, text) for text in texts if text]


def lines_of(text: str) -> list[Line]:
    texts = _COLOUR.sub("", text).split("\n", MOST_LINES)
    if len(texts) > MOST_LINES:
        raise fault("", f"a transcript may have at most {MOST_LINES:,} lines")
    lines = []
    for number, text in enumerate(texts, start=1):
        if len(text.strip(PADDING)) > LONGEST_LINE and not text.startswith("#"):
            raise Line(number, text).fault(f"it is longer than {LONGEST_LINE} characters")
        if not (
            text.isascii() or text.startswith("Player ")
        ):  # An export's names stay as they are.
            text = text.translate(_SPACES)
        if not text[:1].isalpha():
            text = text.removeprefix("> ").removeprefix("> ")
            if stamp := _STAMP.match(text):
                lines.append(Line(number, f"# {stamp[0]}"))
                text = text[stamp.end() :]
            if cell := _ONE_CELL.fullmatch(text):
                text = cell[1].replace('""', '"')
            if bullet := _BULLET.match(text):
                text = text[bullet.end() :].replace("**", "")
        if text.strip(_BLANK):
            lines.append(Line(number, text[: 2 * LONGEST_LINE]))
    return lines
