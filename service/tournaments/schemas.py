"""Duplicate tournaments."""

from collections.abc import Iterator
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from hearts.rules.options import Rules
from hearts.validation.fields import Name, SizedList, about, integer, one_of
from hearts.validation.loading import Body, StrictSchema
from hearts.validation.rules import RuleChoicesSchema
from service.games.schemas.game import GameSchema, RulesSchema
from service.games.schemas.requests import VISIBILITIES, Level, PlayerId
from service.http.parameters import Milliseconds, PageParameters, Switch
from service.http.problems import PROBLEMS, Problem
from service.http.routing import declare_message
from service.http.shapes import (
    Reply,
    add_fields,
    by_seat,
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
from service.tournaments import creating
from service.tournaments.closing import CLOSED_MESSAGE


class NewTournamentSchema(Body):
    name = Name(required=True)
    hands = integer(
        1,
        creating.MOST_HANDS,
        allow_none=True,
        metadata=about(f"Every table plays them all; {creating.USUAL_HANDS} if left out."),
    )
    rules = fields.Nested(RuleChoicesSchema)
    closes_at = Milliseconds(
        allow_none=True,
        metadata=about(f"Within {creating.MOST_DAYS} days; in {creating.USUAL_DAYS} if left out."),
    )
    bot_level = Level(allow_none=True)
    visibility = one_of(
        VISIBILITIES,
        metadata=about(
            "`public`, the default, is listed. `unlisted` needs its id. `private` is seen only by "
            "its maker and by those whom the operator enters."
        ),
    )

    @validates_schema(pass_original=True)
    def refuse_rules_about_totals(self, body: dict[str, Any], sent: Any, **_: Any) -> None:
        rules, hands = body.get("rules", Rules()), body.get("hands") or creating.USUAL_HANDS
        if faults := dict(_faults(rules, sent.get("rules", {}), hands)):
            raise ValidationError(faults, "rules")


def _faults(rules: Rules, sent: dict[str, Any], hands: int) -> Iterator[tuple[str, str]]:
    """A tournament's own `rules` pass, so that they can be sent back to make another."""
    whatever = "A tournament plays all its `hands`, whatever the totals"
    if rules.target_score != creating.TARGET_SCORE:
        if "target_score" in sent:
            yield "target_score", f"{whatever}, so it has no target."
        elif rules.target_score != Rules().target_score:
            yield "preset", f"{whatever}, and this preset only sets a target."
    if rules.max_hands not in (None, hands):
        yield "max_hands", "Set the tournament's `hands` instead."
    if rules.ties != "shared":
        yield "ties", f"{whatever}, and no more."
    if rules.moon == "add_unless_losing":
        yield "moon", "This depends on the totals, so a hand would not score alike at every table."
    if rules.sun_doubles and hands > (most := creating.MOST_HANDS_IF_SUN_DOUBLES):
        yield "sun_doubles", f"With this rule a tournament has at most {most} hands."


class TournamentChangeSchema(StrictSchema):
    """What is left out stays as it is."""

    name = Name()
    closes_at = Milliseconds(metadata=about("Only while it is open."))


def _different(player_ids: list[str]) -> None:
    if len(set(player_ids)) != len(player_ids):
        raise ValidationError("Must be four different players.")


class NewEntrySchema(Body):
    player_ids = SizedList(
        PlayerId(),
        4,
        4,
        check=_different,
        allow_none=True,
        metadata=about("Operator: a table of people, by seat."),
    )


class TournamentListParameters(PageParameters):
    status = one_of(["open", "closed"], metadata=about("`open` includes those that are closing."))
    mine = Switch("Those that the player has made or entered, whatever their visibility.")


class TournamentRoleSchema(Reply):
    game_id = text("Your table, if you have entered.", null=True)
    is_maker = flag()


class TournamentSchema(Reply):
    id = text()
    name = text()
    status = word(["open", "closing", "closed"], "While `closing`, its tables are being ended.")
    hands = whole()
    rules = part(RulesSchema)
    bot_level = text("Of the bots that a lone entrant plays against.")
    visibility = word(VISIBILITIES)
    entrants = whole()
    commitment = text("The SHA-256 of `seed`, in hexadecimal.")
    seed = text("What the deals come from. Null until it has closed.", null=True)
    created_at = moment()
    closes_at = moment()
    closed_at = moment(null=True)
    you = part(TournamentRoleSchema, "Null unless a player asks.", null=True)


class TournamentPageSchema(Reply):
    tournaments = many(part(TournamentSchema), "Newest first.")
    next_cursor = next_cursor()


class TournamentEntrySchema(Reply):
    game = part(GameSchema)


class PlacingSchema(Reply):
    rank = whole("From 1. Those who tie share one.")
    public_id = text("Null for a house bot and an erased player.", null=True)
    name = text(
        "A house bot's is the one at its table. Null for a player who has none, or was erased.",
        null=True,
    )
    is_bot = flag()
    bot_level = text("Only a house bot has one.", null=True)
    player_id = text("Only for the operator.", null=True, required=False)
    seat = whole()
    game_id = text("Until the close, null but for its own players and the operator.", null=True)
    matchpoints = number("1 for each result in the same seat that is beaten, and ½ for each tie.")
    possible = whole("The most matchpoints that could have been earned.")
    score = number(
        "`matchpoints` as a percentage of `possible`. A hand with no comparison earns 50."
    )
    you = flag()


class StandingSchema(PlacingSchema):
    hands = whole("How many they have finished.")


class StandingPageSchema(Reply):
    standings = many(part(StandingSchema), "Best first, then in the order of entering.")
    own = part(StandingSchema, "Your own line, on whichever page it is.", null=True)
    through_hand = whole(
        "The scores cover this many hands: until the close, those that your table has scored. "
        "At 0 nothing is compared."
    )
    ranked = whole("The tournament's `entrants`, less the disqualified.")
    still_playing = whole("How many entrants have hands left to play.")
    next_cursor = next_cursor()


class HandResultSchema(PlacingSchema):
    points = whole("The entrant's own.")
    table_points = by_seat(whole())
    result = number("The mean of the others' points, less the entrant's own.")


class HandResultPageSchema(Reply):
    results = many(part(HandResultSchema), "Of those who finished the hand, best first.")
    next_cursor = next_cursor()


class TournamentClosedMessageDataSchema(Reply):
    tournament_id = text()


declare_message(CLOSED_MESSAGE, TournamentClosedMessageDataSchema, "A tournament closed.")
add_fields(GameSchema, tournament_id=text(null=True))
PROBLEMS["tournament_closed"] = Problem(409, "The tournament has closed.")
