"""Records as people paste them: amid prose, and in the layouts of other programs."""

import json
import random
from pathlib import Path
from unicodedata import normalize

import pyspiel
import pytest

from hearts.records.checking import Playthrough
from hearts.records.reading import parse_record, read_record
from hearts.rules.options import resolve_rules
from hearts.rules.refusal import Refusal
from tests.records.forms import HAND, NAMES, SHEET, passes, tricks, written
from tests.records.layouts import LAYOUTS, Writer
from tests.support.games import random_game

PASTED = Path(__file__).parent / "pasted"
NOTES = written(hand="", deal="", points="", tricks=tricks(play="{name} {card}", joined=", "))
SEEDS = range(60)
DIRECTIONS = ["left", "right", "across", "hold"]
PEOPLE = [*NAMES, "Mary Ann", "Zoë", "李雷", "Jo-Jo", "O'Neil", "Sam", "Wes", "Hal", "Will", "Ed"]
PROSE = [
    "Hi all, had this one at the club on Tuesday and it still bugs me.",
    "Hearts night 🃏",
    "Friday 3 Jan 2027, table 2",
    "Should I have ducked trick 5? Thanks in advance!",
    "As far as I can tell there was no way out, ha ha.",
    "Was the Q♠ the right card there?",
    "Sent from my phone",
    "Posted 3 hours ago, see https://example.org/t/123?page=2",
    "Somebody nearly shot the moon.",
    "Right, here it is:",
    "What a hand!",
]
SAVINGS = [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r").encode("utf-16"),
    lambda text: text.replace("\n", " \n\n").encode(),
    lambda text: f"```\n{text}\n```".encode(),
    lambda text: "".join(f"> {line}\n" for line in text.split("\n")).encode(),
    lambda text: text.replace(" ", "\u00a0").encode(),
    lambda text: text.replace("\n", "\x1b[0m\n\x1b[1;32m").encode(),
]


def result(text):
    record = read_record(text if isinstance(text, bytes) else text.encode())
    return record.players, Playthrough(record).game.sheet.totals


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_any_hand_in_any_layout_amid_prose_has_its_names_and_totals(layout):
    for seed in SEEDS:
        chance = random.Random(seed)
        preset, direction = chance.choice(["standard", "omnibus"]), chance.choice(DIRECTIONS)
        rules = resolve_rules({"preset": preset, "max_hands": 1, "passing": [direction]})
        *_, (_, _, game) = random_game(rules, chance)
        names, start = chance.sample(PEOPLE, 4), [chance.randrange(90) for _ in NAMES]
        above = chance.sample(PROSE, 2) + ["We play Omnibus."] * (preset == "omnibus")
        if chance.random() < 0.5:
            start = [0, 0, 0, 0]
        else:
            scores = chance.sample([f"{n} {s}" for n, s in zip(names, start, strict=True)], 4)
            above.append(f"Scores before this hand: {', '.join(scores)}")
        lines = [*above, *layout(Writer(game.hand, names, chance)), *chance.sample(PROSE, 2)]
        text = "\n".join(lines)
        totals = tuple(map(sum, zip(start, game.sheet.totals, strict=True)))
        assert result(chance.choice(SAVINGS)(text)) == (names, totals), text


RIGHT = {
    "accent-two-ways": (["Gebataé", "Cat", "Dan", "Ann"], (7, 0, 5, 14)),
    "bridge-column-shorthand": (None, (14, 7, 0, 5)),
    "diagram-five-tricks": (None, (0, 0, 0, 0)),
    "omnibus-in-prose": (NAMES, (14, 7, 0, -5)),
    "open-spiel-print-misread": (None, (14, 12, 0, 0)),
    "scores-before": (NAMES, (102, 47, 61, 50)),
    "verb-in-name": (["ann", "bob", "cat", "dan"], (14, 7, 0, 5)),
}


@pytest.mark.parametrize("path", sorted(PASTED.iterdir()), ids=lambda path: path.stem)
def test_each_pasted_file_has_its_names_and_totals(path):
    if path.stem == "forum-first-person":
        with pytest.raises(Refusal, match=r"has no pass.*passes are unknown"):
            result(path.read_bytes())
    else:
        assert result(path.read_bytes()) == RIGHT.get(path.stem, (NAMES, (14, 7, 0, 5)))


