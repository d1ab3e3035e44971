"""A game as its readers see it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from marshmallow import fields

from hearts.rules.game import Phase
from hearts.rules.options import ALWAYS_STORED, OPTIONS, PASS_OFFSETS, PRESETS
from service.http.shapes import (
    Reply,
    anything,
    by_seat,
    cards,
    flag,
    many,
    moment,
    named,
    next_cursor,
    part,
    text,
    whole,
    word,
)

PHASES = tuple(phase.value for phase in Phase)
DEALINGS = ("random", "seeded", "fixed", "imported", "forked")
CHAT_MODES = ("text", "phrases", "off")
END_REASONS = ("target_score", "max_hands", "abandoned")


def _rule_fields() -> dict[str, Any]:
    shapes: dict[str, Callable[..., Any]] = {
        "integer": whole,
        "boolean": flag,
        "string": text,
        "array": partial(many, text()),
    }
    return {"preset": word(PRESETS)} | {
        name: shapes[option.json_type](null=option.default is None, required=name in ALWAYS_STORED)
        for name, option in OPTIONS.items()
    }


def seat_names() -> Any:
    return by_seat(text(null=True), "Null for an erased player, and in a deleted game.")


class RulesSchema(Reply):
    """Every rule of a game. `RuleChoices` explains each."""

    class Meta(Reply.Meta):
        include = _rule_fields()


class SeatSetupSchema(Reply):
    kind = word(["human", "bot", "open"])
    level = text("A bot's level.", null=True)
    claimed_by = word(["creator", "join"], "Who was given the seat's token.", null=True)
    resigned = flag("A bot has the seat for good. In an event, only if true.", required=False)
    reserved = flag(
        "The first deal waits for its player. In an event, only if true.", required=False
    )


class SeatSchema(SeatSetupSchema):
    resigned = flag("A bot has the seat for good.")
    reserved = flag("The first deal of a rematch waits for the seat's player to ask.")
    timeouts = whole("How many moves in a row the seat has let run out.")
    seat = whole("0 to 3, clockwise.")
    name = text("Null for an open seat or an erased player.", null=True)
    player_id = text("Shown only to the operator.", null=True, required=False)
    public_id = text("The player's. Null for a bot, a guest and an erased player.", null=True)
    profile = anything("The player's, as the operator set it.")
    invited = fields.String(
        data_key="for",
        required=True,
        allow_none=True,
        metadata={"description": "The `public_id` of the only player who may take it."},
    )
    cards_left = whole()
    hand_points = whole("Taken so far in this hand.")
    legal_cards = cards("Filled only when the hand shown is public.", null=True)
    cards = cards("Filled only when the hand shown is public.", null=True)


class TrickSchema(Reply):
    leader = whole()
    cards = cards("In the order played.")
    winner = whole()
    points = whole()


class CurrentTrickSchema(Reply):
    leader = whole("Null unless a hand is being played.", null=True)
    cards = cards("In the order played.")


class RestrictionSchema(Reply):
    """The rule that bars the seat's other cards, as a refusal would give it."""

    code = text()
    detail = text()


class YouSchema(Reply):
    """What only the reader's own seat sees."""

    seat = whole()
    legal_cards = cards("Empty unless the seat is awaited; the whole hand while passing.")
    restriction = part(RestrictionSchema, null=True)
    passed = cards()
    received = cards("Empty until all four have passed.")
    cards = cards("Held now.")


class ForkSourceSchema(Reply):
    game_id = text()
    version = whole()


class SetupSchema(Reply):
    rules = part(RulesSchema)
    dealing = word(DEALINGS, "Where the cards come from.")
    bot_mode = word(["auto", "on_request"])
    visibility = word(["public", "unlisted", "private"])
    turn_seconds = whole(null=True)
    forked_from = part(ForkSourceSchema, null=True)
    rematch_of = text("The game that this is the rematch of.", null=True)
    assistance = word(["allowed", "off"], "In an event, only if off.", required=False)
    forfeit_after = whole("In an event, only if set.", null=True, required=False)
    starting_totals = by_seat(whole(), "In an event, only if set.", null=True, required=False)


class GameSchema(SetupSchema):
    """Everything that a front end or a stateless bot needs."""

    id = text()
    version = whole("The `seq` of the last event.")
    phase = named("Phase")
    created_at = moment()
    updated_at = moment("Of the last event.")
    assistance = word(["allowed", "off"], "Whether a bot may advise or move for a player.")
    forfeit_after = whole("This many timeouts in a row resign a seat.", null=True)
    tags = many(text(), "Shown only to the operator.", required=False)
    chat = word(CHAT_MODES, "What its messages may hold.")
    paused = flag()
    voided = flag("The operator has made it count for nothing.")
    rematch_id = text("The game's successor, once a player has asked for one.", null=True)
    seats = by_seat(part(SeatSchema))
    hand_number = whole("From 1; 0 before the first deal.")
    fixed_hands = whole(
        "How many hands the game has, if the target score is out of reach, as in a tournament. "
        "Null if the totals can end it.",
        null=True,
    )
    pass_direction = word(PASS_OFFSETS, null=True)
    pass_offset = whole("Seat `s` passes to `(s + pass_offset) % 4`; 0 on a hold.", null=True)
    awaiting = many(whole(), "The seats that are to move.")
    deadline = moment("When a bot moves for those awaited.", null=True)
    hearts_broken = flag()
    sole_taker = whole("The only seat with a heart or Q♠ in this hand's `tricks`.", null=True)
    tricks = many(part(TrickSchema), "This hand's finished tricks.")
    current_trick = part(CurrentTrickSchema)
    starting_totals = by_seat(whole(), "Before the first hand; null if all were 0.", null=True)
    scores = many(by_seat(whole()), "Each scored hand's points.")
    totals = by_seat(whole())
    winners = many(whole(), "Empty until the game is finished.")
    end_reason = word(END_REASONS, null=True)
    you = part(YouSchema, "Null without a seat's token.", null=True)


class GamePageSchema(Reply):
    games = many(part(GameSchema), "Newest first.")
    next_cursor = next_cursor()


class TokensSchema(Reply):
    """Shown once: the server keeps only their hashes."""

    host = text("Fills open seats with bots, and abandons the game.")
    guest = text("Watches and joins the game, also a private one.")
    seats = by_seat(text(null=True), "A token for each `human` seat.")


class CreatedGameSchema(Reply):
    game = part(GameSchema, "The only human's view where there is just one, else the public one.")
    tokens = part(TokensSchema)


class SeatTokenSchema(Reply):
    seat = whole()
    token = text()
    game = part(GameSchema)


class GuestTokenSchema(Reply):
    token = text("Shown once: the server keeps only its hash.")


class PresenceSchema(Reply):
    connected = by_seat(
        flag(null=True),
        "Whether each seat has a stream or long-poll open, or had one in the last 10 seconds. "
        "Null for a bot.",
    )


class RightsSchema(Reply):
    is_host = flag("Whether the token is the host's, the operator's, or of the player who hosts.")
    may_seat_bot = many(whole(), "The open, reserved and absent seats that it may give to a bot.")
    may_pause = flag()
    may_resume = flag()
    may_rematch = flag("Whether its seat can have a rematch, or join the one that there is.")
