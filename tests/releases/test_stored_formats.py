"""What each release stored must open, whole, in this one. Never edit a release's folder."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.client import lowest_move, ok
from tests.support.server import run_hearts


@pytest.fixture(
    params=sorted(Path(__file__).parent.glob("*/hearts.db")), ids=lambda db: db.parent.name
)
def release(request):
    return request.param.parent


def holds(now, then):
    """Equal, but for fields added since."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_its_database_gives_the_same_replies_verifies_and_plays_on(release, tmp_path, open_api):
    url = f"sqlite:///{shutil.copy(release / 'hearts.db', tmp_path)}"
    api = open_api(url)
    reads = [json.loads(line) for line in (release / "replies.jsonl").read_text().splitlines()]
    for read in reads:
        assert holds(api.get(read["path"], read["token"]).json(), read["reply"]), read["path"]
    [live] = [read for read in reads if read["reply"].get("phase") == "playing"]
    path, body = lowest_move(live["reply"])
    assert ok(api.post(live["path"] + path, body, live["token"]))["events"]
    assert run_hearts(url, "verify").returncode == 0


@pytest.mark.parametrize("name", ["record.json", "record.txt"])
def test_its_records_import(release, sqlite_api, name):
    game = sqlite_api.import_((release / name).read_bytes())
    assert holds(ok(game.get("/record")), json.loads((release / "record.json").read_bytes()))


@pytest.mark.parametrize(
    "archive", sorted(Path(__file__).parent.glob("*/archive.jsonl")), ids=lambda a: a.parent.name
)
def test_its_archive_verifies(archive):
    assert run_hearts("unused", "verify", archive).stdout == "Verified 1 game.\n"
