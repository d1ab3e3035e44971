"""The ways a game begins: new, imported, forked or as a rematch."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from service.bots.levels import DEFAULT_LEVEL, LEVELS
from service.games.access import OPERATOR, Caller, identify, make_token, new_game_id, token_hash
from service.games.bot_turns import settle
from service.games.committing import Mint, Outcome, change, commit, create
from service.games.draft import Draft, next_revision
from service.games.hearts import Hearts
from service.games.plan import Plan, new_plan, plan_commitment
from service.games.retries import Ask
from service.games.seating import bot_name, player_name, seat_token
from service.games.table import Actor, Entry, Table, blank_table
from service.pacing import taking_turns
from service.records.checking import Playthrough
from service.records.record import Record
from service.rules.cards import SEATS, Card
from service.rules.commands import ChangeSeat, Command, Create, Deal, Pass, Play
from service.rules.events import CardPlayed, CardsPassed, GameCreated, HandDealt
from service.rules.options import Rules
from service.rules.refusal import Refusal, invalid
from service.store.rows import Roster, SeatRow

IMPORT = Actor("import")


class Sitter(NamedTuple):
    """Who is to sit in a seat."""

    kind: str
    name: str | None = None
    level: str | None = None
    player_id: str | None = None


def against_bots(seat: int) -> list[Sitter]:
    return [Sitter("human" if number == seat else "bot") for number in SEATS]


def issued_tokens(outcome: Outcome) -> dict[str, Any]:
    """The tokens that the creator of a game receives."""
    table, mint = outcome.table, outcome.mint
    return {
        "host": mint.token(table.id, "host"),
        "guest": mint.token(table.id, "guest"),
        "seats": [
            seat_token(mint, table.id, number) if seat["kind"] == "human" else None
            for number, seat in enumerate(table.game.sheet.setup.seats)
        ],
    }


def new_game(
    hearts: Hearts,
    ask: Ask,
    caller: Caller,
    rules: Rules | None = None,
    seats: Sequence[Sitter] | None = None,
    seed: str | None = None,
    deals: Sequence[Sequence[Sequence[Card]]] | None = None,
    **table_options: Any,
) -> Outcome:
    plan = new_plan(seed, deals or ())
    setup = GameCreated((rules or Rules()).as_dict(), (), plan.dealing, **table_options)
    return _start(hearts, ask, caller, setup, _named(seats or against_bots(0)), plan)


def import_game(hearts: Hearts, ask: Ask, caller: Caller, record: Record) -> Outcome:
    history = Playthrough(record).commands
    names = record.players or [player_name(seat) for seat in SEATS]
    setup = GameCreated(record.rules.as_dict(), (), "imported")
    sitters = [Sitter("human", name) for name in names]
    return _start(hearts, ask, caller, setup, sitters, new_plan(), history)


def fork_game(
    hearts: Hearts,
    source: Table,
    ask: Ask,
    caller: Caller,
    at: int,
    seats: Sequence[Sitter] | None = None,
    bot_mode: str = "auto",
) -> Outcome:
    if at > source.version:
        raise invalid("/at", f"The game has only reached version {source.version}.")
    if at > source.public_version:
        raise Refusal("hand_in_progress", "A hand can be forked once it has been scored.")
    if not source.hand_starts or at < source.hand_starts[0]:
        raise invalid("/at", f"No hand had been dealt at version {at}.")
    if seats is None:
        to_move = hearts.tables.at(source, at).game.awaited or (0,)
        seats = against_bots(to_move[0] if caller.seat is None else caller.seat)
    for number, sitter in enumerate(seats):
        if sitter.kind == "open":
            raise invalid(f"/seats/{number}/kind", "A fork starts in play, so no seat is open.")
    private = source.game.sheet.setup.visibility == "private"
    setup = GameCreated(
        source.game.sheet.rules.as_dict(),
        (),
        "forked",
        bot_mode,
        "private" if private else "unlisted",
        forked_from={"game_id": source.id, "version": at},
    )
    plan = new_plan()
    history = list(_moves_of(hearts.tables.entries(source, 0, at), plan))
    return _start(hearts, ask, caller, setup, _named(seats), plan, history)


def _moves_of(entries: Sequence[Entry], plan: Plan) -> Iterable[Command]:
    for *_, event in entries:
        match event:
            case HandDealt():
                yield Deal(plan.deal(event.hand_number).secret, event.deal)
            case CardsPassed():
                yield Pass(event.seat, event.cards)
            case CardPlayed():
                yield Play(event.seat, event.card)


def _named(sitters: Sequence[Sitter]) -> list[Sitter]:
    alone = [sitter.kind for sitter in sitters].count("bot") == 3
    named = list(sitters)
    for seat, sitter in enumerate(sitters):
        if sitter.kind == "bot":
            name = sitter.name or bot_name(other.name for other in named)
            named[seat] = sitter._replace(name=name, level=sitter.level or DEFAULT_LEVEL)
        elif sitter.kind == "human" and not sitter.name:
            named[seat] = sitter._replace(name="You" if alone else player_name(seat))
    return named


def _start(
    hearts: Hearts,
    ask: Ask,
    caller: Caller,
    setup: GameCreated,
    sitters: Sequence[Sitter],
    plan: Plan,
    history: Sequence[Command] = (),
) -> Outcome:
    ask.require_own_key(caller)
    for sitter in sitters:
        caller.require_right_to_set(sitter.player_id)
    humans = [seat for seat in SEATS if sitters[seat].kind == "human"]
    seats = [
        {"kind": kind, "level": level, "claimed_by": "creator" if kind == "human" else None}
        for kind, _, level, _ in sitters
    ]
    creator = Actor("operator" if caller.role == "operator" else "host")

    def build(mint: Mint) -> tuple[Draft, int | None]:
        game_id = new_game_id()
        rows = [SeatRow(sitter.name, sitter.player_id) for sitter in sitters]
        for seat in humans:
            rows[seat] = rows[seat]._replace(token_hash=token_hash(seat_token(mint, game_id, seat)))
        host, guest = (token_hash(mint.token(game_id, label)) for label in ("host", "guest"))
        roster = Roster(next_revision(), host, guest, plan.as_text(), None, tuple(rows))
        actor = IMPORT if setup.dealing == "imported" else creator
        draft = _created(game_id, roster, setup._replace(seats=seats), actor)
        for command in taking_turns(history):
            draft.run(command, IMPORT._replace(seat=getattr(command, "seat", None)))
        settle(draft)
        return draft, humans[0] if len(humans) == 1 else None

    if any(sitter.level and not LEVELS[sitter.level].instant for sitter in sitters):
        hearts.search_pool.warm_up()
    return create(hearts.tables, ask, build)


def _created(game_id: str, roster: Roster, setup: GameCreated, actor: Actor) -> Draft:
    draft = Draft(blank_table(game_id, roster))
    draft.run(Create(setup._replace(plan_commitment=plan_commitment(roster.plan))), actor)
    return draft


def rematch(hearts: Hearts, game_id: str, ask: Ask) -> tuple[Outcome, str]:
    """The successor, and the caller's token for it, which is the same at every call."""
    successor_id = None
    while successor_id is None:
        table = hearts.tables.load(game_id)
        caller = identify(table, ask.credentials)
        seat = caller.own_seat()
        if not table.game.sheet.ending:
            raise Refusal("wrong_phase", "A rematch can be had once this game is over.")
        if table.game.hand is None:
            raise Refusal("wrong_phase", "This game never started, so it has no rematch.")
        if table.game.sheet.seats[seat].claimed_by is None:
            raise Refusal("forbidden", f"Seat {seat} belongs to no player.")
        successor_id = table.roster.rematch_id or _make_successor(hearts, table, caller)
    token = make_token((ask.credentials.token or "").encode(), successor_id, f"seat {seat}")

    def take_seat(draft: Draft, *_: Any) -> int:
        game, sitter = draft.table.game, draft.table.roster.seats[seat]
        kind, _level, claimed_by, _changes = game.sheet.seats[seat]
        if sitter.token_hash != token_hash(token):
            if sitter.rotations:
                raise Refusal("seat_taken", "Your seat in the rematch now has another token.")
            if kind == "bot" and sitter.token_hash is None and not game.sheet.ending:
                draft.run(ChangeSeat(seat, "human", None, claimed_by), caller.actor)
            draft.revise_seat(seat, token_hash=token_hash(token))
        return seat

    return change(hearts.tables, successor_id, Ask(OPERATOR, ask.retry), take_seat), token


def _make_successor(hearts: Hearts, table: Table, caller: Caller) -> str | None:
    """None if another seat made it first. The host and guest tokens carry over."""
    sheet = table.game.sheet
    sitters = tuple(SeatRow(seat.name, seat.player_id) for seat in table.roster.seats)
    roster = table.roster._replace(
        revision=next_revision(), plan=new_plan().as_text(), seats=sitters
    )
    seats = [
        {"kind": kind, "level": level, "claimed_by": claimed_by}
        for kind, level, claimed_by, _ in sheet.seats
    ]
    setup = sheet.setup._replace(
        seats=seats, dealing="random", forked_from=None, rematch_of=table.id
    )
    successor = _created(new_game_id(), roster, setup, caller.actor)
    settle(successor)
    finished = Draft(table)
    finished.revise(rematch_id=successor.table.id)
    return successor.table.id if commit(hearts.tables, finished, successor) else None