def test_all_that_was_passed_over_is_listed():
    assumed = read_record((PASTED / "forum-post.txt").read_bytes()).assumed
    skipped = [sentence.split(":")[0] for sentence in assumed if "passed over" in sentence]
    assert skipped == ["Line 1", "Line 25"]
    assumed = parse_record("Hello\n" * 60 + NOTES).assumed
    assert f"More was passed over in lines {', '.join(map(str, range(51, 61)))}." in assumed


def test_a_later_hand_alone_is_the_first_and_the_passing_goes_on_from_it():
    record = parse_record(f"Hand 8\n{SHEET}")
    assert record.rules.passing == ("hold", "left", "right", "across")
    assert "Hand 8 was taken as the game's first hand." in record.assumed


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("moves", [53, 65, 71, 90, 117])
def test_open_spiels_printed_state_is_the_same_hand_as_its_history(seed, moves):
    chance = random.Random(seed)
    game = pyspiel.load_game("hearts", {"jd_bonus": True} if seed % 2 else {})
    state = game.new_initial_state()
    while len(state.history()) < moves and not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
    printed = Playthrough(parse_record(f"{game}\n{state}")).game
    history = Playthrough(parse_record(pyspiel.serialize_game_and_state(game, state))).game
    assert (printed.hand[1:], printed.sheet[1:]) == (history.hand[1:], history.sheet[1:])
    if state.is_terminal():
        assert [26 - points for points in printed.sheet.totals] == state.returns()


def test_a_pbn_play_may_stop_inside_a_trick():
    text = (PASTED / "pbn-tags.pbn").read_text().partition("SK CT")[0] + "+ CT C9 C4\n*"
    assert Playthrough(parse_record(text)).game.hand.trick == ("TC", "9C", "4C")


@pytest.mark.parametrize(
    ("said", "rules"),
    [
        ("We play omnibus, first to 50.", {"preset": "omnibus", "target_score": 50}),
        ("J♦ = -10", {"jack_of_diamonds": -10}),
        ("The jack of diamonds is worth minus 5 points", {"jack_of_diamonds": -5}),
        ("[x] Omnibus", {"preset": "omnibus"}),
        ("(-10 for the JD)", {"jack_of_diamonds": -10}),
        ("House rules: shooting the moon subtracts 26", {"moon": "subtract"}),
        ("Hi all. Queen of spades breaks hearts!", {"queen_breaks_hearts": "always"}),
        ("Playing to 75, no jack of diamonds", {"target_score": 75}),
        ("Standard rules, passing left", {}),
        ('[Variant "Omnibus"]', {"preset": "omnibus"}),
        ("PS we play the jack of diamonds as minus ten.", {"jack_of_diamonds": -10}),
        ("JoD = -10", {"jack_of_diamonds": -10}),
        ("Standard rules (Q♠ = 13, hearts = 1 each)", {}),
        ("target_score = 60", {"target_score": 60}),
    ],
)
def test_rules_may_be_said_in_words_above_or_below_any_format(said, rules):
    for text in (
        f"{said}\n{NOTES}",
        f"{NOTES}\n{said}",
        f"{said}\n{json.dumps({'hands': [HAND]})}",
    ):
        if not (said.startswith("[") and "{" in text):
            assert parse_record(text).rules == resolve_rules(rules)


@pytest.mark.parametrize(
    "said",
    [
        "Starting totals: 88 40 61 45",
        "Scores so far: Bob 40, Dan 45, Cat 61, Ann 88",
        "Going into this hand the scores were Ann 88, Bob 40, Cat 61 and Dan 45.",
        "Ann was on 88, Bob 40, Cat 61, Dan 45",
        "Score: 88-40-61-45",
        "Standings before:\nAnn: 88\nBob: 40\nCat: 61\nDan: 45",
        "Previous totals\nN: 88\nE: 40\nS: 61\nW: 45",
        "Hand 9 (scores: A 88, B 40, C 61, D 45)\nPass left",
    ],
)
def test_the_totals_before_the_first_hand_may_be_said_in_many_ways(said):
    assert result(f"{said}\n{NOTES}") == (NAMES, (102, 47, 61, 50))


