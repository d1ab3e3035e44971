"""`python -m tests.releases.freeze VERSION`: keeps what this release stores and promises."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from service.app import close_app, create_app
from service.settings import Settings
from tests.support.client import AGAINST_EASY, EASY, Api, ok
from tests.support.deals import MIXED
from tests.support.server import OPERATOR_KEY
from tests.support.tools import ROOT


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


def freeze(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        app = create_app(
            Settings(database_url=f"sqlite:///{scratch}/db", operator_key=OPERATOR_KEY)
        )
        with Api(app=app) as api:
            games = one_game_of_each_kind(api)
            reads = [
                (g.path + tail, g.tokens[0]) for g in games for tail in ("", "/events", "/audit")
            ]
            reads += [(games[0].path + "/hands/2", None), ("/v1/players/u-1/stats", OPERATOR_KEY)]
            replies = [
                json.dumps({"path": path, "token": token, "reply": ok(api.get(path, token))})
                for path, token in reads
            ]
            (folder / "replies.jsonl").write_text("\n".join(replies) + "\n")
            (folder / "record.json").write_bytes(games[0].get("/record").content)
            (folder / "record.txt").write_bytes(games[0].get("/record", format="text").content)
        app.extensions["hearts"].database.backup(folder / "hearts.db")
        close_app(app)
    shutil.copy(ROOT / "openapi.yaml", folder)


if __name__ == "__main__":
    freeze(Path(__file__).parent / sys.argv[1])
