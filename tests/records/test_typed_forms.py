"""One hand, written down in many ways."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.records.checking import Playthrough
from service.records.reading import parse_record, read_record
from service.rules.refusal import Refusal

CASES = Path(__file__).parent / "cases"
NAMES = ["Ann", "Bob", "Cat", "Dan"]
POINTS = ["North", "East", "South", "West"]
HAND = json.loads((CASES / "array-of-records.json").read_text())[0]["hands"][0]
SHEET = (CASES / "csv-column-a-player.csv").read_text()
BY_SEAT = [row.split(",")[1:] for row in SHEET.splitlines()[1:]]
SEAT_OF = {card: seat for row in BY_SEAT for seat, card in enumerate(row)}
IN_ORDER = [HAND["plays"][at : at + 4] for at in range(0, 52, 4)]
WINNERS = [SEAT_OF[trick[0]] for trick in IN_ORDER[1:]] + [3]


def seats(form, values=NAMES, joined="\n"):
    return joined.join(
        form.format(
            seat=seat,
            one=seat + 1,
            name=NAMES[seat],
            point=POINTS[seat],
            left=NAMES[(seat + 1) % 4],
            it=" ".join(value) if isinstance(value, list) else value,
        )
        for seat, value in enumerate(values)
    )


def tricks(line="Trick {n}: {cards}", play="{card}", joined=" ", rows=IN_ORDER):
    def played(card):
        seat = SEAT_OF[card]
        return play.format(card=card, seat=seat, one=seat + 1, name=NAMES[seat], point=POINTS[seat])

    return "\n".join(
        line.format(
            n=n,
            cards=joined.join(map(played, row)),
            leader=NAMES[SEAT_OF[IN_ORDER[n - 1][0]]],
            winner=NAMES[WINNERS[n - 1]],
        )
        for n, row in enumerate(rows, start=1)
    )


def deal(form, **options):
    return seats(form, HAND["deal"], **options)


def passes(form, **options):
    return seats(form, HAND["passes"], **options)


def by_suit(cards, form):
    symbols = dict(zip("SHDC", "♠♥♦♣", strict=True))
    return " ".join(
        form.format(suit=suit, symbol=symbol, ranks="".join(c[0] for c in cards if c[1] == suit))
        for suit, symbol in symbols.items()
    )


PLAIN = {
    "players": "Players: Ann, Bob, Cat, Dan",
    "hand": "Hand 1: left",
    "deal": deal("Deal {name}: {it}"),
    "passes": passes("Pass {name}: {it}"),
    "tricks": tricks(),
    "points": "Points: 14 7 0 5",
}
FORMS = {
    "players": [
        *map(
            seats,
            [
                "Player {one}: {name}",
                "Player {seat} = {name}",
                "Player {one} - {name}",
                "Seat {one}: {name}",
                "Player {point}: {name}",
                "{point}: {name}",
                "{point[0]}: {name}",
                "{point} - {name}",
                "{point[0]}={name}",
                "{point}\t{name}",
                "- {point}: {name}",
                "**{point}:** {name}",
                "Player {seat}: '{name}'",
                "Player {seat}: ‘{name}’",
                "Player {seat}: «{name}»",
                'Player {seat}: "{name}" # a "guest"',
                "Player {seat}: {name} # guest",
                "Player {seat}: {name} #guest",
                "Player {seat}: {name} // guest",
                "Player {seat}: “{name}”\t# 1st time",
                "Player,{seat},{name},,,",
            ],
        ),
        *[
            f"Players:\n{seats(form)}"
            for form in ("{one}. {name}", "{seat}: {name}", "{one}) {name}")
        ],
        "Players: Ann Bob Cat Dan",
        "Players: Ann, Bob, Cat, Dan (clockwise)",
        "Players: Ann, Bob, Cat and Dan",
        "Players: Ann, Bob, Cat, and Dan",
        "Players: Ann / Bob / Cat / Dan",
        "Names: Ann; Bob; Cat; Dan",
        "Players (clockwise): Ann, Bob, Cat, Dan",
        'Players: "Ann", "Bob", "Cat", "Dan"',
        "Players: “Ann”, “Bob”, “Cat”, “Dan” # clockwise",
        "Players: Cat (S), Dan (W), Ann (N), Bob (E)",
        "Players: N: Ann, S: Cat, E: Bob, W: Dan",
        "N: Ann, E: Bob, S: Cat, W: Dan",
        "N=Ann; E=Bob; S=Cat; W=Dan",
        "Ann, Bob, Cat, Dan",
        "",
        "North: Ann  East: Bob  South: Cat  West: Dan",
        "Players: N Ann, E Bob, S Cat, W Dan",
        *[
            f"{title}\n{PLAIN['players']}"
            for title in (
                "Round 3",
                "The 2C",
                "AS KS QS",
                "The night Bob took the QS",
                "1. Runde",
                "26.12.2026",
                "Score: close",
                "Hearts, Friday, club, table 3",
                "Deal me in!",
                "South: regional final",
                "=====",
                "Lead astray",
                "Seats were drawn",
                "Winner: Cat",
                "Play of the day",
                "Total disaster",
            )
        ],
    ],
    "hand": [
        "",
        "Hand 1",
        "Hand #1 (pass left)",
        "Hand 1 - passing to the left",
        "Hand 1, Left.",
        "HAND 1: PASS 3 CARDS TO THE LEFT",
        "Round 1: left",
        "Hand 1\nPass: left",
        "Pass left",
        "Hand 1\nPass direction: left",
        "Direction: L",
        "Passing: clockwise",
        "**Hand 1: left**",
        "Hand 1: left (Ann dealt)",
        "Hand 1: left\n-------",
    ],
    "deal": [
        *map(
            deal,
            [
                "Deal {one}: {it}",
                "Deal {point}: {it}",
                "Deal {point[0]} {it}",
                "Deal {name} {it}",
                "Deal {name[0]}: {it}",
                "{name}: {it}",
                "{name} {it}",
                "{name} - {it}",
                "{point}: {it}",
                "{point[0]}: {it}",
                "Seat {seat}: {it}",
                "Player {one}: {it}",
                "P{one}: {it}",
                "{seat}: {it}",
                "{name}'s hand: {it}",
                "Hand {name}: {it}",
                "{name} holds {it}",
                "Dealt to {name}: {it}",
                "{point} ({name}): {it}",
                "Deal {seat} ({name}): {it}",
                "Deal,{name},{it}",
                "{name}: [{it}]",
            ],
        ),
        deal("Deal {name}: {it}").upper(),
        deal("deal {name}: {it}").lower(),
        "Deal:\n" + deal("  {name}: {it}"),
        "Hands\n" + deal("* {name}: {it}"),
        "Deal: " + deal("{name} {it}", joined="; "),
        *[
            seats(line, [by_suit(cards, form) for cards in HAND["deal"]])
            for line, form in [
                ("{name}: {it}", "{symbol}{ranks}"),
                ("{name} {it}", "{symbol} {ranks}"),
                ("{point}: {it}", "{suit}:{ranks}"),
                ("Deal {point[0]}: {it}", "{suit} {ranks}"),
            ]
        ],
        '[Deal "N:'
        + " ".join(by_suit(c, "{ranks}").replace(" ", ".") for c in HAND["deal"])
        + '"]',
        "",
        "Deal 0:\nDeal 1:\nDeal 2:\nDeal 3:",
        *[
            "\n".join(deal("Deal {seat}: {it}").splitlines()[part])
            for part in (slice(1), slice(1, 4), slice(2))
        ],
    ],
    "passes": [
        *map(
            passes,
            [
                "Pass {one}: {it}",
                "Pass {point[0]}: {it}",
                "{name} passes {it}",
                "{name} passed: {it}",
                "{name} passes {it} to {left}",
                "{name} passes to {left}: {it}",
                "{name} -> {left}: {it}",
                "Pass {name} → {left}: {it}",
                "{name} to {left}: {it}",
                "{name} passes left: {it}",
                "Pass {seat}: {it} to {left}",
                "{name}'s pass: {it}",
                "Pass from {name}: {it}",
                "Pass {name}: {it} (left)",
            ],
        ),
        "Passes:\n" + passes("{name}: {it}"),
        "Passes:\n" + passes("{point}: {it}"),
        "Passes:\n" + passes("{seat}: {it}"),
        "Passes: " + passes("{name} {it}", joined=", "),
        seats("{name}: {it}", ["".join(cards) for cards in HAND["passes"]]),
    ],
    "tricks": [
        *map(
            tricks,
            [
                "{n}. {cards}",
                "{n}) {cards}",
                "{n}: {cards}",
                "{n} {cards}",
                "({n}) {cards}",
                "T{n}: {cards}",
                "Trick #{n}: {cards}",
                "Trick {n} - {cards}",
                "Trick: {cards}",
                "{cards}",
                "- {cards}",
                "Trick {n}:\n{cards}",
                "Trick {n} ({leader}): {cards}",
                "Trick {n}: {leader} leads {cards}",
                "{leader}: {cards}",
                "{n}. {leader}: {cards}",
                "Trick {n}: {cards} ({winner})",
                "Trick {n}: {cards} -> {winner}",
                "Trick {n}: {cards}, won by {winner}",
                "Trick {n}: {cards} - {winner} takes 1",
                "Trick {n}: {cards} (0 points)",
                "Trick {n}: {cards}\n{winner} wins",
                "Trick {n}: {cards}\nWinner: {winner}",
                "Trick {n}: {cards} // ouch",
                "Trick {n}: {cards}.",
                "Trick {n} ({leader} leads): {cards}",
            ],
        ),
        *[
            tricks(play=play, joined=joined)
            for play, joined in [
                ("{name} {card}", " "),
                ("{name}: {card}", ", "),
                ("{name}={card}", "; "),
                ("{name}-{card}", " "),
                ("{point[0]}:{card}", " "),
                ("{point[0]} {card}", " "),
                ("{point} {card}", ", "),
                ("{seat}:{card}", " "),
                ("P{one} {card}", ", "),
                ("{card} ({name})", " "),
                ("{card} {name}", ", "),
                ("{card} by {name}", ", "),
                ("{name} plays {card}", ", "),
                ("{name[0]}:{card}", " "),
                ("seat {seat} {card}", ", "),
            ]
        ],
        tricks("Trick {n}: {cards} ({winner} wins)", "{name} {card}", ", "),
        tricks("Trick {n}\n{cards}", "{name}: {card}", "\n"),
        tricks("{cards}", "{name} {card}", "\n"),
        tricks("{cards}", "{point}: {card}", "\n"),
        tricks("{n}. {cards}", "{name} {card}", ", ", BY_SEAT),
        tricks(play="{name} {card}").lower(),
        "Tricks:\n" + tricks("{n}. {cards}"),
        "Plays: " + tricks("{cards}", "{name} {card}").replace("\n", " "),
        tricks().replace("QS", "queen of spades").replace("2C", "2 of Clubs"),
        SHEET,
        SHEET.replace(",", "  "),
        "Ann Bob Cat Dan\n" + tricks("{n}. {cards}", rows=BY_SEAT),
        "Trick,1st,2nd,3rd,4th\n" + tricks("{n},{cards}", joined=","),
        "Trick,Leader,Card 1,Card 2,Card 3,Card 4\n" + tricks("{n},{leader},{cards}", joined=","),
        "Trick,Lead,Second,Third,Fourth\n" + tricks("{n},{cards}", joined=","),
    ],
    "points": [
        "",
        "Points: Ann: 14, Bob: 7, Cat: 0, Dan: 5",
        "Points: Dan 5 Cat 0 Bob 7 Ann 14",
        "Score: N 14, E 7, S 0, W 5",
        "Scores: Ann=14; Bob=7; Cat=0; Dan=5",
        "Points: 14-7-0-5",
        "Points: 14 / 7 / 0 / 5",
        "Points: 14 (Ann), 7 (Bob), 0 (Cat), 5 (Dan)",
        "Totals: 14 7 0 5",
        "Points: Ann - 14, Bob - 7, Cat - 0, Dan - 5",
        "Points: 0: 14, 1: 7, 2: 0, 3: 5",
        "Points: +14 +7 0 +5\nTotal: 14 7 0 5",
        "Ann 14, Bob 7, Cat 0, Dan 5",
        "Points:\n" + seats("{name}: {it}", HAND["points"]),
    ],
}
SHEETS = [
    *[SHEET.replace(",", delimiter) for delimiter in (";", "\t", ", ", " | ", "   ")],
    *[SHEET.replace("Trick", corner) for corner in ("", "#", "Trick #", "No.", "Stich")],
    re.sub(r"[^,\n]+", r'"\g<0>"', SHEET),
    "sep=,\nFriday night,,,,\n,,,,\n" + SHEET,
    re.sub(r"(?m)^\w+,", "", SHEET),
    re.sub(r"(?m)^\d", r"Trick \g<0>", SHEET),
    SHEET + "Points,14,7,0,5",
    SHEET + "14,,,,",
    SHEET + ",,,,\nTotal,14,7,0,5",
    SHEET.replace("2C", "2♣*"),
    "| Trick | Ann | Bob | Cat | Dan |\n|--|--|--|--|--|\n"
    + tricks("| {n} | {cards} |", joined=" | ", rows=BY_SEAT),
    "Trick,Ann,Bob,Cat,Dan,Won by,Notes\n"
    + tricks('{n},{cards},{winner},"oh, QS"', joined=",", rows=BY_SEAT),
    "Hand,Trick,Lead,Ann,Bob,Cat,Dan,Time\n"
    + tricks("1,{n},{leader},{cards},late", joined=",", rows=BY_SEAT),
    SHEET.replace("Ann,Bob,Cat,Dan", seats("{name} ({point[0]})", joined=",")),
    "Players: Ann, Bob, Cat, Dan\n" + SHEET.replace("Ann,Bob,Cat,Dan", "N,E,S,W"),
    "Players: Ann, Bob, Cat, Dan\n" + re.sub(r"(?m)^(\w+),(\w+),(\w+)", r"\1,\3,\2", SHEET),
    SHEET.replace(
        "Dan\n", f"Dan\nDeal,{deal('{it}', joined=',')}\nPass,{passes('{it}', joined=',')}\n"
    ),
]


def written(**parts):
    return "\n".join((PLAIN | parts).values())


def outcome(record):
    game = Playthrough(record).game
    return record.players, game.sheet.totals, list(game.hand.plays)


RIGHT = (NAMES, (14, 7, 0, 5), HAND["plays"])


@pytest.mark.parametrize("path", sorted(CASES.glob("*.[tc][xs][tv]")), ids=lambda path: path.stem)
def test_every_case_imports_with_its_players_and_totals(sqlite_api, path):
    view = sqlite_api.import_(path.read_bytes()).first_view
    if path.stem == "single-hand-pass-right":
        assert (view["phase"], view["pass_direction"]) == ("passing", "right")
    else:
        assert ([seat["name"] for seat in view["seats"]], view["totals"]) == (NAMES, [14, 7, 0, 5])


@pytest.mark.parametrize(
    ("part", "form"),
    [pytest.param(p, form, id=f"{p}: {form[:32]}") for p in FORMS for form in FORMS[p]],
)
def test_each_part_may_be_typed_in_many_ways(part, form):
    record = parse_record(written(**{part: form}))
    assert outcome(record) == RIGHT
    [hand] = record.as_json()["hands"]
    assert [set(cards) for cards in hand["deal"]] == [set(cards) for cards in HAND["deal"]]
    assert [list(cards) for cards in hand["passes"]] == HAND["passes"]
    assert hand["points"] == HAND["points"] or not form


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet[:40])
def test_a_sheet_may_come_from_any_spreadsheet(sheet):
    assert outcome(parse_record(sheet)) == RIGHT


def test_a_sheet_may_have_a_row_for_each_play():
    rows = [f"{at // 4 + 1},{NAMES[SEAT_OF[c]]},{c}" for at, c in enumerate(HAND["plays"])]
    assert outcome(parse_record("\n".join([PLAIN["players"], "trick,player,card", *rows]))) == RIGHT


@pytest.mark.parametrize("second", [SHEET, SHEET.partition("\n")[2], "Hand 2\n" + SHEET])
def test_a_sheet_may_go_on_to_another_hand(second):
    assert outcome(parse_record(SHEET + second))[1] == (28, 14, 0, 10)


@pytest.mark.parametrize("name", ["no-deal-no-pass-labelled.txt", "csv-column-a-player.csv"])
def test_what_was_assumed_is_said(name):
    record = read_record((CASES / name).read_bytes())
    assert "Hand 1: no pass direction is given, so no pass was assumed." in record.assumed
    assert any("the deal is not given" in sentence for sentence in record.assumed)
    assert "assumed" not in record.as_json()


@pytest.mark.parametrize(
    "name", ["Bot #2", "#1 fan", "C#", "Team # 1", "Ann (guest)", "QS", "Data", "North"]
)
def test_a_name_that_resembles_something_else_is_kept(name):
    text = written(
        players=seats("Player {seat}: {name}"),
        deal=deal("Deal {seat}: {it}"),
        passes=passes("Pass {seat}: {it}"),
    )
    assert outcome(parse_record(text.replace("Ann", name))) == ([name, *NAMES[1:]], *RIGHT[1:])


@pytest.mark.parametrize(
    "name", ["JD", "Mary Ann", "Jo-Jo", "O'Neil", "李雷", "Bot 2", "Sasha", "Dana"]
)
def test_any_name_may_be_a_label(name):
    text = written(
        tricks=tricks(play="{name} {card}", joined=", "),
        points="Points: Ann 14, Bob 7, Cat 0, Dan 5",
    )
    assert outcome(parse_record(text.replace("Ann", name))) == ([name, *NAMES[1:]], *RIGHT[1:])


def test_points_alone_can_show_who_opened():
    assert outcome(parse_record(written(hand="", deal="", passes=""))) == RIGHT


LABELLED = tricks(play="{name} {card}", joined=", ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (written(hand="", deal="", passes="", points=""), "any seat could have opened"),
        (
            written(deal="", tricks=tricks(rows=IN_ORDER[:12]), points=""),
            "do not show all their cards",
        ),
        (written(deal="", passes=""), "seat 0 has no pass"),
        (
            written(tricks=LABELLED.replace("Bob 3C", "Cat 3C")),
            "trick 2: the label gives 3C to seat 2",
        ),
        (written(tricks=LABELLED.replace("Bob 3C", "Rob 3C")), "line 12: 'Rob' is not"),
        (written(deal="", tricks=LABELLED.replace("3C", "4C")), "4C is played twice"),
        (
            written(tricks=tricks("{n}. {cards}, won by Ann")),
            "trick 1: the label gives AC to seat 0",
        ),
        (written(tricks=tricks().replace("KC", "KX")), "'KX' is not a card"),
        (
            written(tricks="Plays:\n" + deal("{name}: {it}"), deal="", points=""),
            "by trick, not by player",
        ),
        (written(points="Points: Bob 14, Ann 7, Cat 0, Dan 5"), "the plays score"),
        (written(points="Points: Ann 14, Ann 7, Cat 0, Dan 5"), "repeats seat 0's points"),
        (written(points="Points: 14 7 0 5\nTotals: 14 7 0 6"), "do not add up"),
        (written(hand="Hand 1: left or right"), "not a pass direction"),
        (written(hand="Hand 1: right", passes=passes("{name} to {left}: {it}")), "already right"),
        (
            written(players=seats("Player {one}: {name}"), deal=deal("Deal {seat}: {it}")),
            "no seat 4",
        ),
        (written(players="Players: Ann, Ann, Cat, Dan"), "'Ann' could be seat 0 or 1"),
        ("Players: Sam, Wes, Ned, Eve\n" + deal("Deal {point[0]}: {it}"), "could be seat 0 or 2"),
        (written(passes=passes("{name} received {it}")), "'Ann received' is not"),
        (SHEET.replace("7C,3C", "7C,"), "trick 3 follows 7 plays"),
        (SHEET.replace("7C,3C", "3C,7C").replace("4C,KS", "KS,4C"), "while holding clubs"),
        (SHEET.replace(",Dan", ""), "line 1: .*4 columns"),
        ("Hand,Ann,Bob,Cat,Dan\n1,14,7,0,5\n2,0,0,13,13", "cards"),
        (
            "\n".join(map(",".join, zip(*[r.split(",") for r in SHEET.split()], strict=True))),
            "transpose",
        ),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_what_is_ambiguous_or_contradictory_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        Playthrough(parse_record(text))


ALL = [*SHEETS, *[written(**{part: form}) for part in FORMS for form in FORMS[part]]]
DAMAGE = [
    *'\n:;,|"()#=-.014SN \t\0ſ٣²',
    "",
    " to ",
    "Cat",
    "2C",
    "\nTrick",
    "\nſ: x\n",
    " " * 140_000,
]


@settings(max_examples=400)
@given(
    st.integers(0, len(ALL) - 1),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from(DAMAGE)), max_size=3),
)
def test_any_damage_to_any_form_gives_a_legal_game_or_a_refusal(index, changes):
    text = ALL[index]
    for place, cut, inserted in changes:
        start = int(place * len(text))
        text = text[:start] + inserted + text[start + cut :]
    with suppress(Refusal):
        record = parse_record(text)
        assert len(Playthrough(record).hand_ends) == len(record.hands)
