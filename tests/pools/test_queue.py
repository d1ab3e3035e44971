"""Pools and tickets."""

from service.pools import catalog, matching, queue
from service.pools.rating import BOT_RATINGS
from service.store.cursors import write_cursor
from tests.pools.club import Member, Table, put_pool, services_of
from tests.support.client import ok, refusal
from tests.support.crowd import in_background
from tests.support.server import OPERATOR_KEY
from tests.support.sql import everything_stored
from tests.support.tools import eventually


def pools(api):
    return {pool["name"]: pool for pool in ok(api.get("/v1/pools"))["pools"]}


def games(api):
    return ok(api.get("/v1/games", OPERATOR_KEY))["games"]


def test_two_pools_exist_from_the_start(api):
    found = pools(api)
    assert {name: pool.pop("rules")["target_score"] for name, pool in found.items()} == {
        "short": 50,
        "standard": 100,
    }
    made = ok(api.send("PUT", "/v1/pools/standard", {}, OPERATOR_KEY))
    assert made.pop("rules")["target_score"] == 100
    assert made == found["standard"] == found["short"] | {"name": "standard"}
    assert [made[name] for name in ("rated", "turn_seconds", "bot_level")] == [True, 30, "strong"]


def test_four_players_get_one_fair_game(api):
    put_pool(api, turn_seconds=45)
    first, *others = (Member(api, name) for name in "ABCD")
    ticket = first.queue()
    assert (ticket["status"], ticket["game_id"], ticket["seat"]) == ("waiting", None, None)
    assert pools(api)["quick"]["waiting"] == 1
    table = Table(first, *others)
    assert first.ticket()["id"] == ticket["id"]
    for seat, member in table.members.items():
        view = table.view(member.token)
        assert (view["you"]["seat"], view["seats"][seat]["name"]) == (seat, member.name)
        assert (view["seats"][seat]["rating"], view["seats"][seat]["rating_change"]) == (1500, None)
    terms = ("pool", "assistance", "forfeit_after", "dealing", "turn_seconds", "phase")
    assert [view[name] for name in terms] == ["quick", "off", 3, "random", 45, "playing"]
    assert refusal(table.post("/abandon", first.token)) == (403, "forbidden")
    assert (len(games(api)), pools(api)["quick"]["waiting"]) == (1, 0)
    assert refusal(first.cancel()) == (409, "wrong_phase")


def test_bots_come_at_once_if_asked_and_seats_are_random_up_to_a_limit(sqlite_api):
    put_pool(sqlite_api)
    member = Member(sqlite_api)
    tickets = []
    for _ in range(queue.MOST_AT_ONCE):
        Table(member).begin()
        tickets.append(member.ticket())
    assert {ticket["status"] for ticket in tickets} == {"matched"}
    assert len({ticket["seat"] for ticket in tickets}) > 1
    assert refusal(member.ask()) == (429, "rate_limited")
    path = f"/v1/games/{tickets[0]['game_id']}"
    bots = [seat for seat in ok(sqlite_api.get(path))["seats"] if seat["kind"] == "bot"]
    assert [(bot["level"], bot["rating"]) for bot in bots] == [("easy", BOT_RATINGS["easy"])] * 3
    ok(sqlite_api.post(f"{path}/abandon", token=OPERATOR_KEY))
    assert member.queue()["status"] == "waiting"


def test_a_long_poll_hears_of_bots_after_the_wait(api, move_clock):
    put_pool(api, bots_after_seconds=20)
    first, second, patient = Member(api), Member(api), Member(api)
    first.queue(), second.queue(), patient.queue(bots_after_seconds=None)
    move_clock(20)
    assert first.ticket(wait=30)["game_id"] == second.ticket()["game_id"] is not None
    assert patient.ticket()["status"] == "waiting"


def test_asking_again_gives_the_waiting_ticket_so_nobody_meets_themselves(api):
    put_pool(api)
    member, replies = Member(api), []
    with in_background(*[lambda: replies.append(member.ask())] * 4):
        pass
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 201]
    [ticket_id] = {reply.json()["id"] for reply in replies}
    hurried = member.queue(bots_after_seconds=0)
    assert (hurried["id"], hurried["status"]) == (ticket_id, "matched")


def test_a_retry_makes_no_second_game(api):
    put_pool(api)
    member = Member(api)
    first, retry = (member.ask(key="once", bots_after_seconds=0) for _ in range(2))
    assert (retry.status_code, retry.json()) == (201, first.json())
    assert retry.headers["Idempotent-Replayed"] == "true"
    assert len(games(api)) == 1


def test_those_who_left_or_stopped_reading_or_were_erased_are_not_seated(api, move_clock):
    put_pool(api)
    reader, absent, left, erased, late = (Member(api) for _ in range(5))
    reader.queue(), absent.queue(), left.queue()
    assert ok(left.cancel())["status"] == ok(left.cancel())["status"] == "cancelled"
    erased.queue()
    assert api.send("DELETE", "/v1/me", token=erased.token).status_code == 204
    for _ in range(2):
        move_clock(40)
        assert reader.ticket()["status"] == "waiting"
    late.queue(), Member(api).queue()
    assert (pools(api)["quick"]["waiting"], games(api)) == (3, [])
    assert absent.ticket(wait=30)["status"] == ok(absent.cancel())["status"] == "expired"
    assert absent.queue()["status"] == "matched"


def test_a_ticket_is_being_read_for_as_long_as_its_long_poll_lasts(sqlite_api, move_clock):
    put_pool(sqlite_api, ticket_seconds=10, bots_after_seconds=25)
    member, heard = Member(sqlite_api), []
    topic = catalog.topic_of(member.queue()["id"])
    with in_background(lambda: heard.append(member.ticket(wait=30))):
        eventually(lambda: topic in services_of(sqlite_api).watches._watches)
        move_clock(25)
    assert heard[0]["status"] == "matched"


