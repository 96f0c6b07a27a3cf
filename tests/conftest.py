"""Real databases for every test."""

import os
import uuid

import pytest
from sqlalchemy import create_engine, make_url, text

from agent.storage.database import Database


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/house-agent.sqlite"


@pytest.fixture
def mysql_url():
    """A new, empty database on the server that TEST_MYSQL_URL names."""
    server = os.environ.get("TEST_MYSQL_URL")
    if not server:
        reason = "no MySQL server: set TEST_MYSQL_URL, such as mysql+pymysql://root@127.0.0.1:3306"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    name = f"house_agent_test_{uuid.uuid4().hex[:12]}"
    engine = create_engine(server, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
    yield make_url(server).set(database=name).render_as_string(hide_password=False)
    with engine.connect() as connection:
        connection.execute(text(f"DROP DATABASE {name}"))
    engine.dispose()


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
