"""Replacing and adopting a game's tokens."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter

from hearts.rules.refusal import Refusal, invalid
from service.games.access import identify
from service.games.call import Call, Outcome
from service.games.caller import Caller, Role
from service.games.commands.seats import adopt_seat, require_welcome_player
from service.games.committing import amend
from service.games.draft import Draft
from service.games.state import GameState
from service.games.tokens import Kind, Token, TokenIssuer, game_id_of
from service.store.errors import Unavailable


def rotate_token(call: Call, seat: int) -> Outcome:
    def edit(draft: Draft, caller: Caller, issuer: TokenIssuer) -> int:
        if caller.seat != seat and not caller.is_operator:
            raise caller.refusal(f"the token of seat {seat}")
        if draft.state.game.sheet.seats[seat].claimed_by is None:
            raise Refusal("forbidden", f"Seat {seat} belongs to no player, so it has no token.")
        token = caller.obtains(issuer.token(call.game_id, Kind.SEAT, seat), Kind.SEAT, seat)
        draft.set_seat_tokens(seat, token._replace(is_unused=True))
        draft.revise_seat(seat, is_released=True)
        if draft.state.roster.seats[seat].is_adopted:
            draft.revise_seat(seat, player_id=None, is_adopted=False)
        return seat

    outcome = call.change(edit, replaces_token=True)
    if outcome.replayed:
        # The old token may repeat the request only while the new one may not have arrived.
        given = outcome.state.roster.find(outcome.token(Kind.SEAT, seat))
        if not (given and given.is_unused):
            identify(outcome.state, call.caller)
    return outcome


def replace_guest_token(call: Call) -> Outcome:
    """Also in the games before and after this one, which share it."""

    def edit(draft: Draft, caller: Caller, issuer: TokenIssuer) -> int | None:
        if not caller.hosts:
            raise caller.refusal("the host's token")
        _set_guest_token(caller.obtains(issuer.token(call.game_id, Kind.GUEST), Kind.GUEST), draft)
        return caller.seat

    outcome, repository = call.change(edit), call.services.repository
    if token := outcome.state.roster.find(outcome.token(Kind.GUEST)):
        for neighbour in map(attrgetter, ("roster.rematch_id", "game.sheet.setup.rematch_of")):
            state: GameState | None = repository.load(call.game_id)
            while state and (game_id := neighbour(state)):
                state = amend(
                    repository, game_id, partial(_set_guest_token, token), if_readable=True
                )
    return outcome


def _set_guest_token(token: Token, draft: Draft) -> None:
    others = [each for each in draft.state.roster.tokens if each.kind != Kind.GUEST]
    draft.revise(tokens=(*others, token))


def note_use(call: Call, token: str) -> None:
    """Records the first use of a replacement token."""
    repository, game_id = call.services.repository, game_id_of(token)

    def mark(draft: Draft) -> None:
        roster = draft.state.roster
        used = roster.find(token)
        marked = [each._replace(is_unused=None) if each is used else each for each in roster.tokens]
        draft.revise(tokens=tuple(marked))

    # A route has either loaded the game, or found the token in its stored roster.
    state = repository.cached(game_id)
    held = call.caller.held or (state and state.roster.find(token))
    if held and held.is_unused:
        with suppress(Unavailable):  # A database that takes no writes is still read.
            amend(repository, game_id, mark, if_readable=True)


def adopt(call: Call, token: str) -> Outcome:
    """Gives a player the seat, or the host's role, of a game token."""
    player = call.caller.require_player()

    def edit(draft: Draft, caller: Caller, _: TokenIssuer) -> int | None:
        roster, held = draft.state.roster, draft.state.roster.seat_of(player.id)
        draft.also(player.confirm)
        if caller.role is Role.HOST:
            if roster.host_player_id not in (None, player.id):
                raise Refusal("seat_taken", "Another player is this game's host.")
            if held is None and not (roster.host_player_id or draft.state.game.sheet.ending):
                require_welcome_player(call, draft.state, player)
            draft.revise(host_player_id=player.id)
            return held
        if caller.seat is None:
            raise invalid("/token", "A guest token holds no seat. Join the game with it instead.")
        if roster.seats[caller.seat].holder_id != player.id:
            if not draft.state.game.sheet.ending:
                require_welcome_player(call, draft.state, player)
            if roster.seats[caller.seat].holder_id is not None:
                raise Refusal("seat_taken", "Another player has that seat.")
            if held is not None:
                raise Refusal("seat_taken", f"You already have seat {held} in this game.")
            adopt_seat(draft, caller.seat, player)
        return caller.seat

    as_holder = replace(call, caller=Caller(token=token), game_id=game_id_of(token))
    try:
        outcome = as_holder.change(edit)
    except Refusal as refusal:
        if refusal.code in ("not_found", "gone", "invalid_token"):
            raise invalid("/token", "This is no game's token, or it was replaced.") from None
        raise
    note_use(call, token)
    return outcome
