from tests.study.learners import MOON_FOR_SEAT_0
from tests.support.client import refusal
from tests.support.server import OPERATOR_KEY


def said(response):
    assert response.headers["Content-Type"].startswith("text/html")
    assert "frame-ancestors" not in response.headers["Content-Security-Policy"]
    return response.status_code, response.text.partition("<p>")[2].partition("</p>")[0]


def test_every_refusal_of_an_embed_is_a_sentence(sqlite_api):
    game, deleted = (sqlite_api.import_(MOON_FOR_SEAT_0) for _ in range(2))
    sqlite_api.send("DELETE", deleted.path, token=OPERATOR_KEY)
    wrong = (404, "The game may be private, or the link may be wrong.")
    assert said(sqlite_api.get(f"/embed/{game.id}/2")) == wrong
    assert said(sqlite_api.get(f"/embed/{deleted.id}/1")) == (410, "This game was deleted.")
    status, sentence = said(sqlite_api.get(f"/embed/{game.id}/1", move="<b>"))
    assert (status, sentence.partition(". ")[0]) == (422, "In the link, “move” is wrong")
    asked = sqlite_api.http.get(f"/embed/{game.id}/2", headers={"Accept": "application/json"})
    assert refusal(asked) == (404, "not_found")


def test_an_embed_past_the_limit_says_so(sqlite_url, open_api):
    api = open_api(sqlite_url, rate_limit=True, requests_per_minute=1)
    replies = [api.get("/embed/nothing/1") for _ in range(20)]
    assert said(replies[-1]) == (429, "The server is busy. Try again in a moment.")
    assert "Retry-After" in replies[-1].headers
