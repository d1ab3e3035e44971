"""The lines that name players."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import orjson

from hearts.pacing import taking_turns
from hearts.records.lines import PADDING, Line
from hearts.records.record import fault
from hearts.records.tokens import COMPASS, Lexer, fits, shape_of

_POINT = "north|east|south|west|[nesw]"
_LIST = re.compile(
    r"(?:the )?(?:players|names|seats|seating)\b(?: were| are)?"
    r"( \([^()]{0,40}\)(?=:)| [\w ]{0,40}(?=:))?\s*+([:：;,.=-]?)(.*)",
    re.I,
)
_MAY_NAME = re.compile(rf"\W*+(?:the|player|seat|names|(?:{_POINT})\b)", re.I)
_FROM_NORTH = re.compile(r"(?>\W|clockwise|from|north|in|seat|order|tonight|n\W*e\W*s\W*w)*+", re.I)
_ONE = re.compile(
    rf"(?:(?:player|seat)[\s;,]*+(\d{{1,3}}|\b(?:{_POINT}))(?![^\s:：;,.=])"
    r"\s*+(?:[:：;,.=]|[-–—] )?"
    rf"|({_POINT}|\d)(?:\s*+[:：=]|\s++[-–—] |\t|(?<=\d)[.)]))(.*)",
    re.I,
)
_SEATED = re.compile(rf"({_POINT}|\d)\b\W*? ?\(?(.+?)\)?|(.+?),? \(?({_POINT}|\d)\)?", re.I)
_NEXT_POINT = re.compile(rf"[\s,;](?=(?:{_POINT}) ?[:=])", re.I)
_CELL = re.compile(r'\s*+(?:"[^"]{0,80}"|“[^”]{0,80}”)?[^,;\t，、]*+')
_FULL_STOP = re.compile(r"(?<=\w\w\w)\.$")
_AFTER_NAMES = re.compile(
    r"(?<=\w\w\w)(?<!Mrs)(?<!Prof)[.!](?: |$)|(?: [-–—] | (?=\((?:\w+ |clockwise)))(?!.*,)"
    r"|,? (?=(?:in th\w\w order|(?:sitting |seated )?clockwise|passing \w+)\W*$)"
)
_JSON_STRING = re.compile(r'("(?>[^"\\]|\\.)*+")[\s,;]*+(?:#.*)?')
_QUOTES = {'""', "''", "“”", "‘’", "„“", "„”", "””", "«»", "「」"}
# A lone # may be part of a name, as in `Bot #2`. Release 1.0.0 exported any such name unquoted.
_REMARK = re.compile(r"(?:\s\s|\t)#|\s#(?!\s?\d)|\s// ")
_REMARK_IN_EXPORT = re.compile(r"(?:\s\s|\t)# ")


class Named(NamedTuple):
    line: Line
    seat: str | int
    """A label, or the seat itself where the place in a list gives it."""
    name: str | None


def take_names(lines: list[Line], whole: str, is_export: bool) -> tuple[list[Line], list[Named]]:
    """The lines that do not name players, and the players that the others name."""
    rest: list[Line] = []
    named: list[Named] = []
    listed: list[str] = []
    lexer, under_heading, in_hand = Lexer(), False, False
    remark = _REMARK_IN_EXPORT if " leads, seat " in whole else _REMARK
    for line in taking_turns(lines):
        if in_hand and not (under_heading or _MAY_NAME.match(line.text)):
            rest.append(line)
            continue
        text = line.text.strip(PADDING)
        lexer.spend(3 + len(text) // (8 if in_hand else 2))
        one = _ONE.fullmatch(text)
        shape = shape_of(lexer.tokens(one[3] if one else text[:80]))
        # After `North:` may also come that seat's cards or score. Before a hand, JD is a name.
        is_play = in_hand or bool(one and one[2] and "2" in one[3])
        is_data = fits("c.*|" if is_play else "(.*c){3}.*", shape) or fits("nS?(snS?)*", shape)
        is_name = not is_data or (is_export and not in_hand)
        if one and is_name and (under_heading or not (one[2] or "").isdigit()):
            if one[2] and len(_NEXT_POINT.findall(text)) == 3:
                named += four_names(line, split_names(_REMARK.split(text)[0]))
            else:
                name = _name(one[3] if is_export else _FULL_STOP.sub("", one[3]), remark)
                named.append(Named(line, (one[1] or one[2]).lower(), name))
            under_heading &= len(named) < 4
        elif found := _list_of_names(line):
            named, rest, under_heading = named + found[0], rest + found[1], not found[0]
        elif under_heading and fits("[^cn]*[?s][^cn]*", shape):
            listed += split_names(text) if re.search("[,;]", text) else [text]
            if not (under_heading := len(listed) < 4):
                named += four_names(line, listed)
        else:
            under_heading, in_hand = False, in_hand or bool(fits("(Hn|Tn|(.*c){3}).*", shape))
            rest.append(line)
    if len(listed) % 4:
        raise fault("", f"4 names are needed under Players, not {len(listed)}")
    by_point = [each for each in named if not re.search("(?i)player|seat|name", each.line.text)]
    if len(by_point) == 1:  # `South: the final` was a title.
        named.remove(by_point[0])
        rest = sorted([*rest, by_point[0].line], key=lambda line: line.number)
    return rest, named


def _list_of_names(line: Line) -> tuple[list[Named], list[Line]] | None:
    """The players of a line such as `Players: …`, and whatever else it says."""
    if not (found := _LIST.fullmatch(line.text.strip(PADDING))):
        return None
    order, colon, text = found.groups("")
    text, *remarks = _REMARK.split(text, maxsplit=1)
    after: list[str] = []
    if not re.search('["“]', text):
        text, *after = (_AFTER_NAMES if text.count(",") > 1 else _FULL_STOP).split(text, maxsplit=1)
    cells = split_names(text)
    if cells and not colon and (len(cells) != 4 or any(map(str.islower, cells))):
        return None
    if cells == text.split() and "," not in text and len(Lexer().tokens(text)) < len(cells):
        return None  # `Players: four of us tonight`
    if not _FROM_NORTH.fullmatch(order):
        raise line.fault(f"{order.strip()!r} is not understood; list the players clockwise")
    rest = line.saying(*after, *[f"# {each}" for each in remarks])
    return four_names(line, cells) if cells else [], rest


def split_names(text: str) -> list[str]:
    cells = [cell.strip() for cell in _CELL.findall(_NEXT_POINT.sub(",", text)) if cell.strip()]
    if len(cells) == 1:
        return re.split(
            " ?[/|] ?| - " if re.search("[/|]| - ", text) else r"\s+(?:and |& |vs?\.? )?", cells[0]
        )
    if len(cells) == 3:
        cells[2:3] = re.split(" (?:and|&) ", cells[2], maxsplit=1)
    return [re.sub("^(?:and|&) ", "", cell) for cell in cells]


def four_names(line: Line, cells: Sequence[str]) -> list[Named]:
    """Four names, in seat order unless each has its own compass point: `N Ann` or `Ann (N)`."""
    if len(cells) != 4:
        raise line.fault(f"4 names are needed, set apart by commas, not {len(cells)}")
    if all(each := [_ONE.fullmatch(cell) for cell in cells]) and all(m and m[3] for m in each):
        return [Named(line, (m[1] or m[2]).lower(), _name(m[3])) for m in each if m]
    both = [match for cell in cells if (match := _SEATED.fullmatch(cell))]
    if len({COMPASS.get((m[1] or m[4]).lower()) for m in both} - {None}) == 4:
        return [Named(line, (m[1] or m[4]).lower(), _name(m[2] or m[3])) for m in both]
    if len({m[1] for cell in cells if (m := re.fullmatch(r"(.*\w)\W+\d+\)?", cell[:80]))}) == 4:
        raise line.fault(
            "the numbers could be scores; give those on a line of their own, or quote the names"
        )
    return [Named(line, seat, _name(cell)) for seat, cell in enumerate(cells)]


def _name(text: str, remark: re.Pattern[str] = _REMARK) -> str | None:
    if quoted := _JSON_STRING.fullmatch(text.strip(PADDING)):
        with suppress(orjson.JSONDecodeError):
            return str(orjson.loads(quoted[1])) or None
    name = remark.split(text.lstrip(PADDING), maxsplit=1)[0].strip(PADDING)
    if len(name) > 2 and name[0] + name[-1] in _QUOTES:
        name = name[1:-1].strip()
    return name or None


def without_seat(label: str) -> str:
    """`Ann` for `North (Ann)` or `Ann (N)`."""
    both = _SEATED.fullmatch(label) if "(" in label or ":" in label else None
    name = both[2] or both[3] if both else label
    return both[1] or both[4] if both and name.lower() in ("you", "me") else name
