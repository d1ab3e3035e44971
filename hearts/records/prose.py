"""Whether a line that was not understood may be passed over, as it holds nothing of the game."""

import re

from hearts.records.tokens import Token, shape_of, with_short_cards

COST = 25
"""What it takes to judge a line, in words."""

UNKNOWN_RULE = "it may state a rule, but not a known one; write it like `Rules: target_score=50`"

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b"
# Dates, times, links, and numbers that count something else.
_NO_SCORE = re.compile(
    r"\b\d{1,4}([./-])\d\d?\1\d{2,4}\b(?!\1)|\b\d\d?[:.]\d\d?\b|\d{4,}+|://\S++"
    rf"|\b\d\d?\.? {_MONTH}|\b{_MONTH} \d\d?\b"
    r"|(?:trick|hand|round|table|board|game|week|page|version|#)s?[ :#]{0,3}\d++"
    r"|\b\d++ ?(?:[ap]m|sec|min|hour|day|week|month|year|time|hand|trick|card|player"
    r"|heart|spade|club|diamond)"
)
_NUMBER = re.compile(r"(?<![\w♠-♧\ufe0f])\d++(?![\w♠-♧])")
_IN_WORDS = re.compile(
    r"\b(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ]?(?:one|two|three|four|five|six|seven"
    r"|eight|nine))?|hundred)\b"
)
_CARD = r"\b(?:10|[2-9tjqka])(?:[cdhs]\b|[♣♦♥♠])|[♣♦♥♠](?:10|[2-9tjqka])\b"
_AMOUNT = (
    rf"{_NUMBER.pattern}|\b(?:two|three|four|five|seven|ten|thirteen|fifteen|fifty|half|double)\b"
    r"(?! (?!points?|cards|each|apiece|off|extra|more|and|for|tonight|here)\w)"
)
# Rules can be worded in endless ways, but they are about few things.
_SUBJECT = (
    rf"(?:{_CARD}|\b(?:(?:heart|spade|diamond|queen|jack|ace|king|trick|moon|point|score|total|tie"
    r"|lead|trump|pip|shooter|deck)s?|clubs|low(?:est)? club|lady|knave|jod|sun|blood"
    r"|everything)\b)"
)
_NAMES_A_RULE = re.compile(
    r"omnibus|black (?:maria|lady|widow|jack)|(?:pink|dirty) lady|hooligan|heartsette|gong ?zhu"
    r"|(?:spot|cancellation|greek|royal|domino|auction|joker|chinese|complex|team) hearts|variant"
    r"|\bpartnerships?\b|\b(?:in|as|are|were) (?:teams|pairs|partners)\b|\bhandicap|\bdoubles\b"
    r"|\brules\b|house rule|\w_\w{1,40}[\"']? ?[=:]|(?<![^\s(])[-−–](?:10|5)\b|\bbreaks hearts"
    r"|\bresets\b|exactly \d\d|\b(?:reset|back|drops?) to (?:zero|0|50|fifty)\b"
    r"|(?:moon|jack|jd|j♦).{0,40}(?:\boff\b|26)|\b(?:with|play\w*+|use\w*+) the (?:jack|jd|j♦)\W*+$"
    r"|\b(?:play\w*+|game|first|race|up) (?:\w++ )?(?:to|until|till) (?:\d\d|fifty|a hundred)"
    rf"|\bwe (?:\w++ )?pass (?:\w++ )?(?:{_AMOUNT})"
)
# These give a subject a value, in any tense.
_VALUE = (
    r"\b(?:worth|scored|doubled?|tripled?|twice|halved|values?|pips?|ranks?"
    r"|bonus|penal\w++|minus|negative|extra|subtract\w*+|deduct\w*+|allow\w*+|rules?|in effect"
    r"|in play|each|per|apiece|play\w*+ (?:that|where))\b"
)
_GIVES_A_VALUE = re.compile(
    rf"{_SUBJECT}.{{0,30}}{_VALUE}|{_VALUE}.{{0,30}}(?:{_SUBJECT}|{_AMOUNT})"
    rf"|{_SUBJECT}.{{0,30}}\bcount(?:s|ed)?\b|(?:\bwe|n['’]t) count.{{0,30}}{_SUBJECT}"
    rf"|(?:{_CARD})\ufe0f? ?(?:is|was|[=:])? ?\+?\d++(?![\w♠-♧])"
)
# A rule says what always holds, in the present.
_IS_GENERAL = re.compile(
    r"\b(?:(?:is|are|do|does|can|may|must|need)(?:n?['’]t|not)?|all|every\w*+|any\w*+|no|nobody"
    r"|nothing|whoever|if|only|always|never|your?|their|leads|too|optional|\w+less)\b|\bon\W*+$"
    rf"|(?!hearts){_SUBJECT}\ufe0f? \w+s\b|{_AMOUNT}"
)
_AN_AMOUNT = re.compile(
    r"\b(?:is|are|(?:end|stop|earn|get|give|score|cost|add|lose|take|knock|hit)s?|over|reach(?:es)?)"
    rf" (?:\w++ ){{0,2}}\+?(?:{_AMOUNT})"
)
# A story tells what happened, or what its teller thinks.
_STORY = re.compile(
    r"\b(?:i|my|me|was|were|had|did|took|saw|got|went|held|kept|(?<!moon )shot"
    r"|th(?:is|at)(?! game| house| table| club)|(?<!\bis )(?<!\bare )(?<!\bbe )(?!need)\w*ed)\b"
)
_OF_LAYOUT = re.compile(
    r"\b(?:lines?|(?<!in a )rows?|columns?|listed|below|follows?$|here (?:is|are))\b"
)
_THE_GAME = re.compile(
    r"\b(?:play\w*+|game of|hand of) hearts(?! as)|\bhearts (?:is|night|hand|game|club)\b"
)
_DIRECTION = re.compile(
    r"\b(?:pass\w*+|cards (?:went|go))\W++(?:\w++\W++){0,7}(?:left|right|across)\b"
    r"|\b(?:left|right|across) pass"
)
_DOTTED = re.compile(r"[tjqka]\d{0,13}(?:\.[\dtjqka-]{0,14}+){3}|(?:\.[\d-]{0,14}+){1,3}[tjqka]\d")
_ALSO_WORDS = ("as", "As", "ah", "Ah", "ad", "ha", "Ha", "da", "asks", "haha")
_LIKE_CARDS = re.compile(r"\b(?:[Aa][hs]|ad)\b(?! (?:teams|pairs|partners))")


