"""Tickets: joining a pool's queue, staying in it, and leaving."""

from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Update, case, func, select

from hearts.rules.game import LIVE_PHASES
from hearts.rules.refusal import Refusal
from service.games.call import Call
from service.games.caller import Player
from service.games.commands.create import SeatPlan
from service.games.projections.summary import games
from service.games.roster import Arrival, seats
from service.games.tokens import new_id
from service.players.player_tokens import last_expiry
from service.pools import matching
from service.pools.catalog import Pool, find_pool, hold_open_pool, topic_of
from service.pools.tables import member_of, members, pools, tickets
from service.store import clock, idempotency
from service.store.database import Database, insert_into
from service.store.errors import Unavailable

STATUSES = ("waiting", "matched", "cancelled", "expired")
MOST_AT_ONCE = 20
"""A player's waiting tickets, and the games from their tickets that have not ended."""
KEPT_MS = idempotency.KEPT_MS + 3600 * 1000
SWEEP_BATCH = 500

Ticket = dict[str, Any]
_NOT_YET_PLAYED = select(tickets.c.ticket_id).where(
    games.c.game_id == tickets.c.game_id,
    games.c.phase.in_(LIVE_PHASES),
    seats.c.game_id == tickets.c.game_id,
    seats.c.seat == tickets.c.seat,
    seats.c.arrival.in_([Arrival.UNSEEN.value, Arrival.SEEN.value]),
)


def enter(call: Call, player: Player, name: str, **terms: int | None) -> tuple[Ticket, bool, bool]:
    """The ticket, whether it is new, and whether an earlier request made it."""
    database = call.services.database
    pool = find_pool(database, name)
    if player.profile.is_bot and not pool.admits_bots:
        raise Refusal("forbidden", "This pool does not admit players that are bots.")
    write = partial(_enter, call, player, pool, terms)
    (ticket_id, is_new), replayed = call.once(write)
    is_alone = terms.get("bots_after_seconds", pool.bots_after_seconds) == 0
    with suppress(Unavailable):  # The ticket is stored, so the job will match it.
        matching.match_now(call.services, pool, ticket_id, is_alone=is_alone)
    return _described(_row(database, ticket_id)), is_new, replayed


def _enter(
    call: Call,
    player: Player,
    pool: Pool,
    terms: dict[str, int | None],
    connection: Connection,
) -> tuple[str, bool]:
    player.confirm(connection)
    if not hold_open_pool(connection, pool.name).fill_with_bots:
        terms = {"bots_after_seconds": None}
    own, now = {"member_id": _hold_member(connection, player.id), "pool": pool.name}, clock.now_ms()
    life = {"expires_at": _while_signed_in(connection, player, now + 1000 * pool.ticket_seconds)}
    connection.execute(_expire(now).filter_by(**own))
    again = tickets.update().filter_by(status="waiting", **own).values(**terms)
    again = again.values(expires_at=_no_sooner_than(life["expires_at"]))
    if ticket_id := connection.scalar(again.returning(tickets.c.ticket_id)):
        return ticket_id, False
    if ticket_id := connection.scalar(
        _NOT_YET_PLAYED.where(*[tickets.c[k] == v for k, v in own.items()])
    ):
        return ticket_id, False
    _require_room(connection, own["member_id"], now)
    if call.client:  # Now, since the match may be made by nobody's request.
        call.pay_for([matching.new_game(pool, [SeatPlan("human"), None, None, None])])
    ticket_id, terms = new_id(), {"bots_after_seconds": pool.bots_after_seconds} | terms
    row = {"ticket_id": ticket_id, "status": "waiting", "created_at": now, **own, **life, **terms}
    connection.execute(tickets.insert(), row)
    return ticket_id, True


def _while_signed_in(connection: Connection, player: Player, until: int) -> int:
    last = last_expiry(connection, player.id) if player.expires_at else None
    return until if last is None else min(until, last)


def end_with_tokens(connection: Connection, player_id: str) -> None:
    """No ticket waits for a player who could not play its game."""
    if (last := last_expiry(connection, player_id)) is not None:
        waiting = tickets.update().filter_by(member_id=member_of(player_id), status="waiting")
        change = {"status": "cancelled"} if last <= clock.now_ms() else {"expires_at": last}
        connection.execute(waiting.where(tickets.c.expires_at > last).values(change))


