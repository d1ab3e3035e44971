import gc
import os
import shutil
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as property_settings

from service.features import declare_routes

pytest.register_assert_rewrite("tests.support")

# ruff: noqa: E402
from service.app import close_app, create_app
from service.settings import Settings
from service.store import (
    clock,
    consumers,
    open_database,
)
from service.store.migrate import migrate
from tests.support import quick_starts, server
from tests.support.client import Api
from tests.support.postgres import Cluster
from tests.support.searchers import SpareSearchers
from tests.support.server import OPERATOR_KEY, Server

declare_routes()  # In the server's order, whichever of them a test imports first.
property_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
property_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=4, help="How often the crash test kills.")
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as failed.")
    parser.addoption("--cold-starts", action="store_true", help="Start `hearts` without forking.")


def pytest_configure(config):
    server.forking = not config.getoption("--cold-starts")


def pytest_xdist_auto_num_workers():
    """More than there are cores, as many tests mostly wait for a lease or a deadline."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores + 2, 10)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all that the tests have imported.
    gc.set_threshold(20_000)  # As in the server.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _patient_reads(monkeypatch):
    """However slow the machine, a read of stats or ratings has every game that has ended."""
    monkeypatch.setattr(consumers, "FRESHEN_SECONDS", 60)


@pytest.fixture(scope="session", autouse=True)
def _quick_starts():
    with pytest.MonkeyPatch.context() as monkeypatch:
        quick_starts.share_routes(monkeypatch)
        quick_starts.share_compiled_statements(monkeypatch)
        yield


@pytest.fixture(scope="session")
def spare_searchers():
    with closing(SpareSearchers()) as spare:
        yield spare


@pytest.fixture(autouse=True)
def _shared_searchers(spare_searchers, monkeypatch):
    spare_searchers.lend(monkeypatch)


@pytest.fixture(scope="session")
def cluster():
    with closing(Cluster()) as running:
        yield running


def migrated(url):
    with closing(open_database(url)) as database:
        migrate(database)
    return url


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "hearts.db"
    migrated(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
def postgres_template(cluster):
    return migrated(cluster.new_database())


def starts_empty(request):
    """Any other test gets a copy of a migrated database, which is quicker than migrating."""
    return request.node.get_closest_marker("unmigrated")


@pytest.fixture
def sqlite_url(tmp_path, request, sqlite_template):
    if not starts_empty(request):
        shutil.copy(sqlite_template, tmp_path)
    return f"sqlite:///{tmp_path}/hearts.db"


@pytest.fixture
def postgres_url(cluster, request, postgres_template):
    url = cluster.new_database(None if starts_empty(request) else postgres_template)
    yield url
    cluster.drop_database(url)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """A new database of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def open_api():
    """Opens an app in this process. Two on one database are two nodes."""
    with ExitStack() as stack:

        def open_(database_url, **settings):
            settings = {"operator_key": OPERATOR_KEY, "rate_limit": False} | settings
            app = create_app(Settings(database_url=database_url, **settings))
            stack.callback(close_app, app)
            return stack.enter_context(Api(app=app))

        yield open_


@pytest.fixture
def api(database_url, open_api):
    return open_api(database_url)


@pytest.fixture
def sqlite_api(sqlite_url, open_api):
    """For what no database can make a difference to."""
    return open_api(sqlite_url)


@pytest.fixture
def serve(tmp_path):
    """Starts a real server, which is killed after the test."""
    with ExitStack() as stack:
        yield lambda url, **options: stack.enter_context(Server(url, tmp_path, **options))


@pytest.fixture
def connect():
    with ExitStack() as stack:
        yield lambda server, **options: stack.enter_context(Api(server.url, **options))


@pytest.fixture
def move_clock(monkeypatch):
    """Moves this process's clock by some seconds."""

    def move(seconds):
        now_ms = clock.now_ms
        monkeypatch.setattr(clock, "now_ms", lambda: now_ms() + round(seconds * 1000))

    return move
