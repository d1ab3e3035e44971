"""Hands drawn with a row for each suit, as around a compass, rewritten as a transcript."""

import re
from collections.abc import Iterator

from hearts.records.lines import POINTS, Line
from hearts.records.names import without_seat
from hearts.rules.notation import normalise

_HOLDING = re.compile(
    r"(?<![A-Z])(S(?:PADES)?|H(?:EARTS)?|D(?:IAMONDS)?|C(?:LUBS)?)"
    r"((?>[ :,]*+[2-9TJQKA]++(?![A-Z0-9]))*+)(?: *+(?:VOID|NONE))?(?![A-Z0-9])"
)
_COMPASS_ROSE = re.compile(r"(?>\W|\b[NESW]\b)*+")
_LABEL_FIRST = re.compile(r"(\s*+\w[^♠-♧]{0,40})(♠.*)")
_DIAMONDS_ROW = re.compile(r"[ \t|]*+(?:[♦♢]|D(?![a-z])|d\b|[dD]iamonds)")
_MAY_BE_ROW = re.compile(r"[♠-♧❤]|[SHDC](?![a-z])|(?i:[shdc]\b|spades|hearts|diamonds|clubs)")


def rewrite_diagrams(lines: list[Line], headings: list[str]) -> Iterator[Line]:
    """Adds to `headings` what the hands are labelled with."""
    if not any(_DIAMONDS_ROW.match(line.text) for line in lines):
        yield from lines
        return
    lines, at = list(_with_labels_above(lines)), 0
    while at < len(lines):
        # A diagram's bands all have a line of labels above them, or none has.
        is_labelled = bool(_band(lines[at + 1 : at + 5])) and not _band(lines[at + 5 : at + 9])
        hands: list[tuple[Line, str, str]] = []
        widths = []
        while len(hands) < 4 and (held := _band(lines[at + is_labelled : at + is_labelled + 4])):
            labels = _labels(lines[at].text, len(held)) if is_labelled else [""] * len(held)
            if len(labels) != len(held):
                raise lines[at].fault(f"the {len(held)} hands below it need a label each")
            hands += [(lines[at], *each) for each in zip(labels, held, strict=True)]
            widths.append(len(held))
            at += 4 + is_labelled
        if not hands:
            yield lines[at]
            at += 1
        if widths == [1, 2, 1]:
            clockwise = zip(POINTS, [hands[0], hands[2], hands[3], hands[1]], strict=True)
            hands = [(line, label or point, cards) for point, (line, label, cards) in clockwise]
        headings += [label for _, label, _ in hands if len(hands) == 4]
        for line, label, cards in hands:
            yield from line.saying(f"Deal {without_seat(label)}: {cards}")


def _labels(text: str, count: int) -> list[str]:
    apart = re.split(r"\s{2,}|\t", text := text.strip(" \t:"))
    return [text] if count == 1 else apart if len(apart) == count else text.split()


def _with_labels_above(lines: list[Line]) -> Iterator[Line]:
    """Labels on one line of their own, where they were on two, or before the first suit."""
    points: list[str] = []
    for at, line in enumerate(lines):
        if points:
            both = zip(points, _labels(line.text, len(points)), strict=False)
            yield from line.saying("\t".join(f"{point} ({name})" for point, name in both))
            points = []
        elif set(line.text.title().split()) <= set(POINTS) and _band(lines[at + 2 : at + 6]):
            points = line.text.split()
        elif (split := _LABEL_FIRST.fullmatch(line.text)) and _band(
            [Line(0, split[2]), *lines[at + 1 : at + 4]]
        ):
            yield from line.saying(*split.groups())
        else:
            yield line


def _band(lines: list[Line]) -> list[str]:
    """The cards of the hands that stand side by side in four rows, if that is what they are."""
    rows = {}
    for line in lines:
        if len(line.text) > 200 or not _MAY_BE_ROW.match(line.text.lstrip(" \t|")):
            return []
        text = normalise(line.text)
        found = _HOLDING.findall(text)
        if not found or not _COMPASS_ROSE.fullmatch(_HOLDING.sub("", text)):
            return []
        suit = found[0][0][0]
        if any(ranks and name[0] != suit for name, ranks in found):
            return []
        rows[suit] = [re.findall(r"\w", ranks) for name, ranks in found if name[0] == suit]
    if len(rows) < 4 or len(set(map(len, rows.values()))) > 1:
        return []
    return [
        " ".join(rank + suit for suit, ranks in zip(rows, hand, strict=True) for rank in ranks)
        for hand in zip(*rows.values(), strict=True)
    ]
