"""Doing once, for all callers that are waiting, what each would otherwise do alone."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from service.store.errors import Unavailable

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class _Ticket(Generic[Item, Answer]):
    __slots__ = ("answer", "bell", "is_answered", "item")
    answer: Answer | Exception

    def __init__(self, item: Item) -> None:
        self.item = item
        self.is_answered = False
        self.bell = threading.Lock()
        self.bell.acquire()


class Batches(Generic[Item, Answer]):
    """One batch runs at a time, led by its first caller. Nobody waits for one to fill.

    An item joins only a batch that has not begun, so a read is never older than its request.
    """

    def __init__(self, handle: Callable[[list[Item]], Sequence[Answer | Exception]]) -> None:
        self._handle = handle
        self._waiting: list[_Ticket[Item, Answer]] = []
        self._has_leader = False
        self._lock = threading.Lock()

    def submit(self, item: Item) -> Answer:
        ticket: _Ticket[Item, Answer] = _Ticket(item)
        with self._lock:
            self._waiting.append(ticket)
            follows, self._has_leader = self._has_leader, True
        if follows:
            ticket.bell.acquire()  # Rung with an answer, or to lead the next batch.
        if not ticket.is_answered:
            self._lead()
        if isinstance(ticket.answer, Exception):
            raise ticket.answer
        return ticket.answer

    def _lead(self) -> None:
        time.sleep(0)  # Lets the requests that have already arrived get this far.
        with self._lock:
            batch, self._waiting = self._waiting, []
        answers: Sequence[Answer | Exception] = ()
        try:
            answers = self._handle([ticket.item for ticket in batch])
        except Exception as error:
            answers = [error] * len(batch)
        finally:
            answers = answers or [Unavailable("The server is stopping.")] * len(batch)
            for ticket, answer in zip(batch, answers, strict=True):
                ticket.answer, ticket.is_answered = answer, True
                ticket.bell.release()
            with self._lock:
                self._has_leader = bool(self._waiting)
                if self._waiting:
                    self._waiting[0].bell.release()