@pytest.mark.parametrize(
    "said", ["Result: Ann 14, Bob 7, Cat 0, Dan 5", "Scores: 14 7 0 5", "Final score 14 7 0 5"]
)
def test_a_result_above_the_cards_is_not_counted_twice(said):
    assert result(f"{said}\n{NOTES}") == (NAMES, (14, 7, 0, 5))


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("We don't play omnibus", "denies or doubts a rule"),
        ("Not omnibus, just regular hearts", "denies or doubts a rule"),
        ("[ ] Omnibus", "denies or doubts a rule"),
        ("- [ ] J♦ is -10", "denies or doubts a rule"),
        ("☐ Omnibus", "denies or doubts a rule"),
        ("~~Omnibus~~", "denies or doubts a rule"),
        ("Omnibus? Nope", "denies or doubts a rule"),
        ("Omnibus on Fridays", "is not a rule"),
        ("All hearts score their pips", "may state a rule"),
        ("Hearts scored their pips", "may state a rule"),
        ("Q♠ is 26 tonight", "may state a rule"),
        ("King of spades 10, ace of spades 7", "may state a rule"),
        ("No shooting the moon", "may state a rule"),
        ("Diamonds are trumps", "may state a rule"),
        ("A moon ends the game", "may state a rule"),
        ("We pass four cards", "may state a rule"),
        ("Spot hearts tonight", "may state a rule"),
        ("The ten of clubs counts double, so 26 is 52", "may state a rule"),
        ("The jack takes ten off your score", "may state a rule"),
        ("We play the jack.", "may state a rule"),
        ("We use the Jack of Diamonds rule.", "may state a rule"),
        ("JD is 10 points", "may state a rule"),
        ("Hearts count double.", "may state a rule"),
        ("Hearts are face value.", "may state a rule"),
        ("Whoever takes the last trick gets five extra.", "may state a rule"),
        ("Land on exactly fifty and you go back to zero.", "may state a rule"),
        ("We played in teams.", "may state a rule"),
        ("Each heart is two points.", "may state a rule"),
        ("Game ends at 75.", "may state a rule"),
        ("Greek hearts", "may state a rule"),
        ('  "jd_bonus": True,', "may state a rule"),
        ("Dan started on ninety.", "may hold scores"),
        ("# House rules: jack of diamonds is -10", "remark .* states rules"),
        ("## Omnibus Hearts", "remark .* states rules"),
        ("# scores before: 45 62 30 71", "remark .* states earlier scores"),
        ("taget_score=50", "may state a rule"),
        ("I was on 88 before this one", "may hold scores"),
        ("Ann led with 88, trailed by Bob on 40", "may hold scores"),
        ("88 40 61 45 on the pad", "may hold scores"),
        ("Scores before: Ann 88, Bob 40", "a number for each seat"),
        ("I think we passed to the right that time", "not a pass direction"),
        ("We passed to the person on our right", "not a pass direction"),
        ("Direction: rigth", "not a pass direction"),
        ("Ann passed to Dan", "not a pass direction"),
        ("Scores before:\nAnnie: 88", "may hold scores"),
        ("Ann kept AS 2D 3D", "'kept' is not"),
        ("Ann: A.A975.T984.KJ74", "either suit order"),
    ],
)
def test_a_line_of_cards_scores_or_rules_that_is_not_understood_is_refused(said, cause):
    for text in (f"{said}\n{NOTES}", f"{NOTES}\n{said}"):
        with pytest.raises(Refusal, match=cause):
            result(text)


