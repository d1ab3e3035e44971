"""Doing the bot turns and deadlines that are due, on whichever node is free."""

import threading
import time

from service import metrics
from service.bots.pool import SearchPool
from service.games import clock, retries
from service.games.bot_turns import Searches, instant_bot, level_of, move_for, settle
from service.games.committing import MOST_ATTEMPTS, commit
from service.games.draft import Draft
from service.games.projection import due_at
from service.games.table import Table
from service.games.tables import Tables
from service.logs import log
from service.pacing import taking_turns
from service.store import owed, receipts
from service.store.errors import Conflict, Unavailable

POLL_SECONDS = 0.25
LEASE_MS = 5_000
FAILED_GAME_REST_MS = 60_000
SWEEP_SECONDS = 600
JOBS_FOR_PEOPLE = 8
JOBS_FOR_BOTS = 1


class OwedWork:
    """Tables with people and tables of bots have separate slots, so bots cannot starve people."""

    def __init__(self, tables: Tables, search_pool: SearchPool) -> None:
        self._tables = tables
        self._search_pool = search_pool
        self._running: dict[bool, set[threading.Thread]] = {False: set(), True: set()}
        self._wake = threading.Event()
        self._stopping = False
        self._dispatcher = threading.Thread(target=self._dispatch, daemon=True)

    def start(self) -> None:
        self._dispatcher.start()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()

    def join(self) -> None:
        if self._dispatcher.is_alive():
            self._dispatcher.join()
        for job in self._running[False] | self._running[True]:
            job.join()

    def notice(self, table: Table) -> None:
        """Spares a table that is due now the wait for the next poll."""
        due = due_at(table)
        if due is not None and due <= clock.now_ms():
            self._wake.set()

    def _dispatch(self) -> None:
        sweep_at = time.monotonic() + SWEEP_SECONDS / 10
        while not self._stopping:
            self._wake.clear()
            try:
                self._start_jobs(bots_only=False, slots=JOBS_FOR_PEOPLE)
                self._start_jobs(bots_only=True, slots=JOBS_FOR_BOTS)
                if time.monotonic() >= sweep_at and not self._sweep():
                    sweep_at = time.monotonic() + SWEEP_SECONDS
            except (Unavailable, Conflict):
                time.sleep(POLL_SECONDS)
            except Exception:
                log.exception("Looking for owed work failed")
                time.sleep(POLL_SECONDS)
            self._wake.wait(POLL_SECONDS)

    def _sweep(self) -> bool:
        """Forgets a batch of old idempotency keys, and says whether more may remain."""
        before = clock.now_ms() - retries.KEPT_MS
        return receipts.sweep_receipts(self._tables.database, before) == receipts.SWEEP_BATCH

    def _start_jobs(self, *, bots_only: bool, slots: int) -> None:
        running, now = self._running[bots_only], clock.now_ms()
        if len(running) >= slots:
            return
        for game_id, due in owed.lease_due(
            self._tables.database,
            bots_only=bots_only,
            now=now,
            until=now + LEASE_MS,
            limit=slots - len(running),
        ):
            metrics.OWED_WORK_DELAY.labels("bots" if bots_only else "people").observe(
                (now - due) / 1000
            )
            job = threading.Thread(target=self._job, args=[game_id, running], daemon=True)
            running.add(job)
            job.start()

    def _job(self, game_id: str, running: set[threading.Thread]) -> None:
        try:
            try:
                self.work_on(game_id)
            except Unavailable:
                raise
            except Exception:
                log.exception("Owed work failed", extra={"fields": {"game_id": game_id}})
                owed.postpone(self._tables.database, game_id, clock.now_ms() + FAILED_GAME_REST_MS)
        except Unavailable:
            pass  # The lease runs out, and the work is taken up again.
        finally:
            running.discard(threading.current_thread())
            self._wake.set()

    def work_on(self, game_id: str) -> None:
        searches = Searches(self._search_pool)
        for _ in range(MOST_ATTEMPTS):
            draft = Draft(self._tables.load(game_id))
            _make_owed_moves(draft, searches)
            if not draft.entries or commit(self._tables, draft):
                return


def _make_owed_moves(draft: Draft, searches: Searches) -> None:
    table = draft.table
    if table.game.sheet.setup.bot_mode == "auto" and table.awaited_bots:
        seat = table.awaited_bots[0]
        move_for(draft, seat, level_of(draft, seat), searches)
    elif (deadline := table.deadline_ms) is not None and deadline <= clock.now_ms():
        for seat in table.game.awaited:
            move_for(draft, seat, level_of(draft, seat), searches, kind="timeout")
    else:
        return
    # A table of bots gets one hand a turn, and lets requests in between its moves.
    if not table.has_people:
        for bot in taking_turns(iter(lambda: instant_bot(draft), None)):
            move_for(draft, bot, level_of(draft, bot))
    settle(draft)