def test_a_match_that_loses_a_race_stores_nothing(api, move_clock):
    put_pool(api, ticket_seconds=1000)
    services, stays = services_of(api), Member(api)
    pool = catalog.find_pool(services.database, "quick")
    for leave in (
        lambda goes, _: goes.cancel(),
        lambda goes, _: api.send("DELETE", "/v1/me", token=goes.token),
        lambda *_: move_clock(500),
        lambda goes, group: matching.seat(
            services, pool, [e for e in group if e.player_id == goes.id]
        ),
    ):
        stays.queue(), (goes := Member(api)).queue(), move_clock(500), stays.ticket()
        group = matching.oldest_waiting(services.database, pool)
        leave(goes, group)
        assert len(group) == 2
        assert not matching.seat(services, pool, group)
        assert stays.ticket()["status"] == "waiting"
    assert len(games(api)) == 1


def test_deleting_a_pool_cancels_its_tickets(api):
    put_pool(api)
    member = Member(api)
    member.queue()
    assert api.send("DELETE", "/v1/pools/quick", token=OPERATOR_KEY).status_code == 204
    assert member.ticket()["status"] == "cancelled"
    assert refusal(member.ask()) == (404, "not_found")


def test_a_ticket_given_up_with_grace_lasts_only_if_it_is_read_again(api, move_clock):
    put_pool(api)
    back, gone = Member(api), Member(api)
    for member in (back, gone):
        member.queue()
        leaving = api.send("DELETE", f"{member.ticket_path}?grace=5", token=member.token)
        assert ok(leaving)["status"] == "waiting"
    back.ticket(), move_clock(6)
    assert (back.ticket()["status"], gone.ticket()["status"]) == ("waiting", "expired")


def test_old_tickets_are_swept(api, move_clock):
    put_pool(api)
    old, new = Member(api), Member(api)
    old.queue(), move_clock(queue.KEPT_MS / 1000 + 61), new.queue()
    queue.sweep(services_of(api).database)
    assert refusal(api.get(old.ticket_path, old.token)) == (404, "not_found")
    assert new.ticket()["status"] == "waiting"


def test_a_ticket_is_charged_the_events_of_its_game(sqlite_url, open_api):
    api = open_api(sqlite_url, rate_limit=True, events_per_minute=100)
    assert [Member(api).ask("standard").status_code for _ in range(2)] == [201, 429]


def test_a_program_queues_only_where_bots_are_admitted(sqlite_url, open_api):
    api = open_api(sqlite_url, open_access=False)
    program = Member(api, is_bot=True)
    assert refusal(program.ask("standard")) == (403, "forbidden")
    put_pool(api, admits_bots=True)
    assert program.queue()["status"] == "waiting"


def test_bad_input_gets_a_clear_error_and_changes_nothing(api, database_url, monkeypatch):
    put_pool(api)
    owner, other = Member(api), Member(api)
    owner.queue()
    monkeypatch.setattr(catalog, "MOST_POOLS", 3)
    stored, ticket, token = everything_stored(database_url), owner.ticket_path, other.token
    leaderboard = "/v1/pools/quick/leaderboard"
    for status, method, path, body, who in [
        (401, "POST", "/v1/tickets", {"pool": "quick"}, None),
        (403, "POST", "/v1/tickets", {"pool": "quick"}, OPERATOR_KEY),
        (404, "POST", "/v1/tickets", {"pool": "Quick ♥"}, token),
        (422, "POST", "/v1/tickets", {}, token),
        (422, "POST", "/v1/tickets", {"pool": "a\0"}, token),
        (422, "POST", "/v1/tickets", {"pool": "quick", "bots_after_seconds": -1}, token),
        (422, "POST", "/v1/tickets", {"pool": "quick", "bots_after_seconds": "5"}, token),
        (404, "GET", ticket, None, token),
        (404, "DELETE", ticket, None, token),
        (422, "GET", f"{ticket}?wait=31", None, owner.token),
        (403, "PUT", "/v1/pools/quick", {}, token),
        (403, "DELETE", "/v1/pools/quick", None, token),
        (404, "DELETE", "/v1/pools/none", None, OPERATOR_KEY),
        (422, "PUT", "/v1/pools/Quick", {}, OPERATOR_KEY),
        (422, "PUT", "/v1/pools/club night", {}, OPERATOR_KEY),
        (422, "PUT", "/v1/pools/café", {}, OPERATOR_KEY),
        (422, "PUT", "/v1/pools/one-too-many", {}, OPERATOR_KEY),
        (422, "PUT", "/v1/pools/quick", {"bot_level": "grandmaster"}, OPERATOR_KEY),
        (422, "PUT", "/v1/pools/quick", {"ticket_seconds": 0}, OPERATOR_KEY),
        (422, "PUT", "/v1/pools/quick", {"rules": {"target_score": 0}}, OPERATOR_KEY),
        (404, "GET", "/v1/pools/none/leaderboard", None, None),
        (401, "GET", f"{leaderboard}?around=me", None, None),
        (422, "GET", f"{leaderboard}?around=you", None, token),
        (422, "GET", f"{leaderboard}?cursor=x", None, token),
        (200, "GET", f"{leaderboard}?cursor={write_cursor(2**61, 'a')}", None, token),
        (404, "GET", "/v1/me/ratings/none", None, token),
        (422, "GET", "/v1/me/ratings/quick?cursor=x", None, token),
    ]:
        assert api.send(method, path, body, who).status_code == status, (method, path, body)
    assert everything_stored(database_url) == stored
