import json
import random
import re
from contextlib import suppress

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.records.checking import Playthrough
from service.records.reading import read_record
from service.records.transcript_writer import write_transcript
from service.rules.options import Rules
from service.rules.refusal import Refusal
from tests.support.games import random_record

RECORD = random_record(Rules(max_hands=4), random.Random(5), ["Zoë", "李雷", "مريم", "O'Neil, Jr."])
AS_JSON = json.dumps(RECORD.as_json(), indent=2, ensure_ascii=False)
AS_TEXT = write_transcript(RECORD)
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))


def plain(record):
    return orjson.loads(orjson.dumps(record.as_json()))


def respelled(spell):
    return lambda text: re.sub(r"\b([2-9TJQKA])([CDHS])\b", lambda m: spell(*m.groups()), text)


def between_cards(separator):
    return lambda text: re.sub(r"(?<=\b[2-9TJQKA][CDHS]) (?=[2-9TJQKA][CDHS]\b)", separator, text)


HABITS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "a title": lambda text: "Friday night's game\n" + text,
    "a code fence": lambda text: f"```\n{text}\n```\n",
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "lower case": respelled(lambda rank, suit: (rank + suit).lower()),
    "10": respelled(lambda rank, suit: rank.replace("T", "10") + suit),
    "symbols": respelled(lambda rank, suit: rank + SYMBOLS[suit] + "\ufe0f"),
    "suit first": respelled(lambda rank, suit: suit + rank.replace("T", "10")),
    "tabs": between_cards("\t"),
    "semicolons": between_cards(";"),
    "run together": between_cards(""),
}


@pytest.mark.parametrize("text", [AS_JSON, AS_TEXT], ids=["json", "transcript"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_as_people_save_them_give_the_same_game(text, encoding):
    for name, habit in HABITS.items():
        assert plain(read_record(habit(text).encode(encoding))) == plain(RECORD), name


@pytest.mark.parametrize("text", [AS_JSON, AS_TEXT], ids=["json", "transcript"])
def test_keywords_may_be_in_any_letter_case(text):
    shouted = re.sub(r"NULL|TRUE|FALSE", lambda word: word[0].lower(), text.upper())
    assert plain(read_record(shouted.encode()))["hands"] == plain(RECORD)["hands"]


def dotted(hand):
    return ".".join("".join(c[0] for c in reversed(hand) if c[1] == suit) for suit in "SHDC")


def with_first_hand(**changes):
    record = plain(RECORD)
    record["hands"] = [record["hands"][0] | changes]
    return orjson.dumps(record)


def test_a_deal_may_be_pbn_from_any_seat_and_cards_one_string():
    first = RECORD.hands[0]
    hands = [dotted(hand) for hand in first.deal]
    for deal in ("N:" + " ".join(hands), "E:" + " ".join(hands[1:] + hands[:1])):
        record = read_record(with_first_hand(deal=deal, plays="".join(first.plays)))
        assert Playthrough(record).game.hand.dealt.deal == first.deal


def test_dotted_hands_without_pbn_are_refused_as_ambiguous():
    hands = [dotted(hand) for hand in RECORD.hands[0].deal]
    for deal in (hands, " ".join(hands)):
        with pytest.raises(Refusal, match="either suit order"):
            read_record(with_first_hand(deal=deal))


def test_text_in_another_encoding_is_refused_rather_than_garbled():
    with pytest.raises(Refusal, match=r"not UTF-8.*line 3"):
        read_record(AS_TEXT.encode("cp1252", "replace"))


def test_a_bad_line_of_a_transcript_is_named():
    with pytest.raises(Refusal, match=r"line 9: 'X.*is not a card"):
        read_record(AS_TEXT.replace("Deal 0: ", "Deal 0: X", 1).encode())


edits = st.tuples(
    st.floats(0, 1),
    st.integers(0, 40),
    st.text('\n:;,"[]{}#=-.0139TQSH ♠\0é', max_size=5)
    | st.sampled_from(["Hand 2", "Deal", "null", "Pass 9", "Playſ", "Trick ٣", "Poİnts"]),
)


@settings(max_examples=600)
@given(
    st.sampled_from([AS_TEXT, orjson.dumps(RECORD.as_json()).decode()]), st.lists(edits, max_size=3)
)
def test_any_damage_gives_a_legal_game_or_a_refusal(text, changes):
    for place, cut, inserted in changes:
        start = int(place * len(text))
        text = text[:start] + inserted + text[start + cut :]
    with suppress(Refusal):
        record = read_record(text.encode())
        assert len(Playthrough(record).hand_ends) == len(record.hands)


@settings(max_examples=300)
@given(st.binary(min_size=1))
def test_random_bytes_are_refused(content):
    with pytest.raises(Refusal):
        read_record(content)