def _hold_member(connection: Connection, player_id: str) -> str:
    """The row's lock puts one player's requests in a line."""
    insert = insert_into(connection, members).values(player_id=player_id, member_id=new_id())
    upsert = insert.on_conflict_do_update(
        index_elements=["player_id"], set_={"member_id": members.c.member_id}
    )
    return str(connection.scalar(upsert.returning(members.c.member_id)))


def _require_room(connection: Connection, member_id: str, now: int) -> None:
    phase = select(games.c.phase).where(games.c.game_id == tickets.c.game_id).scalar_subquery()
    is_waiting = (tickets.c.status == "waiting") & (tickets.c.expires_at > now)
    held = select(func.count()).where(
        tickets.c.member_id == member_id, is_waiting | phase.in_(LIVE_PHASES)
    )
    if connection.execute(held).scalar_one() >= MOST_AT_ONCE:
        detail = f"A player may have {MOST_AT_ONCE} waiting tickets and pool games at once."
        raise Refusal("rate_limited", detail, retry_after=30)


def read(call: Call, player: Player, ticket_id: str, wait: float) -> Ticket:
    """Reading keeps a ticket alive, and it counts as being read for the whole wait."""
    database = call.services.database
    row = _row(database, ticket_id, player)
    if row.status == "waiting":
        now = clock.now_ms()
        seconds = select(pools.c.ticket_seconds).filter_by(name=row.pool)
        with database.transaction() as connection:
            connection.execute(_expire(now).filter_by(ticket_id=ticket_id))
            until = now + int(1000 * (wait + (connection.scalar(seconds) or 0)))
            renew = tickets.update().filter_by(ticket_id=ticket_id, status="waiting")
            connection.execute(
                renew.values(
                    expires_at=_no_sooner_than(_while_signed_in(connection, player, until))
                )
            )
        load = partial(_row, database, ticket_id)
        topic = topic_of(ticket_id)
        row = call.wait_for(topic, load, _is_settled, wait) if wait else load()
    return _described(row)


def cancel(database: Database, player: Player, ticket_id: str, grace: int = 0) -> Ticket:
    if _row(database, ticket_id, player).status == "waiting":
        until = clock.now_ms() + 1000 * grace
        waiting = tickets.update().filter_by(ticket_id=ticket_id, status="waiting")
        with database.transaction() as connection:
            connection.execute(_expire(clock.now_ms()).filter_by(ticket_id=ticket_id))
            lapse = waiting.where(tickets.c.expires_at > until).values(expires_at=until)
            connection.execute(lapse if grace else waiting.values(status="cancelled"))
        database.signal(topic_of(ticket_id))
    return _described(_row(database, ticket_id))


def _expire(now: int) -> Update:
    """Written before it is reported, so that no node with a slower clock can still match it."""
    unread = tickets.update().filter_by(status="waiting").where(tickets.c.expires_at <= now)
    return unread.values(status="expired")


def _no_sooner_than(time: int) -> ColumnElement[int]:
    return case((tickets.c.expires_at > time, tickets.c.expires_at), else_=time)


def _row(database: Database, ticket_id: str, owner: Player | None = None) -> Any:
    query = tickets.select().filter_by(ticket_id=ticket_id)
    if owner:
        query = query.filter_by(member_id=member_of(owner.id))
    if rows := database.rows(query):
        return rows[0]
    raise Refusal("not_found", "You have no such ticket.")


def _is_settled(row: Any) -> bool:
    return bool(row.status != "waiting")


def _described(row: Any) -> Ticket:
    shown = ("pool", "status", "game_id", "seat", "bots_after_seconds")
    return {
        "id": row.ticket_id,
        **{name: getattr(row, name) for name in shown},
        "created_at": clock.as_text(row.created_at),
    }


def sweep(database: Database) -> bool:
    """Takes unread tickets out of the queue, and old ones out of the table."""
    now, some = clock.now_ms(), select(tickets.c.ticket_id).limit(SWEEP_BATCH)
    has_more = False
    for change in (_expire(now), tickets.delete().where(tickets.c.expires_at < now - KEPT_MS)):
        assert change.whereclause is not None
        if found := [ticket_id for (ticket_id,) in database.rows(some.where(change.whereclause))]:
            with database.transaction() as connection:
                connection.execute(change.where(tickets.c.ticket_id.in_(found)))
        has_more |= len(found) == SWEEP_BATCH
    return has_more
