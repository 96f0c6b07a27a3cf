import sqlite3
import subprocess
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from agent import operations
from agent.approvals import settling
from agent.clock import system_clock
from agent.errors import UserError
from agent.service import housekeeping
from agent.storage import workers
from agent.storage.database import Database
from agent.storage.jobs import jobs
from tests.flats import AUSTIN_SEARCH, BEIJING_SEARCH, LEASE, VIEWING, change
from tests.workspace import COMMAND, ROOT, environment, house_agent

TABLES = ("listings", "requests", "bookings", "audit")


def everything(agency):
    return {table: agency.rows(table) for table in TABLES}


def test_backup_of_a_running_bot_restores_bookings_conversations_and_pending_cards(agency, sqlite_url, tmp_path):
    pending, saved = agency.ask_for(), everything(agency)
    assert house_agent("backup", "monday.zip", cwd=tmp_path, DATABASE_URL=sqlite_url).returncode == 0
    agency.click("reject", pending)
    agency.say(BEIJING_SEARCH)
    change(agency.database, "AU-2", rent=1)
    later = everything(agency)

    replaced = house_agent("restore", "monday.zip", cwd=tmp_path, DATABASE_URL=sqlite_url).stdout.split()[-1]
    assert everything(agency) == saved
    assert agency.say("under 1500").criteria["city"] == "Austin"
    assert "approve" in agency.cards[pending].verbs
    agency.click("approve", pending)
    assert agency.status(pending) == "approved"

    operations.restore(str(agency.database.url), tmp_path / replaced)
    assert everything(agency) == later


def test_backup_overwrites_nothing_and_restore_takes_only_a_backup(agency, tmp_path):
    (notes := tmp_path / "notes.zip").write_text("mine")
    before = everything(agency)
    with pytest.raises(UserError, match="exists already"):
        operations.back_up(agency.database, notes)
    with pytest.raises(UserError, match="no backup of House Agent"):
        operations.restore(str(agency.database.url), notes)
    assert (notes.read_text(), everything(agency)) == ("mine", before)


def test_restore_mends_a_corrupt_database_and_keeps_its_files(agency, sqlite_url, tmp_path, open_agency):
    operations.back_up(agency.database, tmp_path / "monday.zip")
    saved = everything(agency)
    agency.service.close()
    agency.database.close()
    (tmp_path / "house-agent.sqlite").write_bytes(b"rubble" * 1000)
    kept = operations.restore(sqlite_url, tmp_path / "monday.zip")
    assert (kept / "house-agent.sqlite").read_bytes() == b"rubble" * 1000
    assert everything(open_agency(agency.database)) == saved


def test_restore_takes_an_office_back_from_a_newer_version(agency, sqlite_url, tmp_path, open_agency):
    operations.back_up(agency.database, tmp_path / "monday.zip")
    saved = everything(agency)
    with agency.database.write() as tx:
        tx.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    agency.service.close()
    agency.database.close()
    assert (operations.restore(sqlite_url, tmp_path / "monday.zip") / "house-agent.sqlite").exists()
    assert everything(open_agency(agency.database)) == saved


def test_backup_in_a_folder_with_no_database_fails_and_makes_none(tmp_path):
    result = house_agent("backup", "monday.zip", cwd=tmp_path)
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "There is no database at" in result.stderr


def test_corrupt_checkpoints_are_named(database, tmp_path):
    (tmp_path / "house-agent.sqlite.checkpoints").write_bytes(b"rubble" * 1000)
    with pytest.raises(UserError, match="Can't open the checkpoints"):
        operations.back_up(database, tmp_path / "monday.zip")


