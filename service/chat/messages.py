"""Writing, reading and removing messages."""

import math
from collections.abc import Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from hearts.rules.events import SeatChanged
from hearts.rules.refusal import Refusal
from service.chat.phrases import PHRASES
from service.chat.tables import messages
from service.games.access import profile_behind
from service.games.call import Call
from service.games.caller import Caller
from service.games.committing import MOST_ATTEMPTS
from service.games.repository import Repository
from service.games.state import GameState
from service.http.sse import Named
from service.logs import log_action
from service.store import clock
from service.store.database import Database
from service.store.errors import Conflict

PER_MINUTE = 20
PER_GAME = 2000
OPEN_DAYS_AFTER_END = 1
"""So that a game which is packed or about to be pruned does not grow."""
_REMOVED = dict.fromkeys(("player_id", "public_id", "text", "phrase"))
_IS_KEPT = messages.c.text.is_not(None) | messages.c.phrase.is_not(None)

Message = dict[str, Any]


def topic_of(game_id: str) -> str:
    return f"chat_{game_id}"


def admit(call: Call) -> tuple[GameState, Caller]:
    state, caller = call.game()
    caller.require_place()
    return state, caller


def send(call: Call, text: str | None = None, phrase: str | None = None) -> tuple[Message, bool]:
    """Also says whether an earlier request sent it."""
    state, caller = admit(call)
    if state.chat == "off" or (state.chat == "phrases" and text):
        allowed = "no messages" if state.chat == "off" else "only the phrases of `/v1/phrases`"
        raise Refusal("chat_off", f"This table takes {allowed}.")
    if state.game.sheet.ending and state.recent[-1].row.at < clock.days_ago(OPEN_DAYS_AFTER_END):
        raise Refusal("wrong_phase", "A game takes messages until a day after its end.")
    writer = profile_behind(state.roster, caller)
    # A seat with no player may be the host's own, by a spare seat token or the guest token.
    if not (writer or caller.is_operator) and (host := state.roster.profile_of(None)):
        host.require_unsuspended()
    row = {"game_id": state.id, "seat": caller.seat, "text": text, "phrase": phrase}
    player = caller.player or (writer and call.services.players.with_id(writer.player_id))
    if writer:
        row |= {"player_id": writer.player_id, "public_id": writer.public_id}

    def write(connection: Connection) -> int:
        if player:
            player.confirm(connection)
        number = _next_id(connection, state.id, caller.seat, row.get("public_id"))
        connection.execute(messages.insert(), row | {"id": number, "at": clock.now_ms()})
        return number

    # Of two that take the same id, the second waits and tries again, so ids commit in their order.
    for attempts_left in reversed(range(MOST_ATTEMPTS)):
        try:
            number, replayed = call.once(write)
            break
        except Conflict:
            if not attempts_left:
                raise
    database = call.services.database
    database.signal(topic_of(state.id))
    [stored] = database.rows(messages.select().filter_by(game_id=state.id, id=number))
    return _shown(stored, has_left=False), replayed


