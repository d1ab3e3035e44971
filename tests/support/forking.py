"""Runs `hearts` in a fork of a process that has imported its libraries, to save a second each time.

The product's own modules are imported afresh, as they are in a real start.
"""

import gc
import os
import pickle
import runpy
import subprocess
import sys
import threading
import warnings
from multiprocessing import connection, get_context

from tests.support.quick_starts import compile_url_builders_lazily

# Not psycopg or prometheus_client, which look at gevent and the environment as they are imported.
LIBRARIES = [
    "alembic.command",
    "click",
    "flask",
    "gevent",
    "gunicorn.app.base",
    "httpx",
    "marshmallow",
    "numpy",
    "openskill.models",
    "rich.progress",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "yaml",
]
_CONTEXT = get_context("forkserver")
_CONTEXT.set_forkserver_preload(LIBRARIES)
# An exit status can be read only once, and starting a process looks for those of all the others.
_READING_STATUS = threading.Lock()


class Fork:
    """As much of `Popen` as the tests need. It leads a session, and appends its output to files."""

    def __init__(self, arguments, *, env, cwd, stdout, stderr):
        self.args = arguments
        self._process = _CONTEXT.Process(target=_run, args=(arguments, env, cwd, stdout, stderr))
        with _READING_STATUS:
            self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        with _READING_STATUS:
            return self._process.exitcode

    def wait(self, timeout=None):
        connection.wait([self._process.sentinel], timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


def _run(arguments, env, cwd, stdout, stderr):
    gc.freeze()
    gc.set_threshold(20_000)
    compile_url_builders_lazily()
    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, path in enumerate([stdout, stderr], 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), number)
    sys.argv = ["hearts", *arguments]
    if arguments[:1] == ["serve"]:
        _serve()
    else:
        _main()


def _main():
    from service.cli import main

    main(prog_name="hearts")


def _serve():
    """`hearts serve` migrates and then execs, to forget its imports. A second fork does as well."""
    reading, writing = os.pipe()

    def hand_over(_, command):
        os.write(writing, pickle.dumps(command))
        os._exit(0)

    if (pid := os.fork()) == 0:
        os.execv = hand_over
        _main()
    os.close(writing)
    if status := os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]):
        sys.exit(status)
    command = pickle.loads(os.read(reading, 1 << 16))
    sys.argv = command[command.index("-m") + 1 :]
    warnings.filterwarnings("ignore", "Monkey-patching ssl")  # SQLAlchemy has imported it.
    runpy.run_module(sys.argv[0], run_name="__main__")
