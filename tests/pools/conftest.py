import pytest

from service.pools import results
from service.runtime import clock


def pytest_addoption(parser):
    parser.addoption("--queuers", type=int, default=40, help="How many queue in the crash test.")


@pytest.fixture
def skip_ahead(monkeypatch):
    """Moves this process's clock forward by some seconds."""

    def skip(seconds):
        now_ms = clock.now_ms
        monkeypatch.setattr(clock, "now_ms", lambda: now_ms() + int(1000 * seconds))

    return skip


@pytest.fixture(autouse=True)
def _patient_reads(monkeypatch):
    """However slow the machine, a read of ratings has every game that has ended."""
    monkeypatch.setattr(results, "CATCH_UP_SECONDS", 60)