def test_move_to_mysql_keeps_everything_and_pending_cards_work(agency, sqlite_url, mysql_url, tmp_path, open_agency):
    agency.click("approve", agency.ask_for(VIEWING, "BO"))
    pending = agency.ask_for(LEASE)
    assert house_agent("move-to", mysql_url, cwd=tmp_path, DATABASE_URL=sqlite_url).returncode == 0
    with closing(Database(mysql_url)) as database:
        moved = open_agency(database)
        assert everything(moved) == everything(agency)
        assert moved.say("under 1500").criteria["city"] == "Austin"
        moved.click("approve", pending)
        assert moved.status(pending) == "approved"
        with pytest.raises(UserError, match="already has rows"):
            operations.move(agency.database, database)


def test_processes_can_start_and_migrate_at_the_same_moment(any_url, tmp_path):
    options = {
        "cwd": tmp_path,
        "env": environment(DATABASE_URL=any_url),
        "stdin": subprocess.DEVNULL,
        "stderr": subprocess.PIPE,
    }
    starts = [subprocess.Popen([*COMMAND, "chat", "--json"], **options) for _ in range(3)]
    assert [(start.communicate()[1], start.returncode) for start in starts] == [(b"", 0)] * 3


def test_job_that_was_set_aside_can_be_listed_and_retried(agency, sqlite_url, tmp_path, monkeypatch):
    request = agency.ask_for()
    with monkeypatch.context() as patch:
        patch.setattr(workers, "RETRY_SECONDS", 0)
        patch.setattr(settling, "carry_out", lambda *_, **__: 1 / 0)
        agency.click("approve", request)
    listed = house_agent("jobs", "list", cwd=tmp_path, DATABASE_URL=sqlite_url).stdout
    assert agency.news().text.split()[-1].rstrip(".") in listed
    assert house_agent("jobs", "retry", listed.split()[0], cwd=tmp_path, DATABASE_URL=sqlite_url).returncode == 0
    agency.work()
    assert agency.status(request) == "approved"


def test_retention_clears_old_jobs_drafts_and_conversations_and_no_record(any_agency, monkeypatch, open_agency):
    agency = any_agency
    agency.click("approve", agency.ask_for())
    stale_draft = agency.say(LEASE)
    before, last_job = everything(agency), _last_job(agency)
    agency.clock.now = max(agency.clock.now, system_clock()) + timedelta(days=91)
    monkeypatch.setattr(housekeeping, "system_clock", agency.clock)
    open_agency(agency.database)  # A start schedules this hour's clearing.
    agency.work()
    with agency.database.read() as connection:
        assert connection.scalar(select(func.count()).where(jobs.c.id <= last_job, jobs.c.kind == "card")) == 0
    assert agency.service._checkpoints.saver.get_tuple({"configurable": {"thread_id": "ANN"}}) is None
    assert "out of date" in agency.press(stale_draft, "confirm").text
    assert everything(agency) == before
    assert agency.say("any studios?").criteria["city"] == "Austin"


def _last_job(agency):
    with agency.database.read() as connection:
        return connection.scalar(select(func.max(jobs.c.id)))


@pytest.mark.parametrize("release", sorted((ROOT / "tests" / "releases").glob("0*")), ids=lambda path: path.name)
def test_what_an_earlier_schema_stored_opens_whole_and_its_pending_card_works(release, tmp_path, open_agency):
    for dump, name in (("database.sql", "old.sqlite"), ("checkpoints.sql", "old.sqlite.checkpoints")):
        with closing(sqlite3.connect(tmp_path / name)) as connection:
            connection.executescript((release / dump).read_text(encoding="utf-8"))
    with closing(Database(f"sqlite:///{tmp_path}/old.sqlite")) as database:
        agency = open_agency(database)
        [pending] = agency.rows("requests", status="pending")
        assert agency.service._checkpoints.saver.get_tuple({"configurable": {"thread_id": f"request:{pending['id']}"}})
        agency.click("approve", pending["id"])
        assert sorted(booking["kind"] for booking in agency.rows("bookings")) == ["lease", "viewing"]
        assert agency.say("cheaper").criteria | {"city": "Austin", "bedrooms_min": 2} == agency.say("thanks").criteria
        assert agency.say(AUSTIN_SEARCH).text.startswith("6 flats match")
