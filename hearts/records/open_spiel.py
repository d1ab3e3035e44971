"""OpenSpiel's history of a hand and its printed state, rewritten as a transcript."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from hearts.records.lines import POINTS, Line
from hearts.rules.cards import DECK, RANKS, SUITS

SHORTEST = 1 + len(DECK)

_DIRECTIONS = ["hold", "left", "across", "right"]
_CARDS = [rank + suit for rank in RANKS for suit in SUITS]
_RULES = "Rules: preset=open_spiel max_hands=1"
_ACTIONS = re.compile(r'(?>[\s,;"\[\]]|[0-9]{1,2}\b)*+')
_SIGN = re.compile(r'\s*+pass direction|[\d\s,;"\[\]]++$', re.I)
# `hearts(jd_bonus=True)`, or `load_game("hearts", {"jd_bonus": True})`.
_GAME = re.compile(r"""(?!Player ).*?\bhearts(?:\(|["'], ?\{)([\w=:,"' ]{0,400})[)}]""")
_PASS_DIRECTION = re.compile(r"\s*+Pass Direction: (No Pass|Left|Across|Right)\s*+", re.I)
_TRICKS_HEADER = re.compile(r"(\s*+)N\s+E\s+S\s+W\s+N\s+E\s+S\s*+", re.I)
_TRICK = re.compile(rf"(\s*+)(?:[{RANKS}][{SUITS}]\s*+){{1,4}}", re.I)
_POINTS = re.compile(r"\s*+(?:Points:|[NESW]: -?\d+)\s*+", re.I)
# Each of the game's parameters: our rule, and its value when the parameter is false and true.
_PARAMETERS = {
    "avoid_all_tricks_bonus": ("no_tricks_bonus", 0, -5),
    "can_lead_any_club": ("opening_lead", "two_of_clubs", "any_club"),
    "can_lead_hearts_instead_of_qs": ("may_lead_heart_instead_of_queen", False, True),
    "jd_bonus": ("jack_of_diamonds", 0, -10),
    "must_break_hearts": ("hearts_must_be_broken", False, True),
    "no_pts_on_first_trick": ("points_on_first_trick", True, False),
    "qs_breaks_hearts": ("queen_breaks_hearts", "never", "always"),
}


def actions_in(text: str) -> list[int]:
    """The numbers of a text that holds nothing else."""
    return (
        list(map(int, re.findall("[0-9]+", text)))
        if _ACTIONS.fullmatch(text[:4000]) and len(text) < 4000
        else []
    )


def rewrite_open_spiel(lines: list[Line], assumed: list[str]) -> Iterator[Line]:
    if not any(_SIGN.match(line.text) or "hearts(" in line.text for line in lines):
        yield from lines
        return
    header, played = None, 0
    is_ours = is_printed = any(
        _PASS_DIRECTION.fullmatch(line.text)
        and re.fullmatch(r"\s*+S\b ?\w*+\s*+", below.text, re.I)
        for line, below in pairwise(lines)
    )
    for numeric, run in groupby(lines, lambda line: bool(_ACTIONS.fullmatch(line.text))):
        group = list(run)
        actions = (
            [n for line in group[:400] for n in actions_in(line.text)[:200]] if numeric else []
        )
        if len(actions) >= SHORTEST:
            is_ours = True
            yield from _history(group[0], actions)
            continue
        for at, line in enumerate(group):
            if "hearts" in line.text and (game := _GAME.match(line.text)):
                yield from line.saying(_RULES, *_settings(line, game[1]))
            elif (said := _PASS_DIRECTION.fullmatch(line.text)) and is_printed:
                direction = said[1].lower().replace("no pass", "hold")
                yield from line.saying(f"{_RULES} passing={direction}", line.text)
            elif found := _TRICKS_HEADER.fullmatch(line.text):
                header = found
                rows = [
                    _TRICK.fullmatch(each.text.expandtabs()) for each in group[at + 1 : at + 14]
                ]
                played = sum(len(row[0].split()) for row in rows if row)
                indented = any(row[1] != header[1] for row in rows if row)
            elif (
                header and played < len(DECK) and (row := _TRICK.fullmatch(line.text.expandtabs()))
            ):
                # Until the end the diagram has only the cards left, so the indent tells who led.
                leader = POINTS[(len(row[1]) - len(header[1])) // 3 % 4]
                yield from line.saying(f"{leader} leads " * indented + line.text)
            elif header and played < len(DECK) and _POINTS.fullmatch(line.text):
                yield from line.saying(f"# {line.text}")
            else:
                yield line
    if is_ours:
        assumed.append(
            "This is one hand from OpenSpiel, under its default rules unless others are given."
        )


def _history(line: Line, actions: list[int]) -> list[Line]:
    passing = 12 if actions[0] else 0
    if (
        len(actions) > SHORTEST + passing + len(DECK)
        or max(actions) >= len(DECK)
        or actions[0] >= len(_DIRECTIONS)
        or len(set(actions[1:SHORTEST])) < len(DECK)
    ):
        raise line.fault(
            "this list is not OpenSpiel's history of one hand: a direction from 0 to 3, then "
            "as cards from 0 to 51 the whole deal, any 12 passed and at most 52 played"
        )
    cards = [_CARDS[action] for action in actions[1:]]
    dealt, later = cards[: len(DECK)], cards[len(DECK) :]
    return line.saying(
        f"{_RULES} passing={_DIRECTIONS[actions[0]]}",
        f"Hand 1: {_DIRECTIONS[actions[0]]}",
        *[f"Deal {seat}: {' '.join(dealt[seat::4])}" for seat in range(4)],
        *[f"Pass {at // 3}: {' '.join(later[at : at + 3])}" for at in range(0, passing, 3)],
        f"Plays: {' '.join(later[passing:])}",
    )


def _settings(line: Line, parameters: str) -> Iterator[str]:
    for parameter in re.findall("[^,]+", re.sub("[ \"']", "", parameters).lower()):
        name, _, value = parameter.replace(":", "=").partition("=")
        if name not in (*_PARAMETERS, "pass_cards") or value not in ("true", "false"):
            raise line.fault(f"{parameter[:40]!r} is not a parameter of OpenSpiel's hearts")
        if name in _PARAMETERS:
            rule, off, on = _PARAMETERS[name]
            yield f"{rule}={on if value == 'true' else off}"
