"""House rules, as `name=value` or as players say them."""

import re
from typing import Any

from hearts.records.lines import BadLine
from hearts.records.tokens import Token, with_short_cards
from hearts.rules.options import PRESETS, Rules

_DIRECTION = "(?:left|right|across|hold)"
_JACK = r"(?:jo?d|dj|j ?[♦♢]\ufe0f?|[♦♢]\ufe0f?j|jack)"
_QUEEN = r"(?:qs|sq|q ?[♠♤]\ufe0f?|[♠♤]\ufe0f?q|queen)"
_MINUS = r"(?: ?(?:is|was|counts?|counted|scores?|worth|as|for|at|[=:(]))* ?(?:[-−–]|minus )"
_IS = r"(?: ?(?:is|are|counts?|worth|[=:]))* ?"
_MOON = r"(?:shoot(?:ing|s)? )?(?:the |a )?moon:? "
# Each phrase, and the setting that it stands for.
_PHRASES = {
    r"(?:^|(?:first|game|play(?:s|ed|ing)?|up|hearts) |(?<=[,;:(] ))to (\d{1,4})(?: points)?": (
        r"target_score=\1"
    ),
    r"target(?: score)?(?: is| was|:)? (\d{1,4})(?: points)?": r"target_score=\1",
    r"(?<=\d\W )lowest(?: score| total)? wins": "",
    r"omnibus(?: hearts| variant)?": "preset=omnibus",
    r"(?:standard|normal|usual|regular|classic) (?:rules|hearts|scoring)": "preset=standard",
    rf"no {_JACK}(?: bonus| rule)?": "jack_of_diamonds=0",
    rf"{_JACK}{_MINUS}(\d\d?)(?: points)?": r"jack_of_diamonds=-\1",
    rf"(?:[-−–]|minus )(\d\d?)(?: points)? for (?:taking )?(?:the )?{_JACK}": (
        r"jack_of_diamonds=-\1"
    ),
    rf"(?:taking )?no tricks{_MINUS}(\d\d?)(?: points)?": r"no_tricks_bonus=-\1",
    rf"{_QUEEN} breaks hearts": "queen_breaks_hearts=always",
    rf"{_QUEEN} does(?: not|n['’]t) break hearts": "queen_breaks_hearts=never",
    rf"{_MOON}(?:subtracts(?: 26)?|takes 26 off|{_MINUS}26)|new moon": "moon=subtract",
    rf"{_MOON}adds(?: 26)?(?: to (?:the )?others)?|old moon": "moon=add",
    r"no (?:points|blood) on (?:the )?first trick": "points_on_first_trick=false",
    r"points (?:are )?allowed on (?:the )?first trick": "points_on_first_trick=true",
    rf"pass(?:ing)?:? ({_DIRECTION}(?:[ ,/]+{_DIRECTION}){{2,9}})": r"passing=\1",
}
_SAID = [(re.compile(rf"(?<![\w=])(?:{phrase})(?!\w)"), rule) for phrase, rule in _PHRASES.items()]
_USUAL_POINTS = re.compile(
    rf"(?:{_QUEEN}{_IS}13|(?:each )?hearts?{_IS}1)\b(?: points?)?(?: each| apiece)?"
)
_ANY_SAID = re.compile(r"to \d|target|omnibus|rules|hearts|scoring|moon|trick|pass|j|queen|q")
_NAMES = "|".join(Rules().as_dict())
_SETTING = re.compile(
    rf"\b(?:(passing) ?= ?({_DIRECTION}(?>[ ,;/]++{_DIRECTION})*+)|(\w++) ?= ?([-−+]?\w++))"
)
_RULES_LINE = re.compile(r"(?:house )?rules\s*+[:：;,.\t]|rules \w+ ?=")
# A word or a mark, such as an empty check box, that is left once the phrases are read.
_TURNED_OFF = re.compile(
    r"\b(?:no|not|never|without|instead|off)\b(?! pass)|n['’]t\b(?! pass)"
    r"|\[ ?\]|\( \)|~~|[?☐⬜✗✘❌🚫]"
)
_KEYWORDS = {"true": True, "false": False, "none": None, "null": None}


def take_rules(line: str, rules: dict[str, Any]) -> str | None:
    """Adds the rules that a line states. If it states any, returns the rest of it."""
    text = said = " ".join(with_short_cards(line).lower().split())
    text = said = text.replace("minus ten", "-10")
    if is_rules_line := _RULES_LINE.match(text):
        text = re.sub(rf"^(\w* ?rules\W+)({'|'.join(PRESETS)})\b", r"\1preset=\2", text)
    if _ANY_SAID.search(text):
        for phrase, rule in _SAID:
            text = phrase.sub(rule, text)
    is_usual = not _USUAL_POINTS.sub("", text).strip(" ,;.()")
    if not (is_rules_line or is_usual or text != said or re.search(rf"\b(?:{_NAMES}) ?=", text)):
        return None
    text = _USUAL_POINTS.sub("", text)
    if _TURNED_OFF.search(rest := _SETTING.sub("", text)):
        raise BadLine(
            "it denies or doubts a rule; give only the rules that hold, or put # before it"
        )
    for passing, cycle, name, word in _SETTING.findall(text):
        value = _KEYWORDS.get(word, word)
        if passing or name == "passing":
            name, value = "passing", re.findall(r"\w+", cycle or word)
        elif re.fullmatch(r"[-−+]?[0-9]{1,9}", word):
            value = int(word.replace("−", "-"))
        if rules.setdefault(name, value) != value:
            raise BadLine(f"the rule {name[:40]} is given twice")
    return rest


def beside_rules(tokens: list[Token]) -> list[Token]:
    """The rest of a line of rules, without the words that lead up to one."""
    return [t for t in tokens if t.kind not in "YSG>" and t.value not in ("hearts", "a")]
