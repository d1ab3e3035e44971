"""Hand search, insights, the strategy guide and the embed."""

from marshmallow import EXCLUDE

from hearts.coach.themes import THEMES
from hearts.validation.fields import about, one_of
from hearts.validation.loading import StrictSchema
from service.games.schemas.advice import OptionSchema
from service.games.schemas.game import seat_names
from service.http.parameters import Count, PageParameters, Switch, since_field
from service.http.shapes import (
    Reply,
    cards,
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

HANDS_FOR_INSIGHTS = 100
MOST_HANDS_FOR_INSIGHTS = 1000
MOONS = ("made", "conceded")


class HandSearchParameters(PageParameters):
    took_queen = Switch("Only hands in which the player took Q♠, or did not.")
    moon = one_of(MOONS, metadata=about("Only moons: the player's own, or another seat's."))
    min_points = Count(-100, 100, "Only hands in which the player scored at least this.")
    since = since_field("Only hands that ended then or later.")


class FoundHandSchema(Reply):
    """A scored hand, as it went for one seat."""

    game_id = text()
    hand_number = whole()
    ended_at = moment()
    seat = whole()
    points = whole("What the seat scored.")
    took_queen = flag()
    moon = word(MOONS, "Null if nobody shot the moon.", null=True)
    names = seat_names()


class FoundHandPageSchema(Reply):
    hands = many(part(FoundHandSchema), "Newest first.")
    next_cursor = next_cursor()


class InsightParameters(StrictSchema):
    hands = Count(
        1,
        MOST_HANDS_FOR_INSIGHTS,
        f"How many of the latest hands; {HANDS_FOR_INSIGHTS} if left out.",
    )


class MistakeExampleSchema(Reply):
    game_id = text()
    hand_number = whole()
    seat = whole()
    version = whole("Just before the move: where to replay it, or to fork it and try again.")
    cost = number()
    ended_at = moment()
    points = whole("What the seat scored in the hand.")
    names = seat_names()


class HabitSchema(Reply):
    """The player's mistakes of one kind."""

    theme = word(THEMES)
    title = text("The theme in words.")
    count = whole()
    points_lost = number("The sum of their costs.")
    examples = many(part(MistakeExampleSchema), "The costliest few.")


class InsightsSchema(Reply):
    hands_reviewed = whole()
    hands_pending = whole("Not yet reviewed, and so not counted. Ask again until it is 0.")
    points_lost_per_hand = number("By marked mistakes. Null before any review.", null=True)
    themes = many(part(HabitSchema), "Costliest first.")


class EmbedParameters(StrictSchema):
    class Meta:
        unknown = EXCLUDE  # Sites add parameters of their own to a frame's address.

    move = Count(0, 100, "The step to open at; 0, the deal, if left out.")
    seat = Count(0, 3, "Show only this seat's cards.")


class ReviewParameters(StrictSchema):
    seat = Count(0, 3, "Only this seat's decisions, which is a quarter of the work.")


class DecisionSchema(Reply):
    """A pass or a play, judged only on what its seat knew then."""

    seq = whole("The game's version just after the move.")
    seat = whole()
    kind = word(["pass", "play"])
    trick = whole("From 1; null for a pass.", null=True)
    chosen = cards()
    best = cards()
    cost = number("The points that the choice is expected to lose against the best one.")
    options = many(part(OptionSchema))
    reason = text("For `best`: one sentence of at most 120 characters.")
    detail = text("The figures and trade-offs behind the `reason`.", null=True)
    version = whole("The game's version just before the move: where to replay or fork it.")
    margin = number("How far `cost` may be off, at 95% confidence.")
    theme = word(THEMES, "The kind of mistake; null unless the move is marked as one.", null=True)
    mistake = text("What went wrong; null unless the move is marked as a mistake.", null=True)


class TurningPointSchema(Reply):
    """The costliest of the decisions."""

    decision = whole("Its index in `decisions`.")
    seat = whole()
    trick = whole("From 1; null for a pass.", null=True)
    cost = number()
    summary = text()


class ReviewSchema(Reply):
    hand_number = whole()
    decisions = many(part(DecisionSchema))
    turning_point = part(TurningPointSchema, "Null if no decision cost much.", null=True)
