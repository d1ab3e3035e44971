from collections.abc import Sequence
from typing import Any

from service.rules.events import (
    CardPlayed,
    CardsPassed,
    Event,
    GameCreated,
    GameEnded,
    HandDealt,
    HandScored,
    PassesExchanged,
    SeatChanged,
    TrickWon,
    event_data,
)


def visible_data(event: Event, reader: int | None, *, live: bool) -> dict[str, Any]:
    """An event's data for a seat or a spectator. `live` says that its hand is not yet public."""
    data = event_data(event)
    if not live:
        return data
    # No default case, so that the type checker asks what a new event hides.
    match event:
        case CardPlayed() | TrickWon() | SeatChanged() | GameCreated() | HandScored() | GameEnded():
            return data
        case HandDealt():
            return data | {"deal": _only_own(event.deal, reader), "secret": None}
        case CardsPassed():
            return data if event.seat == reader else data | {"cards": None}
        case PassesExchanged():
            return data | {"received": _only_own(event.received, reader)}


def _only_own(hands: Sequence[Sequence[str]], reader: int | None) -> list[Sequence[str] | None]:
    return [cards if seat == reader else None for seat, cards in enumerate(hands)]
