"""Making a tournament, and the daily one."""

import secrets
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, func, select

from hearts.bots.levels import DEFAULT_LEVEL, LEVELS
from hearts.rules.options import Rules
from hearts.rules.refusal import Refusal, invalid
from hearts.rules.scoring import MOON
from service.games.call import Call
from service.games.caller import Player
from service.games.commands.create import SeatPlan
from service.games.committing import commit
from service.games.services import Services
from service.games.tokens import new_id
from service.store import clock
from service.tournaments.entering import add_entries, against_bots, hold, new_table
from service.tournaments.tables import makers, tournaments
from service.tournaments.tournament import Tournament, house_bot_name, load, stored

TARGET_SCORE = 1000
"""The highest that a game's record may have. The limits on hands keep it out of reach."""
MOST_HANDS = 36
MOST_HANDS_IF_SUN_DOUBLES = TARGET_SCORE // (2 * MOON)
USUAL_HANDS = 8
DAILY_HANDS = 4
DAY_MS = 24 * 3600 * 1000
USUAL_DAYS = 7
MOST_DAYS = 366
MOST_OPEN_BY_A_PLAYER = 10


def new_seed() -> str:
    return secrets.token_hex(32)


def create(
    call: Call,
    name: str,
    hands: int = USUAL_HANDS,
    rules: Rules | None = None,
    closes_at: int | None = None,
    bot_level: str = DEFAULT_LEVEL,
    visibility: str = "public",
) -> tuple[Tournament, bool]:
    """Also says whether an earlier request made it."""

    def write(connection: Connection) -> str:
        now = clock.now_ms()
        end = now + USUAL_DAYS * DAY_MS if closes_at is None else closes_at
        require_good_end(end)
        chosen = _played_to_the_end(rules or Rules(), hands).as_dict()
        made = Tournament(new_id(), name, chosen, bot_level, visibility, new_seed(), now, end, end)
        if maker := call.caller.player:
            _add_maker(connection, made.id, maker)
        _insert(made, connection)
        return made.id

    tournament_id, replayed = call.once(write)
    return load(call.services.database, tournament_id), replayed


def require_good_end(end: int) -> None:
    now = clock.now_ms()
    if end <= now:
        raise invalid("/closes_at", f"That is in the past. It is now {clock.as_text(now)}.")
    if end > now + MOST_DAYS * DAY_MS:
        raise invalid("/closes_at", f"A tournament stays open for at most {MOST_DAYS} days.")


def _played_to_the_end(rules: Rules, hands: int) -> Rules:
    return replace(rules, max_hands=hands, target_score=TARGET_SCORE)


def _insert(tournament: Tournament, connection: Connection) -> None:
    connection.execute(tournaments.insert(), tournament._asdict())


def _add_maker(connection: Connection, tournament_id: str, maker: Player) -> None:
    hold(connection, maker)
    still_open = select(func.count()).where(
        makers.c.player_id == maker.id,
        makers.c.tournament_id == tournaments.c.id,
        tournaments.c.closed_at.is_(None),
    )
    if connection.execute(still_open).scalar_one() >= MOST_OPEN_BY_A_PLAYER:
        detail = f"A player may have made {MOST_OPEN_BY_A_PLAYER} tournaments that are still open."
        raise Refusal("rate_limited", f"{detail} Close one, or wait for that.", retry_after=3600)
    connection.execute(makers.insert().values(tournament_id=tournament_id, player_id=maker.id))


def daily(services: Services) -> Tournament:
    """Made when it is first asked for. Its id is its date, so of nodes that race, one succeeds."""
    now = clock.now_ms()
    day = datetime.fromtimestamp(now // 1000, UTC).date()
    if today := stored(services.database, f"daily-{day}"):
        return today
    rules = _played_to_the_end(Rules(), DAILY_HANDS).as_dict()
    end = (now // DAY_MS + 1) * DAY_MS
    made = Tournament(
        f"daily-{day}", f"Daily {day}", rules, DEFAULT_LEVEL, "public", new_seed(), now, end, end
    )
    # A level that searches would need the search pool, which is there for people's games.
    levels = [level.name for level in LEVELS.values() if level.instant]
    house = [SeatPlan("bot", house_bot_name(level), level) for level in levels]
    drafts = [new_table(made, against_bots(made, bot)) for bot in house]
    drafts[0].also(partial(_insert, made))
    for draft in drafts:
        draft.also(partial(add_entries, made.id, draft.state, [None]))
    commit(services.repository, *drafts)
    return load(services.database, made.id)