def _next_id(connection: Connection, game_id: str, seat: int | None, public_id: object) -> int:
    now, here = clock.now_ms(), messages.c.game_id == game_id
    lately = select(func.count(), func.min(messages.c.at)).where(
        here, messages.c.at.between(now - 59_999, now + 59_999)
    )
    theirs = messages.c.seat == seat
    if public_id:  # A seated host has two tokens.
        theirs |= messages.c.public_id == public_id
    count, first = connection.execute(lately.where(theirs)).one()
    if count >= PER_MINUTE:
        detail = f"The limit is {PER_MINUTE} messages a minute."
        raise Refusal("rate_limited", detail, retry_after=(first - now) // 1000 + 61)
    last = connection.scalar(select(func.max(messages.c.id)).where(here)) or 0
    if last >= PER_GAME:
        raise Refusal("chat_off", f"This table has had the {PER_GAME:,} messages that it may.")
    return last + 1


class Extent(NamedTuple):
    """Which messages a game has had."""

    last: int
    removed: frozenset[int]


_NONE = Extent(0, frozenset())


def extent(database: Database, game_id: str) -> Extent:
    ids = select(messages.c.id, _IS_KEPT).filter_by(game_id=game_id)
    last = select(func.max(messages.c.id)).filter_by(game_id=game_id).correlate(None)
    rows = database.rows(ids.where(~_IS_KEPT | (messages.c.id == last.scalar_subquery())))
    removed = frozenset(number for number, is_kept in rows if not is_kept)
    return Extent(max((number for number, _ in rows), default=0), removed)


def visible(
    call: Call, state: GameState, caller: Caller, after: int, through: int
) -> list[Message]:
    if through <= after:
        return []
    reader = (
        None if caller.is_operator and caller.seat is None else profile_behind(state.roster, caller)
    )
    avoided = call.services.players.avoided_by(reader.public_id) if reader else set()
    query = messages.select().filter_by(game_id=state.id).where(_IS_KEPT)
    rows: Sequence[Any] = call.services.database.rows(
        query.where(messages.c.id.between(after + 1, through)).order_by(messages.c.id)
    )
    host = state.roster.profile_of(None)

    def is_hidden(row: Any) -> bool:
        is_guests = row.public_id is None and row.seat is not None
        return (host.public_id if host and is_guests else row.public_id) in avoided

    taken_at = cache(partial(_seats_taken_at, call.services.repository, state))

    def has_left(row: Any) -> bool:
        if row.seat is None:
            return False
        sitter = state.roster.profile_of(row.seat)
        if sitter and row.public_id:
            return bool(row.public_id != sitter.public_id)
        return bool(row.at < taken_at().get(row.seat, 0))

    return [_shown(row, has_left=has_left(row)) for row in rows if not is_hidden(row)]


def _seats_taken_at(repository: Repository, state: GameState) -> dict[int, float]:
    """When each reopened seat was last taken. That happens only before the first deal."""
    taken_at: dict[int, float] = {}
    through = state.hand_starts[0] if state.hand_starts else state.version
    for row, event in repository.entries(state, 1, through):
        if isinstance(event, SeatChanged) and event.kind == "open":
            taken_at[event.seat] = math.inf
        elif isinstance(event, SeatChanged) and taken_at.get(event.seat) == math.inf:
            taken_at[event.seat] = clock.as_ms(row.at)
    return taken_at


def read(call: Call, after: int, wait: float) -> list[Message]:
    found: list[Message] = []

    def has_news(now: Extent) -> bool:
        found[:] = visible(call, *admit(call), after, now.last)
        return bool(found)

    _, caller = admit(call)
    load = partial(extent, call.services.database, call.game_id)
    if wait:
        with call.attending(caller):
            call.wait_for(topic_of(call.game_id), load, has_news, wait)
    else:
        has_news(load())
    return found


class Channel:
    """The messages on one stream."""

    def __init__(self, call: Call) -> None:
        admit(call)
        self.topic = topic_of(call.game_id)
        self._call, self._told = call, _NONE

    def load(self) -> Extent:
        return extent(self._call.services.database, self._call.game_id)

    def news(self, now: Extent, state: GameState, caller: Caller) -> list[Named]:
        caller.require_place()
        found = visible(self._call, state, caller, self._told.last, now.last)
        removed, self._told = sorted(now.removed - self._told.removed), now
        return [
            *[Named("message_sent", each) for each in found],
            *[Named("message_removed", {"id": number}) for number in removed],
        ]


def remove(database: Database, game_id: str, number: int) -> None:
    one = messages.update().filter_by(game_id=game_id, id=number).where(_IS_KEPT)
    with database.transaction() as connection:
        if not connection.execute(one.values(_REMOVED)).rowcount:
            raise Refusal("not_found", "There is no such message.")
    database.signal(topic_of(game_id))
    log_action("A message was removed", game_id=game_id, message_id=number)


def erase_rows(connection: Connection, player_id: str) -> None:
    connection.execute(messages.update().filter_by(player_id=player_id).values(_REMOVED))


def _shown(row: Any, *, has_left: bool) -> Message:
    return {
        "id": row.id,
        "at": clock.as_text(row.at),
        "seat": row.seat,
        "public_id": row.public_id,
        "has_left": has_left,
        "text": PHRASES.get(row.phrase, row.text),
        "phrase": row.phrase,
    }
