"""A transcript, as typed or saved by people, turned into the data of a JSON record."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson

from service.pacing import taking_turns
from service.records.pbn import parse_deal
from service.records.record import fault
from service.records.schema import LONGEST_CARD_TEXT
from service.rules.notation import UnreadableCards, parse_cards
from service.rules.options import MOST_HANDS

MOST_LINES = 20_000

_PADDING = " \t;,\u00a0\u3000\ufeff"
_LINE = re.compile(
    r"(format|rules|players?|hand|deal|pass|trick|plays|points)(?![a-z])"
    r"(?:[\s;,]*(\d{1,3})(?=[\s:：;,.]|$))?[ \u00a0]*([:：;,.\t]?)(.*)",
    re.IGNORECASE | re.DOTALL,
)
_NUMBERED = {"player", "hand", "pass", "trick"}
_KEYWORD_VALUES = {"true": True, "false": False, "none": None, "null": None}


class _BadLine(ValueError):
    pass


def read_transcript(text: str) -> dict[str, Any]:
    reader = _Reader()
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=MOST_LINES)
    if len(lines) > MOST_LINES:
        raise fault("", f"a transcript may have at most {MOST_LINES:,} lines")
    for number, line in enumerate(taking_turns(lines), start=1):
        try:
            reader.read(line.strip(_PADDING))
        except (_BadLine, UnreadableCards) as error:
            raise fault("", f"line {number}: {error}") from error
    if not reader.record:
        raise fault("", "this is neither a JSON record nor a transcript with a `Hand 1` line")
    return {"hands": []} | reader.record


class _Reader:
    def __init__(self) -> None:
        self.record: dict[str, Any] = {}
        self._seen: set[tuple[str, int | None]] = set()

    def read(self, line: str) -> None:
        if not line or line.startswith("#"):
            return
        if len(line) > LONGEST_CARD_TEXT:
            raise _BadLine(f"it is longer than {LONGEST_CARD_TEXT} characters")
        match = _LINE.fullmatch(line)
        if not self.record and _is_title(line, match):
            return
        if match is None:
            raise _BadLine(
                f"{line[:30]!r} starts with none of Rules, Player, Hand, Deal, Pass, Trick, "
                "Plays or Points; put # before a remark"
            )
        keyword, digits, value = match[1].casefold(), match[2], match[4].strip(_PADDING)
        if digits and keyword in ("points", "plays", "players"):
            digits, value = None, line[match.start(2) :]
        number = int(digits) if digits else None
        if keyword in _NUMBERED and number is None:
            raise _BadLine(f"{match[1]} needs a number after it")
        if (keyword, number) in self._seen and keyword not in ("rules", "plays"):
            raise _BadLine(f"{line[:12]!r} repeats an earlier line; is a Hand line missing?")
        self._seen.add((keyword, number))
        if not keyword.startswith("player"):
            value = value.partition("#")[0].strip(_PADDING + '"')
        handler: Callable[[Any, str], None] | None = getattr(self, f"_{keyword}_line", None)
        if handler is None:
            raise _BadLine(f"{match[1]!r} is not a keyword")
        handler(number, value)

    def _format_line(self, _: int | None, value: str) -> None:
        self.record["format"] = value

    def _rules_line(self, _: int | None, value: str) -> None:
        rules = self.record.setdefault("rules", {})
        name = None
        for word in re.findall(r"[^\s,;]+", re.sub(r"\s*=\s*", "=", value.lower())):
            if "=" in word:
                name, _equals, word = word.partition("=")
                if name in rules:
                    raise _BadLine(f"the rule {name} is given twice")
                rules[name] = [word] if name == "passing" else _rule_value(word)
            elif name == "passing":
                rules[name].append(word)
            elif not rules:
                rules["preset"] = word
            else:
                raise _BadLine(f"{word[:30]!r} is not a rule; write name=value")

    def _player_line(self, seat: int, name: str) -> None:
        if name.startswith('"'):
            with suppress(orjson.JSONDecodeError):
                name = orjson.loads(name)
        self.record.setdefault("players", [None] * 4)[_seat(seat)] = name or None

    def _players_line(self, _: int | None, value: str) -> None:
        names = [name.strip() for name in re.split(r"[,;\t，、]", value) if name.strip()]
        if len(names) != 4:
            raise _BadLine(f"4 names are needed, set apart by commas, not {len(names)}")
        self.record["players"] = names

    def _hand_line(self, number: int, value: str) -> None:
        hands = self.record.setdefault("hands", [])
        if number != len(hands) + 1 or number > MOST_HANDS:
            raise _BadLine(f"hand {number} stands where hand {len(hands) + 1} should")
        hands.append({"deal": [[], [], [], []], "plays": []})
        self._seen = {seen for seen in self._seen if seen[0].startswith("player")}
        if direction := re.sub(r"^pass\b", "", value.lower()).strip(_PADDING):
            hands[-1]["pass_direction"] = direction

    @property
    def _hand(self) -> dict[str, Any]:
        if not self.record.get("hands"):
            self._hand_line(1, "")
        hand: dict[str, Any] = self.record["hands"][-1]
        return hand

    def _deal_line(self, seat: int | None, value: str) -> None:
        hand = self._hand
        self._seen.add(("deal", seat))
        if seat is not None:
            hand["deal"][_seat(seat)] = list(parse_cards(value))
        elif "." in value:
            hand["deal"] = [list(cards) for cards in parse_deal(value)]
        else:
            raise _BadLine("Deal needs a seat number after it, or a whole deal in PBN")

    def _pass_line(self, seat: int, value: str) -> None:
        self._hand.setdefault("passes", [None] * 4)[_seat(seat)] = list(parse_cards(value))

    def _trick_line(self, number: int, value: str) -> None:
        plays, cards = self._hand["plays"], parse_cards(value)
        if len(plays) != 4 * (number - 1):
            raise _BadLine(f"trick {number} follows {len(plays)} plays, not {4 * (number - 1)}")
        if len(cards) > 4:
            raise _BadLine(f"trick {number} has {len(cards)} cards")
        plays += cards

    def _plays_line(self, _: int | None, value: str) -> None:
        self._hand["plays"] += parse_cards(value)

    def _points_line(self, _: int | None, value: str) -> None:
        points = [_rule_value(word) for word in re.findall(r"[^\s,;]+", value)]
        if len(points) != 4 or any(type(each) is not int for each in points):
            raise _BadLine("Points needs four whole numbers")
        self._hand["points"] = points


def _is_title(line: str, match: re.Match[str] | None) -> bool:
    """Prose above the record. A line that sets a rule is never passed over."""
    if match is None:
        return not re.search(r"\w=\w", line) or line.lower().startswith("sep=")
    return not (match[2] or match[3] or "=" in line)


def _seat(number: int) -> int:
    if number > 3:
        raise _BadLine(f"seats are 0 to 3, not {number}")
    return number


def _rule_value(word: str) -> Any:
    word = word.replace("−", "-")
    return int(word) if re.fullmatch(r"[+-]?\d{1,9}", word) else _KEYWORD_VALUES.get(word, word)
