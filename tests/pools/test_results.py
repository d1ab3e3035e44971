"""Ratings from real games, and the leaderboard."""

import math

from hearts.rules.commands import Abandon
from service.games.caller import SYSTEM
from service.games.committing import amend
from service.pools import leaderboard, results
from service.pools.rating import BOT_RATINGS, Rating, Result, rate
from service.store.errors import Unavailable
from tests.pools.club import Member, Table, board, put_pool, services_of
from tests.support.client import ok
from tests.support.crowd import in_background
from tests.support.history import pack_all
from tests.support.server import OPERATOR_KEY
from tests.support.sql import everything_stored, execute
from tests.support.tools import eventually


def four(api):
    put_pool(api)
    return [Member(api, f"Member {letter}") for letter in "ABCD"]


def changes(table):
    board(table.api)  # Reading ratings brings them up to date.
    return [seat["rating_change"] for seat in table.view()["seats"]]


def rebuild(api):
    consumers = services_of(api).consumers
    consumers.rebuild(results.CONSUMER)
    consumers.catch_up(results.CONSUMER, math.inf)


def test_a_finished_game_shows_in_its_view_the_history_and_the_leaderboard(api):
    table = Table(*four(api))
    ok(table.post("/resign", table.members[2].token))
    assert board(api)["entries"] == []
    assert ok(api.get("/v1/me/ratings", table.members[0].token)) == {"ratings": []}
    view = table.finish()
    result = Result(view["totals"], [2], discounts_newcomers=True)
    expected = [each.shown() for each in rate([Rating()] * 4, result)]
    assert changes(table) == [each["rating"] - 1500 for each in expected]
    for seat, member in table.members.items():
        shown = expected[seat]
        assert ok(api.get("/v1/me/ratings", member.token))["ratings"] == [{"pool": "quick"} | shown]
        game = {"game_id": table.id, "ended_at": view["updated_at"], "resigned": seat == 2}
        game |= {"place": result.places[seat], "rating_change": shown["rating"] - 1500}
        game |= {"seat": seat, "names": [each["name"] for each in view["seats"]]}
        assert member.rating()["history"] == [game | shown | {"voided": False}]
        [own] = [entry for entry in board(api, member.token)["entries"] if entry["you"]]
        assert own == shown | {
            "rank": 1 + sum(each["rating"] > shown["rating"] for each in expected),
            "public_id": member.public_id,
            "name": member.name,
            "is_bot": False,
            "you": True,
        }
    ranked = {each["player_id"]: each for each in board(api, OPERATOR_KEY)["entries"]}
    assert ranked[table.members[2].id]["rating"] == expected[2]["rating"] < 1500
    assert member.rating("short")["games"] == 0


def test_a_game_is_rated_by_who_was_matched_and_by_the_bots_ratings_then(sqlite_api, monkeypatch):
    member, intruder, *_ = four(sqlite_api)
    table, bot = Table(member), Rating(BOT_RATINGS["easy"], 0)
    [seat] = table.members
    change = {"player_id": intruder.id}
    ok(sqlite_api.send("PATCH", f"{table.path}/seats/{seat}", change, OPERATOR_KEY))
    monkeypatch.setitem(BOT_RATINGS, "easy", 2500)
    result = Result(table.finish()["totals"])
    expected = round(rate([Rating() if n == seat else bot for n in range(4)], result)[seat].rating)
    assert (member.rating()["rating"], intruder.rating()["games"]) == (expected, 0)
    assert changes(table) == [expected - 1500 if n == seat else 0 for n in range(4)]


def test_an_unrated_pool_and_a_rematch_rate_nobody(sqlite_api):
    member, *_ = four(sqlite_api)
    put_pool(sqlite_api, "casual", rated=False)
    casual, rated = Table(member, pool="casual"), Table(member)
    assert casual.view()["pool"] == "casual"
    casual.lose(*casual.members), rated.lose(*rated.members)
    rematch = ok(rated.post("/rematch", member.token))["game"]
    rated.path = f"/v1/games/{rematch['id']}"
    rated.finish()
    assert changes(casual) == changes(rated) == [None] * 4
    assert (member.rating()["games"], member.rating("casual")["games"]) == (1, 0)


def test_an_abandoned_game_counts_only_against_those_who_resigned_or_stalled(sqlite_api):
    members = four(sqlite_api)
    put_pool(sqlite_api, "slow")
    stopped, idle = Table(*members), Table(*members, pool="slow")
    stopped.lose(1)
    [staller] = idle.view()["awaiting"]
    amend(services_of(sqlite_api).repository, idle.id, lambda draft: draft.run(Abandon(), SYSTEM))
    for table, loser in ((stopped, 1), (idle, staller)):
        assert [change and change < 0 for change in changes(table)] == [
            n == loser for n in range(4)
        ]
    assert [entry["name"] for entry in board(sqlite_api)["entries"]] == [stopped.members[1].name]


