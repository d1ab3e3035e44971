"""Passes, plays and requested bot moves."""

from collections.abc import Callable, Sequence

from service.games.access import Caller
from service.games.bot_turns import Searches, level_of, move_for, settle
from service.games.committing import Mint, Outcome, change
from service.games.draft import Draft
from service.games.hearts import Hearts
from service.games.retries import Ask
from service.games.table import Table
from service.rules.cards import Card
from service.rules.commands import Move, Pass, Play
from service.rules.engine import wrong_phase
from service.rules.refusal import Refusal


def pass_cards(
    hearts: Hearts, game_id: str, ask: Ask, cards: Sequence[Card], expected_version: int | None
) -> Outcome:
    return _move(hearts, game_id, ask, lambda seat: Pass(seat, cards), expected_version)


def play_card(
    hearts: Hearts, game_id: str, ask: Ask, card: Card, expected_version: int | None
) -> Outcome:
    return _move(hearts, game_id, ask, lambda seat: Play(seat, card), expected_version)


def _move(
    hearts: Hearts, game_id: str, ask: Ask, move: Callable[[int], Move], expected: int | None
) -> Outcome:
    def edit(draft: Draft, caller: Caller, _: Mint) -> int:
        seat = caller.own_seat()
        _check_version(draft.table, expected)
        game = draft.table.game
        if game.sheet.seats[seat].kind == "bot" and not game.sheet.ending:
            raise Refusal("forbidden", "A bot is playing this seat. Take the seat back first.")
        draft.run(move(seat), caller.actor)
        settle(draft)
        return seat

    return change(hearts.tables, game_id, ask, edit)


def request_bot_move(
    hearts: Hearts,
    game_id: str,
    ask: Ask,
    seat: int | None,
    level: str | None,
    expected_version: int | None,
) -> Outcome:
    searches = Searches(hearts.search_pool)

    def edit(draft: Draft, caller: Caller, _: Mint) -> int | None:
        if caller.seat is None and not caller.hosts:
            raise caller.refusal("a seat's or the host's token")
        is_own = seat is not None and seat == caller.seat
        if level and not is_own:
            raise Refusal("forbidden", "Only a seat that names itself may choose the level.")
        table = draft.table
        if seat is not None and not is_own and table.game.sheet.seats[seat].kind == "human":
            raise Refusal("forbidden", f"Only seat {seat} itself may have a bot move for it.")
        _check_version(table, expected_version)
        mover = seat if is_own and seat is not None else _awaited_bot(table, seat)
        move_for(draft, mover, level or level_of(draft, mover), searches)
        settle(draft)
        return caller.seat

    return change(hearts.tables, game_id, ask, edit)


def _awaited_bot(table: Table, seat: int | None) -> int:
    if not table.game.awaited:
        raise wrong_phase(table.game)
    if seat is None and table.awaited_bots:
        return table.awaited_bots[0]
    if seat is not None and seat in table.awaited_bots:
        return seat
    who = "No bot is" if seat is None else f"The bot in seat {seat} is not"
    raise Refusal("no_bot_awaited", f"{who} to move now.")


def _check_version(table: Table, expected: int | None) -> None:
    # Passes are made at the same time, so those of other seats make nothing stale.
    if expected is not None and not table.version_before_passes <= expected <= table.version:
        detail = f"The game is at version {table.version}, not {expected}. Look again, then move."
        raise Refusal("version_conflict", detail, version=table.version)