def cards_in(tokens: list[Token]) -> list[str]:
    return [t.value for t in tokens if t.kind == "c" and t.word not in _ALSO_WORDS]


def may_state_rule(text: str, tokens: list[Token]) -> bool:
    """Whatever speaks of cards or scoring may, unless it is a title, a question or a story."""
    said = _NO_SCORE.sub(" ", with_short_cards(_LIKE_CARDS.sub("so", text)).lower())
    if _NAMES_A_RULE.search(said):
        return True
    said, is_only_cards = _THE_GAME.sub(" ", said), not re.search("[a-z]{3}|is|=", text.lower())
    if is_only_cards or (_OF_LAYOUT.search(said) and not re.search(_AMOUNT, said)):
        return False
    is_of_a_player = any(t.kind == "s" and len(t.word) > 2 and t.word.istitle() for t in tokens)
    is_general = re.search(_SUBJECT, said) and _IS_GENERAL.search(said) and not _STORY.search(said)
    is_stated = (is_general or _AN_AMOUNT.search(said)) and not ("?" in said or is_of_a_player)
    return bool(is_stated or _GIVES_A_VALUE.search(said))


def objection(text: str, tokens: list[Token], heading: str, *, in_play: bool) -> str | None:
    """Why the line cannot be passed over, if it cannot."""
    shape, cards, is_rule = shape_of(tokens), len(cards_in(tokens)), may_state_rule(text, tokens)
    text, is_question = text.lower(), text.rstrip().endswith("?") and shape.count("?") > 1
    if _DOTTED.search(text) and len(re.findall(r"[\dtjqka]", text)) >= 13:
        return "a dotted hand could be in either suit order; give the deal as PBN, starting with N:"
    if is_rule and cards <= 2 + is_question:
        return UNKNOWN_RULE
    is_like_plays = cards and not is_question and re.match("(Tn|n)s?c|[^?]*c[?]?c", shape)
    if is_like_plays or cards > 2 + is_question:
        if "?" not in shape:
            return "its cards are not a deal, a pass or a trick"
        word = tokens[shape.index("?")].word[:30]
        return f"{word!r} is not a card, a seat or a player that a `Players:` line names"
    is_pass = _DIRECTION.search(text) or re.fullmatch(r"P>?\?|s?P>s", shape)
    if is_pass and not is_question:
        return "it is not a pass direction: left, right, across or hold"
    # All that matters of such a number is whether one hand could score it.
    text = _IN_WORDS.sub(lambda said: "20" if "twenty" in said[0] else "99", text)
    numbers = [int(number) for number in _NUMBER.findall(_NO_SCORE.sub(" ", text))]
    of_a_player = re.search("[sSGOBN]", heading + shape) or "me" in [t.value for t in tokens]
    of_this_hand = in_play and "B" not in heading + shape and max(numbers, default=0) <= 26
    if len(numbers) > 2 or (numbers and of_a_player and not of_this_hand):
        return "it may hold scores; give four, after `Points:` or `Starting totals:`"
    return None
