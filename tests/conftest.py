import fcntl
import gc
import os

import pytest
from hypothesis import settings

os.environ["LANGUAGE"] = "en"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Keep all that is imported out of garbage collections, which otherwise take a tenth of the tests' time."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def room(tmp_path):
    from tests.table.room import Room

    room = Room(tmp_path)
    yield room
    room.close()


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """Built once for all the workers of a run."""
    from scripts.static_site.build import build

    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "built-site"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            build(folder)
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped: {report.longrepr}"
    return report
