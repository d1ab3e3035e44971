"""Prometheus metrics. Under `hearts serve` every worker reports the sum over all of them."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, multiprocess
from prometheus_client import generate_latest as _exposition

REQUESTS = Counter("hearts_http_requests", "Requests answered", ["method", "route", "status"])
REQUEST_SECONDS = Histogram(
    "hearts_http_request_duration_seconds",
    "Time until the reply began, long-polls included",
    ["route"],
    buckets=[0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 31],
)
OPEN_STREAMS = Gauge("hearts_open_streams", "Open event streams", multiprocess_mode="livesum")
GAMES_CREATED = Counter("hearts_games_created", "Games created, imported, forked or rematched")
EVENTS_APPENDED = Counter("hearts_events_appended", "Events committed")
CONFLICTS = Counter("hearts_commit_conflicts", "Commits that lost a race and were decided again")
SEARCH_FALLBACKS = Counter("hearts_search_fallbacks", "Expert moves left to `strong`")
OWED_WORK_DELAY = Histogram(
    "hearts_owed_work_delay_seconds",
    "How overdue a bot's turn or a deadline was when it was taken up",
    ["table"],
    buckets=[0.01, 0.1, 0.5, 1, 5, 30, 300],
)
CONSUMER_LAG = Gauge(
    "hearts_consumer_lag_seconds",
    "The age of the oldest event that a feed consumer has yet to read",
    ["consumer"],
    multiprocess_mode="livemostrecent",
)


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return _exposition(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return _exposition(registry)
