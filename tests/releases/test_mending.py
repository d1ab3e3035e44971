"""What the upgrade makes of rows that 1.1.0's frozen databases lack, and so are edited in."""

import json

import pytest

from service.store import clock
from tests.releases.frozen import DATABASES, RELEASES, restore
from tests.releases.test_upgrading import migrate
from tests.support.client import ok
from tests.support.server import OPERATOR_KEY
from tests.support.sql import execute, tamper

pytestmark = pytest.mark.unmigrated

IN_GAME = "WHERE game_id = :game"


@pytest.fixture
def url(database_url):
    kind = "sqlite" if database_url.startswith("sqlite") else "postgres"
    restore(RELEASES / "1.1.0" / DATABASES[kind], database_url)
    return database_url


@pytest.mark.parametrize(("microseconds", "games"), [(999, 1), (1000, 0)])
def test_an_adoption_no_later_than_the_deal_keeps_its_result(url, open_api, microseconds, games):
    [(game, player, dealt_at)] = execute(
        url,
        "SELECT game_id, player_id, at FROM notes JOIN seats USING (game_id) "
        "JOIN events USING (game_id) WHERE notes = :notes AND seat = 0 AND type = 'hand_dealt'",
        notes='{"adopted":[0]}',
    )
    revise = [f"UPDATE {table} SET revision = :at {IN_GAME}" for table in ("games", "rosters")]
    execute(url, *revise, game=game, at=clock.as_ms(dealt_at) * 1000 + microseconds)
    assert ok(open_api(url).get(f"/v1/players/{player}/stats", OPERATOR_KEY))["games"] == games


@pytest.mark.parametrize(
    ("maker", "change", "visibility"),
    [
        ("host", {"dealing": "seeded"}, "unlisted"),
        ("host", {"seats": [{"kind": "human"}, {"kind": "open"}] * 2}, "unlisted"),
        ("host", {}, "public"),
        ("operator", {"dealing": "fixed"}, "public"),
    ],
)
def test_a_waiting_table_that_is_unfair_to_strangers_is_unlisted(url, maker, change, visibility):
    [(game, data)] = execute(
        url,
        "SELECT game_id, data FROM games JOIN events USING (game_id) "
        "WHERE phase = 'waiting' AND visibility = 'public' AND seq = 1",
    )
    edit = f"UPDATE events SET actor_kind = :maker, data = :data {IN_GAME} AND seq = 1"
    tamper(url, edit, game=game, maker=maker, data=json.dumps(json.loads(data) | change))
    migrate(url)
    both = "games.visibility, coalesce(rosters.visibility, 'public')"
    query = f"SELECT {both} FROM games JOIN rosters USING (game_id) {IN_GAME}"
    assert execute(url, query, game=game) == [(visibility, visibility)]


def test_an_invisible_name_becomes_the_default(url):
    names = "SELECT game_id, seat, name FROM seats ORDER BY game_id, seat"
    imported = "SELECT game_id FROM events WHERE actor_kind = 'import'"
    before = execute(url, names)
    hide = f"UPDATE seats SET name = :name WHERE game_id NOT IN ({imported}) AND name"
    execute(url, f"{hide} IN ('Ava', 'Ben', 'Player 2')", name="\u200b \u0301")
    execute(url, f"{hide} = 'You'", name="\u3164")
    hide = "UPDATE players SET name = :name WHERE name = 'Bob' RETURNING player_id"
    [(bob,)] = execute(url, hide, name="\u2800")
    migrate(url)
    assert execute(url, names) == before
    assert execute(url, "SELECT name FROM players WHERE player_id = :id", id=bob) == [(None,)]
