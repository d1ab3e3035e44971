"""Servers that load the app once and then fork their workers. No thread survives that."""

import random
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path

from service.settings import BadSetting


def suit_uwsgi() -> None:
    if (uwsgi := sys.modules.get("uwsgi")) is None:
        return
    if not getattr(uwsgi, "has_threads", True):
        raise BadSetting("Start uWSGI with --enable-threads: bots and deadlines run in threads.")
    if "uwsgi" in Path(sys.executable).name:  # The search starts its processes with it.
        sys.executable = str(Path(sys.prefix) / "bin/python3")


def is_before_fork() -> bool:
    if uwsgi := sys.modules.get("uwsgi"):
        return bool(uwsgi.worker_id() == 0)
    callers = {(Path(each.filename).name, each.name) for each in traceback.extract_stack()}
    return ("arbiter.py", "setup") in callers  # gunicorn, with --preload


def after_fork(start: Callable[[], None]) -> Callable[[], None]:
    """Returns what each request must call, for a server that does not tell of its fork."""
    unstarted = threading.Lock()

    def start_once() -> None:
        if unstarted.acquire(blocking=False):
            random.seed()  # uWSGI forks without telling Python, so request ids would repeat.
            start()

    if uwsgi := sys.modules.get("uwsgi"):
        earlier = getattr(uwsgi, "post_fork_hook", lambda: None)
        uwsgi.post_fork_hook = lambda: (earlier(), start_once())  # type: ignore[attr-defined,func-returns-value]
    return start_once
