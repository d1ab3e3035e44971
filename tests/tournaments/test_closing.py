import hashlib

import pytest

from service.store import clock
from service.tournaments import closing, creating
from service.tournaments.tournament import load
from tests.support.client import ok, refusal
from tests.support.receiver import Receiver
from tests.support.sql import everything_stored, execute
from tests.support.tools import eventually
from tests.tournaments.club import Person, Tournament, services_of


@pytest.fixture
def receiver():
    with Receiver() as listening:
        yield listening


def pass_time(monkeypatch, ms):
    now_ms = clock.now_ms
    monkeypatch.setattr(clock, "now_ms", lambda: now_ms() + ms)


def stop_background(api):
    services_of(api).background.stop()
    services_of(api).background.join()


def test_it_closes_on_time_with_nobody_connected(database_url, api, monkeypatch):
    tournament = Tournament(api)
    table, late = tournament.enter("Ann").play(1), Person(api, "Bob")
    assert (tournament.made["status"], tournament.made["seed"]) == ("open", None)
    pass_time(monkeypatch, creating.USUAL_DAYS * creating.DAY_MS)
    eventually(lambda: execute(database_url, "SELECT closed_at FROM tournaments")[0][0])
    closed, view = ok(tournament.get()), ok(api.get(table.path))
    assert closed["status"] == "closed"
    assert hashlib.sha256(closed["seed"].encode()).hexdigest() == tournament.made["commitment"]
    assert (view["phase"], view["visibility"]) == ("abandoned", "unlisted")
    assert refusal(tournament.post("/entries", late.token)) == (409, "tournament_closed")
    assert ok(api.get(f"{table.path}/audit"))["valid"]
    assert ok(api.post(f"{table.path}/forks", {"at": 3}))["game"]["tournament_id"] is None


def test_a_close_that_runs_late_gives_nobody_longer(sqlite_api, monkeypatch):
    tournament = Tournament(sqlite_api)
    table, late = tournament.enter("Ann").play(1), Person(sqlite_api, "Bob")
    stop_background(sqlite_api)
    pass_time(monkeypatch, creating.USUAL_DAYS * creating.DAY_MS)
    assert ok(tournament.get())["status"] == "closing"
    assert refusal(tournament.post("/entries", late.token)) == (409, "tournament_closed")
    table.play(2)
    tournament.close()
    assert tournament.standings() == [(1, "Ann", 25, 1)]


def test_each_step_may_be_repeated_and_reveals_nothing_while_a_table_is_live(
    database_url, api, monkeypatch, receiver
):
    receiver.register(api)
    monkeypatch.setattr(closing, "BATCH", 2)
    stop_background(api)
    tournament, services = Tournament(api), services_of(api)
    tables = [tournament.enter(*names).play(1) for names in ("A", "BCDE", "F")]
    taken = []
    while not (current := load(services.database, tournament.id)).is_closed:
        assert ok(tournament.get())["seed"] is None
        is_live = any(table.view()["awaiting"] for table in tables)
        assert not (is_live and any(api.get(table.path).is_success for table in tables))
        taken.append(current)
        for again in (current, current, taken[0]):
            closing.step(services, again)
    assert len(taken) == 7
    assert all(api.get(table.path).is_success for table in tables)
    assert tournament.standings(columns=["hands"]) == [(1,)] * 6
    [(kind, data)] = execute(database_url, "SELECT type, CAST(data AS text) FROM webhook_messages")
    assert (kind, tournament.id in data) == ("tournament.closed", True)


def test_a_move_made_while_its_batch_is_ended_leaves_no_table_live(api, monkeypatch):
    stop_background(api)
    tournament, abandon = Tournament(api), closing._abandon
    tables = [tournament.enter(name) for name in "ABC"]
    moves = [lambda: tables[1].play(1)]

    def abandon_after_a_move(draft):
        if moves:
            moves.pop()()
        abandon(draft)

    monkeypatch.setattr(closing, "_abandon", abandon_after_a_move)
    tournament.close()
    assert [table.view()["phase"] for table in tables] == ["abandoned"] * 3
    assert [len(table.view()["scores"]) for table in tables] == [0, 1, 0]


def test_a_maker_closes_early_only_without_having_entered(sqlite_url, sqlite_api):
    ann, bob = Person(sqlite_api, "Ann"), Person(sqlite_api, "Bob")
    entered, watched = (Tournament(sqlite_api, ann.token) for _ in range(2))
    ok(entered.post("/entries", ann.token))
    assert refusal(entered.post("/close", ann.token)) == (403, "forbidden")
    assert refusal(watched.post("/close", bob.token)) == (403, "forbidden")
    assert refusal(watched.post("/close", None)) == (401, "invalid_token")
    closed = ok(watched.post("/close", ann.token))
    assert (closed["status"], ok(entered.get())["status"]) == ("closed", "open")
    assert ok(watched.post("/close", ann.token)) == closed
    assert watched.standings() == ok(watched.get("/hands/1"))["results"] == []
    sqlite_api.send("DELETE", "/v1/me", token=ann.token)
    assert "Ann" not in everything_stored(sqlite_url)


def test_at_midnight_the_daily_tournament_closes_and_another_begins(sqlite_api, monkeypatch):
    stop_background(sqlite_api)
    first = ok(sqlite_api.get("/v1/tournaments/daily"))
    monkeypatch.setattr(clock, "now_ms", lambda: clock.as_ms(first["closes_at"]))
    second = ok(sqlite_api.get("/v1/tournaments/daily"))
    assert (second["id"], second["status"]) == (f"daily-{first['closes_at'][:10]}", "open")
    assert second["commitment"] != first["commitment"]
    job = closing.on_time(services_of(sqlite_api))
    while job.has_work():
        job.run()
    listed = ok(sqlite_api.get("/v1/tournaments"))["tournaments"]
    assert [each["status"] for each in listed] == ["open", "closed"]


def test_a_hands_ranks_count_only_those_who_finished_it(sqlite_api):
    tournament = Tournament(sqlite_api, hands=1)
    tournament.enter("Ann").play(1)
    tournament.enter("Bob").play(1, cards=-1)
    tournament.enter("Cy", "Di", "Ed", "Flo")
    tournament.close()
    first, second = ok(tournament.get("/hands/1"))["results"]
    assert (first["rank"], second["rank"]) == (1, 1 + (first["score"] > second["score"]))
