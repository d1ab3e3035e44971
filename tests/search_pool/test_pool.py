import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from hearts.bots.levels import choose
from hearts.coach.advice import advise
from hearts.coach.review import Move, decisions
from hearts.rules.options import Rules
from service.search_pool import SearchPool, SearchUnavailable
from tests.bots.hands import house_rules, positions

SEEN = positions(house_rules(1)[0], 0)[9]
UNDER_GEVENT = """
from gevent import monkey; monkey.patch_all()
import gevent, os, signal, sys
from service.search_pool import SearchPool
from tests.bots.hands import Rules, positions

pool = SearchPool(1, 1)
pool.review([])
(child,) = pool.process_ids()
os.kill(child, signal.SIGSTOP)
asked = [gevent.spawn(pool.advise, positions(Rules(), 0)[0], 1) for _ in range(2)]
gevent.sleep(0.05)
os.kill(child, signal.SIGCONT)  # reached only if the waiting callers left the loop free
print(child, *[",".join(each.get().cards) for each in asked], flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture(scope="module")
def pool():
    with closing(SearchPool(processes=1, queue=1)) as pool:
        pool.advise(SEEN, 0)
        yield pool


def has_ended(pid):
    for _ in range(600):
        try:
            # Its first thread can be a zombie while the others are still ending.
            process = psutil.Process(pid)
            if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_a_pool_starts_no_process_until_asked_and_none_after_it_is_closed():
    pool = SearchPool(2, 0)
    assert pool.process_ids() == []
    pool.warm_up()
    started = pool.process_ids()
    pool.close()
    assert [has_ended(pid) for pid in started] == [True, True]
    with pytest.raises(SearchUnavailable, match="closed"):
        pool.advise(SEEN, 0)


def test_a_pool_that_is_warming_up_refuses_rather_than_wait_for_the_compiler(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with closing(SearchPool(1, 0)) as pool:
        pool.warm_up()
        compiling = pool.process_ids()
        for _ in range(2):
            with pytest.raises(SearchUnavailable, match="being compiled"):
                pool.advise(SEEN, 0)
        assert pool.process_ids() == compiling


def test_a_pool_that_is_warming_up_waits_for_code_that_is_already_compiled(pool):
    with closing(SearchPool(1, 0)) as second:
        second.warm_up()
        assert second.advise(SEEN, 0) == pool.advise(SEEN, 0)


def test_a_pool_needs_a_process():
    with pytest.raises(ValueError, match="at least 1 process"):
        SearchPool(0, 0)


def test_the_pool_answers_as_the_search_does_in_this_process(pool):
    assert pool.advise(SEEN, 2**70) == advise(SEEN, "expert", 2**70)
    assert pool.advise(SEEN) == advise(SEEN, "expert")
    assert pool.choose(SEEN, 0) == choose(SEEN, "expert", 0)
    moves = [Move(SEEN, SEEN.legal_cards()[:1])]
    assert pool.review(moves) == list(decisions(moves))


def test_a_hurried_caller_leaves_the_queue_rather_than_wait(pool, monkeypatch):
    monkeypatch.setattr("service.search_pool.HURRIED_SECONDS", 0.01)
    taken = pool._take()
    with pytest.raises(SearchUnavailable, match="No search process came free"):
        pool.advise(SEEN, hurried=True)
    pool._give_back(taken)
    assert pool.advise(SEEN, hurried=True) == advise(SEEN, "expert")


def test_the_search_runs_at_a_low_priority(pool):
    (pid,) = pool.process_ids()
    assert psutil.Process(pid).nice() >= min(psutil.Process().nice() + 10, 19)


def test_a_full_pool_refuses_while_those_it_admitted_are_still_served(pool):
    (pid,) = pool.process_ids()
    os.kill(pid, signal.SIGSTOP)
    with ThreadPoolExecutor(3) as threads:
        answers = as_completed([threads.submit(pool.advise, SEEN, 0) for _ in range(3)])
        refusal = next(answers).exception()
        os.kill(pid, signal.SIGCONT)
        assert [answer.result() for answer in answers] == [advise(SEEN, "expert", 0)] * 2
    assert isinstance(refusal, SearchUnavailable)
    assert "queue is full" in str(refusal)


def test_a_search_that_fails_is_reported_and_its_process_carries_on(pool):
    before = pool.process_ids()
    with pytest.raises(SearchUnavailable, match="The search failed: KeyError"):
        pool.advise(SEEN._replace(cards=("XX",)), 0)
    assert pool.process_ids() == before


def test_a_dead_process_is_replaced(pool):
    (pid,) = pool.process_ids()
    os.kill(pid, signal.SIGKILL)
    assert has_ended(pid)
    assert pool.advise(SEEN, 0) == advise(SEEN, "expert", 0)


def test_an_overdue_process_is_ended_but_starting_up_does_not_count_against_the_cap():
    with closing(SearchPool(1, 0, advice_seconds=0.2)) as pool:
        assert pool.review([]) == []
        (pid,) = pool.process_ids()
        os.kill(pid, signal.SIGSTOP)
        with pytest.raises(SearchUnavailable, match=r"took more than 0\.2 s"):
            pool.advise(SEEN, 0)
        assert has_ended(pid)
        assert len(pool.process_ids()) == 1


def test_under_gevent_only_the_caller_waits_and_the_search_dies_with_its_parent():
    root = Path(__file__).parents[2]
    command = [sys.executable, "-c", UNDER_GEVENT]
    run = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, text=True, timeout=300)
    child, *answers = run.stdout.split()
    assert answers == [",".join(advise(positions(Rules(), 0)[0], "expert", 1).cards)] * 2
    assert has_ended(int(child))
