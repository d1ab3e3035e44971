"""Long loops that leave room for a worker's other requests."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

TURN_SECONDS = 0.002
# Not 0, after which gevent would come straight back without looking at its sockets.
PAUSE_SECONDS = 0.0001


def taking_turns(items: Iterable[T]) -> Iterator[T]:
    turn_ends = time.monotonic() + TURN_SECONDS
    for item in items:
        yield item
        if time.monotonic() > turn_ends:
            time.sleep(PAUSE_SECONDS)
            turn_ends = time.monotonic() + TURN_SECONDS
