"""A line as tokens. Each kind is one character, so a line's *shape* is matched as a pattern.

c a card, s a seat's label, n a number, ? an unknown word, and the kinds of `_VOCABULARY`.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from hearts.records.lines import POINTS, Budget
from hearts.rules.cards import RANKS, SUITS
from hearts.rules.notation import UnreadableCards, normalise, parse_cards

COMPASS = {word.lower(): seat for seat, point in enumerate(POINTS) for word in (point, point[0])}

# `_` stands for a space. Words of no kind are dropped.
_VOCABULARY = {
    "H": "hand hands round board",
    "D": "deal deals dealt dealer holds holding held has had",
    "P": "pass passes passed passing direction gave gives sent sends",
    "R": "received receives receive got gets picked picks in: "
    "was_passed is_passed got_passed was_given is_given got_given",
    "T": "trick",
    "Y": "plays play tricks",
    "L": "lead leads led leader opens opened",
    "W": "winner wins won takes took taken",
    "S": "points point pts pt",
    "G": "score scores scored",
    "O": "total totals standings running overall",
    "B": "before starting start started going coming previous carried initial beforehand",
    "N": "far current currently now stood",
    "F": "final result results after end ended",
    "d": "left right across hold",
    ">": "to for > → ➡",
    "<": "from by <- ←",
    "": "in the an and then with we were was is are it this that our your his her their of on at "
    "up into so all each everyone everybody card cards played playing discards discarded follows "
    "followed void game rules rule house use used using tonight forward variant event scoring "
    "ps btw fyi night seat player 3_cards three_cards",
}
_KINDS = {word: kind for kind, words in _VOCABULARY.items() for word in words.split()}
_DIRECTIONS = {
    word: direction
    for direction, words in {
        "left": "left l clockwise",
        "right": "right r anticlockwise counterclockwise",
        "across": "across opposite over",
        "hold": "hold held keep keeper no none without didn't",
    }.items()
    for word in words.split()
}
_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = dict(zip(_RANK_NAMES.split(), RANKS, strict=True))
_SUITS = "clubs|diamonds|hearts|spades"
_SPELLED = re.compile(rf"\b({'|'.join(_RANKS)}|10|[{RANKS}]) of ({_SUITS})\b", re.I)
_LETTER = r"""[^\s,;:：|/=()\[\]{}"“”„«»*<>→➡←.!?\-–—−+~`#&…]"""
_WORD = re.compile(f"{_LETTER}++")
_PHRASES = (
    r"in:|(?:seat|player)[\s#]*+\d|(?:was|got|is) (?:passed|given)|(?:3|three) cards"
    r"|\d++ ?(?:points?|pts?)|(?<![^\s,;:=(|])[-−–]\d++"
)
_GLUED_NUMBER = re.compile(
    r"^(?:(hand)|trick|t ?|(?=\d\d?[a-z]{2} trick))(\d\d?)(?:[a-z]{2} trick|\b)", re.I
)
_NUMBER = re.compile(r"([-−–]?)(\d{1,9})[ \ufe0f\u20e3]*(p(?:oin)?ts?)?", re.I)
# In `Q♠ is 26` the number is no run of ranks.
_WORTH = re.compile(rf"(?:\b(?:is|was|at|for|costs?|of (?:{_SUITS}))|=) ?\d", re.I)
# A suit and then its ace and ten, or words that a player may be called.
_WORDS_LIKE_CARDS = ("cat", "dat", "hat", "sat")


class Token(NamedTuple):
    kind: str
    value: Any
    word: str


class Statement(NamedTuple):
    number: int
    text: str
    tokens: list[Token]
    shape: str


@lru_cache(maxsize=2048)
def fits(pattern: str, shape: str) -> re.Match[str] | None:
    """`re.fullmatch`, remembered, since a record's lines have few shapes."""
    return re.fullmatch(pattern, shape)


@lru_cache(maxsize=2048)
def has(pattern: str, shape: str) -> re.Match[str] | None:
    return re.search(pattern, shape)


def shape_of(tokens: Iterable[Token]) -> str:
    return "".join([token.kind for token in tokens])


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    """A word or a name, as it is compared."""
    plain = unicodedata.normalize("NFC", text[:100]).casefold().replace("’", "'")
    return " ".join(_WORD.findall(plain)).strip("'_\u200b\u200e\ufeff").removesuffix("'s")


def with_short_cards(text: str) -> str:
    if " of " not in text.lower():
        return text
    return _SPELLED.sub(lambda m: (_RANKS.get(m[1].lower(), m[1]) + m[2][0]).upper(), text)


def as_direction(text: str) -> str | None:
    """The direction that `left`, `pass to the left` or `no passing` names, if only one."""
    words = re.sub("(?:3|three) cards|table", "", key_of(text)).split()
    said = {_DIRECTIONS.get(w) for w in words if _KINDS.get(w) not in ("", "P", "H", ">")}
    return said.pop() if len(said) == 1 and len(text) <= 100 else None


class Lexer:
    """Reads words, with the players' names before any other meaning."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self._known: dict[str, Sequence[Token]] = {}
        self.spend = Budget().spend
        keys = list(map(key_of, names))
        shapes = [shape_of(t for word in key.split() for t in _meaning(word)) for key in keys]
        self._card_names = {key for key, shape in zip(keys, shapes, strict=True) if shape == "c"}
        # A name such as `Deal 0` is no label, or an export could not be read back.
        self._names = [k for k, s in zip(keys, shapes, strict=True) if not fits("[HDPTSOBdcn]+", s)]
        spellings = [
            r"\W{1,3}".join(map(re.escape, unicodedata.normalize(form, name).split()))
            for name in sorted(self._names, key=len, reverse=True)
            for form in ("NFC", "NFD")
            if " " in name
        ]
        phrase = rf"(?i:{'|'.join([*spellings, _PHRASES])})(?:['’]s)?(?!{_LETTER})"
        self._words = re.compile(rf" ?([{RANKS}][{SUITS}](?= |$)|{phrase}|{_LETTER}++|[>→➡←]|<-)")

    def tokens(self, text: str) -> list[Token]:
        if glued := _GLUED_NUMBER.match(text):
            text = f"{glued[1] or 'Trick'} {glued[2]}{text[glued.end() :]}"
        words, known = self._words.findall(with_short_cards(text)), self._known
        self.spend(1 + max(len(words), len(text) // 10))
        tokens = [t for word in words for t in known.get(word) or self._learn(word)]
        shape = shape_of(tokens)
        if has("[ru]|^[^c]*[s?]c*[s?]c+$", shape) or (
            has("cs?n", shape) and not _WORTH.search(text)
        ):
            tokens = [self._as_label(token) for token in _with_ranks(tokens, shape)]
        return self._with_card_names(tokens) if self._card_names else tokens

    def _learn(self, word: str) -> Sequence[Token]:
        if word in self._known:
            return ()
        self.spend(10 + len(word))
        key, meaning = key_of(word), _meaning(word[:200])
        if key in ("i", "my", "me") and not any(name.startswith("i") for name in self._names):
            mine = [name for name in self._names if "me" in name.split()]
            meaning = [Token("s", mine[0], word) if mine else Token("?", "me", word)]
        elif (key in self._names and len(key) > 1) or (key in self._card_names and "'" in word):
            meaning = [Token("s", key, word)]
        self._known[word] = [self._as_label(t, "?") if t.value != "me" else t for t in meaning]
        return self._known[word]

    def _as_label(self, token: Token, kinds: str = "ru") -> Token:
        """An unknown word, or a rank or suit that made no card, may be the start of a name."""
        if token.kind not in kinds:
            return token
        key = key_of(token.word)
        known = key in COMPASS or any(name.startswith(key) for name in self._names)
        return Token("s" if known else "?", key, token.word)

    def _with_card_names(self, tokens: list[Token]) -> list[Token]:
        """A player called JD is told from the card by standing where a label would."""
        shape = shape_of(tokens)
        places = [at for at, kind in enumerate(shape) if kind in "sc"]
        if len(places) in (8, 9):
            places = places[::2]
        elif not re.match("[^c]*c[^c]*[nW]", shape):
            places = places[: len(places) in (2, 5, 14) or (len(places) == 4 and "P" in shape)]
        for at in places:
            if (key := key_of(tokens[at].word)) in self._card_names:
                tokens[at] = Token("s", key, tokens[at].word)
        return tokens


@lru_cache(maxsize=1024)
def _meaning(word: str) -> Sequence[Token]:
    key, plain = key_of(word), normalise(word).strip("'_")
    if number := _NUMBER.fullmatch(word):
        value = -int(number[2]) if number[1] else int(number[2])
        return [Token("n", value, word), *[Token("S", "", word)] * bool(number[3])]
    if seat := re.fullmatch(r"(?:seat|player|p) ?([0-9])", key):
        return [Token("s", seat[1], word)]
    if plain in tuple(SUITS) or re.fullmatch(_SUITS, key):
        return [Token("u", plain[0], word)]
    if re.fullmatch(f"[{RANKS}]+", plain) and word != "at":
        return [Token("r", plain, word)]
    kind = _KINDS.get(word.lower().replace(" ", "_"), _KINDS.get(key))
    if kind is not None or not any(map(str.isalnum, plain)):
        return [Token(kind, key, word)] if kind else []
    if key not in _WORDS_LIKE_CARDS and not (len(word) > 2 and word.isalpha() and word.istitle()):
        with suppress(UnreadableCards):
            return [Token("c", card, word) for card in parse_cards(plain)]
    return [Token("?", key, word)]


def _with_ranks(tokens: list[Token], shape: str) -> list[Token]:
    """Ranks that stand apart from their suit, as cards: `♠ A K`, `A ♠ K ♠` or `♣2-A-Q-K`."""
    if re.fullmatch("[^cu]*[SGO][^c]*c?[^c]*|[^c]*([rnus]c){4,}[^c]*|[^c]*(s?c){4}[^cu]*", shape):
        return tokens  # Its letters and numbers are labels and scores.
    ranks = [str(token.value).replace("10", "T") if token.kind in "rn" else "" for token in tokens]
    shape = "".join(
        "r" if r and not r.strip(RANKS) else kind for r, kind in zip(ranks, shape, strict=True)
    )
    rank_first = "u" in shape and not re.search("(?<!r)u|u[rc][^u]*$", shape)
    read: list[Token] = []
    suit, bare = "", []
    for at, token in enumerate(tokens):
        before, kind, after = shape[:at][-1:], shape[at], shape[at + 1 : at + 2]
        if kind == "u" and rank_first:
            read[-1] = Token("c", ranks[at - 1][-1] + token.value, token.word)
        elif kind == "u" and after == "r":
            suit = token.value
        elif kind == "r" and suit and not rank_first:
            bare += [len(read)] * (before != "u")
            read += [Token("c", rank + suit, token.word) for rank in ranks[at]]
        elif kind != "u" or (
            token.word.isalpha()
            and (
                after == "c" or not re.search("[s?cr]u*$", shape[:at]) or shape[:at] in ("r", "Tr")
            )
        ):
            suit = token.value[1] if kind == "c" else suit * (kind in "s?")
            read.append(token)  # Any other suit is a void.
    cards = [token.value for token in read if token.kind == "c"]
    if len(cards) == 11 and (found := [t for t in read if t.word.lower() in _WORDS_LIKE_CARDS]):
        at = len(read) - 1 - read[::-1].index(found[-1])
        read[at : at + 1] = [Token("c", card, card) for card in parse_cards(found[-1].word)]
    elif len(cards) < 3 and "c" not in shape and all(t.word.isalnum() for t in tokens):
        return tokens  # `S 7` is South's score.
    elif len(cards) == 4 or (len(cards) < 4 and tokens[0].kind in "Tn"):
        for at in bare:  # In a trick, a bare rank is of the suit led.
            read[at] = read[at]._replace(value=read[at].value[0] + cards[0][1])
    return read
