"""A SQLite database's files: who may read them, and what happens when they are taken away."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from service.store import open_database
from service.store.errors import Unavailable
from service.store.migrate import migrate, require_current
from service.store.schema import events
from tests.support.client import ok, refusal
from tests.support.postgres import owned_folder
from tests.support.server import run_hearts

pytestmark = pytest.mark.unmigrated


def modes(folder):
    return {each.name: stat.S_IMODE(each.stat().st_mode) for each in folder.iterdir()}


def backed_up(api, target):
    api.app.extensions["hearts"].database.backup(target)
    return target


@contextmanager
def without_roots_rights():
    user = os.getuid()
    os.setresuid(*[user or 65534] * 2, user)
    try:
        yield
    finally:
        os.setresuid(user, user, user)


def test_a_new_database_its_side_files_and_its_backup_are_private(sqlite_api, tmp_path):
    sqlite_api.create()
    backed_up(sqlite_api, tmp_path / "copy.db")
    names = ["copy.db", "hearts.db", "hearts.db-lock", "hearts.db-shm", "hearts.db-wal"]
    assert modes(tmp_path) == dict.fromkeys(names, 0o600)


def test_a_database_knows_its_files_under_any_name(sqlite_url, tmp_path):
    with closing(open_database(sqlite_url)) as database:
        migrate(database)
        (tmp_path / "soft").symlink_to("hearts.db-shm")
        (tmp_path / "hard").hardlink_to(tmp_path / "hearts.db")
        for name in ("hearts.db", "hearts.db-wal", "hearts.db-lock", "soft", "hard"):
            assert database.is_stored_in(str(tmp_path / name))
        assert not database.is_stored_in(str(tmp_path / "hearts.db.jsonl"))


@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
@pytest.mark.parametrize("is_backup", [True, False])
def test_a_read_only_copy_is_read_and_nothing_is_left_beside_it(
    sqlite_url, tmp_path, is_backup, folder_mode
):
    copy = owned_folder() / "a #1 copy.db"
    with closing(open_database(sqlite_url)) as database:
        migrate(database)
        require_current(database)  # Imports what another user could not.
        database.backup(tmp_path / "backup.db")
    shutil.copy(tmp_path / ("backup.db" if is_backup else "hearts.db"), copy)
    copy.chmod(0o444)
    copy.parent.chmod(folder_mode)
    with closing(open_database(f"sqlite:///{copy}")) as database:
        with without_roots_rights():
            assert database.rows(events.select()) == []
        require_current(database)
    assert modes(copy.parent) == {copy.name: 0o444}
    copy.parent.chmod(0o700)
    shutil.rmtree(copy.parent)


def test_verifying_a_backup_leaves_it_as_it_was(sqlite_api, tmp_path):
    sqlite_api.create()
    (folder := tmp_path / "backups").mkdir()
    before = (copy := backed_up(sqlite_api, folder / "copy.db")).read_bytes()
    assert run_hearts(f"sqlite:///{copy}", "verify").stdout == "Verified 1 game.\n"
    assert (list(folder.iterdir()), copy.read_bytes()) == ([copy], before)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda live, _: live.unlink(), "hearts.db was removed"),
        (lambda live, _: shutil.rmtree(live.parent), "hearts.db was removed"),
        (lambda live, _: Path(f"{live}-wal").unlink(), "hearts.db-wal was removed"),
        (lambda live, _: Path(f"{live}-shm").unlink(), "hearts.db-shm was removed"),
        (lambda live, copy: copy.replace(live), "hearts.db was replaced"),
        (lambda live, copy: shutil.copyfile(copy, live), "hearts.db was overwritten"),
        (lambda live, _: os.truncate(live, 0), "hearts.db was overwritten"),
    ],
)
def test_a_file_taken_from_under_a_server_is_a_503_and_the_log_says_why(
    sqlite_api, tmp_path, caplog, mishap, cause
):
    game = sqlite_api.create()
    mishap(tmp_path / "hearts.db", backed_up(sqlite_api, tmp_path / "copy.db"))
    for response in (sqlite_api.post("/v1/games"), game.get(), sqlite_api.get("/readyz")):
        assert refusal(response) == (503, "unavailable")
        assert cause in response.json()["detail"]
    assert [each for each in caplog.records if each.levelname == "ERROR" and cause in each.message]


def test_a_file_that_is_moved_back_is_served_again_and_the_lock_may_go(sqlite_api, tmp_path):
    game = sqlite_api.create()
    away = (tmp_path / "hearts.db").rename(tmp_path / "away.db")
    assert sqlite_api.post("/v1/games").status_code == 503
    away.rename(tmp_path / "hearts.db")
    (tmp_path / "hearts.db-lock").unlink()
    assert game.move()["phase"] == "playing"
    assert (tmp_path / "hearts.db-lock").exists()


def test_a_backup_copied_over_a_live_database_is_not_spoilt_by_the_old_wal(
    sqlite_url, open_api, tmp_path
):
    api = open_api(sqlite_url)
    game = api.create()
    copy = backed_up(api, tmp_path / "copy.db")
    game.play_hands(1)
    shutil.copyfile(copy, tmp_path / "hearts.db")
    api.app.extensions["hearts"].close()
    with pytest.raises(Unavailable, match="remove the old -wal and -shm"):
        open_api(sqlite_url)
    assert (tmp_path / "hearts.db").read_bytes() == copy.read_bytes()
    for suffix in ("wal", "shm"):
        (tmp_path / f"hearts.db-{suffix}").unlink()
    assert ok(game.through(open_api(sqlite_url)).get(who=0)) == game.first_view


def test_a_clean_stop_leaves_everything_in_the_one_file(sqlite_api, tmp_path):
    sqlite_api.create()
    sqlite_api.app.extensions["hearts"].close()
    assert set(modes(tmp_path)) == {"hearts.db", "hearts.db-lock"}


def test_an_old_sqlite_is_refused_before_a_file_is_made(open_api, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 4))
    with pytest.raises(Unavailable, match=r"needs SQLite 3\.35\.5 or later"):
        open_api(f"sqlite:///{tmp_path}/hearts.db")
    assert list(tmp_path.iterdir()) == []