@pytest.mark.parametrize(
    "said",
    [
        "# Rules: omnibus\nRules: standard",
        "# scores before: 45 62 30 71\nStarting totals: 0 0 0 0",
        "# We don't play omnibus",
        "# Hearts count double",
        "# Standard rules",
        "Dealer North. Pass left.",
        "Dealer: Ann",
        "Hearts is a cruel game.",
        "One trick per line",
        "I can never tell when to go for the moon.",
        "We are four retired teachers.",
        "[ ] buy more crisps",
        "{laughs}",
        "Q♠ = 13, hearts = 1 each",
        "I held a long heart suit, and it is 3 days since I slept.",
    ],
)
def test_a_line_that_changes_nothing_is_not_refused(said):
    text = written(hand="", deal="", points="", tricks=tricks("{cards}"))
    assert result(f"{said}\n{text}") == (NAMES, (14, 7, 0, 5))


@pytest.mark.parametrize("said", ["Jack of Diamonds: on", "Here the J♦ is a good card"])
def test_the_jack_above_the_plays_is_not_passed_over(said):
    with pytest.raises(Refusal, match="line 1: it speaks of JD"):
        result(f"{said}\n{NOTES}")


def test_points_that_need_a_house_rule_name_it():
    with pytest.raises(Refusal, match="need `Rules: jack_of_diamonds=-10`"):
        result(written(points="Points: 14 7 0 -5"))
    with pytest.raises(Refusal, match=r"not \[14, 2, 0, 5\]$"):
        result(written(points="Points: 14 2 0 5"))


def test_open_spiels_parameters_are_read_from_the_call_that_loads_the_game():
    state = pyspiel.load_game("hearts", {"jd_bonus": True}).new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    for shown in (state, state.history()):
        _, totals = result(f'game = pyspiel.load_game("hearts", {{"jd_bonus": True}})\n{shown}')
        assert [26 - points for points in totals] == state.returns()


def test_a_play_in_prose_is_not_lost():
    five = "\n".join(NOTES.splitlines()[:12])
    with pytest.raises(Refusal, match="line 13"):
        parse_record(f"{five}\nThen after much thought Dan tried the 5C")


@pytest.mark.parametrize(
    "line",
    [
        "Players: Ann, Bob, Cat and Dan. We were passing left.",
        "Players: Ann, Bob, Cat, Dan (passing left)",
        "Players: Ann, Bob, Cat, Dan - first to 100",
        "Players: Ann Bob Cat Dan.",
        "Players - Ann, Bob, Cat, Dan",
        "North: Ann.\nEast: Bob.\nSouth: Cat.\nWest: Dan.",
        "Ann, Bob, Cat and Dan",
        "Players: Ann, Bob, Cat and Dan in that order.",
        "Players: Ann, Bob, Cat, Dan, clockwise",
        "Players: four of us tonight",
        "Players:\n- Ann\n- Bob\n- Cat\n- Dan",
    ],
)
def test_no_other_word_becomes_part_of_a_name(line):
    assert result(written(players=line)) == (NAMES, (14, 7, 0, 5))


def test_scores_beside_the_names_are_not_taken_as_names():
    with pytest.raises(Refusal, match="could be scores"):
        parse_record(written(players="Players: Ann (88), Bob (40), Cat (61), Dan (45)"))


def test_a_name_in_two_unicode_forms_is_one_player():
    players, rest = NOTES.replace("Ann", "Zoë Ré").split("\n", 1)
    assert result(f"{players}\n{normalize('NFD', rest)}")[1] == (14, 7, 0, 5)


def test_players_named_only_by_their_leads_are_seated_by_the_play():
    names, totals = result(tricks("{leader} led {cards}"))
    assert dict(zip(names, totals, strict=True)) == {"Ann": 14, "Bob": 7, "Cat": 0, "Dan": 5}


@pytest.mark.parametrize(
    "form",
    ["{left} is passed {it}", "{left} in: {it}", "{left} <- {name}: {it}", "For {left}: {it}"],
)
def test_cards_that_were_received_are_not_read_as_passed(form):
    assert result(written(deal="", points="", passes=passes(form))) == (NAMES, (14, 7, 0, 5))


def test_what_was_received_shows_the_direction():
    text = written(hand="", passes=passes("{left} received {it}"))
    assert parse_record(text).hands[0].pass_direction == "left"
    assert result(text) == (NAMES, (14, 7, 0, 5))
