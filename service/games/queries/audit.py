"""Checking a game from its stored rows alone, and remaking what is derived from them."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from service.games.access import Credentials, identify_by
from service.games.plan import plan_commitment, read_plan
from service.games.projection import projection_of
from service.games.table import DAMAGE, Table, blank_table, decode
from service.games.tables import Tables
from service.pacing import taking_turns
from service.rules.cards import sort_cards
from service.rules.commands import Abandon, ChangeSeat, Command, Create, Deal, Pass, Play
from service.rules.engine import decide
from service.rules.events import (
    EVENT_NAMES,
    CardPlayed,
    CardsPassed,
    Event,
    GameCreated,
    GameEnded,
    HandDealt,
    HandScored,
    SeatChanged,
)
from service.rules.refusal import Refusal
from service.store import derived, log
from service.store.chain import follows
from service.store.errors import Conflict
from service.store.rows import EventRow, Head, Projection, Roster


class Fault(NamedTuple):
    """Its words are fixed, so that an audit cannot give away a live hand."""

    seq: int | None
    check: str
    detail: str


class Audit(NamedTuple):
    table: Table
    """After the last good event."""
    public_head: EventRow | None
    fault: Fault | None


def audit_for(tables: Tables, game_id: str, credentials: Credentials) -> Audit:
    """The reader is admitted without a replay, so that a damaged game can be audited."""
    _, roster, _ = tables.opening(game_id)
    try:
        [created] = decode(log.read_events(tables.database, game_id, through=1))
        assert isinstance(created.event, GameCreated)
        visibility = created.event.visibility
    except (Refusal, *DAMAGE):
        summary = derived.read_projection(tables.database, game_id).summary
        visibility = summary.visibility if summary else "private"
    identify_by(roster, visibility, credentials)
    return audit(tables, game_id)


def audit(tables: Tables, game_id: str) -> Audit:
    database = tables.database
    head, roster, _ = tables.opening(game_id)
    # Read in this order, a move made meanwhile shows as a head that has moved, never as a fault.
    stored = derived.read_projection(database, game_id)
    rows = log.read_events(database, game_id)
    in_play = database.head(game_id) != head
    result = check_log(game_id, roster, rows)
    if result.fault:
        return result
    return result._replace(fault=_check_projection(result.table, rows, head, stored, in_play))


def check_log(game_id: str, roster: Roster, rows: Sequence[EventRow]) -> Audit:
    table, public_head = blank_table(game_id, roster), None
    due: list[Event] = []
    for seq, row in enumerate(taking_turns(rows), start=1):
        if row.seq != seq:
            return Audit(table, public_head, Fault(seq, "sequence", "The event is missing."))
        if not follows(table.head_hash, row):
            detail = "The event does not match its hash: it was changed or moved."
            return Audit(table, public_head, Fault(seq, "hash", detail))
        try:
            [entry] = decode([row])
            due = due or decide(table.game, _command_behind(entry.event))
            fault = _check_event(seq, entry.event, due.pop(0), table)
            if not fault:
                table = table.after([entry], row.hash)
        except (Refusal, *DAMAGE):
            fault = Fault(seq, "rules", "The rules do not allow this event here.")
        if fault:
            return Audit(table, public_head, fault)
        if isinstance(entry.event, HandScored | GameEnded):
            public_head = row
    if due or not rows or table.game.awaits_deal:
        return Audit(table, public_head, _missing_after(table))
    return Audit(table, public_head, None)


def _command_behind(event: Event) -> Command:
    match event:
        case CardPlayed():
            return Play(*event)
        case CardsPassed():
            return Pass(*event)
        case HandDealt():
            return Deal(event.secret, None if event.shuffled else event.deal)
        case SeatChanged():
            return ChangeSeat(*event)
        case GameCreated():
            return Create(event)
        case GameEnded():
            return Abandon()
    raise ValueError("only another event causes this one")


def _check_event(seq: int, stored: Event, due: Event, table: Table) -> Fault | None:
    if type(stored) is not type(due) or _canonical(stored) != _canonical(due):
        if isinstance(due, HandDealt):
            return Fault(seq, "deal", "The deal does not match its secret and commitment.")
        return Fault(seq, "rules", f"The rules give another {EVENT_NAMES[type(due)]} here.")
    plan = table.roster.plan
    if isinstance(stored, GameCreated) and stored.plan_commitment != plan_commitment(plan):
        return Fault(seq, "deal", "The game's seed or fixed deals were changed.")
    if isinstance(stored, HandDealt) and not _as_planned(stored, table):
        return Fault(seq, "deal", "The deal is not made in the way that the game announced.")
    return None


def _canonical(event: Event) -> bytes:
    return orjson.dumps(tuple(event), option=orjson.OPT_SORT_KEYS)


def _as_planned(dealt: HandDealt, table: Table) -> bool:
    if table.game.sheet.setup.dealing in ("imported", "forked"):
        return True
    plan = read_plan(table.roster.plan)
    planned = plan.deal(dealt.hand_number)
    if planned.given:
        return [sort_cards(cards) for cards in planned.given] == list(map(tuple, dealt.deal))
    return dealt.shuffled and (plan.seed is None or dealt.secret == planned.secret)


def _missing_after(table: Table) -> Fault:
    return Fault(table.version + 1, "sequence", "The log stops before its recorded end.")


def _check_projection(
    table: Table, rows: Sequence[EventRow], head: Head | None, stored: Projection, in_play: bool
) -> Fault | None:
    summary = stored.summary
    if summary and isinstance(summary.version, int) and summary.version > table.version:
        return _missing_after(table)
    if in_play and summary:
        # Only the summary was read at one moment; the other rows may be from the next.
        table = blank_table(table.id, table.roster).replayed(rows[: summary.version])
        stored = projection_of(table)._replace(summary=summary)
    names = ("summary", "checkpoint", "results")
    pairs = zip(names, stored, projection_of(table), strict=True)
    wrong = [name for name, found, right in pairs if found != right]
    if head and head.revision != table.roster.revision:
        wrong.append("revision")
    if wrong:
        detail = f"Derived rows disagree with the log ({', '.join(wrong)}). Run `hearts rebuild`."
        return Fault(None, "projection", detail)
    return None


def rebuild(tables: Tables, game_id: str) -> Fault | None:
    """Remake a game's derived rows. A damaged log is reported, and its rows left as they are."""
    while True:
        _, roster, _ = tables.opening(game_id)
        result = check_log(game_id, roster, log.read_events(tables.database, game_id))
        if result.fault:
            return result.fault
        try:
            derived.replace_projection(tables.database, game_id, projection_of(result.table))
        except Conflict:
            continue
        return None
