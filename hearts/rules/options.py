"""House rules and their presets.

An option is declared once, as a field of `Rules`. Validation, the API's schemas, storage,
records, the bots' encoding and the card table's form and words all follow from it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

PASS_OFFSETS = {"left": 1, "right": 3, "across": 2, "hold": 0}
MOST_HANDS = 200
ANY = "*"
_PASS = "Before a hand, choose three cards to give away. You then get three from another player."


class Option(NamedTuple):
    default: Any
    label: str
    description: str
    topic: str
    phrases: Mapping[Any, str]
    lessons: Mapping[Any, str]
    bounds: tuple[int, int] | None
    values: tuple[str, ...]
    whole_game: tuple[str, ...]

    @property
    def json_type(self) -> str:
        types: dict[type, str] = {bool: "boolean", str: "string", tuple: "array"}
        return types.get(type(self.default), "integer")

    def described(self) -> dict[str, Any]:
        """As JSON, for a front end to build its form and its words from."""
        return {
            "description": self.description,
            "type": self.json_type,
            "default": self.default,
            **({"values": self.values} if self.values else {}),
            **({"minimum": self.bounds[0], "maximum": self.bounds[1]} if self.bounds else {}),
            "label": self.label,
            "topic": self.topic,
            "phrases": {str(value).lower(): text for value, text in self.phrases.items()},
            "lessons": {str(value).lower(): text for value, text in self.lessons.items()},
            "whole_game": self.whole_game,
        }


def option(
    default: Any,
    label: str,
    description: str,
    *,
    topic: Literal["pass", "play", "breaking", "scoring", "moon", "end"],
    phrases: Mapping[Any, str],
    lessons: Mapping[Any, str] | None = None,
    bounds: tuple[int, int] | None = None,
    values: tuple[str, ...] = (),
    whole_game: tuple[str, ...] = (),
) -> Any:
    """A flag, a number within `bounds`, one of the keys of `phrases`, or a cycle of `values`.

    By value, `phrases` has a few words for a list of tables, and `lessons` a sentence for the
    `topic` of "How to play". `ANY` is every other value but the default, and `{}` shows it.
    `whole_game` has the values that look beyond one hand.
    """
    values = tuple(phrases) if isinstance(default, str) else values
    lessons = lessons or {}
    declared = Option(
        default, label, description, topic, phrases, lessons, bounds, values, whole_game
    )
    return field(default=default, metadata={"option": declared})


@dataclass(frozen=True, slots=True)
class Rules:
    """Add an option last, with the standard game as its default and first value."""

    preset: str = "standard"
    target_score: int = option(
        100,
        "Game to",
        "The game ends after a hand that leaves any total at or above it.",
        bounds=(1, 1000),
        topic="end",
        phrases={ANY: "to {}"},
        whole_game=(ANY,),
    )
    max_hands: int | None = option(
        None,
        "Most hands",
        "The game also ends after this many hands, tied or not. With no value, after 200.",
        bounds=(1, MOST_HANDS),
        topic="end",
        phrases={1: "at most 1 hand", ANY: "at most {} hands"},
        whole_game=(ANY,),
    )
    passing: tuple[str, ...] = option(
        ("left", "right", "across", "hold"),
        "Passing",
        "The cycle of directions, hand by hand. A hold is a hand with no pass.",
        values=tuple(PASS_OFFSETS),
        topic="pass",
        phrases={"hold": "no passing", ANY: "passing {}"},
        lessons={
            "hold": "There is no passing in this game: you play the cards you are dealt.",
            **{way: f"{_PASS} The pass always goes {way}." for way in ("left", "right", "across")},
            **dict.fromkeys(
                ("left,right,across,hold", ANY),
                f"{_PASS} The direction changes with each hand: {{}}, and round again.",
            ),
        },
    )
    queen_breaks_hearts: str = option(
        "never",
        "The queen breaks hearts",
        "Whether the queen of spades breaks hearts. A discard is a play on another suit's lead.",
        topic="breaking",
        phrases={
            "never": "only hearts break hearts",
            "when_discarded": "a discarded Q♠ breaks hearts",
            "always": "Q♠ breaks hearts",
        },
        lessons={
            "never": "The queen of spades does not break hearts.",
            "when_discarded": "So does the queen of spades, when she is played on another suit.",
            "always": "So does the queen of spades, whenever she is played.",
        },
    )
    hearts_must_be_broken: bool = option(
        True,
        "Hearts must be broken",
        "No heart is led before one is played, unless the leader has only hearts.",
        topic="breaking",
        phrases={False: "hearts may be led at any time"},
        lessons={
            True: "You cannot lead a heart until hearts are broken, unless you hold nothing else.",
            False: "In this game you may lead a heart after the first trick, broken or not.",
        },
    )
    may_lead_heart_instead_of_queen: bool = option(
        False,
        "A heart instead of the queen",
        "A leader with only hearts and the queen of spades may lead a heart.",
        topic="breaking",
        phrases={True: "a heart may be led instead of Q♠"},
        lessons={True: "If you hold only hearts and the queen, you may always lead a heart."},
    )
    points_on_first_trick: bool = option(
        False,
        "Points on the first trick",
        "Hearts and the queen of spades may be discarded on the first trick.",
        topic="play",
        phrases={True: "points on the first trick"},
        lessons={
            False: "No heart or queen of spades may go on the first trick, "
            "unless you hold nothing else.",
            True: "Points may be played on the first trick too.",
        },
    )
    opening_lead: str = option(
        "two_of_clubs",
        "Opening lead",
        "What the holder of the 2 of clubs must open with.",
        topic="play",
        phrases={"two_of_clubs": "2♣ opens", "any_club": "any club opens"},
        lessons={
            "two_of_clubs": "Whoever holds the two of clubs opens the hand with it.",
            "any_club": "Whoever holds the two of clubs opens the hand with any club.",
        },
    )
    moon: str = option(
        "add",
        "Shooting the moon",
        "A moon adds 26 to the others or takes 26 from the shooter. Adding loses where it "
        "would end the game with the shooter not among the lowest.",
        topic="moon",
        phrases={
            "add": "a moon adds 26",
            "subtract": "a moon subtracts 26",
            "add_unless_losing": "a moon adds 26, unless that loses",
        },
        lessons={
            "add": "For a moon you score nothing, and everyone else gets 26.",
            "subtract": "For a moon you take 26 off your own score.",
            "add_unless_losing": "For a moon everyone else gets 26. "
            "If that would end the game with you losing, you take 26 off instead.",
        },
        whole_game=("add_unless_losing",),
    )
    sun_doubles: bool = option(
        False,
        "Shooting the sun",
        "A moon with all 13 tricks counts 52.",
        topic="moon",
        phrases={True: "all 13 tricks count 52"},
        lessons={True: "Take all 13 tricks as well, and it counts 52."},
    )
    jack_of_diamonds: int = option(
        0,
        "Jack of diamonds",
        "Points for taking it. Never needed for a moon, and kept after one.",
        bounds=(-10, 0),
        topic="scoring",
        phrases={ANY: "J♦ {}"},
        lessons={ANY: "The jack of diamonds scores {}."},
    )
    no_tricks_bonus: int = option(
        0,
        "Bonus for no tricks",
        "Points for taking no trick. Not given in a moon hand.",
        bounds=(-10, 0),
        topic="scoring",
        phrases={ANY: "no tricks {}"},
        lessons={ANY: "Taking no trick at all scores {}, unless someone shoots the moon."},
    )
    ties: str = option(
        "shared",
        "Ties",
        "Whether equal lowest totals share the win or play another hand.",
        topic="end",
        phrases={"shared": "ties share the win", "play_on": "ties play on"},
        lessons={
            "shared": "Equal lowest totals share the win.",
            "play_on": "If the lowest totals are equal, play goes on, but never past a hand limit.",
        },
        whole_game=(ANY,),
    )

    def pass_direction(self, hand_number: int) -> str:
        return self.passing[(hand_number - 1) % len(self.passing)]

    def __repr__(self) -> str:
        changed = [each.name for each in fields(self) if getattr(self, each.name) != each.default]
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _NAMES} | {"passing": list(self.passing)}


_NAMES = [each.name for each in fields(Rules)]
OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Rules)[1:]}
ALWAYS_STORED = frozenset(_NAMES[: _NAMES.index("ties") + 1])
"""A game's first event has these, and a later option only where it differs from the preset."""

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "short": {"target_score": 50},
    "omnibus": {"jack_of_diamonds": -10},
    "queen_breaks": {"queen_breaks_hearts": "when_discarded"},
    "open_spiel": {"queen_breaks_hearts": "always"},
}


def resolve_rules(choices: Mapping[str, Any]) -> Rules:
    """The rules that a preset and its overrides add up to. The choices are already valid."""
    options = PRESETS[choices.get("preset", "standard")] | dict(choices)
    if "passing" in options:
        options["passing"] = tuple(options["passing"])
    return Rules(**options)
