import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, insert, text, update
from sqlalchemy.exc import IntegrityError

import agent.service  # noqa: F401 - Brings in every table.
from agent.approvals.tables import audit
from agent.errors import UserError
from agent.listings.store import current_revision, get_listing
from agent.listings.tables import listings_revision
from agent.storage.checkpoints import open_checkpoints
from agent.storage.database import Database
from agent.storage.schema import metadata
from tests.flats import austin, stock


def test_migrations_build_the_tables_that_the_code_declares(any_database):
    with any_database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_database_from_a_newer_version_is_refused(any_database, any_url):
    with any_database.write() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="newer House Agent"):
        Database(any_url)


@pytest.mark.parametrize("url", ["listings.db", "postgresql://host/db", "sqlite://", "mysql+pymysql://root@host"])
def test_unusable_url_is_refused_with_the_forms_that_work(url):
    with pytest.raises(UserError, match=r"DATABASE_URL.*sqlite:///"):
        Database(url)


def test_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("These are not the listings you are looking for." * 10)
    with pytest.raises(UserError, match="not a database"):
        Database(f"sqlite:///{tmp_path}/notes.txt")


def test_read_then_write_loses_no_update_between_connections(any_url):
    databases = [Database(any_url) for _ in range(4)]
    start = threading.Barrier(len(databases))

    def count_up(database):
        start.wait()
        for _ in range(10):
            with database.write() as tx:
                seen = tx.execute(listings_revision.select().with_for_update()).one().revision
                tx.execute(update(listings_revision).values(revision=seen + 1))
        database.close()

    with ThreadPoolExecutor(len(databases)) as pool:
        list(pool.map(count_up, databases))
    with databases[0].read() as connection:
        assert current_revision(connection) == 40


def test_ids_differ_by_case(any_database):
    stock(any_database, [austin(1, 1000).model_copy(update={"id": name}) for name in ("flat", "FLAT")])
    with any_database.read() as connection:
        assert get_listing(connection, "FLAT").id == "FLAT"
        assert get_listing(connection, "Flat") is None


def test_threads_differ_by_case(any_agency):
    any_agency.say("2 bedroom in Austin", user="ann")
    any_agency.say("北京", user="ANN")
    assert any_agency.say("under 1500", user="ann").criteria["city"] == "Austin"


def test_checkpoints_can_be_set_up_twice(any_database):
    for _ in range(2):
        checkpoints = open_checkpoints(any_database)
        assert checkpoints.saver.get_tuple({"configurable": {"thread_id": "nobody"}}) is None
        checkpoints.close()


@pytest.mark.parametrize("statement", [update(audit).values(actor="someone else"), delete(audit)])
def test_sqlite_refuses_to_change_the_audit_log(database, statement):
    with database.write() as tx:
        tx.execute(insert(audit).values(at=datetime.now(UTC), actor="SAM", action="approved", request_id="R-1"))
    with pytest.raises(IntegrityError, match="only ever added to"), database.write() as tx:
        tx.execute(statement)
