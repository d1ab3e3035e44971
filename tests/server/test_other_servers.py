"""`create_app` under servers that load it once and then fork."""

import os
import signal
import subprocess
import sys
import sysconfig
import threading
from contextlib import closing, contextmanager, suppress

import httpx
import pytest

from service.store import open_database
from service.store.migrate import migrate
from tests.support.client import EASY, Api, ok
from tests.support.server import environment
from tests.support.tools import ROOT, eventually, free_port, program

pytestmark = pytest.mark.unmigrated


def uwsgi(port, threads=("--enable-threads", "--threads", "2")):
    built_for_this_python = program(f"uwsgi_python3{sys.version_info.minor}")
    return [
        *[built_for_this_python, "--master", "--processes", "2", "--need-app", *threads],
        *["--http-socket", f"127.0.0.1:{port}", "--module", "service.app:create_app()"],
        *["--pythonpath", sysconfig.get_path("purelib"), "--pythonpath", ROOT],
    ]


def gunicorn(port):
    options = ["--preload", "--workers=2", "--threads=2", "--no-control-socket"]
    app = "service.app:create_app()"
    return [sys.executable, "-m", "gunicorn", *options, f"--bind=127.0.0.1:{port}", app]


@contextmanager
def running(command, url, folder):
    port = free_port()
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            command(port), env=environment(url), stderr=log, cwd=ROOT, start_new_session=True
        )

    def is_ready():
        assert process.poll() is None, (folder / "log").read_text()
        with suppress(httpx.TransportError):
            return api.get("/readyz").is_success
        return False

    try:
        with Api(f"http://127.0.0.1:{port}") as api:
            api.http.headers["Connection"] = "close"
            eventually(is_ready)
            yield api
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.mark.parametrize("command", [uwsgi, gunicorn])
def test_workers_forked_after_loading_serve_play_and_read_chunked_bodies(
    database_url, tmp_path, command
):
    with running(command, database_url, tmp_path) as api:
        game = api.create(seats=[EASY] * 4, rules={"max_hands": 2})
        eventually(lambda: game.view()["phase"] == "finished")
        assert ok(game.get("/audit"))["valid"]
        chunked = api.http.post("/v1/games", content=iter([b'{"visibility":', b' "private"}']))
        assert ok(chunked)["game"]["visibility"] == "private"
        assert len({api.get("/healthz").headers["X-Request-Id"] for _ in range(20)}) == 20


def test_closing_the_database_leaves_no_thread_to_be_caught_in_a_fork(database_url):
    before = set(threading.enumerate())
    with closing(open_database(database_url)) as database:
        migrate(database)
    assert set(threading.enumerate()) <= before


def test_uwsgi_without_threads_is_refused_with_the_cure(sqlite_url):
    result = subprocess.run(
        uwsgi(free_port(), threads=()),
        env=environment(sqlite_url),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode
    assert "Start uWSGI with --enable-threads" in result.stderr
