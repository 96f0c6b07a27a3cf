import pytest

from bot.sandbox import Sandbox, Timing
from bot.slack.manifest import load_manifest
from tests.flats import stock
from tests.workspace import Workspace


@pytest.fixture
def slack():
    # Deadlines that a busy machine can't miss.
    with Sandbox(load_manifest(), timing=Timing(ack=30, trigger=30), timeout=30) as slack:
        yield slack


def _workspace(slack, database):
    stock(database)
    workspace = Workspace(slack, database)
    yield workspace
    workspace.stop()
    refused = [call for call in slack.calls() if call.error in ("missing_scope", "invalid_arguments", "msg_too_long")]
    assert not refused


@pytest.fixture
def idle(slack, database):
    """A workspace whose bot the test starts itself."""
    yield from _workspace(slack, database)


@pytest.fixture
def office(idle):
    return idle.start()


@pytest.fixture
def any_office(slack, any_database):
    """Runs the test on SQLite and on MySQL."""
    for workspace in _workspace(slack, any_database):
        yield workspace.start()
