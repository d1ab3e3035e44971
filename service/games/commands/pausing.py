"""Stopping a timed game's clock, and starting it again."""

from hearts.rules.commands import Pause, Resume
from hearts.rules.events import GamePaused
from hearts.rules.refusal import Refusal
from service.games.bot_moves import settle
from service.games.call import Call, Outcome
from service.games.caller import Caller
from service.games.commands.seats import PLAYER_WAITS_MS
from service.games.draft import Draft
from service.games.state import GameState
from service.games.tokens import TokenIssuer
from service.store import clock

PAUSES_PER_HAND = 20


def pause(call: Call) -> Outcome:
    def edit(draft: Draft, caller: Caller, _: TokenIssuer) -> int | None:
        state = draft.state
        if not caller.hosts:
            raise caller.refusal("the host's token")
        if not _is_in_charge(state, caller):
            raise Refusal("forbidden", "A host who has resigned cannot pause the others' game.")
        if state.game.sheet.setup.turn_seconds is None:
            raise Refusal("wrong_phase", "This game has no clock, so it waits without a pause.")
        draft.run(Pause(), caller.actor(None))
        in_hand = call.services.repository.entries(state, state.hand_starts[-1], state.version)
        if sum(isinstance(each.event, GamePaused) for each in in_hand) >= PAUSES_PER_HAND:
            detail = f"A game may be paused {PAUSES_PER_HAND} times in a hand."
            raise Refusal("rate_limited", detail, retry_after=60)
        return caller.seat

    return call.change(edit)


def resume(call: Call) -> Outcome:
    def edit(draft: Draft, caller: Caller, _: TokenIssuer) -> int | None:
        if not (caller.hosts or may_resume(draft.state, caller)):
            raise caller.refusal("the host's token, or a seat's after 24 hours")
        draft.run(Resume(), caller.actor(None))
        settle(draft)
        return caller.seat

    return call.change(edit)


def may_pause(state: GameState, caller: Caller) -> bool:
    return _is_in_charge(state, caller) and state.deadline_ms is not None


def _is_in_charge(state: GameState, caller: Caller) -> bool:
    return caller.is_operator or (caller.hosts and not state.host_has_gone)


def may_resume(state: GameState, caller: Caller) -> bool:
    """A host who is losing, or has gone, cannot stop the game for the others."""
    if not state.game.sheet.is_paused or state.game.sheet.ending:
        return False
    is_left_paused = clock.now_ms() - state.turn_started_ms >= PLAYER_WAITS_MS
    return caller.hosts or (caller.seat is not None and (is_left_paused or state.host_has_gone))
