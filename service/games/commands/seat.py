"""Joining, changing seats, replacing a token, and abandoning the game."""

from collections.abc import Iterable
from typing import Any

from service.bots.levels import DEFAULT_LEVEL
from service.games.access import Caller, token_hash
from service.games.bot_moves import settle
from service.games.committing import Outcome, Requester, TokenIssuer, change
from service.games.draft import Draft
from service.games.roster import Occupant
from service.games.services import Services
from service.games.state import Actor, ActorKind, GameState
from service.rules.cards import SEATS
from service.rules.commands import Abandon, ChangeSeat
from service.rules.engine import wrong_phase
from service.rules.game import Seat
from service.rules.refusal import Refusal, invalid
from service.runtime import clock

BOT_NAMES = ("Ava", "Ben", "Cleo", "Dara")
CHANGES_PER_HAND = 20
HOST_WAITS_MS = 5 * 60 * 1000
PLAYER_WAITS_MS = 24 * 3600 * 1000
_TOWARDS_PLAY = {("open", "human"), ("open", "bot"), ("human", "bot")}


def bot_name(taken: Iterable[str | None]) -> str:
    used = set(taken)
    return next((name for name in BOT_NAMES if name not in used), BOT_NAMES[-1])


def player_name(seat: int) -> str:
    return f"Player {seat + 1}"


def seat_token(issuer: TokenIssuer, game_id: str, seat: int) -> str:
    return issuer.token(game_id, f"seat {seat}")


def join(
    services: Services,
    game_id: str,
    requester: Requester,
    seat: int | None = None,
    name: str | None = None,
    player_id: str | None = None,
) -> Outcome:
    def edit(draft: Draft, caller: Caller, issuer: TokenIssuer) -> int:
        caller.require_right_to_set(player_id)
        requester.require_own_key(caller)
        taken = _open_seat(draft.state, seat)
        actor = Actor(ActorKind.OPERATOR if caller.is_operator else ActorKind.PLAYER, taken)
        draft.run(ChangeSeat(taken, "human", None, "join"), actor)
        held_by = token_hash(seat_token(issuer, game_id, taken))
        draft.revise_seat(
            taken, name=name or player_name(taken), player_id=player_id, token_hash=held_by
        )
        settle(draft)
        return taken

    return change(services.repository, game_id, requester, edit)


def _open_seat(state: GameState, wanted: int | None) -> int:
    free = [seat for seat in SEATS if state.game.sheet.seats[seat].kind == "open"]
    if not free:
        raise Refusal("game_full", "Every seat is taken.")
    if wanted is not None and wanted not in free:
        raise Refusal("seat_taken", f"Seat {wanted} is taken.")
    return free[0] if wanted is None else wanted


def change_seat(
    services: Services, game_id: str, requester: Requester, number: int, changes: dict[str, Any]
) -> Outcome:
    def edit(draft: Draft, caller: Caller, _: TokenIssuer) -> int | None:
        state = draft.state
        if caller.seat is None and not caller.hosts:
            raise caller.refusal("the seat's or the host's token")
        caller.require_right_to_set(changes.get("player_id"))
        if state.game.sheet.ending:
            raise wrong_phase(state.game)
        before, occupant = state.game.sheet.seats[number], state.roster.seats[number]
        after = _changed(before, changes)
        if after.kind == "open" and state.game.hand:
            raise Refusal("wrong_phase", "No seat reopens after the first deal.")
        if caller.seat != number:
            _check_outsider(state, caller, number, after, changes)
        successor = _occupant(state, caller, number, after, changes)
        if after != before or successor.name != occupant.name:
            _check_allowance(before, after)
            draft.run(ChangeSeat(number, *after[:3]), caller.actor)
        draft.revise_seat(number, **successor._asdict())
        settle(draft)
        return None if after.kind == "open" and caller.seat == number else caller.seat

    return change(services.repository, game_id, requester, edit)


