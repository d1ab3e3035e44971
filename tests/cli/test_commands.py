import json
import random

import orjson
import pytest

from hearts.records.transcript_writer import write_transcript
from hearts.rules.options import Rules
from tests.support.client import AGAINST_EASY, ok
from tests.support.crowd import in_background
from tests.support.deals import ONE_SUIT_EACH
from tests.support.games import random_record
from tests.support.server import run_hearts
from tests.support.sql import execute

pytestmark = pytest.mark.unmigrated

NAMES = ["[bold]You", "Ava", "李", "Cleo"]
RECORDS = [random_record(Rules(max_hands=2), random.Random(seed), NAMES) for seed in range(3)]
LINES = [orjson.dumps(record.as_json()).decode() for record in RECORDS]


def test_games_move_between_databases_as_json_lines(sqlite_url, postgres_url, tmp_path):
    assert run_hearts(sqlite_url, "import", "-", stdin="\n".join(LINES)).returncode == 0
    assert run_hearts(sqlite_url, "export", tmp_path / "out.jsonl").stderr == "Exported 3 games.\n"
    assert run_hearts(postgres_url, "import", tmp_path / "out.jsonl").returncode == 0
    assert run_hearts(postgres_url, "export").stdout.splitlines() == LINES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bad_line_is_reported_by_number_and_loses_no_other(
    sqlite_url, sqlite_api, tmp_path, encoding
):
    illegal = LINES[1].replace('"plays":["2C"', '"plays":["AH"')
    lines = ["My games", LINES[0], LINES[1][:200], "", illegal, LINES[2]]
    (tmp_path / "in.jsonl").write_text("\r\n".join(lines), encoding)
    result = run_hearts(sqlite_url, "import", tmp_path / "in.jsonl")
    assert result.returncode == 1
    assert "line 3: The record is not valid JSON" in result.stderr
    assert "line 5: hand 1, trick 1" in result.stderr
    made = [json.loads(line) for line in result.stdout.splitlines()]
    assert [each["line"] for each in made] == [2, 6]
    view = ok(sqlite_api.get(f"/v1/games/{made[0]['id']}", made[0]["tokens"]["seats"][1]))
    assert view["you"]["seat"] == 1


def test_replay_prints_a_hand_from_a_file_or_the_database_alike(sqlite_url, sqlite_api, tmp_path):
    (tmp_path / "game.txt").write_text(write_transcript(RECORDS[0]), "utf-16")
    from_file = run_hearts(sqlite_url, "replay", tmp_path / "game.txt", "--hand", 2).stdout
    assert from_file == run_hearts(sqlite_url, "replay", sqlite_api.import_(LINES[0]).id, 2).stdout
    assert from_file.startswith("Hand 2, pass right")
    assert all(part in from_file for part in ("[bold]You", ">2♣", "Q♠", "Totals", "Won by"))
    assert "only 2 hands" in run_hearts(sqlite_url, "replay", tmp_path / "game.txt", 3).stderr


def test_replay_names_a_moon(sqlite_url, tmp_path):
    plays = [card for trick in zip(*ONE_SUIT_EACH, strict=True) for card in trick]
    record = {"rules": {"passing": ["hold"]}, "hands": [{"deal": ONE_SUIT_EACH, "plays": plays}]}
    (tmp_path / "moon.json").write_text(json.dumps(record, indent=1))
    assert (
        "Seat 0 shot the moon." in run_hearts(sqlite_url, "replay", tmp_path / "moon.json").stdout
    )


def test_a_backup_taken_during_play_verifies_and_serves(sqlite_url, sqlite_api, open_api, tmp_path):
    game = sqlite_api.create(seats=AGAINST_EASY, rules={"target_score": 300})
    with in_background(game.finish):
        assert run_hearts(sqlite_url, "backup", tmp_path / "copy.db").returncode == 0
    copy_url = f"sqlite:///{tmp_path}/copy.db"
    assert run_hearts(copy_url, "verify").stdout == "Verified 1 game.\n"
    copied = game.through(open_api(copy_url)).view(0)
    assert copied["you"] == game.view(0, at=copied["version"])["you"]


def test_no_command_overwrites_or_invents_a_database(sqlite_url, tmp_path):
    assert "No Hearts database" in run_hearts(sqlite_url, "verify").stderr
    assert list(tmp_path.iterdir()) == []
    run_hearts(sqlite_url, "migrate")
    for command in ("backup", "export"):
        assert run_hearts(sqlite_url, command, tmp_path / "hearts.db").returncode == 1
    assert run_hearts(sqlite_url, "verify").stdout == "Verified 0 games.\n"


def test_an_export_overwrites_only_an_earlier_export(sqlite_url, sqlite_api, tmp_path):
    game = sqlite_api.import_(LINES[0])
    run_hearts(sqlite_url, "backup", tmp_path / "copy.db")
    backup = (tmp_path / "copy.db").read_bytes()
    for name in ("copy.db", "hearts.db-shm"):
        result = run_hearts(sqlite_url, "export", tmp_path / name)
        assert (result.returncode, "Name another file" in result.stderr) == (1, True)
    assert ((tmp_path / "copy.db").read_bytes(), game.view()["id"]) == (backup, game.id)
    (tmp_path / "out.jsonl").write_text("\n".join(LINES))
    assert run_hearts(sqlite_url, "export", tmp_path / "out.jsonl").returncode == 0
    assert (tmp_path / "out.jsonl").read_text().splitlines() == LINES[:1]


def test_a_rebuild_writes_only_what_is_wrong(sqlite_url, sqlite_api):
    right, wrong = [sqlite_api.import_(line).id for line in LINES[:2]]
    assert sqlite_api.app.extensions["hearts"].consumers.catch_up("checkpoints", 60)
    execute(sqlite_url, "UPDATE games SET leased_until = 7")
    execute(sqlite_url, "UPDATE checkpoints SET state = '' WHERE game_id = :id", id=wrong)
    assert run_hearts(sqlite_url, "rebuild").stdout == "Rebuilt 2 games.\n"
    leases = dict(execute(sqlite_url, "SELECT game_id, leased_until FROM games"))
    assert leases == {right: 7, wrong: 0}


def test_the_help_lists_the_commands_without_loading_them(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = run_hearts("unused", "--help")
    assert "migrate Bring the database" in " ".join(result.stdout.split())
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert loaded & {"click", "flask", "marshmallow", "numpy", "sqlalchemy"} == {"click"}
