from datetime import UTC, date, datetime

import pytest
import typer
from sqlalchemy import select
from typer.testing import CliRunner

from agent.errors import UserError
from agent.listings.tables import listings
from bot.commands.importing import import_listings


@pytest.fixture
def run(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    (tmp_path / "flats.csv").write_text("Ref,Xyz\nA,900\nB,ask\n")
    app = typer.Typer()
    app.command()(import_listings)
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def stored(database):
    with database.read() as connection:
        return connection.execute(select(listings.c["id", "city", "rent", "currency"])).all()


def test_a_dry_run_shows_the_same_report_and_writes_nothing(run, database):
    arguments = ("flats.csv", "--map", "rent=Xyz", "--city", "Erie", "--currency", "cad")
    dry = run(*arguments, "--dry-run")
    assert stored(database) == []
    assert dry == run(*arguments) + "This was a dry run: nothing was written.\n"
    assert stored(database) == [("A", "Erie", 900, "CAD")]


def test_the_sample_needs_no_file(run):
    assert "新增 1,000 套" in run("--sample", "--language", "zh")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Name one file"),
        (("flats.csv", "--sample"), "Name one file"),
        (("missing.csv",), "Can't read missing.csv"),
        ((".",), "Can't read ."),
        (("flats.csv",), '--map "rent=Xyz"'),
        (("flats.csv", "--map", "rent"), "FIELD=COLUMN"),
        (("flats.csv", "--currency", "dollarz"), "not a currency"),
        (("flats.csv", "--encoding", "klingon"), "no encoding called"),
        (("flats.csv", "--table", "flats"), "goes with a database URL"),
        (("sqlite:///office.db",), "needs --table"),
        (("sqlite:///office.db", "--table", "flats"), "Can't read office.db"),
        (("sqlite:///flats.csv", "--table", "flats"), "not a database"),
        (("klingon:///office", "--table", "flats"), "No driver"),
    ],
)
def test_a_mistake_gets_a_sentence_with_its_fix(run, arguments, cause):
    with pytest.raises(UserError, match=cause):
        run(*arguments)


def test_available_now_is_the_offices_today(run, database, tmp_path, monkeypatch):
    monkeypatch.setenv("TIMEZONE", "Asia/Shanghai")
    monkeypatch.setattr("bot.settings.system_clock", lambda: datetime(2020, 1, 10, 20, tzinfo=UTC))
    (tmp_path / "now.csv").write_text("Ref,Rent,Available\nA,900,now\n")
    run("now.csv")
    with database.read() as connection:
        assert connection.execute(select(listings.c.available_from)).scalar_one() == date(2020, 1, 11)
