"""A table is a game's state with all that the service knows around it, at one version."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import orjson

from service.games import clock
from service.rules.events import (
    EVENT_TYPES,
    CardPlayed,
    CardsPassed,
    Event,
    HandDealt,
    PassesExchanged,
    TrickWon,
)
from service.rules.game import NEW_GAME, Game, Sheet, evolve
from service.rules.refusal import Refusal
from service.store.chain import FORMAT, genesis
from service.store.rows import EventRow, Head, Roster

RECENT_ENTRIES = 16
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, AssertionError)
"""What reading or applying a damaged event can raise."""


class Actor(NamedTuple):
    kind: str
    seat: int | None = None


SYSTEM = Actor("system")


class Entry(NamedTuple):
    """An event in its place in the log."""

    seq: int
    at: str
    actor_kind: str
    actor_seat: int | None
    event: Event


class Table(NamedTuple):
    id: str
    roster: Roster
    head_hash: bytes
    version: int = 0
    game: Game = NEW_GAME
    created_at: str = ""
    turn_started_at: str = ""
    version_before_passes: int = 0
    """The last version that was not a pass."""
    hand_starts: tuple[int, ...] = ()
    sheet_at_deal: Sheet = NEW_GAME.sheet
    recent: tuple[Entry, ...] = ()
    """The last few entries, which spare live readers a query."""

    @property
    def head(self) -> Head:
        return Head(self.version, self.head_hash, self.roster.revision)

    @property
    def public_version(self) -> int:
        """Events up to this one hide nothing from anybody."""
        return self.hand_starts[-1] - 1 if self.game.live_hand else self.version

    @property
    def deadline_ms(self) -> int | None:
        seconds = self.game.sheet.setup.turn_seconds
        if seconds is None or not self.game.awaited:
            return None
        return clock.as_ms(self.turn_started_at) + 1000 * seconds

    @property
    def has_people(self) -> bool:
        return any(seat.kind == "human" for seat in self.game.sheet.seats)

    @property
    def awaited_bots(self) -> list[int]:
        seats = self.game.sheet.seats
        return [seat for seat in self.game.awaited if seats[seat].kind == "bot"]

    def after(self, entries: Sequence[Entry], head_hash: bytes) -> "Table":
        game, hand_starts, sheet_at_deal = self.game, self.hand_starts, self.sheet_at_deal
        turn_started_at, before_passes = self.turn_started_at, self.version_before_passes
        for seq, at, _, _, event in entries:
            game = evolve(game, event)
            kind = type(event)
            if kind is not CardsPassed:
                before_passes = seq
            if kind is CardPlayed or kind is TrickWon or kind is PassesExchanged:
                turn_started_at = at
            elif kind is HandDealt:
                turn_started_at, hand_starts, sheet_at_deal = at, (*hand_starts, seq), game.sheet
        return Table(
            self.id,
            self.roster,
            head_hash,
            entries[-1].seq,
            game,
            self.created_at or entries[0].at,
            turn_started_at,
            before_passes,
            hand_starts,
            sheet_at_deal,
            (*self.recent, *entries[-RECENT_ENTRIES:])[-RECENT_ENTRIES:],
        )

    def replayed(self, rows: Sequence[EventRow]) -> "Table":
        try:
            return self.after(decode(rows), rows[-1].hash)
        except DAMAGE as error:
            raise corrupt() from error


def blank_table(game_id: str, roster: Roster) -> Table:
    return Table(game_id, roster, genesis(game_id))


def _reader(event_type: type[Event]) -> Callable[[str], Event]:
    def read(data: str) -> Event:
        return event_type(**orjson.loads(data))

    # Nine events in ten are one of about a thousand plays and tricks, which all games can share.
    return lru_cache(maxsize=4096)(read) if event_type in (CardPlayed, TrickWon) else read


_READERS = {name: _reader(event_type) for name, event_type in EVENT_TYPES.items()}


def decode(rows: Sequence[EventRow]) -> list[Entry]:
    new = tuple.__new__
    try:
        entries = [
            new(Entry, (seq, at, kind, seat, _READERS[name](data)))
            for seq, name, at, kind, seat, data, format_, _ in rows
            if format_ == FORMAT
        ]
    except DAMAGE as error:
        raise corrupt() from error
    if len(entries) != len(rows):
        raise corrupt()
    return entries


def corrupt() -> Refusal:
    return Refusal("corrupt_game", "This game's stored log is damaged. Its audit says where.")
