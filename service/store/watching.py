"""Waiting for something to change, whichever process or node changes it.

A topic is a game's id, or any name that is passed to `Database.signal`.
"""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, Protocol, Self, TypeVar

from service.store.database import Database
from service.store.rows import Head

T = TypeVar("T")

ANY_TOPIC = "*"
RECHECK_SECONDS = 10.0


class Versioned(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def head(self) -> Head: ...


class _Watch:
    """Shared by all who wait on one topic in this process, so that a change is read once."""

    __slots__ = ("bells", "loading", "topic", "trusted_until", "value")

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.bells: set[threading.Lock] = set()
        self.loading = threading.Lock()
        self.trusted_until = 0.0
        self.value: Any = None

    @property
    def head(self) -> Head | None:
        return getattr(self.value, "head", None)

    def doubt(self) -> None:
        self.trusted_until = 0.0
        self.ring()

    def ring(self) -> None:
        for bell in list(self.bells):
            with suppress(RuntimeError):  # It has been rung already.
                bell.release()


def new_bell() -> threading.Lock:
    """A bare lock, the smallest thing to wait on. Releasing it rings."""
    bell = threading.Lock()
    bell.acquire()
    return bell


class Waiter(Generic[T]):
    """One reader's place at a watch."""

    __slots__ = ("_load", "bell", "watch")

    def __init__(self, watch: _Watch, bell: threading.Lock, load: Callable[[], T]) -> None:
        self.watch = watch
        self.bell = bell
        self._load = load

    def value(self) -> T:
        watch = self.watch
        with watch.loading:
            # Even without a wake-up it is read now and then, so a lost one only delays.
            if time.monotonic() >= watch.trusted_until:
                watch.trusted_until = time.monotonic() + RECHECK_SECONDS
                try:
                    before, watch.value = watch.head, self._load()
                except BaseException:
                    watch.trusted_until = 0.0
                    raise
                if before and before != watch.head:
                    watch.ring()
            found: T = watch.value
            return found

    def wait(self, seconds: float) -> None:
        """Until woken, also by a change since the last call, or until it is time to look again."""
        if trusted_until := self.watch.trusted_until:
            seconds = min(seconds, trusted_until - time.monotonic())
        self.bell.acquire(timeout=max(min(seconds, RECHECK_SECONDS), 0.001))


class Waiters(Waiter[T]):
    """A waiter, and others that ring its bell. All leave at the end of its `with`.

    Every stream holds one, and a generator with an ExitStack would take 2 KB more.
    """

    __slots__ = ("_others", "_watches")

    def __init__(self, watches: "Watches", first: Waiter[T]) -> None:
        super().__init__(first.watch, first.bell, first._load)
        self._watches = watches
        self._others: tuple[Waiter[Any], ...] = ()

    def also(self, topic: str, load: Callable[[], Any]) -> Waiter[Any]:
        for each in (self, *self._others):
            if each.watch.topic == topic:
                return each
        self._others += (self._watches.enter(topic, load, self.bell),)
        return self._others[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for waiter in (self, *self._others):
            self._watches.leave(waiter)


class Watches:
    """This process's watches, and the audience of its one database listener."""

    def __init__(self, database: Database) -> None:
        self.closed = False
        self._database = database
        self._watches: dict[str, _Watch] = {}
        self._lock = threading.Lock()
        self._interested = threading.Event()
        self._listener: threading.Thread | None = None

    def waiter(self, topic: str, load: Callable[[], T], also: Sequence[str] = ()) -> Waiters[T]:
        """It is woken by the topics `also` too, which it does not load."""
        waiter = Waiters(self, self.enter(topic, load, new_bell()))
        for each in also:
            waiter.also(each, load)
        return waiter

    def enter(self, topic: str, load: Callable[[], T], bell: threading.Lock) -> Waiter[T]:
        """All who wait on one topic must load the same thing. Topics may share a bell."""
        with self._lock:
            watch = self._watches.setdefault(topic, _Watch(topic))
            watch.bells.add(bell)
            # A newcomer may know of a commit elsewhere whose wake-up is still on its way.
            watch.trusted_until = 0.0
            self._interested.set()
            if self._listener is None:
                listen = self._database.listen
                self._listener = threading.Thread(target=listen, args=[self], daemon=True)
                self._listener.start()
        return Waiter(watch, bell, load)

    def leave(self, waiter: Waiter[Any]) -> None:
        with self._lock:
            waiter.watch.bells.discard(waiter.bell)
            if not waiter.watch.bells:
                del self._watches[waiter.watch.topic]
            if not self._watches and not self.closed:
                self._interested.clear()

    def wait_for(
        self,
        topic: str,
        load: Callable[[], T],
        is_ready: Callable[[T], bool],
        seconds: float,
        also: Sequence[str] = (),
    ) -> T:
        """The value once it is ready, or as it is when the time runs out."""
        deadline = time.monotonic() + seconds
        with self.waiter(topic, load, also) as waiter:
            while True:
                value = waiter.value()
                remaining = deadline - time.monotonic()
                if is_ready(value) or remaining <= 0 or self.closed:
                    return value
                waiter.wait(remaining)

    def offer(self, before: Versioned, after: Versioned) -> None:
        """This process has committed a change, which its readers can have without a query."""
        if watch := self._watches.get(after.id):
            if watch.loading.acquire(blocking=False):
                follows = watch.head == before.head
                watch.value = after if follows else watch.value
                watch.loading.release()
            else:
                follows = False
            watch.ring() if follows else watch.doubt()
        self._ring_for_any()

    def heard(self, topic: str, version: int, revision: int) -> None:
        if watch := self._watches.get(topic):
            head = watch.head
            # Any other head is news. After a restore or a failover it can be an earlier one.
            if not (head and version == head.version and revision in (0, head.revision)):
                watch.doubt()
        self._ring_for_any()

    def _ring_for_any(self) -> None:
        if watch := self._watches.get(ANY_TOPIC):
            watch.ring()

    def missed_some(self) -> None:
        for watch in list(self._watches.values()):
            watch.doubt()

    def wait_until_interested(self) -> bool:
        return not self._interested.is_set() and self._interested.wait()

    def close(self) -> None:
        """Send every waiter home."""
        self.closed = True
        self._interested.set()
        for watch in list(self._watches.values()):
            watch.ring()

    def join(self) -> None:
        if self._listener:
            self._listener.join()
