"""Joining a game, and changing who sits in a seat."""

from typing import Any

from hearts.bots.levels import DEFAULT_LEVEL
from hearts.rules.cards import SEATS
from hearts.rules.commands import ChangeSeat
from hearts.rules.engine import wrong_phase
from hearts.rules.game import Seat
from hearts.rules.refusal import Refusal, invalid
from service.games.bot_moves import bot_name, require_assistance, settle, stand_in_level
from service.games.call import Call, Outcome
from service.games.caller import Actor, ActorKind, Caller, Player, Role
from service.games.commands.inviting import invite, is_kept_away
from service.games.draft import Draft
from service.games.roster import Arrival, Occupant, player_name
from service.games.state import GameState
from service.games.tokens import Kind, TokenIssuer
from service.store import clock

CHANGES_PER_HAND = 20
HOST_WAITS_MS = 5 * 60 * 1000
HOST_WAITS_TIMEOUTS = 3
PLAYER_WAITS_MS = 24 * 3600 * 1000
_TOWARDS_PLAY = {("open", "human"), ("open", "bot"), ("human", "bot")}


def join(
    call: Call, seat: int | None = None, name: str | None = None, player_id: str | None = None
) -> Outcome:
    def edit(draft: Draft, caller: Caller, issuer: TokenIssuer) -> int:
        caller.require_right_to_set("a player_id", player_id)
        call.require_own_key(caller)
        player = caller.player
        if caller.seat is not None and not caller.is_operator:
            taken = caller.seat
            take_kept_seat(draft, taken, caller.actor(taken))
            if caller.held:
                return taken
        else:
            _require_welcome(call, draft.state, caller)
            joiner = player.id if player else player_id
            taken = _open_seat(draft.state, seat, joiner)
            actor = Actor(ActorKind.OPERATOR if caller.is_operator else ActorKind.PLAYER, taken)
            draft.run(ChangeSeat(taken, "human", level=None, claimed_by="join"), actor)
            shown = (player and player.name) or name or player_name(taken)
            draft.revise_seat(taken, name=shown, player_id=joiner, invited_id=None)
            settle(draft)
        token = issuer.token(call.game_id, Kind.SEAT, taken)
        draft.add_seat_token(taken, caller.obtains(token, Kind.SEAT, taken))
        return taken

    return call.change(edit)


def _require_welcome(call: Call, state: GameState, caller: Caller) -> None:
    if caller.player:
        require_welcome_player(call, state, caller.player)
    elif not (call.services.settings.open_access or caller.is_operator):
        if caller.role is not Role.GUEST:
            raise Refusal("forbidden", "On this server, joining needs a player or a guest token.")
        if state.visibility == "public" and state.roster.host_player_id:
            raise Refusal(
                "forbidden", "On this server, a member's public table seats only players."
            )


def require_welcome_player(call: Call, state: GameState, player: Player) -> None:
    if is_kept_away(call.services.players, state.roster, player.profile):
        raise Refusal("forbidden", "You cannot sit at this table.")


def name_of(call: Call, player_id: str | None) -> str | None:
    """For a seat to which the operator gives an id and no name."""
    player = call.services.players.with_id(player_id) if player_id else None
    return player.name if player else None


def adopt_seat(draft: Draft, number: int, player: Player) -> None:
    draft.revise_seat(number, player_id=player.id, is_adopted=True)
    if player.profile.name_locked and player.name:
        draft.revise_seat(number, name=player.name)


def take_kept_seat(draft: Draft, number: int, actor: Actor) -> None:
    sheet = draft.state.game.sheet
    if draft.state.roster.seats[number].arrival == Arrival.KEPT:
        draft.note_arrived(number)
    if sheet.seats[number].reserved and not sheet.ending:
        draft.run(ChangeSeat(number, "human", None, sheet.seats[number].claimed_by), actor)
        settle(draft)


def _open_seat(state: GameState, wanted: int | None, joiner: str | None) -> int:
    invited = {
        n: state.roster.seats[n].invited_id
        for n in SEATS
        if state.game.sheet.seats[n].kind == "open"
    }
    free = [n for n in invited if invited[n] == joiner] or [n for n in invited if not invited[n]]
    if not free:
        raise Refusal("game_full", "Every seat is taken.")
    if wanted is not None and wanted not in free:
        raise Refusal("seat_taken", f"Seat {wanted} is taken.")
    return free[0] if wanted is None else wanted


def change_seat(call: Call, number: int, changes: dict[str, Any]) -> Outcome:
    def edit(draft: Draft, caller: Caller, _: TokenIssuer) -> int | None:
        state = draft.state
        caller.require_place()
        caller.require_right_to_set("a player_id", changes.get("player_id"))
        if state.game.sheet.ending and not (caller.is_operator and {*changes} == {"player_id"}):
            raise wrong_phase(state.game)
        before, occupant = state.game.sheet.seats[number], state.roster.seats[number]
        after = _changed(state, before, changes)
        if after.kind == "open" and state.game.hand:
            raise Refusal("wrong_phase", "No seat reopens after the first deal.")
        if "invited" in changes and not caller.hosts:
            raise caller.refusal("the host's token")
        if caller.seat != number:
            _check_outsider(state, caller, number, after, changes)
        is_played_for = after.kind == "bot" and after.claimed_by and after != before
        if is_played_for and (caller.seat == number or after.level != stand_in_level(state)):
            require_assistance(state)
        successor = _occupant(state, caller, number, after, changes)
        if (
            "name" in changes
            and not caller.is_operator
            and (profile := state.roster.profile_of(number))
        ):
            profile.require_free_name()
        if after != before or successor.name != occupant.name or "invited" in changes:
            _check_allowance(before, after)
            change = ChangeSeat(
                seat=number,
                kind=after.kind,
                level=after.level,
                claimed_by=after.claimed_by,
                resigned=after.resigned,
                reserved=after.reserved,
            )
            draft.run(change, caller.actor(number))
        draft.revise_seat(number, **successor._asdict())
        if after.kind == "open":
            _reopen(draft, caller, number, occupant.holder_id)
        if changes.get("invited"):
            invite(call, draft, number, changes["invited"], "/for")
        settle(draft)
        return None if after.kind == "open" and caller.seat == number else caller.seat

    return call.change(edit)


