import time
from types import SimpleNamespace

from hearts.coach.themes import THEMES
from service.http import limits
from service.search_pool import SearchPool
from service.study import backlog
from tests.study.learners import Learner, record
from tests.support.client import AGAINST_EASY, Game, ok
from tests.support.sql import execute
from tests.support.tools import eventually


def test_insights_add_up_the_marked_mistakes_of_the_latest_hands(api):
    ada = Learner(api)
    nothing = {"hands_reviewed": 0, "hands_pending": 0, "points_lost_per_hand": None, "themes": []}
    assert ada.insights() == nothing
    game = ada.import_(record(3, 3), seat=1)
    assert ada.insights(hands=2) == nothing | {"hands_pending": 2}
    found = ada.whole_insights(hands=2)
    marked = {
        (number, each["version"]): each
        for number in (2, 3)
        for each in ok(api.http.get(f"{game.path}/hands/{number}/review?seat=1"))["decisions"]
        if each["theme"]
    }
    assert sum(theme["count"] for theme in found["themes"]) == len(marked) > 0
    lost = sum(each["cost"] for each in marked.values())
    assert abs(found["points_lost_per_hand"] - lost / 2) < 0.011
    losses = [theme["points_lost"] for theme in found["themes"]]
    assert losses == sorted(losses, reverse=True)
    for theme in found["themes"]:
        for example in theme["examples"]:
            assert marked[example["hand_number"], example["version"]]["theme"] == theme["theme"]

    example = found["themes"][0]["examples"][0]
    hands = ok(api.get("/v1/me/hands", ada.token))["hands"]
    for fact in ("ended_at", "points", "names"):
        assert example[fact] == hands[-example["hand_number"]][fact]
    retry = ok(game.post("/forks", {"at": example["version"], "through": "hand"}, ada.token))
    decision = marked[example["hand_number"], example["version"]]
    assert {*decision["best"]} <= {*Game(api, retry).view(ada.token)["you"]["legal_cards"]}


def test_only_a_players_own_moves_are_blamed_on_them(sqlite_api):
    ada = Learner(sqlite_api)
    seats = [{"kind": "human"}, *AGAINST_EASY[1:]]
    game = sqlite_api.create(ada.token, seats=seats, seed="own", rules={"max_hands": 2})
    game.move()
    ok(game.patch_seat(0, 0, kind="bot", level="random"))
    eventually(lambda: game.view(0)["phase"] == "finished")
    found = ada.whole_insights()
    assert (len(ada.hands()), found["hands_reviewed"]) == (2, 1)
    review = ok(sqlite_api.http.get(f"{game.path}/hands/1/review?seat=0"))
    own, *others = review["decisions"]
    assert any(each["theme"] for each in others)
    blamed = [each["version"] for theme in found["themes"] for each in theme["examples"]]
    assert blamed == [own["version"]] * bool(own["theme"])


def test_reviews_are_paid_for_once_and_within_the_limit(sqlite_url, open_api, monkeypatch):
    monkeypatch.setattr(SearchPool, "has_idle_process", lambda _: False)
    minute = SimpleNamespace(monotonic=lambda: 0, sleep=time.sleep)
    monkeypatch.setattr(limits, "time", minute)
    ada = Learner(open_api(sqlite_url, rate_limit=True, searches_per_minute=2))
    ada.import_(record(1, 5))
    for seconds, started in [(0, [5, 4]), (0, [5, 4]), (60, [5, 4, 3, 2])]:
        minute.monotonic = lambda now=seconds: now
        assert ada.insights()["hands_pending"] == 5
        wanted = execute(sqlite_url, "SELECT hand_number FROM wanted_reviews ORDER BY 1 DESC")
        assert [number for (number,) in wanted] == started


def test_reviews_neither_use_nor_queue_for_a_search_that_is_busy(sqlite_api):
    ada, services = Learner(sqlite_api), sqlite_api.app.extensions["hearts"]
    pool, job = services.search_pool, backlog.reviewing(services)
    ada.import_(record(1, 1))
    taken_by_a_table = pool._take()
    assert ada.insights()["hands_pending"] == 1
    assert not job.has_work()
    time.sleep(2 * job.every_seconds)
    assert (list(pool._waiting), ada.insights()["hands_pending"]) == ([], 1)
    pool._give_back(taken_by_a_table)
    assert ada.whole_insights()["hands_reviewed"] == 1


def test_a_long_backlog_lets_a_later_asker_in(sqlite_url, sqlite_api, monkeypatch):
    monkeypatch.setattr(SearchPool, "has_idle_process", lambda _: False)
    monkeypatch.setattr(backlog, "SPACING_MS", 3_600_000)
    ada, bob = Learner(sqlite_api), Learner(sqlite_api, "bob")
    bob.adopt(ada.import_(record(1, 3)), seat=1)
    ada.insights(), bob.insights()
    turns = execute(sqlite_url, "SELECT seat FROM wanted_reviews ORDER BY turn")
    assert [seat for (seat,) in turns] == [0, 1] * 3


def test_anybody_may_read_the_guides_section_for_each_theme(sqlite_url, open_api):
    guide = ok(open_api(sqlite_url, open_access=False).get("/v1/strategy"))
    sections = [section for chapter in guide["chapters"] for section in chapter["sections"]]
    assert {section["theme"]: section["title"] for section in sections} == THEMES
    examples = {section["theme"]: section["example"] for section in sections}
    assert examples["ducked_free_trick"]["leaders"] == [0, 1, 1]
    assert examples["led_into_void"]["leaders"] == [1, 0]