def _changed(before: Seat, changes: dict[str, Any]) -> Seat:
    kind = changes.get("kind", before.kind)
    if changes.get("level") and kind != "bot":
        raise invalid("/level", "Only a bot has a level.")
    if kind == "open" and (changes.get("name") or changes.get("player_id")):
        raise invalid("/kind", "An open seat has no name or player_id.")
    if (before.kind, kind) == ("open", "human"):
        raise Refusal("forbidden", "An open seat is taken by joining.")
    level = (changes.get("level") or before.level or DEFAULT_LEVEL) if kind == "bot" else None
    claimed_by = None if kind == "open" else before.claimed_by
    if kind == "human":
        claimed_by = claimed_by or "creator"
    return Seat(kind, level, claimed_by, before.changes)


def _occupant(
    state: GameState, caller: Caller, number: int, after: Seat, changes: dict[str, Any]
) -> Occupant:
    if after.kind == "open":
        return Occupant()
    occupant = state.roster.seats[number]
    if state.game.sheet.seats[number].kind == "open":
        occupant = Occupant(bot_name(seat.name for seat in state.roster.seats))
    if caller.is_operator and "player_id" in changes:
        occupant = occupant._replace(player_id=changes["player_id"])
    return occupant._replace(name=changes.get("name", occupant.name))


def _check_outsider(
    state: GameState, caller: Caller, number: int, after: Seat, changes: dict[str, Any]
) -> None:
    """What somebody other than the seat's own player may do to it."""
    before = state.game.sheet.seats[number]
    if after.kind == "human" and before.kind != "human":
        raise Refusal("forbidden", "Only a seat's own token takes it back from a bot.")
    if caller.hosts and before.claimed_by is None and state.game.hand is None:
        return
    if "name" in changes and not caller.is_operator:
        raise Refusal("forbidden", "Only a seat's own token renames it.")
    if (before.kind, after.kind) == ("human", "bot"):
        patience = HOST_WAITS_MS if caller.hosts else PLAYER_WAITS_MS
        awaited = number in state.game.awaited
        if not awaited or clock.now_ms() - state.turn_started_ms < patience:
            raise Refusal(
                "forbidden",
                "A bot may replace a player who has been awaited for 5 minutes, at the host's "
                "request, or for 24 hours, at another player's.",
            )
    elif after != before or not caller.hosts:
        raise Refusal("forbidden", "Only the seat's own token may make this change.")


def _check_allowance(before: Seat, after: Seat) -> None:
    """Past the allowance a seat can only move towards play, which bounds the log."""
    if before.changes >= CHANGES_PER_HAND and (before.kind, after.kind) not in _TOWARDS_PLAY:
        detail = f"A seat may change {CHANGES_PER_HAND} times in a hand. Wait for the next deal."
        raise Refusal("rate_limited", detail, retry_after=60)


def rotate_token(services: Services, game_id: str, requester: Requester, number: int) -> Outcome:
    def edit(draft: Draft, caller: Caller, issuer: TokenIssuer) -> int:
        if caller.seat != number and not caller.is_operator:
            raise caller.refusal(f"the token of seat {number}")
        if draft.state.game.sheet.seats[number].claimed_by is None:
            raise Refusal("forbidden", f"Seat {number} belongs to no player, so it has no token.")
        draft.revise_seat(
            number,
            token_hash=token_hash(seat_token(issuer, game_id, number)),
            rotations=draft.state.roster.seats[number].rotations + 1,
        )
        return number

    return change(services.repository, game_id, requester, edit, replaces_token=True)


def abandon(services: Services, game_id: str, requester: Requester) -> Outcome:
    def edit(draft: Draft, caller: Caller, _: TokenIssuer) -> int | None:
        if not caller.hosts:
            raise caller.refusal("the host's token")
        draft.run(Abandon(), caller.actor._replace(seat=None))
        return caller.seat

    return change(services.repository, game_id, requester, edit)