def test_a_game_counts_once_while_two_nodes_race_and_wakes_its_waiters(database_url, open_api):
    one, other = open_api(database_url), open_api(database_url)
    members, heard = four(one), []
    tables = [Table(member) for member in members]

    def wait():
        view = ok(other.get(f"/v1/games/{tables[-1].id}", wait=30, until="rated"))
        heard.append(None not in [seat["rating_change"] for seat in view["seats"]])

    with in_background(wait, *[lambda: [board(other) for _ in range(3)]] * 2):
        for table in tables:
            table.lose(*table.members)
    assert heard == [True]
    assert [len(member.rating()["history"]) for member in members] == [1] * 4
    assert [entry["games"] for entry in board(other)["entries"]] == [1] * 4


def test_a_failure_while_rating_loses_nothing(api, monkeypatch):
    table, failures = Table(*four(api)), []

    def fail(*_):
        failures.append(1)
        raise Unavailable("The database is gone.")

    with monkeypatch.context() as patched:
        patched.setattr(leaderboard, "place", fail)
        table.lose(0)
        eventually(lambda: failures)
        assert changes(table) == [None] * 4
    eventually(lambda: table.members[0].rating()["games"])
    assert changes(table)[0] == table.members[0].rating()["rating"] - 1500 < 0


def test_ratings_are_the_same_after_an_erasure_packing_a_deletion_and_a_rebuild(
    api, database_url, monkeypatch
):
    erased, *others = members = four(api)
    tables = [Table(*members).begin() for _ in range(3)]
    tables[1].lose(0, 1, 2), tables[0].lose(0, 3)
    assert api.send("DELETE", f"/v1/players/{erased.id}", token=OPERATOR_KEY).status_code == 204
    tables[2].finish()

    def seen():
        return board(api), [member.rating() for member in others], changes(tables[2])

    before = seen()
    assert sorted(entry["name"] for entry in before[0]["entries"]) == [m.name for m in others]
    assert before[0]["entries"][0]["rank"] == 1
    stored = everything_stored(database_url)
    assert erased.id not in stored
    assert erased.name not in stored
    pack_all(database_url)
    rebuild(api)
    assert seen() == before
    for table in tables[:2]:
        assert api.send("DELETE", table.path, token=OPERATOR_KEY).status_code == 204
    execute(
        database_url, *[f"DELETE FROM {t}" for t in ("ratings", "rating_history", "rating_counts")]
    )
    monkeypatch.setattr(results, "BATCH", 1)
    rebuild(api)
    for rating in before[1]:
        for deleted in rating["history"][1:]:
            deleted["names"] = [None] * 4
    assert seen() == before


def test_a_deleted_pools_ratings_come_back_with_it(sqlite_api):
    member, *_ = four(sqlite_api)
    table = Table(member)
    sqlite_api.send("DELETE", "/v1/pools/quick", token=OPERATOR_KEY)
    table.lose(*table.members)
    assert ok(sqlite_api.get("/v1/me/ratings", member.token)) == {"ratings": []}
    put_pool(sqlite_api)
    assert member.rating()["games"] == 1


def test_the_history_pages_newest_first(sqlite_api):
    member, *_ = four(sqlite_api)
    tables = [Table(member).begin() for _ in range(3)]
    for table in tables:
        table.lose(*table.members)
    first = member.rating(limit=2)
    second = member.rating(limit=2, cursor=first["next_cursor"])
    found = [entry["game_id"] for entry in first["history"] + second["history"]]
    assert (found, second["next_cursor"]) == ([table.id for table in reversed(tables)], None)


def test_the_leaderboard_pages_and_finds_each_player_through_ties(api, database_url):
    put_pool(api)
    points = [1900, 1700, 1700, 1500, 1500, 1500, 1500, 1400, 100]
    members, database = (
        [Member(api, f"P{n}") for n in range(len(points))],
        services_of(api).database,
    )
    for member in members:
        member.queue(), member.cancel()
    member_ids = dict(execute(database_url, "SELECT player_id, member_id FROM pool_members"))
    with database.transaction() as connection:
        for member, rating in zip(members, points, strict=True):
            leaderboard.place(connection, member_ids[member.id], "quick", 1, Rating(1700, games=1))
            leaderboard.place(
                connection, member_ids[member.id], "quick", 2, Rating(rating, games=2)
            )
    whole = board(api)["entries"]
    assert [entry["rank"] for entry in whole] == [1, 2, 2, 4, 4, 4, 4, 8, 9]
    paged, page = [], {"next_cursor": None}
    while not paged or page["next_cursor"]:
        page = board(api, limit=2, **({"cursor": page["next_cursor"]} if paged else {}))
        paged += page["entries"]
    assert paged == whole
    for member in members:
        at = [entry["name"] for entry in whole].index(member.name)
        expected = [entry | {"you": entry["name"] == member.name} for entry in whole]
        assert (
            board(api, member.token, around="me", limit=3)["entries"]
            == expected[max(at - 1, 0) :][:3]
        )
    assert board(api, Member(api).token, around="me")["entries"] == whole
