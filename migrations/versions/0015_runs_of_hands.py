"""Hand search gets a row for each seat of a game and 30 days, in place of one for each hand."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
PERIOD_MS = 30 * 24 * 3600 * 1000
MOON_MARKS = {None: 0, "made": 4, "conceded": 8}
AT_ONCE = 1000


def upgrade() -> None:
    op.execute("CREATE TEMPORARY TABLE old_hands AS SELECT * FROM player_hands")
    op.drop_table("player_hands")
    table = op.create_table(
        "player_hands",
        sa.Column("last_ended_at", sa.BigInteger),
        sa.Column("first_ended_at", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.SmallInteger),
        sa.Column("marks", sa.SmallInteger, nullable=False),
        sa.Column("most_with_queen", sa.SmallInteger),
        sa.Column("most_without_queen", sa.SmallInteger),
        sa.Column("player_key", sa.LargeBinary),
        sa.Column("game_id", KEY),
        sa.Column("hands", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("player_key", "last_ended_at", "game_id", "seat"),
        sqlite_with_rowid=False,
    )
    old = sa.text(
        "SELECT game_id, seat, player_key, ended_at, hand_number, points, took_queen, "
        "has_own_moves, moon FROM old_hands ORDER BY game_id, seat"
    )
    with op.get_bind().execute(old.execution_options(yield_per=AT_ONCE)) as hands:
        runs = (run for _, of_seat in groupby(hands, lambda h: h[:2]) for run in runs_of(of_seat))
        while batch := list(islice(runs, AT_ONCE)):
            op.get_bind().execute(table.insert(), batch)
    op.create_index("player_hands_by_game", "player_hands", ["game_id"])
    op.drop_table("old_hands")


def runs_of(hands: Iterable[Any]) -> Iterator[dict[str, Any]]:
    periods = defaultdict(list)
    for game_id, seat, key, at, number, points, queen, own, moon in hands:
        marks = queen + 2 * own + MOON_MARKS[moon]
        periods[key, game_id, seat, at - at % PERIOD_MS].append(
            (at % PERIOD_MS, number, points, marks)
        )
    for (key, game_id, seat, start), run in periods.items():
        run.sort()
        all_marks = 0
        for hand in run:
            all_marks |= hand[3]
        yield {
            "last_ended_at": start + run[-1][0],
            "first_ended_at": start + run[0][0],
            "seat": seat,
            "marks": all_marks,
            "most_with_queen": max((each[2] for each in run if each[3] & 1), default=None),
            "most_without_queen": max((each[2] for each in run if not each[3] & 1), default=None),
            "player_key": bytes.fromhex(key),
            "game_id": game_id,
            "hands": b"".join([struct.pack("<IHbB", *each) for each in run]),
        }
