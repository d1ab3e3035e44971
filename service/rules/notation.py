"""Cards as people write them."""

import re
import unicodedata

from service.rules.cards import ORDER, RANKS, SUITS, Card, Cards

LONGEST_SPELLING = 100


class UnreadableCards(ValueError):
    pass


def _symbols() -> dict[int, str | None]:
    symbols: dict[int, str | None] = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b"))
    for suit, signs, block in (
        ("S", "♠♤", 0x1F0A0),
        ("H", "♥♡❤", 0x1F0B0),
        ("D", "♦♢", 0x1F0C0),
        ("C", "♣♧", 0x1F0D0),
    ):
        symbols |= dict.fromkeys(map(ord, signs), suit)
        # Unicode's playing cards have a knight between the jack and the queen.
        for offset, rank in enumerate("A23456789TJ QK", start=1):
            if rank != " ":
                symbols[block + offset] = f" {rank}{suit} "
    return symbols


_SYMBOLS = _symbols()
_SEPARATORS = re.compile(r"[\s,;:|/\-–—]+")
_RANK_FIRST = re.compile(f"(?:[{RANKS}][{SUITS}])+")
_SUIT_GROUP = re.compile(f"([{SUITS}])([{RANKS}]*)")
_SUIT_FIRST = re.compile(f"(?:[{SUITS}][{RANKS}]+)+")
_DOTTED_HAND = re.compile(rf"(?:\.[{RANKS}-]*){{3}}")
_VOID = re.compile(f"[{SUITS}][\\s:]*[-–—](?![{RANKS}])")


def normalise(text: str) -> str:
    """Upper case, `T` for 10, and letters for every suit symbol."""
    return unicodedata.normalize("NFKC", text.translate(_SYMBOLS)).upper().replace("10", "T")


def parse_card(text: str) -> Card:
    if text in ORDER:
        return text
    letters = "".join(normalise(text).split()) if len(text) <= LONGEST_SPELLING else ""
    if len(letters) == 2:
        for card in (letters, letters[::-1]):
            if card[0] in RANKS and card[1] in SUITS:
                return card
    raise _not_a_card(text)


def parse_cards(text: str) -> Cards:
    """Cards in the order written: `AS KS`, `ASKS`, `♠A,♠K` or `♠ A K`."""
    plain = normalise(text)
    if _DOTTED_HAND.search(plain):
        raise UnreadableCards(
            "a dotted hand could be in either suit order; write the whole deal as PBN, "
            "starting with N: and with spades first, or name each card's suit"
        )
    words = [word for word in _SEPARATORS.split(_VOID.sub(" ", plain)) if word]
    readings = [_read_run(word) for word in words]
    if all(readings):
        return tuple(card for reading in readings for card in reading)
    # Ranks set apart from their suit are clear only if one order holds throughout.
    if cards := _read_run("".join(words)):
        return cards
    raise _not_a_card(words[readings.index(())])


def _read_run(run: str) -> Cards:
    if _RANK_FIRST.fullmatch(run):
        return tuple(run[start : start + 2] for start in range(0, len(run), 2))
    if _SUIT_FIRST.fullmatch(run):
        return tuple(rank + suit for suit, ranks in _SUIT_GROUP.findall(run) for rank in ranks)
    return ()


def _not_a_card(text: str) -> UnreadableCards:
    return UnreadableCards(f"{text[:20]!r} is not a card; write a rank and a suit, like QS or 10♥")
