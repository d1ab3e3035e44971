"""Fields and schemas that the requests of many routes share."""

import re
from collections.abc import Collection
from datetime import UTC
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from hearts.validation.fields import about
from hearts.validation.loading import StrictSchema
from service.store import clock
from service.store.clock import as_in_log

LONGEST_WAIT = 30
PER_PAGE = 50
MOST_PER_PAGE = 200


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


def wait_field() -> fields.Float:
    return fields.Float(
        validate=validate.Range(0, LONGEST_WAIT),
        metadata=about("Seconds to wait for something new. Running out is a plain 200."),
    )


def heartbeat_field() -> Count:
    return Count(1, 14, "Seconds of silence after which a comment is sent; 14 if left out.")


def cursor_field() -> fields.String:
    return fields.String(metadata=about("The `next_cursor` of the page before."))


def limit_field(default: int, most: int) -> Count:
    return Count(1, most, f"The most items on a page; {default} if left out.")


class NoFieldsSchema(StrictSchema):
    pass


class PageParameters(StrictSchema):
    cursor = cursor_field()
    limit = limit_field(PER_PAGE, MOST_PER_PAGE)


def since_field(description: str) -> fields.AwareDateTime:
    return fields.AwareDateTime(
        default_timezone=UTC,
        error_messages={"invalid": "Must be like 2026-03-01 or 2026-03-01T18:30:00Z."},
        metadata=about(f"{description} A date will do. UTC if not stated."),
    )


def add_parameters(schema: Schema, **added: fields.Field[Any]) -> None:
    """For what a feature adds to another's route."""
    schema.declared_fields.update(added)
    schema._init_fields()


class With(fields.String):
    """The parameter `with`: some of `known`, which features may add to, apart by commas."""

    def __init__(self, known: Collection[str], description: str) -> None:
        super().__init__(data_key="with", metadata=about(description))
        self._known = known

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        chosen = set(filter(None, map(str.strip, value.split(","))))
        if not chosen <= set(self._known):
            raise ValidationError(
                f"Must be any of these, apart by commas: {', '.join(self._known)}."
            )
        return chosen


class Milliseconds(fields.AwareDateTime):
    default_error_messages = dict.fromkeys(
        ("invalid", "invalid_awareness"),
        "Must be a time with its offset, in the form YYYY-MM-DDThh:mm:ssZ.",
    )

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        moment = super()._deserialize(value, attr, data, **kwargs)
        return clock.as_ms(as_in_log(moment))
