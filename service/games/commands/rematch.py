"""A finished game's one successor."""

from typing import Any

from service.games.access import (
    OPERATOR,
    Caller,
    identify,
    make_token,
    new_game_id,
    token_hash,
)
from service.games.bot_moves import settle
from service.games.commands.create import created
from service.games.committing import Outcome, Requester, change, commit
from service.games.deal_plan import new_plan
from service.games.draft import Draft
from service.games.roster import Notes, Occupant, next_revision
from service.games.services import Services
from service.games.state import GameState
from service.rules.commands import ChangeSeat
from service.rules.refusal import Refusal


def take_rematch_seat(
    services: Services, game_id: str, requester: Requester
) -> tuple[Outcome, str]:
    """The successor, and the caller's token for it, which is the same at every call."""
    successor_id = None
    while successor_id is None:
        state = services.repository.load(game_id)
        caller = identify(state, requester.credentials)
        seat = caller.own_seat()
        if not state.game.sheet.ending:
            raise Refusal("wrong_phase", "A rematch can be had once this game is over.")
        if state.game.hand is None:
            raise Refusal("wrong_phase", "This game never started, so it has no rematch.")
        if state.game.sheet.seats[seat].claimed_by is None:
            raise Refusal("forbidden", f"Seat {seat} belongs to no player.")
        successor_id = state.roster.rematch_id or _make_successor(
            services, state, caller, requester
        )
    token = make_token((requester.credentials.token or "").encode(), successor_id, f"seat {seat}")

    def take_seat(draft: Draft, *_: Any) -> int:
        game, occupant = draft.state.game, draft.state.roster.seats[seat]
        kind, _level, claimed_by, _changes = game.sheet.seats[seat]
        if occupant.token_hash != token_hash(token):
            if occupant.rotations:
                raise Refusal("seat_taken", "Your seat in the rematch now has another token.")
            if kind == "bot" and occupant.token_hash is None and not game.sheet.ending:
                draft.run(ChangeSeat(seat, "human", None, claimed_by), caller.actor)
            draft.revise_seat(seat, token_hash=token_hash(token))
        return seat

    return change(
        services.repository, successor_id, Requester(OPERATOR, requester.key), take_seat
    ), token


def _make_successor(
    services: Services, state: GameState, caller: Caller, requester: Requester
) -> str | None:
    """None if another seat made it first. The host and guest tokens carry over."""
    sheet = state.game.sheet
    occupants = tuple(Occupant(seat.name, seat.player_id) for seat in state.roster.seats)
    roster = state.roster._replace(
        revision=next_revision(),
        plan=new_plan().as_text(),
        seats=occupants,
        notes=Notes(tags=state.roster.notes.tags),
    )
    seats = [
        {"kind": kind, "level": level, "claimed_by": claimed_by}
        for kind, level, claimed_by, _ in sheet.seats
    ]
    setup = sheet.setup._replace(
        seats=seats, dealing="random", forked_from=None, rematch_of=state.id
    )
    successor = created(new_game_id(), roster, setup, caller.actor)
    settle(successor)
    finished = Draft(state)
    finished.revise(rematch_id=successor.state.id)
    stored = commit(services.repository, finished, successor, requester=requester)
    return successor.state.id if stored else None
