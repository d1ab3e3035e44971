"""Putting messages in the queue, in the same transaction as what they tell of."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, bindparam, select

from hearts.pacing import taking_turns
from service.games.projections.summary import games
from service.games.repository import Repository, skipped_if_damaged
from service.games.state import GameState
from service.store import clock, feed
from service.store.chain import follows
from service.store.database import Database, Write
from service.store.rows import Head
from service.store.scheduler import Job
from service.store.schema import consumers
from service.webhooks.messages import TURN_STARTED, Message, messages_of
from service.webhooks.tables import messages, webhooks

CONSUMER = "webhooks"
KEPT_MS = 30 * 24 * 3600 * 1000
DISCARD_BATCH = 500

_SKIP = consumers.update().filter_by(name=CONSUMER).where(feed.IS_STORED)
_HOOKS = select(webhooks.c.id, webhooks.c.types, webhooks.c.after_position)
_HEADS = select(games.c.game_id, *[games.c[name] for name in Head._fields]).where(
    games.c.game_id.in_(bindparam("ids", expanding=True))
)
_DROP_PAST_TURNS = messages.delete().where(
    messages.c.lane == bindparam("game_id"),
    messages.c.type == TURN_STARTED,
    messages.c.data["version"].as_integer() < bindparam("turn_start"),
)


def enqueue(connection: Connection, type_: str, data: Mapping[str, Any]) -> None:
    """For a feature, inside its own transaction: tell each hook that wants this type.

    `data` is stored until it is delivered, so it must hold no name and no player's id.
    """
    message = Message(type_, clock.as_text(clock.now_ms()), data)
    if rows := _rows(connection.execute(_HOOKS), message):
        connection.execute(messages.insert(), rows)


def enqueue_events(repository: Repository, batch: Sequence[feed.FeedRow]) -> Write:
    """The feed consumer's work."""
    database = repository.database
    if not (hooks := database.rows(_HOOKS)):
        end = feed.latest(database) or batch[-1]
        # Asked again, as only a hook that is made later still wants none of this.
        if not (hooks := database.rows(_HOOKS)):
            return lambda connection: connection.execute(
                _SKIP, end.place._asdict() | feed.as_read(end)
            )
    states, rows = _current_states(repository, batch), []
    for (position, game_id, _), event, _ in taking_turns(batch):
        listening = [hook for hook in hooks if hook.after_position < position]
        if game_id in states:
            with skipped_if_damaged(game_id):
                for message in messages_of(repository, states[game_id], event):
                    rows += _rows(listening, message)
    # While a hook is down, a game's turns would pile up only to be dropped.
    turns = [
        {"game_id": state.id, "turn_start": state.turn_start.seq}
        for state in states.values()
        if state.turn_start
    ]

    def write(connection: Connection) -> None:
        if turns:
            connection.execute(_DROP_PAST_TURNS, turns)
        if rows:
            connection.execute(messages.insert(), rows)

    return write


def _current_states(repository: Repository, batch: Sequence[feed.FeedRow]) -> dict[str, GameState]:
    """As `load_readable`, but mostly in one query: the batch brings the cached games up to date."""
    game_ids = list({row.game_id for row in batch})
    heads = {row[0]: Head(*row[1:]) for row in repository.database.rows(_HEADS, {"ids": game_ids})}
    states = {}
    for game_id in taking_turns(game_ids):
        with skipped_if_damaged(game_id):
            if (cached := repository.cached(game_id)) and game_id in heads:
                own = [row.event for row in batch if row.game_id == game_id]
                news = [event for event in own if event.seq > cached.version]
                if news and follows(cached.head_hash, news[0]):
                    repository.remember(cached.after(repository.decoded(game_id, news)))
            states[game_id] = repository.load(game_id, heads.get(game_id))
    return states


def _rows(hooks: Iterable[Any], message: Message) -> list[dict[str, Any]]:
    rows = []
    for hook in hooks:
        if hook.types is None or message.type in hook.types:
            id_ = message_id(hook.id, message)
            place = {"id": id_, "webhook_id": hook.id, "lane": message.data.get("game_id", id_)}
            rows.append(place | message._asdict() | {"failures": 0, "due_at": clock.now_ms()})
    return rows


def message_id(webhook_id: str, message: Message) -> str:
    """From its content, so that it is the same if a restore has the events read again."""
    return f"msg_{hashlib.sha256(orjson.dumps([webhook_id, *message])).hexdigest()[:32]}"


def discard(database: Database, which: ColumnElement[bool]) -> bool:
    """Deletes one batch of messages, and says whether more may remain."""
    batch = select(messages.c.number).where(which).limit(DISCARD_BATCH)
    with database.transaction() as connection:
        deleted = connection.execute(messages.delete().where(messages.c.number.in_(batch)))
        return deleted.rowcount == DISCARD_BATCH


def sweeping(database: Database) -> Job:
    """Keeps a forgotten hook's backlog from growing for ever."""

    def is_old() -> ColumnElement[bool]:
        return messages.c.timestamp < clock.as_text(clock.now_ms() - KEPT_MS)

    return Job(
        name="sweep_webhook_messages",
        every_seconds=600,
        run=lambda: discard(database, is_old()),
        has_work=lambda: bool(database.rows(select(messages.c.id).where(is_old()).limit(1))),
    )
