"""Query parameters."""

import re
from typing import Any

from marshmallow import ValidationError, fields, validate

from service.api.schemas.game import PHASES
from service.api.schemas.requests import Level, PlayerId
from service.rules.options import MOST_HANDS
from service.store.log import END_OF_LOG
from service.validation.fields import about, one_of
from service.validation.loading import StrictSchema

LONGEST_WAIT = 30
EVENTS_PER_PAGE = 1000
GAMES_PER_PAGE = 50
MOST_GAMES_PER_PAGE = 200


class Count(fields.Integer):
    def __init__(self, least: int, most: int, description: str) -> None:
        super().__init__(validate=validate.Range(least, most), metadata=about(description))

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", value):
            raise ValidationError("Must be a whole number.")
        return int(value)


class Switch(fields.Boolean):
    def __init__(self, description: str) -> None:
        super().__init__(
            truthy={"true", "True"},
            falsy={"false", "False"},
            error_messages={"invalid": "Must be true or false."},
            metadata=about(description),
        )


def _wait() -> fields.Float:
    return fields.Float(
        validate=validate.Range(0, LONGEST_WAIT),
        metadata=about("Seconds to wait for something new. Running out is a plain 200."),
    )


def _cursor() -> fields.String:
    return fields.String(metadata=about("The `next_cursor` of the page before."))


def _limit(default: int, most: int) -> Count:
    return Count(1, most, f"The most items on a page; {default} if left out.")


class ViewParameters(StrictSchema):
    at = Count(1, END_OF_LOG, "Show the game as it was at this version.")
    after = Count(0, END_OF_LOG - 1, "With `wait`: wait for a version later than this.")
    wait = _wait()
    until = one_of(
        ["my_turn"], metadata=about("With `wait`: wait until the seat is awaited or the game ends.")
    )


class GameListParameters(StrictSchema):
    phase = one_of(PHASES, metadata=about("Only games in this phase."))
    player_id = PlayerId(metadata=about("Operator: only this player's games."))
    awaiting = Switch("Operator: only games that await a person, or that `player_id`.")
    cursor = _cursor()
    limit = _limit(GAMES_PER_PAGE, MOST_GAMES_PER_PAGE)


class EventParameters(StrictSchema):
    after = Count(0, END_OF_LOG - 1, "Only events with a greater `seq`.")
    limit = _limit(EVENTS_PER_PAGE, EVENTS_PER_PAGE)
    wait = _wait()


class StreamParameters(StrictSchema):
    after = Count(0, END_OF_LOG - 1, "Start after this `seq`, unless `Last-Event-ID` is sent.")
    token = fields.String(metadata=about("The token, for an EventSource, which sets no header."))


class FeedParameters(StrictSchema):
    cursor = _cursor()
    limit = _limit(EVENTS_PER_PAGE, EVENTS_PER_PAGE)
    wait = _wait()
    secrets = Switch("Show the cards of hands that are still live.")


class HandListParameters(StrictSchema):
    cursor = _cursor()
    limit = _limit(MOST_HANDS, MOST_HANDS)


class RecordParameters(StrictSchema):
    format = one_of(["json", "text"], metadata=about("`text` is a transcript for people."))


class HintParameters(StrictSchema):
    level = Level()
