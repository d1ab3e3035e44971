"""What bots say."""

from service.api.schemas.shapes import Reply, card, cards, many, number, part, text, whole, word


class OptionSchema(Reply):
    card = card()
    expected_points = number("The seat's own points for the whole hand, after this card.")


class AdviceSchema(Reply):
    legal_cards = cards()
    options = many(part(OptionSchema), "Best first. Empty for a level that does not estimate.")
    reason = text("One line for a player.")
    level = text()
    cards = cards("Three to pass, or one to play.")


class DecisionSchema(Reply):
    """A pass or a play, judged only on what its seat knew then."""

    seq = whole("The game's version just after the move.")
    seat = whole()
    kind = word(["pass", "play"])
    trick = whole("From 1; null for a pass.", null=True)
    chosen = cards()
    best = cards()
    cost = number("The points that the choice is expected to lose against the best one.")
    options = many(part(OptionSchema))
    reason = text()


class TurningPointSchema(Reply):
    """The hand's costliest decision."""

    decision = whole("Its index in `decisions`.")
    seat = whole()
    trick = whole("From 1; null for a pass.", null=True)
    cost = number()
    summary = text()


class ReviewSchema(Reply):
    hand_number = whole()
    decisions = many(part(DecisionSchema))
    turning_point = part(TurningPointSchema, "Null if no decision cost much.", null=True)
