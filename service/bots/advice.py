"""What a bot says about a position."""

from typing import NamedTuple

from service.rules.cards import Card, Cards


class Option(NamedTuple):
    card: Card
    expected_points: float
    """The seat's own score for the whole hand, if it plays or passes this card."""


class Advice(NamedTuple):
    cards: Cards
    legal_cards: Cards
    options: tuple[Option, ...]
    """Best first. Empty for a level that does not estimate."""
    reason: str
