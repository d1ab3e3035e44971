"""What the service says of itself."""

from marshmallow import fields

from service.games.schemas.game import RulesSchema
from service.http.shapes import Reply, flag, many, part, text, whole


def _by_value(what: str) -> fields.Dict:
    keys = "By value as text. `*` is any other value but the default, and `{}` stands for it."
    return fields.Dict(values=text(), required=True, metadata={"description": f"{what} {keys}"})


class RuleOptionSchema(Reply):
    description = text()
    type = text("The JSON type of its value.")
    default = fields.Raw(required=True, allow_none=True)
    values = many(text(), "What it, or each of its items, may be.", required=False)
    minimum = whole(required=False)
    maximum = whole(required=False)
    label = text("Its name in a form.")
    topic = text("The part of the game that it belongs to.")
    phrases = _by_value("A few words, for a list of tables.")
    lessons = _by_value("A sentence that teaches the rule.")
    whole_game = many(
        text(),
        "The values that look beyond one hand, which a tournament therefore refuses. `*` is any "
        "but the default.",
    )


class RuleBookSchema(Reply):
    default_preset = text()
    presets = fields.Dict(values=part(RulesSchema), required=True)
    options = fields.Dict(values=part(RuleOptionSchema), required=True)


class BotLevelSchema(Reply):
    name = text()
    description = text()
    instant = flag("Whether it moves inside the request that makes it due.")


class BotLevelsSchema(Reply):
    default = text()
    levels = many(part(BotLevelSchema), "Weakest first.")


class HealthSchema(Reply):
    status = text(examples=["ok"])


class AccessSchema(Reply):
    open = flag("If false, only the operator makes players, and making a game needs one.")
