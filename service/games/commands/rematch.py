"""A finished game's one successor."""

from dataclasses import replace
from typing import Any

from hearts.bots.levels import DEFAULT_LEVEL
from hearts.deal_plan import new_plan
from hearts.rules.commands import ChangeSeat
from hearts.rules.options import Rules
from hearts.rules.refusal import Refusal
from service.games.bot_moves import bot_name, settle, stand_in_level
from service.games.call import Call, Outcome
from service.games.caller import OPERATOR, Caller
from service.games.commands.create import created
from service.games.commands.seats import adopt_seat, take_kept_seat
from service.games.draft import Draft
from service.games.roster import Arrival, Occupant, Roster
from service.games.state import GameState
from service.games.tokens import Kind, make_token
from service.store import clock

WAIT_WITH_NO_HOST_MS = 60_000


def take_rematch_seat(
    call: Call, start: str = "at_once", rules: Rules | None = None
) -> tuple[Outcome, str]:
    """The successor, and the caller's token for it, which is the same at every call."""
    successor_id = None
    while successor_id is None:
        state, caller = call.game()
        seat = caller.own_seat()
        _require_rematchable(state, seat)
        successor_id = state.roster.rematch_id
        if successor_id is None:
            finished, successor = Draft(state), _successor(call, state, caller, start, rules)
            finished.revise(rematch_id=successor.state.id)
            if call.commit(finished, successor):
                successor_id = successor.state.id
    token = _seat_token(caller, successor_id)

    def take_seat(draft: Draft, *_: object) -> int:
        game, roster, player = draft.state.game, draft.state.roster, caller.player
        place, occupant = game.sheet.seats[seat], roster.seats[seat]
        if roster.find(token):
            return seat
        if not _is_kept_for(caller, draft.state):
            raise Refusal("seat_taken", "Your seat in the rematch is no longer kept for you.")
        if player:
            draft.also(player.confirm)
            if occupant.holder_id != player.id:  # They adopted the old seat since.
                adopt_seat(draft, seat, player)
        is_stood_in_for = place.kind == "bot" and not place.resigned and not game.sheet.ending
        if is_stood_in_for and not roster.tokens_of(seat):
            draft.run(ChangeSeat(seat, "human", None, place.claimed_by), caller.actor(seat))
        if not (occupant.holder_id or player):
            draft.set_seat_tokens(seat)
        draft.add_seat_token(seat, caller.obtains(token, Kind.SEAT, seat))
        take_kept_seat(draft, seat, caller.actor(seat))
        return seat

    # The earlier game has admitted them.
    return replace(call, caller=OPERATOR, game_id=successor_id).change(take_seat), token


def may_rematch(call: Call, state: GameState, caller: Caller) -> bool:
    try:
        _require_rematchable(state, caller.own_seat())
        if state.roster.rematch_id is None:
            return True
        successor = call.services.repository.load(state.roster.rematch_id)
    except Refusal:
        return False
    has_taken_it = successor.roster.find(_seat_token(caller, successor.id)) is not None
    return has_taken_it or _is_kept_for(caller, successor)


def _seat_token(caller: Caller, successor_id: str) -> str:
    return make_token((caller.token or "").encode(), successor_id, f"seat {caller.seat}")


def _is_kept_for(caller: Caller, successor: GameState) -> bool:
    seat, player = caller.own_seat(), caller.player
    occupant = successor.roster.seats[seat]
    if player and occupant.holder_id:
        return occupant.holder_id == player.id
    return bool(successor.game.sheet.seats[seat].claimed_by) and not occupant.is_released


def _require_rematchable(state: GameState, seat: int) -> None:
    state.require_unsealed()
    if not state.game.sheet.ending:
        raise Refusal("wrong_phase", "A rematch can be had once this game is over.")
    if state.game.hand is None:
        raise Refusal("wrong_phase", "This game never started, so it has no rematch.")
    if state.game.sheet.seats[seat].claimed_by is None:
        raise Refusal("forbidden", f"Seat {seat} belongs to no player.")


def _successor(
    call: Call, state: GameState, caller: Caller, start: str, rules: Rules | None
) -> Draft:
    """The host, the guests' token and the tags carry over. Features' rows do not."""
    sheet, roster = state.game.sheet, state.roster
    left_out = _left_out(call, roster, caller.seat)
    if roster.host_player_id in left_out:
        roster = roster._replace(host_player_id=None, tokens=())
    places: list[dict[str, Any]] = []
    occupants: list[Occupant] = []
    for number, (seat, before) in enumerate(zip(sheet.seats, roster.seats, strict=True)):
        never_came = before.arrival == Arrival.KEPT and number != caller.seat
        if never_came or before.holder_id in left_out:
            places.append({"kind": "bot", "level": DEFAULT_LEVEL, "claimed_by": None})
            occupants.append(Occupant(bot_name(each.name for each in (*roster.seats, *occupants))))
            continue
        places.append(_seat_setup(state, number, start == "when_all_join"))
        occupant, player_id = Occupant(before.name, is_adopted=before.is_adopted), before.holder_id
        if seat.claimed_by and number != caller.seat:
            occupants.append(occupant._replace(kept_for=player_id, arrival=Arrival.KEPT.value))
        else:
            occupants.append(occupant._replace(player_id=player_id, owner_id=player_id))
    setup = sheet.setup._replace(
        rules=(rules or sheet.rules).as_dict(),
        seats=places,
        dealing="random",
        visibility=state.visibility,
        forked_from=None,
        judged_as=None,
        starting_totals=None,
        rematch_of=state.id,
    )
    successor = created(
        setup,
        new_plan(),
        caller.actor(caller.seat),
        host_player_id=roster.host_player_id,
        seats=tuple(occupants),
        removed=roster.removed,
        chat=state.chat,
        starts_at=None if roster.has_host else clock.now_ms() + WAIT_WITH_NO_HOST_MS,
        tokens=tuple(each for each in roster.tokens if each.kind != Kind.SEAT),
        tags=roster.tags,
    )
    settle(successor)
    return successor


def _left_out(call: Call, roster: Roster, asker: int | None) -> set[str]:
    """Of two with a block between them, the asker stays, or else the host, or the lower seat."""
    left_out: set[str] = set()
    avoided: set[str] = set()
    present = [n for n, each in enumerate(roster.seats) if each.arrival != Arrival.KEPT]
    for profile in filter(None, map(roster.profile_of, (asker, None, *present))):
        if profile.public_id in avoided:
            left_out.add(profile.player_id)
        else:
            avoided |= call.services.players.avoided_by(profile.public_id)
    return left_out


def _seat_setup(state: GameState, number: int, reserves: bool) -> dict[str, Any]:
    seat, occupant = state.game.sheet.seats[number], state.roster.seats[number]
    setup = {"kind": seat.kind, "level": seat.level, "claimed_by": seat.claimed_by}
    is_erased = not (occupant.name or occupant.holder_id or state.roster.tokens_of(number))
    if seat.claimed_by is None:
        return setup
    if reserves and not is_erased:
        return setup | {"kind": "human", "level": None, "reserved": True}
    if is_erased or seat.resigned:
        return setup | {"kind": "bot", "level": stand_in_level(state)}
    return setup
