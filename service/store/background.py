"""Loops that run beside requests. One that fails is logged and tried again, and stops no other."""

import threading
from collections.abc import Callable

from service.logs import log
from service.store.errors import Conflict, Unavailable

OUTAGE_PAUSE_SECONDS = 0.25
FAILURE_PAUSE_SECONDS = 5.0
# Not 0, after which gevent would come straight back without looking at its sockets.
SHORTEST_PAUSE_SECONDS = 0.0001


class Background:
    def __init__(self) -> None:
        self.stopping = False
        self._loops: list[tuple[str, Callable[[], float], threading.Event]] = []
        self._looping: list[threading.Thread] = []
        self._tasks: set[threading.Thread] = set()

    def repeat(self, name: str, step: Callable[[], float]) -> Callable[[], None]:
        """From `start` on, call `step` again after the seconds that it returns.

        Returns a function that cuts the pause short.
        """
        wake = threading.Event()
        self._loops.append((name, step, wake))
        return wake.set

    def spawn(self, task: Callable[[], None]) -> None:
        """Run a task once. `join` waits for it."""

        def run() -> None:
            try:
                task()
            finally:
                self._tasks.discard(thread)

        thread = threading.Thread(target=run, daemon=True)
        self._tasks.add(thread)
        thread.start()

    def _loop(self, name: str, step: Callable[[], float], wake: threading.Event) -> None:
        about, is_waiting = {"fields": {"work": name}}, False
        while True:
            wake.clear()
            if self.stopping:
                return
            try:
                pause, is_waiting = step(), False
            except Unavailable as error:
                if not is_waiting:
                    log.warning("Background work must wait. %s", error, extra=about)
                pause, is_waiting = OUTAGE_PAUSE_SECONDS, True
            except Conflict:
                pause = OUTAGE_PAUSE_SECONDS
            except Exception:
                log.exception("Background work failed", extra=about)
                pause = FAILURE_PAUSE_SECONDS
            wake.wait(max(pause, SHORTEST_PAUSE_SECONDS))

    def start(self) -> None:
        # Made only now, as from Python 3.13 a thread that was made before a fork cannot start.
        for loop in self._loops:
            thread = threading.Thread(target=self._loop, args=loop, daemon=True)
            thread.start()
            self._looping.append(thread)

    def stop(self) -> None:
        self.stopping = True
        for *_, wake in self._loops:
            wake.set()

    def join(self) -> None:
        for thread in self._looping:
            thread.join()
        for task in list(self._tasks):
            task.join()
