"""One hand, written down in many ways."""

import json
import re
from pathlib import Path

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
        seats("{name} passes {it}", [f"{a}, {b} and {c}" for a, b, c in HAND["passes"]]),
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
        "Final score: Ann 14, Bob 7, Cat 0, Dan 5",
        "Total points: 14 7 0 5",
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
