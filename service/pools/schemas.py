"""Pools, tickets and ratings."""

from marshmallow import fields

from hearts.validation.fields import Line, StrictBoolean, about, integer, one_of
from hearts.validation.loading import StrictSchema
from hearts.validation.rules import RuleChoicesSchema
from service.games.schemas.game import CHAT_MODES, GameSchema, RulesSchema, SeatSchema, seat_names
from service.games.schemas.requests import LONGEST_TURN_SECONDS, Level
from service.http.parameters import Count, PageParameters, Switch, wait_field
from service.http.problems import PROBLEMS, Problem
from service.http.shapes import (
    Reply,
    add_fields,
    flag,
    many,
    moment,
    next_cursor,
    number,
    part,
    text,
    whole,
    word,
)
from service.players.schemas import ProfileSchema
from service.pools.queue import STATUSES

LONGEST_QUEUEING_SECONDS = 24 * 3600

_BOTS_AFTER = "Seconds until bots fill the table. 0 plays bots at once; null waits for people."
_TICKET_SECONDS = "A ticket expires once it is unread for this long."
_FILLS = "If false, no ticket gets bots."
_OPEN = "If false, it takes no ticket, and its leaderboard stays."
_ADMITS_BOTS = "Whether players with `is_bot` may queue."


def _bots_after(default: str) -> fields.Integer:
    description = f"{_BOTS_AFTER} {default} if left out."
    return integer(0, LONGEST_QUEUEING_SECONDS, allow_none=True, metadata=about(description))


class PoolSettingsSchema(StrictSchema):
    """What is left out is as the `standard` pool starts."""

    rules = fields.Nested(RuleChoicesSchema)
    turn_seconds = integer(
        1,
        LONGEST_TURN_SECONDS,
        allow_none=True,
        metadata=about("30 if left out; null is no limit."),
    )
    rated = StrictBoolean(metadata=about("True if left out."))
    bot_level = Level()
    bots_after_seconds = _bots_after("20")
    ticket_seconds = integer(
        1, LONGEST_QUEUEING_SECONDS, metadata=about(f"{_TICKET_SECONDS} 60 if left out.")
    )
    admits_bots = StrictBoolean(metadata=about(f"{_ADMITS_BOTS} False if left out."))
    fill_with_bots = StrictBoolean(metadata=about(f"{_FILLS} True if left out."))
    open = StrictBoolean(metadata=about(f"{_OPEN} True if left out."))
    chat = one_of(CHAT_MODES, metadata=about("Of its games; `phrases` if left out."))


class NewTicketSchema(StrictSchema):
    pool = Line(128, required=True, metadata=about("A name from `/v1/pools`."))
    bots_after_seconds = _bots_after("The pool's")


class TicketParameters(StrictSchema):
    wait = wait_field()


class CancelParameters(StrictSchema):
    grace = Count(0, 60, "Let it expire in so many seconds instead, unless it is read meanwhile.")


class LeaderboardParameters(PageParameters):
    around = one_of(["me"], metadata=about("The page with the player in its middle, if rated."))
    provisional = Switch("False leaves out the provisional players.")


class PoolSchema(Reply):
    """A kind of game that strangers queue for, with its own ratings."""

    name = text()
    rules = part(RulesSchema)
    turn_seconds = whole(null=True)
    rated = flag()
    bot_level = text("The level of the bots that fill a table.")
    bots_after_seconds = whole(_BOTS_AFTER, null=True)
    ticket_seconds = whole(_TICKET_SECONDS)
    admits_bots = flag(_ADMITS_BOTS)
    fill_with_bots = flag(_FILLS)
    open = flag(_OPEN)
    chat = word(CHAT_MODES)
    waiting = whole("How many players are in the queue.")


class PoolListSchema(Reply):
    pools = many(part(PoolSchema))


class TicketSchema(Reply):
    """A player's place in a pool's queue."""

    id = text()
    pool = text()
    status = word(STATUSES, "Only `waiting` ever changes.")
    game_id = text("Null unless matched.", null=True)
    seat = whole("Null unless matched.", null=True)
    bots_after_seconds = whole(_BOTS_AFTER, null=True)
    created_at = moment()


class RatingSchema(Reply):
    rating = whole("It starts at 1500.")
    deviation = whole("How unsure the rating is: one standard deviation.")
    games = whole()
    provisional = flag("The deviation is over 100.")


class LeaderboardEntrySchema(RatingSchema):
    rank = whole("From 1. Equal ratings share one.")
    public_id = text(null=True)
    name = text(null=True)
    is_bot = flag()
    you = flag()
    player_id = text("Only the operator sees it.", null=True, required=False)


class LeaderboardSchema(Reply):
    entries = many(
        part(LeaderboardEntrySchema),
        "Highest first, with the provisional players below all others.",
    )
    next_cursor = next_cursor()


class PoolRatingSchema(RatingSchema):
    pool = text()


class RatingListSchema(Reply):
    ratings = many(part(PoolRatingSchema), "For the pools in which the player has been rated.")


class RatedGameSchema(RatingSchema):
    """A game, and the rating after it."""

    game_id = text()
    ended_at = moment()
    seat = whole()
    names = seat_names()
    place = whole("1 to 4. Equals share one.")
    resigned = flag()
    rating_change = whole()
    voided = flag("This entry gives back the change of the game, which the operator has voided.")


class RatingHistorySchema(PoolRatingSchema):
    history = many(part(RatedGameSchema), "Newest first.")
    next_cursor = next_cursor()


add_fields(GameSchema, pool=text("The pool that matched the players.", null=True))
add_fields(
    SeatSchema,
    rating=number("In a rated pool's game: before it.", null=True),
    rating_change=number("Null until a rated game has ended and been rated.", null=True),
)


add_fields(ProfileSchema, ratings=many(part(PoolRatingSchema), "Where they have been rated."))
PROBLEMS["pool_closed"] = Problem(409, "The pool takes no tickets.")
