"""A game with all that the service knows around it, at one version."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hearts.rules.events import (
    CardPlayed,
    CardsPassed,
    GamePaused,
    GameResumed,
    HandDealt,
    PassesExchanged,
    SeatChanged,
    TrickWon,
)
from hearts.rules.game import NEW_GAME, Game, ScoreSheet, evolve
from hearts.rules.position import Position
from hearts.rules.refusal import Refusal
from service.games import sight
from service.games.codec import COMMON, LoggedEvent
from service.games.roster import Arrival, Roster
from service.store import clock
from service.store.chain import genesis
from service.store.rows import EventRow, Head

RECENT_ENTRIES = 16


class GameState(NamedTuple):
    id: str
    roster: Roster
    head_hash: bytes
    version: int = 0
    game: Game = NEW_GAME
    created_at: str = ""
    turn_start: EventRow | None = None
    """The event that began the turn."""
    choice_version: int = 0
    """The last version that changed what a seat may choose: no pass, pause or change of a seat."""
    hand_starts: tuple[int, ...] = ()
    sheet_at_deal: ScoreSheet = NEW_GAME.sheet
    recent: tuple[LoggedEvent, ...] = ()
    """The last few events, which spare live readers a query."""

    @property
    def head(self) -> Head:
        return Head(self.version, self.head_hash, self.roster.revision)

    @property
    def public_version(self) -> int:
        return sight.public_version(self.game, self.version, self.hand_starts)

    @property
    def visibility(self) -> str:
        return self.roster.visibility or self.game.sheet.setup.visibility

    @property
    def judged_as(self) -> Mapping[str, Any]:
        """What bots and the coach are told of the game. A puzzle keeps that of its source."""
        sheet = self.game.sheet
        own = {"max_hands": sheet.rules.max_hands, "is_duplicate": self.roster.is_duplicate}
        return sheet.setup.judged_as or own

    def as_bots_see(self, position: Position) -> Position:
        """Where each hand is scored by itself, every hand is played as a first one."""
        judged_as = self.judged_as
        max_hands = None if judged_as["is_duplicate"] else judged_as["max_hands"]
        if max_hands != position.rules.max_hands:
            position = position._replace(rules=replace(position.rules, max_hands=max_hands))
        if judged_as["is_duplicate"]:
            return position._replace(totals=(0, 0, 0, 0), hand_number=1)
        return position

    def is_unseen_by(self, seat: int) -> bool:
        return self.roster.seats[seat].arrival == Arrival.UNSEEN and not self.game.sheet.ending

    def require_unsealed(self) -> None:
        """Before anything that would copy this game's cards, or its seats, into another."""
        if self.roster.is_sealed:
            raise Refusal("tournament_open", "This must wait until the tournament has closed.")

    @property
    def turn_started_ms(self) -> int:
        assert self.turn_start
        if self.roster.restarted_at and self.roster.restarted_seq == self.turn_start.seq:
            return self.roster.restarted_at
        return clock.as_ms(self.turn_start.at)

    @property
    def deadline_ms(self) -> int | None:
        seconds = self.game.sheet.setup.turn_seconds
        if seconds is None or not self.to_move:
            return None
        return self.turn_started_ms + 1000 * seconds

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self.game.sheet.is_paused else self.game.awaited

    @property
    def chat(self) -> str:
        """Strangers get fixed phrases, which need no moderator and name no card."""
        has_strangers = self.visibility == "public" or self.roster.is_duplicate
        return self.roster.chat or ("phrases" if has_strangers else "text")

    @property
    def host_has_gone(self) -> bool:
        """There is none, or their player is suspended or has resigned."""
        if not (host := self.roster.profile_of(None)):
            return not self.roster.has_host
        seat = self.roster.seat_of(host.player_id)
        return host.is_suspended or (seat is not None and self.game.sheet.seats[seat].resigned)

    @property
    def has_people(self) -> bool:
        return "human" in [seat.kind for seat in self.game.sheet.seats]

    @property
    def people(self) -> list[int]:
        """The seats that are a person's, even while a bot stands in."""
        places = enumerate(zip(self.game.sheet.seats, self.roster.seats, strict=True))
        return [
            number
            for number, (seat, occupant) in places
            if seat.claimed_by and not seat.resigned and occupant.arrival != Arrival.KEPT
        ]

    @property
    def awaited_people(self) -> list[int]:
        seats = self.game.sheet.seats
        return [seat for seat in self.to_move if seats[seat].kind == "human"]

    @property
    def awaited_bots(self) -> list[int]:
        seats = self.game.sheet.seats
        return [seat for seat in self.to_move if seats[seat].kind == "bot"]

    def after(self, entries: Sequence[LoggedEvent]) -> "GameState":
        game, hand_starts, sheet_at_deal = self.game, self.hand_starts, self.sheet_at_deal
        turn_start, choice_version = self.turn_start, self.choice_version
        for row, event in _that_leave_a_trace(entries):
            game = evolve(game, event)
            if not isinstance(event, (CardsPassed, SeatChanged, GamePaused, GameResumed)):
                choice_version = row.seq
            if isinstance(event, (CardPlayed, TrickWon, PassesExchanged, GamePaused, GameResumed)):
                turn_start = row
            elif isinstance(event, HandDealt):
                turn_start, sheet_at_deal = row, game.sheet
                hand_starts = (*hand_starts, row.seq)
        return GameState(
            self.id,
            self.roster,
            row.hash,
            row.seq,
            game,
            self.created_at or entries[0].row.at,
            turn_start,
            choice_version,
            hand_starts,
            sheet_at_deal,
            (*self.recent, *entries[-RECENT_ENTRIES:])[-RECENT_ENTRIES:],
        )


def blank_state(game_id: str, roster: Roster) -> GameState:
    return GameState(game_id, roster, genesis(game_id))


def _that_leave_a_trace(entries: Sequence[LoggedEvent]) -> Sequence[LoggedEvent]:
    """Once the next hand is dealt, nothing is left of a play but its hand's score."""
    if len(entries) <= RECENT_ENTRIES:
        return entries
    places = reversed(range(len(entries)))
    deal = next((place for place in places if type(entries[place].event) is HandDealt), 0)
    return [*[each for each in entries[:deal] if each.row.type not in COMMON], *entries[deal:]]
