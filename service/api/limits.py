"""How much one client may ask for."""

import ipaddress
import mmap
import os
import struct
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from service.rules.refusal import Refusal
from service.settings import Settings

MOST_WAITERS = 9000
"""In one worker. It stays under the worker's connections, so that moves still get through."""

_SLOTS = 1 << 16
_SLOT = struct.Struct("II")


class Limits:
    """Counts per minute lie in memory that a node's workers share, so they cost no query.

    Counting takes no lock, and two clients in one slot reset each other: both err towards
    letting a request through.
    """

    def __init__(self, settings: Settings, shared_folder: Path | None) -> None:
        self._enabled = settings.rate_limit
        self._per_minute = {
            "requests": settings.requests_per_minute,
            "games": settings.games_per_minute,
            "players": settings.players_per_minute,
            "searches": settings.searches_per_minute,
        }
        self._waits_per_client = settings.streams_per_client
        self._counts = _shared_memory(shared_folder, _SLOTS * _SLOT.size)
        self._waiting: Counter[str | None] = Counter()
        self._all_waiting = 0
        self._lock = threading.Lock()

    def spend(self, address: str | None, allowance: str) -> None:
        if address is None or not self._enabled:
            return
        minute, second = divmod(int(time.time()), 60)
        key = f"{allowance} {_client(address)} {minute}".encode()
        tag = zlib.crc32(key)
        offset = tag % _SLOTS * _SLOT.size
        found, count = _SLOT.unpack_from(self._counts, offset)
        count = count if found == tag else 0
        if count >= (most := self._per_minute[allowance]):
            detail = f"The limit is {most} {allowance} a minute. Try again in {60 - second} s."
            raise Refusal("rate_limited", detail, retry_after=60 - second)
        _SLOT.pack_into(self._counts, offset, tag, count + 1)

    def begin_wait(self, address: str | None) -> Callable[[], None]:
        """Takes a place for a stream or a long-poll, and returns what gives it up."""
        client = _client(address) if address is not None and self._enabled else None
        with self._lock:
            if self._all_waiting >= MOST_WAITERS:
                detail = "This node holds all the streams that it can."
                raise Refusal("unavailable", detail, retry_after=5)
            if client is not None and self._waiting[client] >= self._waits_per_client:
                detail = f"The limit is {self._waits_per_client} open streams and long-polls."
                raise Refusal("rate_limited", detail, retry_after=15)
            self._waiting[client] += 1
            self._all_waiting += 1
        return lambda: self._end_wait(client)

    def _end_wait(self, client: str | None) -> None:
        with self._lock:
            self._all_waiting -= 1
            self._waiting[client] -= 1
            if not self._waiting[client]:
                del self._waiting[client]


class Quota(NamedTuple):
    """One client's share of the limits."""

    limits: Limits
    address: str | None
    """None for the operator, who is not limited."""

    def spend(self, allowance: str) -> None:
        self.limits.spend(self.address, allowance)

    def begin_wait(self) -> Callable[[], None]:
        return self.limits.begin_wait(self.address)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        end_wait = self.begin_wait()
        try:
            yield
        finally:
            end_wait()


@lru_cache(maxsize=4096)
def _client(address: str) -> str:
    """An IPv6 subscriber has a whole /64, and counts as one client."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or parsed.exploded[:19])


def _shared_memory(folder: Path | None, size: int) -> mmap.mmap:
    if folder is None:
        return mmap.mmap(-1, size)
    with (folder / "rate-limits").open("a+b") as file:
        os.ftruncate(file.fileno(), size)
        return mmap.mmap(file.fileno(), size)
