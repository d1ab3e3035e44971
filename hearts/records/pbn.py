"""Portable Bridge Notation, rewritten as a transcript. `N` is seat 0, and spades come first."""

import re
from collections.abc import Iterator

from hearts.records.lines import POINTS, Line
from hearts.rules.cards import HAND_SIZE, RANKS, Cards
from hearts.rules.notation import UnreadableCards, normalise

TAG = re.compile(r'^[> \t]{0,9}\[ ?\w++\s?["“]', re.MULTILINE)

_DEAL = re.compile(r'(?:\[?DEAL[\s:,;]*+)?"?([NESW])\s*+:([^"]*+)"?\]?')
_DOTTED_DEAL = re.compile(r'\s*+(?:\[?deal[\s:,;]*+)?"?[nesw]\s*+:[- ]*+\w*+-?\.\w*+-?\.', re.I)
_PIECE = re.compile(
    r'\[\s*+(\w++)\s*+["“]((?>[^"”\\]|\\.)*+)["”]\s*+\]|\{([^}]*+\}?)|[;%](.*)|(.[^[{;]*+)'
)
_ANNOTATION = re.compile(r"[!?*]|=\d+=|\$\d+|\^[RL]")
_PLAYED = re.compile(r"[-+]|[SHDC](?:10|[2-9TJQKA])|(?:10|[2-9TJQKA])[SHDC]")
_OF_BRIDGE = re.compile("site|date|board|dealer|vulnerable|declarer|contract|result|auction|round")


def parse_deal(text: str) -> list[Cards]:
    match = _DEAL.fullmatch(normalise(text).strip())
    if not match:
        raise UnreadableCards(
            "without PBN's N: a dotted hand could be in either suit order; write the deal as "
            "N: and four hands with spades first, or as four lists of cards"
        )
    words = re.findall(r"[^\s,;]+", match[2])
    if len(words) != 4:
        raise UnreadableCards(f"a PBN deal has 4 hands, not {len(words)}")
    hands = [() if word == "-" else _hand(word) for word in words]
    first = "NESW".index(match[1])
    return [hands[(seat - first) % 4] for seat in range(4)]


def _hand(word: str) -> Cards:
    suits = word.replace("-", "").split(".")
    ranks = "".join(suits)
    if len(suits) != 4 or len(ranks) > 2 * HAND_SIZE or not set(ranks) <= set(RANKS):
        raise UnreadableCards(f"{word[:24]!r} is not a PBN hand, such as AKQ.JT9.876.5432")
    return tuple(rank + suit for suit, held in zip("SHDC", suits, strict=True) for rank in held)


def rewrite_pbn(lines: list[Line]) -> Iterator[Line]:
    tagged = any(TAG.match(line.text) and not _DOTTED_DEAL.match(line.text) for line in lines)
    for line in _untagged(lines) if tagged else lines:
        if not _DOTTED_DEAL.match(line.text):
            yield line
            continue
        try:
            hands = parse_deal(line.text.partition("#")[0].rstrip(",; \t"))
        except UnreadableCards as error:
            raise line.fault(str(error)) from error
        for point, cards in zip(POINTS, hands, strict=True):
            yield from line.saying(f"Deal {point}: {' '.join(cards)}")


def _untagged(lines: list[Line]) -> Iterator[Line]:
    """The play has a column for each seat, starting with the one that its tag names."""
    first, played, in_braces = None, 0, False
    for line in lines:
        for tag, value, braced, comment, other in _PIECE.findall(
            "{" * in_braces + line.text.strip()
        ):
            in_braces, tag = bool(braced) and not braced.endswith("}"), tag.title()
            cards = _ANNOTATION.sub(" ", normalise(other)).split()
            if other and first is not None and all(map(_PLAYED.fullmatch, cards)):
                for at, card in enumerate(cards, start=played):
                    said = f"Trick {at // 4 + 1}: {POINTS[(first + at) % 4]} {card}"
                    yield from line.saying(said * (card not in "-+"))
                played += len(cards)
            elif not tag:
                yield from line.saying((braced.rstrip("}") or comment or other).strip())
            elif tag == "Play" and value.upper() in tuple("NESW"):
                first, played = "NESW".index(value.upper()), 0
            elif value in ("", "?", "#") or _OF_BRIDGE.fullmatch(tag.lower()):
                yield from line.saying(f"# {tag} {value}")
            else:
                yield from line.saying(
                    f'Player {tag}: "{value}"' if tag in POINTS else f"{tag}: {value}"
                )
