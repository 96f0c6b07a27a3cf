"""One database of each kind for all these tests, since no statement may change it."""

import os
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import create_engine, insert, make_url, text, update

from agent.approvals.tables import requests
from agent.listings.tables import listing_contacts
from agent.storage.database import Database
from tests.agency import Agency
from tests.agent.sql.kit import SECRET
from tests.flats import FLATS, austin, stock


@contextmanager
def _mysql_url():
    server = os.environ.get("TEST_MYSQL_URL")
    if not server:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no MySQL server: set TEST_MYSQL_URL")
    name = f"house_agent_test_{uuid.uuid4().hex[:12]}"
    engine = create_engine(server, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        connection.execute(text(f"DROP DATABASE {name}"))
    engine.dispose()


@contextmanager
def _furnished(url):
    """AU-1 has a viewing, Leeds has more flats than an edit may touch, and every private column holds the secret."""
    database = Database(url)
    stock(database, [*FLATS, *(austin(number, 700, city="Leeds") for number in range(100, 220))])
    agency = Agency(database)
    agency.click("approve", agency.ask_for())
    agency.service.close()
    with database.write() as tx:
        private = dict.fromkeys(("owner_name", "owner_phone", "owner_email", "unmasked_description"), SECRET)
        tx.execute(insert(listing_contacts), {"listing_id": "AU-1", **private})
        tx.execute(update(requests).values(phone=SECRET, note=SECRET, words=SECRET))
    yield database
    database.close()


@pytest.fixture(scope="session", params=["sqlite", "mysql"])
def shared(request, tmp_path_factory):
    if request.param == "sqlite":
        with _furnished(f"sqlite:///{tmp_path_factory.mktemp('sql')}/house-agent.sqlite") as database:
            yield database
    else:
        with _mysql_url() as url, _furnished(url) as database:
            yield database
