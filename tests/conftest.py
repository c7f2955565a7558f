import os

import pytest
from hypothesis import settings

os.environ["LANGUAGE"] = "en"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture
def room(tmp_path):
    from tests.table.room import Room

    room = Room(tmp_path)
    yield room
    room.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped: {report.longrepr}"
    return report
