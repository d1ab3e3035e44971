import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from marshmallow import ValidationError, fields, validate

from hearts.rules.cards import HAND_SIZE, Card
from hearts.rules.dealing import deal_fault
from hearts.rules.notation import UnreadableCards, parse_card
from hearts.rules.options import MOST_HANDS

LONGEST_NAME = 64
LONGEST_PLAYER_ID = 128
LONGEST_SEED = 256

# Control characters, surrogates and line breaks, then the marks that reorder the text around them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters and symbols that draw nothing, then what Unicode sets aside for more of the same.
_BLANK = re.compile(
    "[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]"
)


def about(description: str, **schema: Any) -> dict[str, Any]:
    """A field's entry in the OpenAPI document."""
    return {"description": description, **schema}


def integer(least: int, most: int, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **options)


def one_of(choices: Iterable[str], **options: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(list(choices)), **options)


class StrictBoolean(fields.Boolean):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class SizedList(fields.List[Any]):
    """Checks the length first and stops at a bad item, so that a huge list is refused at once."""

    def __init__(
        self,
        item: fields.Field[Any],
        least: int,
        most: int,
        check: Callable[[Any], None] | None = None,
        **options: Any,
    ) -> None:
        self.length = (
            validate.Length(equal=least, error="Must have exactly {equal} items.")
            if least == most
            else validate.Length(least, most, error="Must have {min} to {max} items.")
        )
        super().__init__(item, validate=[self.length, check] if check else self.length, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("Must be a list.")
        items = []
        for index, item in enumerate(self.length(value)):
            try:
                items.append(self.inner.deserialize(item))
            except ValidationError as error:
                raise ValidationError({index: error.messages}) from error
        return items


class StartingTotals(SizedList):
    """Four zeros are the usual start, and so the same as none."""

    def __init__(self) -> None:
        description = "The seats' totals before the first hand. Such a game is in no stats."
        super().__init__(integer(-1000, 1000), 4, 4, allow_none=True, metadata=about(description))

    def deserialize(self, *args: Any, **kwargs: Any) -> Any:
        totals = super().deserialize(*args, **kwargs)
        return None if totals == [0, 0, 0, 0] else totals


class CardField(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Card:
        if not isinstance(value, str):
            raise ValidationError('A card is text, such as "QS".')
        try:
            return parse_card(value)
        except UnreadableCards as error:
            raise ValidationError(str(error)) from error


class Line(fields.String):
    """One line of a user's text."""

    def __init__(self, longest: int, **options: Any) -> None:
        self.length = validate.Length(1, longest, error="Must be {min} to {max} characters long.")
        super().__init__(validate=self.length, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        text: str = self.length(super()._deserialize(value, attr, data, **kwargs))
        if any(unicodedata.category(char) in _UNPRINTABLE or char in _REORDERING for char in text):
            raise ValidationError("Must not hold control characters or line breaks.")
        return text


class Name(Line):
    def __init__(self, **options: Any) -> None:
        super().__init__(LONGEST_NAME, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        name = super()._deserialize(value, attr, data, **kwargs).strip()
        if is_blank(name):
            raise ValidationError("Must not be blank.")
        return str(self.length(unicodedata.normalize("NFC", name)))


def is_blank(text: str) -> bool:
    return not any(map(_shows, text))


def _shows(char: str) -> bool:
    category = unicodedata.category(char)
    return category[0] not in "MZ" and category != "Cf" and not _BLANK.match(char)


class Seed(Line):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        return super()._deserialize(str(value) if type(value) is int else value, attr, data)


def card_field(**options: Any) -> CardField:
    description = "A card: `QS`, `qs`, `SQ` or `Q♠`; `TH` or `10H`."
    return CardField(metadata=about(description, examples=["QS"]), **options)


def seat_field(description: str) -> fields.Integer:
    return integer(0, 3, allow_none=True, metadata=about(description))


def _whole_deal(deal: list[list[str]]) -> None:
    if fault := deal_fault(deal):
        raise ValidationError(fault)


def deals_field() -> SizedList:
    return SizedList(
        SizedList(SizedList(card_field(), HAND_SIZE, HAND_SIZE), 4, 4, check=_whole_deal),
        0,
        MOST_HANDS,
        allow_none=True,
        metadata=about("The first hands, each as four lists of 13 cards."),
    )
