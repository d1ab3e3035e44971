"""What one request is about to append to a table."""

import time
from functools import cached_property
from typing import Any

from service.games import clock
from service.games.plan import Plan, read_plan
from service.games.projection import checkpoint_of, results_of, summary_of
from service.games.table import SYSTEM, Actor, Entry, Table
from service.rules.commands import Command
from service.rules.engine import decide
from service.rules.events import EVENT_NAMES, event_data
from service.store.chain import seal
from service.store.rows import Change, EventRow, Receipt, Summary


class Draft:
    def __init__(self, table: Table) -> None:
        self.base = self.table = table
        self.entries: list[Entry] = []
        self._rows: list[EventRow] = []

    @cached_property
    def plan(self) -> Plan:
        return read_plan(self.table.roster.plan)

    def run(self, command: Command, actor: Actor) -> None:
        """The actor is credited with the command's own event, and the system with the rest."""
        table = self.table
        events = decide(table.game, command)
        # A node with a slow clock must not make time run backwards in the log.
        at = max(clock.as_text(clock.now_ms()), table.recent[-1].at if table.recent else "")
        entries, digest = [], table.head_hash
        for seq, event in enumerate(events, start=table.version + 1):
            row = seal(digest, seq, EVENT_NAMES[type(event)], at, *actor, event_data(event))
            self._rows.append(row)
            entries.append(Entry(seq, at, *actor, event))
            digest, actor = row.hash, SYSTEM
        self.entries += entries
        self.table = table.after(entries, digest)

    def deal_if_due(self) -> None:
        if self.table.game.awaits_deal:
            self.run(self.plan.deal(self.table.game.hand_number + 1), SYSTEM)

    def revise(self, **changes: Any) -> None:
        roster = self.table.roster._replace(**changes)
        if roster != self.table.roster:
            revision = next_revision(roster.revision)
            self.table = self.table._replace(roster=roster._replace(revision=revision))

    def revise_seat(self, number: int, **changes: Any) -> None:
        seats = list(self.table.roster.seats)
        seats[number] = seats[number]._replace(**changes)
        self.revise(seats=tuple(seats))

    def as_change(self, receipt: Receipt | None = None) -> Change:
        base, table = self.base, self.table
        is_new = base.version == 0
        summary = summary_of(table)
        if is_new:
            columns = summary._asdict()
        else:
            pairs = zip(Summary._fields, summary, summary_of(base), strict=True)
            columns = {name: value for name, value, before in pairs if value != before}
        return Change(
            table.id,
            None if is_new else base.head,
            table.head,
            self._rows,
            columns,
            table.roster if is_new or table.roster is not base.roster else None,
            checkpoint_of(table) if table.hand_starts != base.hand_starts else None,
            results_of(table) if self.entries else (),
            receipt,
        )


def next_revision(revision: int = 0) -> int:
    """Microseconds, so that "revised since" can be asked across games."""
    return max(revision + 1, time.time_ns() // 1000)
