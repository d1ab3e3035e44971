"""Players, their tokens and their games."""

from contextlib import suppress
from typing import Any

import orjson
from marshmallow import ValidationError, fields

from hearts.validation.fields import LONGEST_PLAYER_ID, Line, Name, StrictBoolean, about, integer
from hearts.validation.loading import Body, StrictSchema
from service.games.schemas.game import GameSchema
from service.games.schemas.requests import GameToken, PlayerId
from service.http.parameters import (
    Milliseconds,
    PageParameters,
    Switch,
    With,
    heartbeat_field,
    wait_field,
)
from service.http.routing import declare_message
from service.http.shapes import (
    Reply,
    anything,
    by_seat,
    flag,
    many,
    moment,
    named,
    next_cursor,
    number,
    part,
    text,
    whole,
)
from service.players.invitations import SENT_MESSAGE

LARGEST_PROFILE = 1024
LONGEST_LIFE_SECONDS = 10 * 366 * 24 * 3600


def _expires_in() -> fields.Integer:
    description = "Seconds until the token expires. If left out, it does not."
    return integer(1, LONGEST_LIFE_SECONDS, allow_none=True, metadata=about(description))


def _label() -> Name:
    return Name(allow_none=True, metadata=about("For the list of tokens, such as a device's name."))


class NewPlayerSchema(Body):
    name = Name(allow_none=True)
    is_bot = StrictBoolean(allow_none=True, metadata=about("A program plays under this name."))
    player_id = PlayerId(allow_none=True)
    expires_in = _expires_in()
    label = _label()


class PlayerChangeSchema(StrictSchema):
    name = Name()


class Details(fields.Raw):
    """Any JSON, as text."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        with suppress(orjson.JSONEncodeError):  # It is nested too deeply.
            if len(encoded := orjson.dumps(value)) <= LARGEST_PROFILE:
                return encoded.decode()
        raise ValidationError(f"Must be at most {LARGEST_PROFILE:,} bytes of JSON.")


class ModerationSchema(StrictSchema):
    """What is left out stays as it is."""

    name = Name(metadata=about("It reaches all their games, ended ones too."))
    name_locked = StrictBoolean()
    details = Details(
        data_key="profile", allow_none=True, metadata=about("Up to 1 KB of any JSON.")
    )
    suspended_until = Milliseconds(allow_none=True, metadata=about("Null lifts a suspension."))


class PlayerSearchParameters(PageParameters):
    q = Line(
        LONGEST_PLAYER_ID,
        metadata=about("A `player_id`, a `public_id`, or the start of a name, in any case."),
    )
    suspended = Switch("Only those who are suspended, or who are not.")


class NewPlayerTokenSchema(Body):
    read_only = StrictBoolean(allow_none=True, metadata=about("It allows only GET."))
    expires_in = _expires_in()
    label = _label()


class AdoptionSchema(Body):
    token = GameToken("A seat's or the host's token.", required=True)


class MyGameParameters(PageParameters):
    active = Switch("True: only games that have not ended. False: only those that have.")
    awaiting = Switch("Only games in which it is your turn, or only the others.")
    seated = Switch("False: instead, games that you host with no seat in them, such as imports.")
    wait = wait_field()


class MyStreamParameters(StrictSchema):
    token = fields.String(metadata=about("A `read_only` player token, for an EventSource."))
    heartbeat = heartbeat_field()
    added = With(["invitations"], "`invitations`.")


class PublicPlayerSchema(Reply):
    public_id = text("The only name by which one player knows another.")
    name = text(null=True)
    is_bot = flag()
    profile = anything("What the operator has set, such as an avatar's address.")


class PlayerSchema(PublicPlayerSchema):
    player_id = text("Only the operator and the player see it.")
    name_locked = flag("Only the operator may rename them.")
    suspended_until = moment("Until then they may only read.", null=True)


class ProfileSchema(PublicPlayerSchema):
    pass


class PlayerPageSchema(Reply):
    players = many(part(PlayerSchema), "By name.")
    next_cursor = next_cursor()


class BlockListSchema(Reply):
    blocks = many(part(PublicPlayerSchema), "Those whom you have blocked, by name.")


def _sender() -> fields.String:
    description = "The host's `public_id`. Null if the operator made the game."
    return fields.String(
        data_key="from", required=True, allow_none=True, metadata=about(description)
    )


class InvitationSchema(Reply):
    game_id = text()
    seat = whole()
    sender = _sender()
    from_name = text(null=True)


class InvitationListSchema(Reply):
    invitations = many(part(InvitationSchema), "Newest first.")


class InvitationSentMessageDataSchema(Reply):
    game_id = text()
    seat = whole()
    public_id = text("Of the player who is invited.")
    player_id = text()
    sender = _sender()
    player_ids = by_seat(text(null=True))


declare_message(SENT_MESSAGE, InvitationSentMessageDataSchema, "A seat is kept for a player.")


class TokenTermsSchema(Reply):
    token_id = text("Names the token, to revoke it.")
    read_only = flag()
    expires_at = moment(null=True)
    label = text(null=True)


class PlayerWithTokenSchema(TokenTermsSchema):
    player = part(PlayerSchema)
    token = text("Shown once: the server keeps only its hash.")


class PlayerTokenSchema(TokenTermsSchema):
    created_at = moment()
    made_by = text(
        "The `token_id` that it came from. Null for a first, or the operator's.", null=True
    )
    last_used_at = moment("To the hour.", null=True)
    current = flag("Whether this request was made with it.")


class PlayerTokenListSchema(Reply):
    tokens = many(part(PlayerTokenSchema), "Newest first.")


class AdoptedSchema(Reply):
    seat = whole("Your seat in the game, if you have one.", null=True)
    game = part(GameSchema)


class GameNoticeSchema(Reply):
    """Where one of a player's games stands now."""

    game_id = text()
    version = whole()
    phase = named("Phase")
    seat = whole()
    your_turn = flag()
    deadline = moment(null=True)
    rematch_id = text(null=True)


class PlayerStatsSchema(Reply):
    """Over games dealt at `random` from totals of 0, in seats held at the first deal."""

    player_id = text()
    games = whole("Finished, or resigned and then abandoned.")
    wins = whole()
    hands = whole("Like `points` and `moons`, it stops at a resignation.")
    points = whole()
    points_per_hand = number("Null before the first finished game.", null=True)
    moons = whole()
    own_games = whole("Not resigned, and the player made at least half of the seat's moves.")
    own_wins = whole("The wins among `own_games`.")
    resignations = whole("Games resigned or forfeited, finished or not.")
