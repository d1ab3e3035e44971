from typing import Any

from marshmallow import ValidationError, validates_schema

from hearts.validation.fields import Line, about, is_blank
from hearts.validation.loading import Body, StrictSchema
from service.chat.phrases import PHRASES
from service.http import shapes
from service.http.parameters import Count, wait_field
from service.http.shapes import Reply, many, moment, part, whole
from service.store.log import END_OF_LOG

LONGEST_TEXT = 500


class NewMessageSchema(Body):
    """One of the two."""

    text = Line(LONGEST_TEXT, allow_none=True)
    phrase = Line(64, allow_none=True, metadata=about("A `code` from `/v1/phrases`."))

    @validates_schema
    def require_one(self, body: dict[str, Any], **_: Any) -> None:
        text, phrase = body.get("text"), body.get("phrase")
        if (text is None) == (phrase is None):
            raise ValidationError("Send either `text` or `phrase`.")
        if text and is_blank(text):
            raise ValidationError("Must not be blank.", "text")
        if phrase and phrase not in PHRASES:
            raise ValidationError("Must be a `code` from `/v1/phrases`.", "phrase")


class MessageParameters(StrictSchema):
    after = Count(0, END_OF_LOG - 1, "Only messages with a greater `id`.")
    wait = wait_field()


class MessageSchema(Reply):
    id = whole("It rises within a game, with gaps where a message is removed or hidden.")
    at = moment()
    seat = whole("Null for a host who has none, and for the operator.", null=True)
    public_id = shapes.text("The writer's, if they are a player.", null=True)
    has_left = shapes.flag("The writer has since left `seat`, so its name is not theirs.")
    text = shapes.text("Plain text, and never markup. For a phrase, its English.", null=True)
    phrase = shapes.text(null=True)


class MessageListSchema(Reply):
    messages = many(part(MessageSchema), "Oldest first.")


class PhraseSchema(Reply):
    code = shapes.text()
    text = shapes.text("In English.")


class PhraseListSchema(Reply):
    phrases = many(part(PhraseSchema))
