"""What a caller is in one game."""

from hearts.rules.refusal import Refusal
from service.games import sight
from service.games.caller import Caller, Profile, Role
from service.games.repository import Repository, no_such_game
from service.games.roster import Roster
from service.games.state import GameState
from service.games.tokens import Kind, game_id_of, wrong_token

_ROLES: dict[str, Role] = {Kind.SEAT: Role.PLAYER, Kind.HOST: Role.HOST, Kind.GUEST: Role.GUEST}


def identify(state: GameState, caller: Caller) -> Caller:
    caller = identify_by(state.roster, state.visibility, caller)
    if caller.player and caller.seat is not None and caller.seat not in state.game.awaited:
        # The operator may have seated one player twice.
        for seat in state.game.awaited:
            if state.roster.seats[seat].holder_id == caller.player.id:
                return caller._replace(seat=seat)
    return caller


def identify_by(roster: Roster, visibility: str, caller: Caller) -> Caller:
    if caller.is_operator:
        return caller
    if player := caller.player:
        seat = roster.seat_of(player.id)
        if roster.host_player_id == player.id:
            return caller._replace(role=Role.HOST, seat=seat)
        if seat is not None:
            return caller._replace(role=Role.PLAYER, seat=seat)
        if any(each.invited_id == player.id for each in roster.seats):
            return caller._replace(role=Role.GUEST, seat=None)
    elif caller.token is not None:
        return _as_holder(caller.token, roster)
    if caller.invitation is not None:
        if not (invitation := roster.find(caller.invitation)) or invitation.kind != Kind.GUEST:
            raise Refusal("invalid_token", "The invitation is not this game's guest token.")
        return caller._replace(role=Role.GUEST, seat=None)
    if not sight.is_open_without_token(roster.visibility or visibility):
        raise no_such_game()
    return caller._replace(role=Role.ANYONE, seat=None)


def identify_anywhere(repository: Repository, token: str, *, writes: bool) -> Caller:
    """A game's token on a route that names no game, where a wrong one must not pass for none."""
    try:
        roster = repository.header(game_id_of(token)).roster
    except Refusal:
        raise wrong_token() from None
    caller = _as_holder(token, roster)
    if writes and (profile := profile_behind(roster, caller)):
        profile.require_unsuspended()
    return caller._replace(seat=None)


def profile_behind(roster: Roster, caller: Caller) -> Profile | None:
    """The player for whom a caller acts in a game, by whichever token."""
    if caller.player:
        return caller.player.profile
    is_somebody = caller.seat is not None or caller.role is Role.HOST
    return roster.profile_of(caller.seat) if is_somebody else None


def _as_holder(token: str, roster: Roster) -> Caller:
    if not (held := roster.find(token)):
        raise wrong_token()
    return Caller(_ROLES[held.kind], held.seat, None, token, held)
