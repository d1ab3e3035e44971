"""A hand as an SVG picture: a row for each seat, and a column for each trick."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from hearts.library.text import heading, remarks, seat_names
from hearts.rules.cards import HAND_SIZE, PASS_SIZE, SEATS, SUIT_SYMBOLS, Card
from hearts.rules.game import Game
from hearts.rules.hand import Hand
from hearts.rules.scoring import points_taken

CARD_WIDTH, CARD_HEIGHT, COLUMN, ROW = 34, 48, 39, 58
MARGIN, TOP, NAMES, GAP, FIGURE = 18, 68, 112, 16, 54
LONGEST_NAME = 12
LEGEND = "A dot marks each trick's lead, and gold the card that won it."
FELT, PALE, GOLD, RED, INK = "#17513a", "#c5dccf", "#ffc94d", "#c21f30", "#1c1c1c"
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_svg(game: Game, players: Sequence[str | None] | None) -> str:
    hand, names = game.hand, [_shortened(name) for name in seat_names(players)]
    assert hand
    passes = hand.dealt.pass_direction != "hold"
    cards_at = MARGIN + NAMES + (PASS_SIZE * COLUMN + GAP if passes else 0)
    points_at = cards_at + (HAND_SIZE + bool(hand.trick)) * COLUMN + FIGURE
    width, bottom = points_at + FIGURE + MARGIN, TOP + len(SEATS) * ROW
    points = points_taken(hand.tricks) if game.live_hand else game.sheet.scores[-1]
    parts = [
        f'<rect width="100%" height="100%" rx="10" fill="{FELT}"/>',
        _text(MARGIN, 30, heading(hand), size=16, fill="white", bold=True),
        _text(width - MARGIN, 30, " ".join(remarks(game, names)), "end", 14, GOLD),
        _text(MARGIN + NAMES, TOP - 10, "Passed" if passes else ""),
        _text(points_at, TOP - 10, "Points", "end"),
        _text(points_at + FIGURE, TOP - 10, "Total", "end"),
        _text(MARGIN, bottom + 14, LEGEND if hand.plays else ""),
    ]
    tricks = len(hand.tricks) + bool(hand.trick)
    for number in range(tricks):
        middle = cards_at + number * COLUMN + CARD_WIDTH // 2
        parts.append(_text(middle, TOP - 10, str(number + 1), "middle"))
    if tricks < HAND_SIZE:
        parts.append(_text(cards_at + tricks * COLUMN + GAP, TOP - 10, "Held"))
    for seat in SEATS:
        top = TOP + seat * ROW
        colour, line = GOLD if seat in game.awaited else "white", top + CARD_HEIGHT // 2 + 5
        parts.append(_text(MARGIN, line, names[seat], size=14, fill=colour))
        for place, card in enumerate(hand.passed[seat]):
            parts.append(_card(MARGIN + NAMES + place * COLUMN, top, card))
        parts += _row(hand, seat, cards_at, top)
        parts.append(_text(points_at, line, str(points[seat]), "end", 16, "white", bold=True))
        parts.append(_text(points_at + FIGURE, line, str(game.sheet.totals[seat]), "end", 16))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 30}" '
        f'width="{width}" style="max-width:100%" role="img" font-family="sans-serif">'
        f"<title>{heading(hand)}</title>{''.join(parts)}</svg>"
    )


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1].rstrip()}…"


def _row(hand: Hand, seat: int, left: int, top: int) -> Iterator[str]:
    tricks: list[tuple[int, Sequence[Card], int | None]] = [each[:3] for each in hand.tricks]
    tricks.append((hand.leader or 0, hand.trick, None))
    for leader, cards, winner in tricks:
        if (turn := (seat - leader) % 4) < len(cards):
            yield _card(left, top, cards[turn], won=seat == winner)
            if turn == 0:
                yield f'<circle cx="{left + 6}" cy="{top + CARD_HEIGHT - 6}" r="2.5" fill="{INK}"/>'
        left += COLUMN if cards else 0
    for place, card in enumerate(hand.held[seat]):
        yield _card(left + GAP + place * COLUMN, top, card)


def _card(left: int, top: int, card: Card, won: bool = False) -> str:
    rank, suit, middle = card[0].replace("T", "10"), card[1], left + CARD_WIDTH // 2
    colour = RED if suit in "DH" else INK
    return (
        f'<rect x="{left}" y="{top}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="4" '
        f'fill="{GOLD if won else "white"}"/>'
        + _text(middle, top + 20, rank, "middle", 17, colour, bold=True)
        # The selector keeps a phone from drawing the suit as an emoji.
        + _text(middle, top + 39, f"{SUIT_SYMBOLS[suit]}\ufe0e", "middle", 19, colour)
    )


def _text(
    x: int,
    y: int,
    text: str,
    anchor: str = "start",
    size: int = 12,
    fill: str = PALE,
    bold: bool = False,
) -> str:
    style = f'text-anchor="{anchor}" font-size="{size}" fill="{fill}"'
    weight = ' font-weight="bold"' if bold else ""
    shown = escape(_NOT_IN_XML.sub("\ufffd", text))
    return f'<text x="{x}" y="{y}" {style}{weight}>{shown}</text>'
