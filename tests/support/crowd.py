"""Clients that carry on through faults, as a careful front end would."""

import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx

from tests.support.client import headers_for, read_stream


def patiently(send):
    """The first reply that is not an outage. What it sends must be safe to repeat."""
    deadline = time.monotonic() + 120
    while True:
        with suppress(httpx.TransportError):
            if (response := send()).status_code not in (502, 503):
                return response
        assert time.monotonic() < deadline
        time.sleep(0.05)


def post_once(game, path, body, who):
    key = uuid.uuid4().hex
    return patiently(lambda: game.post(path, body, who, key=key))


def follow(game, who, heard):
    """Appends every event to `heard`, reconnecting as an EventSource does."""

    def connect():
        headers = headers_for(game.token(who)) | {"Last-Event-ID": str(len(heard))}
        with game.api.http.stream("GET", f"{game.path}/stream", headers=headers) as response:
            if response.status_code == 200:
                for event in read_stream(response):
                    heard.append(event)
            return response

    while (status := patiently(connect).status_code) == 200:
        pass
    assert status == 204


@contextmanager
def in_background(*jobs):
    """Runs the jobs, waits for them on leaving, and raises what they raised."""
    pool = ThreadPoolExecutor(len(jobs))
    futures = [pool.submit(job) for job in jobs]
    try:
        yield futures
        for future in futures:
            future.result(240)
    finally:
        pool.shutdown(wait=False)


def at_once(*jobs):
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def seqs(events):
    return [event["seq"] for event in events]
