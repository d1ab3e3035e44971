"""Query parameters of a game's events, its stream and the feed."""

from marshmallow import fields

from service.api.schemas.parameters import Count, Switch, cursor_field, limit_field, wait_field
from service.store.log import END_OF_LOG
from service.validation.fields import about
from service.validation.loading import StrictSchema

EVENTS_PER_PAGE = 1000


class EventParameters(StrictSchema):
    after = Count(0, END_OF_LOG - 1, "Only events with a greater `seq`.")
    limit = limit_field(EVENTS_PER_PAGE, EVENTS_PER_PAGE)
    wait = wait_field()


class StreamParameters(StrictSchema):
    after = Count(0, END_OF_LOG - 1, "Start after this `seq`, unless `Last-Event-ID` is sent.")
    token = fields.String(metadata=about("The token, for an EventSource, which sets no header."))


class FeedParameters(StrictSchema):
    cursor = cursor_field()
    limit = limit_field(EVENTS_PER_PAGE, EVENTS_PER_PAGE)
    wait = wait_field()
    secrets = Switch("Show the cards of hands that are still live.")
