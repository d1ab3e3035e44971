"""Reading back and remaking the rows that are derived from the log."""

from contextlib import suppress

from sqlalchemy import bindparam, func, select

from service.store.database import Database, insert_into
from service.store.errors import Conflict
from service.store.log import replace_results, replace_rows
from service.store.rows import Projection, Result, Summary
from service.store.schema import checkpoints, events, games, results, reviews, rosters

_GAME = bindparam("game_id", type_=games.c.game_id.type)
_SUMMARY = select(*[games.c[name] for name in Summary._fields]).where(games.c.game_id == _GAME)
_CHECKPOINT = select(checkpoints.c.state).where(checkpoints.c.game_id == _GAME)
_RESULTS = (
    select(*[results.c[name] for name in Result._fields])
    .where(results.c.game_id == _GAME)
    .order_by(results.c.seat)
)
_LAST_SEQ = select(func.max(events.c.seq)).where(events.c.game_id == _GAME)
_REVISION = select(rosters.c.revision).where(rosters.c.game_id == _GAME)
_REVIEW = select(reviews.c.review).where(
    reviews.c.game_id == _GAME, reviews.c.hand_number == bindparam("hand_number")
)


def read_projection(database: Database, game_id: str) -> Projection:
    game = {"game_id": game_id}
    summary, checkpoint = database.rows(_SUMMARY, game), database.rows(_CHECKPOINT, game)
    return Projection(
        Summary(*summary[0]) if summary else None,
        checkpoint[0][0] if checkpoint else None,
        [Result(*row) for row in database.rows(_RESULTS, game)],
    )


def replace_projection(database: Database, game_id: str, projection: Projection) -> None:
    """Raises Conflict if the log has grown since the projection was made."""
    summary, checkpoint, outcomes = projection
    assert summary
    game = {"game_id": game_id}
    with database.transaction() as session:
        # Deleting the game's row first holds off its writers until this commits.
        replace_rows(session, games, game_id, [])
        [(last_seq,)], [(revision,)] = session.rows(_LAST_SEQ, game), session.rows(_REVISION, game)
        if last_seq != summary.version:
            raise Conflict
        row = summary._asdict() | {"revision": revision, "leased_until": 0}
        replace_rows(session, games, game_id, [row])
        replace_rows(session, checkpoints, game_id, [{"state": checkpoint}] if checkpoint else [])
        replace_results(session, game_id, outcomes)
        replace_rows(session, reviews, game_id, [])


def find_review(database: Database, game_id: str, hand_number: int) -> str | None:
    rows = database.rows(_REVIEW, {"game_id": game_id, "hand_number": hand_number})
    return rows[0][0] if rows else None


def save_review(database: Database, game_id: str, hand_number: int, review: str) -> None:
    row = {"game_id": game_id, "hand_number": hand_number, "review": review}
    with suppress(Conflict), database.transaction() as session:
        session.run(insert_into(reviews), row)
