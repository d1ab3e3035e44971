from tests.support.client import ok, refusal
from tests.support.server import OPERATOR_KEY, run_hearts
from tests.tournaments.club import HIGHEST, Person, Tournament


def public_id(api, table):
    return ok(api.get("/v1/me", table.token))["public_id"]


def test_the_maker_corrects_or_cancels_until_somebody_enters(api):
    maker = Person(api, "Maker")
    kept, dropped = Tournament(api, maker.token), Tournament(api, maker.token)
    closes_at = kept.made["closes_at"][:14] + "00:00.000Z"
    changed = ok(api.send("PATCH", kept.path, {"name": "B", "closes_at": closes_at}, maker.token))
    assert (changed["name"], changed["closes_at"]) == ("B", closes_at)
    past = api.send("PATCH", kept.path, {"closes_at": "2020-01-01T00:00:00Z"}, maker.token)
    assert refusal(past) == (422, "invalid_request")
    assert api.send("DELETE", dropped.path, token=maker.token).status_code == 204
    table = kept.enter("Ann")
    for method in ("PATCH", "DELETE"):
        assert refusal(api.send(method, kept.path, token=maker.token)) == (403, "forbidden")
    assert api.send("DELETE", kept.path, token=OPERATOR_KEY).status_code == 204
    assert table.view()["end_reason"] == "abandoned"
    assert refusal(kept.get()) == refusal(dropped.get()) == (404, "not_found")
    assert ok(api.get("/v1/tournaments", OPERATOR_KEY))["tournaments"] == []


def test_the_disqualified_and_the_voided_are_nobodys_comparison(api, database_url):
    tournament = Tournament(api)
    tournament.enter("Ann").play(2), tournament.enter("Bob").play(2, HIGHEST)
    honest = tournament.standings(OPERATOR_KEY)
    cheat, voided = tournament.enter("Cheat").play(1), tournament.enter("Void").play(2)
    assert tournament.standings(OPERATOR_KEY) != honest
    path = f"{tournament.path}/entries/{public_id(api, cheat)}"
    assert api.send("DELETE", path, token=OPERATOR_KEY).status_code == 204
    ok(api.post(f"{voided.path}/void", token=OPERATOR_KEY))
    assert tournament.standings(OPERATOR_KEY) == honest
    assert (ok(tournament.get())["entrants"], ok(tournament.get("/standings"))["ranked"]) == (4, 2)
    assert cheat.view()["seats"][0]["resigned"]
    tournament.close()
    assert "Cheat" not in tournament.get("/hands/1").text
    assert run_hearts(database_url, "rebuild").returncode == 0
    assert tournament.standings(OPERATOR_KEY) == honest