def _reopen(draft: Draft, caller: Caller, number: int, player_id: str | None) -> None:
    state, roster = draft.state, draft.state.roster
    claims = [seat.claimed_by for seat in state.game.sheet.seats]
    # Any other public game was checked when it was made.
    is_public_rematch = state.game.sheet.setup.rematch_of and state.visibility == "public"
    if is_public_rematch and claims.count("creator") > 1 and not caller.is_operator:
        raise invalid(
            "/kind", "No stranger may sit here, as the creator got several seats' tokens."
        )
    draft.set_seat_tokens(number)
    if (
        player_id
        and caller.seat != number
        and player_id not in (roster.host_player_id, *roster.removed)
    ):
        draft.revise(removed=(*roster.removed, player_id))


def _changed(state: GameState, before: Seat, changes: dict[str, Any]) -> Seat:
    kind = changes.get("kind", before.kind)
    if changes.get("level") and kind != "bot":
        raise invalid("/level", "Only a bot has a level.")
    if kind == "open" and (changes.get("name") or changes.get("player_id")):
        raise invalid("/kind", "An open seat has no name or player_id.")
    if "invited" in changes and kind != "open":
        raise invalid("/for", "Only an open seat is kept for somebody.")
    if (before.kind, kind) == ("open", "human"):
        raise Refusal("forbidden", "An open seat is taken by joining.")
    if kind == "open":
        return Seat(kind, changes=before.changes)
    usual = stand_in_level(state) if before.claimed_by else DEFAULT_LEVEL
    return before._replace(
        kind=kind,
        level=(changes.get("level") or before.level or usual) if kind == "bot" else None,
        claimed_by=before.claimed_by or ("creator" if kind == "human" else None),
        reserved=before.reserved and "kind" not in changes,
    )


def _occupant(
    state: GameState, caller: Caller, number: int, after: Seat, changes: dict[str, Any]
) -> Occupant:
    if after.kind == "open":
        is_withdrawn = "invited" in changes and not changes["invited"]
        invited_id = None if is_withdrawn else state.roster.seats[number].invited_id
        return Occupant(invited_id=invited_id, is_released=True)
    occupant = state.roster.seats[number]
    if state.game.sheet.seats[number].kind == "open":
        name = bot_name(seat.name for seat in state.roster.seats)
        occupant = occupant._replace(name=name, invited_id=None)
    if caller.is_operator and "player_id" in changes:
        given = changes["player_id"]
        occupant = occupant._replace(
            player_id=given, owner_id=given, kept_for=None, arrival=None, is_adopted=False
        )
    return occupant._replace(name=changes.get("name", occupant.name))


def _check_outsider(
    state: GameState, caller: Caller, number: int, after: Seat, changes: dict[str, Any]
) -> None:
    """What somebody other than the seat's own player may do to it."""
    before = state.game.sheet.seats[number]
    if after.kind == "human" and before.kind != "human":
        raise Refusal("forbidden", "Only a seat's own token takes it back from a bot.")
    is_free = before.claimed_by is None or after.kind == "open"
    if caller.hosts and is_free and state.game.hand is None:
        return
    if "name" in changes and not caller.is_operator:
        raise Refusal("forbidden", "Only a seat's own token renames it.")
    if after.kind == "bot" and number in seats_open_to_a_bot(state, caller):
        return
    if (before.kind, after.kind) == ("human", "bot"):
        raise Refusal(
            "forbidden",
            "A bot may replace a player who has been awaited for 5 minutes or has timed out 3 "
            "times in a row, at the host's request, or for 24 hours, at another player's.",
        )
    if after != before or not caller.hosts:
        raise Refusal("forbidden", "Only the seat's own token may make this change.")


def seats_open_to_a_bot(state: GameState, caller: Caller) -> list[int]:
    """The seats of others that the caller may now give to a bot."""
    sheet = state.game.sheet
    if sheet.ending or (caller.seat is None and not caller.hosts):
        return []
    return [
        number
        for number, seat in enumerate(sheet.seats)
        if (seat.kind == "open" and (caller.hosts or state.host_has_gone))
        or (seat.kind == "human" and number != caller.seat and _may_replace(state, caller, number))
    ]


def _may_replace(state: GameState, caller: Caller, number: int) -> bool:
    seats = state.game.sheet.seats
    if seats[number].reserved:
        has_asked = caller.seat is not None and not seats[caller.seat].reserved
        return caller.hosts or (has_asked and state.host_has_gone)
    if caller.hosts and state.roster.seats[number].timeouts >= HOST_WAITS_TIMEOUTS:
        return True
    patience = HOST_WAITS_MS if caller.hosts else PLAYER_WAITS_MS
    return number in state.to_move and clock.now_ms() - state.turn_started_ms >= patience


def _check_allowance(before: Seat, after: Seat) -> None:
    """Past the allowance a seat can only move towards play, which bounds the log."""
    if before.changes >= CHANGES_PER_HAND and (before.kind, after.kind) not in _TOWARDS_PLAY:
        detail = f"A seat may change {CHANGES_PER_HAND} times in a hand. Wait for the next deal."
        raise Refusal("rate_limited", detail, retry_after=60)
