"""The tiers, and what holds whatever the statement."""

import random
import re
from pathlib import Path

import pytest

from agent.sql.verdicts import Read, Refusal
from tests.agent.sql.kit import everything, judged, rows, verdict

LINES = Path(__file__).with_name("statements.txt").read_text(encoding="utf-8").splitlines()
TABLE = [tuple(line.split(" | ", 2)) for line in LINES if line and not line.startswith("#")]

SOURCES = ["listings"] * 4 + ["requests"] * 3 + ["listing_contacts", "bookings", "jobs", "t", "T", "REQUESTS"]
COLUMNS = ["id", "id", "status", "status", "*"] * 3 + [
    "phone",
    "note",
    "WORDS",
    '"phone"',
    "owner_phone",
    "payload",
    "x",
    "t.*",
    "t.id",
]
SHAPES = [
    "SELECT {column} FROM {source}",
    "SELECT {column}, MAX({column}) AS x FROM {source} t GROUP BY 1",
    "SELECT {column} AS phone FROM {source} ORDER BY {column}",
    "SELECT {column} FROM {source} t NATURAL JOIN {source}",
    "SELECT {column} FROM {source} t, ({query}) AS requests",
    "SELECT {column} FROM ({query}) t",
    "SELECT ({query} LIMIT 1) AS x FROM {source}",
    "SELECT {column} FROM {source} WHERE id IN ({query})",
    "SELECT {column} FROM {source} UNION {query}",
    "WITH t AS ({query}) SELECT {column} FROM {source}",
    "WITH jobs AS ({query}) {query}",
]


@pytest.mark.parametrize(("for_renter", "for_staff", "sql"), TABLE, ids=[row[2][:70] for row in TABLE])
def test_statement_gets_its_verdict_for_each_audience(shared, for_renter, for_staff, sql):
    assert (verdict(shared, sql, "renter"), verdict(shared, sql, "staff")) == (for_renter, for_staff)


def composed(draw, depth=2):
    def fill(blank):
        if blank[1] == "query":
            return composed(draw, depth - 1)
        return draw.choice(COLUMNS if blank[1] == "column" else SOURCES)

    return re.sub(r"{(\w+)}", fill, draw.choice(SHAPES if depth else SHAPES[:1]))


def spliced(draw):
    """The start of one statement of the table, and the end of another."""
    first, second = (draw.choice(TABLE)[2].split() for _ in range(2))
    joint = draw.choice([" ", " ", " ", " UNION ", "; ", " /**/ ", " -- \n", " # \n", "' ", "\\' "])
    return " ".join(first[: draw.randint(1, len(first))]) + joint + " ".join(second[draw.randrange(len(second)) :])


def passes_as_a_read(database, sql, audience):
    try:
        statement = judged(database, sql, audience)
    except Refusal:
        return False
    return isinstance(statement, Read) and not statement.private


def test_nothing_that_passes_as_a_read_changes_the_database_or_shows_a_private_value(shared):
    """`verdict` looks for the secret in every result and every error."""
    draw, before = random.Random(20270104), everything(shared)
    drawn = {(make(draw), who) for make in (composed, spliced) for who in ("renter", "staff") for _ in range(600)}
    passed = sorted(each for each in drawn if passes_as_a_read(shared, *each))
    verdicts = [verdict(shared, *each) for each in passed]
    assert everything(shared) == before
    assert verdicts.count("read") > 50


def test_no_comment_or_hint_reaches_the_database(shared):
    sql = "SELECT /*+ MAX_EXECUTION_TIME(99999999) */ id /* one */ FROM listings -- two"
    assert not re.search(r"/\*|--", judged(shared, sql).query.text)


def test_renter_sees_only_flats_on_offer_wherever_the_table_is_named(shared):
    for sql in (
        "SELECT id FROM listings WHERE id = 'BJ-7' OR status <> 'available'",
        "SELECT id FROM listings WHERE rent = (SELECT rent - 100 FROM listings WHERE id = 'BJ-7')",
    ):
        assert rows(shared, sql) == []
        assert rows(shared, sql, "staff")


def test_both_databases_give_the_same_answer(shared):
    sql = "SELECT id, rent / 8, available_from FROM listings WHERE title LIKE 'fir%' AND available_from > CURRENT_DATE"
    assert rows(shared, sql) == [("AU-6", 206.25, "2027-06-01")]


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        (f"SELECT {'(' * 500}id{')' * 500} FROM listings", "unreadable"),
        (f"SELECT {'rent + ' * 400}1 FROM listings", "too_deep"),
        (f"SELECT id FROM listings WHERE id = '{'x' * 5000}'", "too_long"),
        ("SELECT id FROM listings WHERE id = '\0'", "unreadable"),
    ],
    ids=["brackets", "chain", "length", "nul"],
)
def test_statement_built_to_break_the_parser_is_refused(shared, sql, reason):
    assert verdict(shared, sql, "staff") == reason


@pytest.mark.parametrize("limit", ["(SELECT COUNT(*) / 4 FROM listings)", "1 + 1", "'2'", "-1"])
def test_limit_that_is_no_plain_number_is_refused(shared, limit):
    for sql in ("SELECT id FROM listings", "UPDATE listings SET rent = 1 WHERE city = 'Austin'"):
        assert verdict(shared, f"{sql} ORDER BY rent LIMIT {limit}", "staff") == "limit"


@pytest.mark.parametrize("today", ["date('now')", "DATE(CURRENT_TIMESTAMP)", "CURRENT_DATE"])
def test_today_is_the_offices_however_it_is_written(shared, today):
    assert rows(shared, f"SELECT MAX({today}) FROM listings") == [("2027-01-04",)]


def test_months_from_now_count_from_the_offices_day_or_are_refused(shared):
    sql = "SELECT id FROM listings WHERE available_from = date('now', 'localtime', '+5 months', '-3 days')"
    if shared.is_sqlite:
        assert rows(shared, sql) == [("AU-6",)]
    else:
        assert verdict(shared, sql, "renter") == "construct"
