"""A real `hearts serve`, and the other commands."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support.tools import eventually, free_port

OPERATOR_KEY = "operator-key-of-the-tests"
HEARTS = str(Path(sys.executable).with_name("hearts"))
_SPARING = {"rate_limit": "off", "warm_search": "off"}


def environment(database_url, **settings):
    inherited = {name: value for name, value in os.environ.items() if "HEARTS_" not in name}
    settings = {"database_url": database_url, "operator_key": OPERATOR_KEY} | settings
    return inherited | {f"HEARTS_{name.upper()}": str(value) for name, value in settings.items()}


def run_hearts(database_url, *arguments, stdin=None, **settings):
    return subprocess.run(
        [HEARTS, *map(str, arguments)],
        env=environment(database_url, **settings),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=300,
    )


class Server:
    """It keeps its port when it is started again. Settings are named as in `Settings`."""

    def __init__(self, database_url, folder, *, workers=2, command=(HEARTS, "serve"), **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database_url = database_url
        self.log = Path(folder) / f"server-{self.port}.log"
        self.process = None
        self._folder = folder
        self._command = [*command, "--port", str(self.port), "--workers", str(workers)]
        self._workers = workers
        # With TMPDIR here, what a killed server leaves behind goes with the test's folder.
        self._environment = environment(database_url, **_SPARING | settings)
        self._environment["TMPDIR"] = str(folder)

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command,
                env=self._environment,
                cwd=self._folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def wait_until_ready(self):
        with httpx.Client(base_url=self.url, trust_env=False, verify=False) as client:
            eventually(lambda: self._is_ready(client), 120)
        return self

    def _is_ready(self, client):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return client.get("/readyz").is_success and len(self.workers()) == self._workers
        return False

    def workers(self):
        return psutil.Process(self.process.pid).children()

    def stop(self):
        """Gracefully. Returns the exit status."""
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()
