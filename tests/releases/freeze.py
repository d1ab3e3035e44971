"""`python -m tests.releases.freeze VERSION`: keeps what this release stores and promises."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from service.app import close_app, create_app
from service.settings import Settings
from tests.pools.club import Member, Table, put_pool
from tests.support.client import AGAINST_EASY, EASY, HUMANS, Api, ok
from tests.support.deals import MIXED
from tests.support.receiver import Receiver
from tests.support.server import OPERATOR_KEY, run_hearts
from tests.support.tools import ROOT
from tests.tournaments.club import HIGHEST, Tournament


def one_game_of_each_kind(api):
    seats = [{"kind": "human", "name": "Zoë 李", "player_id": "u-1"}, EASY, EASY, EASY]
    finished = api.create_as_operator(seats=seats, rules={"preset": "omnibus", "max_hands": 2})
    finished.finish()
    ok(finished.post("/rematch", who=0))
    live = api.create(seats=AGAINST_EASY, seed="release", deals=[MIXED], visibility="private")
    live.play_hands(1)
    live.move(key="a key")
    waiting = api.create(seats=[{"kind": "open"}] * 4, visibility="public", turn_seconds=600)
    waiting.join(name="First")
    abandoned = api.import_({"hands": [{"deal": MIXED}]})
    ok(abandoned.post("/abandon", who=abandoned.host))
    return finished, live, waiting, abandoned


def one_of_each_feature(api):
    """Returns the reads that show them. None may depend on the date or on the bots' weights."""
    put_pool(api)
    member = Member(api, "Zoë 李")
    rated = Table(member)
    rated.finish()
    rated.view(member.token, wait=30, until="rated")
    reader = ok(api.post("/v1/me/tokens", {"read_only": True}, member.token))["token"]

    fair = api.create_as_operator(
        seats=[{"player_id": member.id}, *HUMANS[1:]], assistance="off", tags=["league"]
    )
    ok(fair.post("/resign", who=1))
    ok(fair.post("/abandon", who=fair.host))
    rematch = ok(fair.post("/rematch", {"start": "when_all_join"}, 0))["game"]["id"]

    tournament = Tournament(api, hands=1)
    tournament.enter("Ann").play(1)
    tournament.enter("Bob").play(1, HIGHEST)
    tournament.close()

    with Receiver() as receiver:
        hook = receiver.register(api).path
        ok(api.send("PATCH", hook, {"enabled": False}, OPERATOR_KEY))

    own = ["", "/games", "/stats", "/tokens", "/hands", "/ratings/quick"]
    games = [rated.path, fair.path, f"/v1/games/{rematch}"]
    return [
        *[(f"/v1/me{tail}", reader) for tail in own],
        *[(game + tail, OPERATOR_KEY) for game in games for tail in ("", "/events", "/audit")],
        *[(tournament.path + tail, None) for tail in ("", "/standings", "/hands/1")],
        ("/v1/pools/quick/leaderboard", None),
        (hook, OPERATOR_KEY),
    ]


def freeze(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite:///{scratch}/db"
        app = create_app(Settings(database_url=url, operator_key=OPERATOR_KEY))
        with Api(app=app) as api:
            deleted = api.create(seats=AGAINST_EASY, rules={"max_hands": 1})
            deleted.finish()
            prune = ["prune", "--ended-before", 0, "--archive", folder / "archive.jsonl"]
            run_hearts(url, *prune).check_returncode()
            games = one_game_of_each_kind(api)
            reads = [
                (g.path + tail, g.tokens[0]) for g in games for tail in ("", "/events", "/audit")
            ]
            reads += [(games[0].path + "/hands/2", None), ("/v1/players/u-1/stats", OPERATOR_KEY)]
            replies = [
                {"path": path, "token": token, "reply": ok(api.get(path, token))}
                for path, token in [*reads, *one_of_each_feature(api)]
            ]
            gone = {"status": 410, "head_hash": deleted.get().json()["head_hash"]}
            replies.append({"path": deleted.path, "token": None, "reply": gone})
            (folder / "replies.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in replies))
            (folder / "record.json").write_bytes(games[0].get("/record").content)
            (folder / "record.txt").write_bytes(games[0].get("/record", format="text").content)
        app.extensions["hearts"].database.backup(folder / "hearts.db")
        close_app(app)
    shutil.copy(ROOT / "openapi.yaml", folder)


if __name__ == "__main__":
    freeze(Path(__file__).parent / sys.argv[1])
