"""What each caller may see of a game. Nothing else in the service decides that."""

from collections.abc import Sequence
from typing import Any

from hearts.rules.events import (
    CardPlayed,
    CardsPassed,
    Event,
    GameCreated,
    GameEnded,
    GamePaused,
    GameResumed,
    HandDealt,
    HandScored,
    PassesExchanged,
    SeatChanged,
    TrickWon,
)
from hearts.rules.game import Game
from hearts.rules.options import PASS_OFFSETS
from hearts.rules.refusal import Refusal
from hearts.rules.scoring import fixed_hands, moon_shooter, points_taken
from service.games.caller import Caller
from service.games.roster import Occupant
from service.store.rows import EventRow


def sees_all_at(caller: Caller, version: int, public_version: int) -> bool:
    return version <= public_version or (caller.is_operator and caller.asks_for_secrets)


def is_open_without_token(visibility: str) -> bool:
    return visibility in ("public", "unlisted")


def only_visibility_listed(caller: Caller) -> str | None:
    return None if caller.is_operator else "public"


def public_version(game: Game, version: int, hand_starts: Sequence[int]) -> int:
    """Events up to this one hide nothing from anybody who may read the game."""
    return hand_starts[-1] - 1 if game.live_hand else version


def require_public(version: int, public_version: int, detail: str) -> None:
    """Before anything that shows all four hands as they were at a version."""
    if version > public_version:
        raise Refusal("hand_in_progress", detail)


def visible_data(
    event: Event, data: dict[str, Any], caller: Caller, seq: int, public_version: int
) -> dict[str, Any]:
    """An event's stored `data`, less what the reader may not see while its hand is live."""
    if sees_all_at(caller, seq, public_version):
        return data
    # No default case, so that the type checker asks what a new event hides.
    match event:
        case CardPlayed() | TrickWon() | SeatChanged() | GameCreated() | HandScored() | GameEnded():
            return data
        case GamePaused() | GameResumed():
            return data
        case HandDealt():
            return data | {"deal": _only_own(event.deal, caller.seat), "secret": None}
        case CardsPassed():
            return data if event.seat == caller.seat else data | {"cards": None}
        case PassesExchanged():
            return data | {"received": _only_own(event.received, caller.seat)}


def _only_own(hands: Sequence[Sequence[str]], own: int | None) -> list[Sequence[str] | None]:
    return [cards if seat == own else None for seat, cards in enumerate(hands)]


def last_with_public_hash(rows: Sequence[EventRow]) -> EventRow | None:
    """A hash within a hand is never shown: a pass has so few possibilities that it would tell."""
    return next((row for row in reversed(rows) if row.type in ("hand_scored", "game_ended")), None)


def visible_state(
    game: Game, occupants: Sequence[Occupant], caller: Caller, version: int, public_version: int
) -> dict[str, Any]:
    """The play up to a version, and who sits where."""
    sheet, hand = game
    tricks = hand.tricks if hand else ()
    held = hand.held if hand else ((), (), (), ())
    points = points_taken(tricks)
    face_up = sees_all_at(caller, version, public_version) and hand is not None
    return {
        "phase": game.phase,
        "seats": [
            {
                "seat": number,
                "kind": seat.kind,
                "level": seat.level,
                "claimed_by": seat.claimed_by,
                "resigned": seat.resigned,
                "reserved": seat.reserved,
                "cards_left": len(held[number]),
                "hand_points": points[number],
                "cards": held[number] if face_up else None,
                "legal_cards": game.legal_cards(number) if face_up else None,
                "name": None if seat.kind == "open" else occupants[number].name,
                **({"player_id": occupants[number].holder_id} if caller.is_operator else {}),
            }
            for number, seat in enumerate(sheet.seats)
        ],
        "hand_number": game.hand_number,
        "pass_direction": hand.dealt.pass_direction if hand else None,
        "pass_offset": PASS_OFFSETS[hand.dealt.pass_direction] if hand else None,
        "awaiting": game.awaited,
        "paused": sheet.is_paused,
        "hearts_broken": hand.hearts_broken if hand else False,
        "sole_taker": moon_shooter(tricks),
        "tricks": [
            {"leader": leader, "cards": cards, "winner": winner, "points": worth}
            for leader, cards, winner, worth in tricks
        ],
        "current_trick": {
            "leader": hand.leader if hand and len(tricks) < 13 else None,
            "cards": hand.trick if hand else (),
        },
        "fixed_hands": fixed_hands(sheet.rules, sheet.setup.starting_totals),
        "scores": sheet.scores,
        "totals": sheet.totals,
        "winners": sheet.ending.winners if sheet.ending else (),
        "end_reason": sheet.ending.reason if sheet.ending else None,
        "you": None if caller.seat is None else _own_side(game, caller.seat),
    }


def visible_tags(tags: Sequence[str], caller: Caller) -> dict[str, Any]:
    return {"tags": tags} if caller.is_operator else {}


def _own_side(game: Game, seat: int) -> dict[str, Any]:
    hand = game.hand
    choice = hand.choice(game.sheet.rules, seat) if hand and seat in game.awaited else None
    restricted = hand and choice and len(choice.cards) < len(hand.held[seat])
    return {
        "seat": seat,
        "cards": hand.held[seat] if hand else (),
        "legal_cards": choice.cards if choice else (),
        "restriction": (
            {"code": choice.code, "detail": choice.detail} if choice and restricted else None
        ),
        "passed": hand.passed[seat] if hand else (),
        "received": hand.received(seat) if hand else (),
    }


def without_cards(data: dict[str, Any]) -> dict[str, Any]:
    """An event's `data`, for a reader who is to learn no card of a sealed game."""
    hidden = dict.fromkeys(("card", "cards", "secret")) | dict.fromkeys(
        ("deal", "received"), [None] * 4
    )
    return {name: hidden.get(name, value) for name, value in data.items()}
