"""The facts of a scored hand, read from its events without playing it through."""

from typing import NamedTuple

from hearts.rules.cards import QUEEN_OF_SPADES
from hearts.rules.events import CardPlayed, CardsPassed, HandScored, TrickWon
from service.games.caller import ActorKind
from service.games.codec import LoggedEvent
from service.games.queries.history import hand_span
from service.games.repository import Repository, corrupt
from service.games.state import GameState
from service.store import clock
from service.store.rows import EventRow


class ScoredHand(NamedTuple):
    entries: list[LoggedEvent]
    """From the deal to the score."""
    score: HandScored
    queen_taker: int

    @property
    def ended_at(self) -> str:
        return self.entries[-1].row.at

    @property
    def ended_ms(self) -> int:
        try:
            return clock.as_ms(self.ended_at)
        except ValueError as error:
            raise corrupt() from error

    def moves_of(self, seat: int) -> list[EventRow]:
        return [
            row
            for row, event in self.entries
            if isinstance(event, (CardsPassed, CardPlayed)) and event.seat == seat
        ]

    def moon_for(self, seat: int) -> str | None:
        shooter = self.score.moon
        return None if shooter is None else "made" if shooter == seat else "conceded"


def scored_hand(repository: Repository, state: GameState, number: int) -> ScoredHand:
    first, last = hand_span(state, number)
    entries = repository.entries(state, first - 1, last)
    is_queen_on_table, queen_taker = False, 0
    for count, (_, event) in enumerate(entries, start=1):
        if isinstance(event, CardPlayed):
            is_queen_on_table |= event.card == QUEEN_OF_SPADES
        elif isinstance(event, TrickWon) and is_queen_on_table:
            is_queen_on_table, queen_taker = False, event.seat
        elif isinstance(event, HandScored):
            return ScoredHand(entries[:count], event, queen_taker)
    raise corrupt()


def is_copied(state: GameState, move: EventRow) -> bool:
    """Whether a fork took the move over from its source."""
    return move.actor_kind == ActorKind.IMPORT and state.game.sheet.setup.dealing == "forked"


def is_own(state: GameState, move: EventRow) -> bool:
    """Whether the seat's player chose it, here or at the table where it was written down."""
    by_a_person = move.actor_kind in (ActorKind.PLAYER, ActorKind.OPERATOR, ActorKind.IMPORT)
    return by_a_person and not is_copied(state, move)
