"""Query parameters."""

from marshmallow import fields

from hearts.rules.options import MOST_HANDS, PRESETS
from hearts.validation.fields import about, one_of
from hearts.validation.loading import StrictSchema
from service.games.queries import feed
from service.games.queries.side_channels import SIDE_CHANNELS
from service.games.schemas.game import PHASES
from service.games.schemas.requests import VISIBILITIES, Level, PlayerId, Tag
from service.http.parameters import (
    Count,
    PageParameters,
    Switch,
    With,
    cursor_field,
    heartbeat_field,
    limit_field,
    since_field,
    wait_field,
)
from service.store.log import END_OF_LOG

EVENTS_PER_PAGE = 1000
VIEWS_PER_PAGE = 100
_VIEWS = "Send with each event the `view` just after it."


class GameListParameters(PageParameters):
    phase = one_of(PHASES, metadata=about("Only games in this phase.", component="Phase"))
    player_id = PlayerId(metadata=about("Operator: only this player's games."))
    awaiting = Switch("Operator: whether the game awaits a person, or that `player_id`.")
    tag = Tag(metadata=about("Operator: only games with this tag."))
    visibility = one_of(VISIBILITIES, metadata=about("Only games with this visibility."))
    preset = one_of(PRESETS, metadata=about("Only games whose rules start from this preset."))
    since = since_field("Only games that were created then or later.")


class HandListParameters(StrictSchema):
    cursor = cursor_field()
    limit = limit_field(MOST_HANDS, MOST_HANDS)


def _unfinished() -> Switch:
    return Switch("Also the hand in which the game was abandoned, with null `points`.")


class RecordParameters(StrictSchema):
    format = one_of(["json", "text"], metadata=about("`text` is a transcript for people."))
    unfinished = _unfinished()


class TranscriptParameters(StrictSchema):
    unfinished = _unfinished()


class HintParameters(StrictSchema):
    level = Level()


def head_field() -> fields.AwareDateTime:
    description = "The `at` of the event `after`. If the log has lost it: 409 `history_changed`."
    return fields.AwareDateTime(metadata=about(description))


class EventParameters(StrictSchema):
    after = Count(0, END_OF_LOG - 1, "Only events with a greater `seq`.")
    head = head_field()
    limit = limit_field(EVENTS_PER_PAGE, EVENTS_PER_PAGE)
    wait = wait_field()
    views = Switch(f"{_VIEWS} A page then has at most {VIEWS_PER_PAGE} events.")


class MoveParameters(StrictSchema):
    views = Switch(_VIEWS)


class StreamParameters(StrictSchema):
    after = Count(0, END_OF_LOG - 1, "Start after this `seq`, unless `Last-Event-ID` is sent.")
    head = head_field()
    token = fields.String(metadata=about("The token, for an EventSource, which sets no header."))
    views = Switch(_VIEWS)
    heartbeat = heartbeat_field()
    added = With(SIDE_CHANNELS, "Any of `messages`, `presence` and `view`, apart by commas.")


class FeedParameters(StrictSchema):
    cursor = fields.String(
        metadata=about("The `next_cursor` of the page before, or `now` to start at the present.")
    )
    type = fields.List(one_of(feed.TYPES), metadata=about("Only events of these types."))
    limit = limit_field(EVENTS_PER_PAGE, EVENTS_PER_PAGE)
    wait = wait_field()
    secrets = Switch("Show the cards of live hands and of open tournaments.")


class ViewParameters(StrictSchema):
    at = Count(1, END_OF_LOG, "Show the game as it was at this version.")
    after = Count(0, END_OF_LOG - 1, "With `wait`: wait for a version later than this.")
    head = head_field()
    wait = wait_field()
    until = one_of(
        ["my_turn", "rated"],
        metadata=about(
            "With `wait`: wait until the seat is awaited or the game ends; "
            "or until it has ended and any `rating_change` is there."
        ),
    )
