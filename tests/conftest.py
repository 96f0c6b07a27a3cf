"""Real databases for every test."""

import os

import pytest

from agent.storage.database import Database
from tests.mysql import new_mysql_database


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/house-agent.sqlite"


@pytest.fixture
def mysql_url():
    """A new, empty database on the server that TEST_MYSQL_URL names."""
    if not os.environ.get("TEST_MYSQL_URL"):
        reason = "no MySQL server: set TEST_MYSQL_URL, or run `.ci/with-mysql make test`"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    with new_mysql_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "mysql"])
def any_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def database(sqlite_url):
    database = Database(sqlite_url)
    yield database
    database.close()


@pytest.fixture
def any_database(any_url):
    """Runs the test on SQLite and on MySQL."""
    database = Database(any_url)
    yield database
    database.close()
