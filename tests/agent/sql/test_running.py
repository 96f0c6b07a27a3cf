"""The database's own guard, given text that the first guard would never have generated."""

import pytest

from agent.sql.running import run
from agent.sql.verdicts import Query, Refusal
from tests.agent.sql.kit import everything, judged
from tests.flats import change

IDS = frozenset({("listings", "id")})


@pytest.mark.parametrize(
    "text",
    [
        "DELETE FROM listings WHERE id = 'AU-2'",
        "UPDATE listings SET rent = 1",
        "DROP TABLE listing_contacts",
        "CREATE TABLE copy (id INT)",
        "PRAGMA query_only = OFF",
        "SELECT id FROM listings; DELETE FROM audit",
    ],
)
def test_database_itself_refuses_to_write(shared, text):
    before = everything(shared)
    with pytest.raises(Refusal, match="reported an error"):
        run(shared, Query(text, IDS))
    assert everything(shared) == before


@pytest.mark.parametrize(
    "text", ["SELECT owner_phone FROM listing_contacts", "SELECT COUNT(*) FROM jobs", "SELECT zeroblob(9)"]
)
def test_sqlite_itself_refuses_what_was_not_granted(database, text):
    with pytest.raises(Refusal, match=r"prohibited|not authorized"):
        run(database, Query(text, IDS))


def test_slow_query_is_stopped(shared):
    sql = f"SELECT SUM({' * '.join(f'{t}.rent' for t in 'abcde')}) FROM {', '.join(f'listings {t}' for t in 'abcde')}"
    with pytest.raises(Refusal, match="too long"):
        run(shared, judged(shared, sql).query, seconds=0.05)


def test_result_stops_at_a_hundred_rows_and_says_so(shared):
    result = run(shared, judged(shared, "SELECT id FROM listings LIMIT 5000").query)
    assert (len(result.rows), result.is_cut) == (100, True)
    assert not run(shared, judged(shared, "SELECT id FROM listings LIMIT 100").query).is_cut


def test_result_that_is_blown_up_is_refused(shared):
    value = "title"
    for _ in range(5):
        value = f"REPLACE({value}, 'o', 'oooooooo')"
    with pytest.raises(Refusal, match="too large"):
        run(shared, judged(shared, f"SELECT {value} FROM listings").query)


def test_restricted_connection_never_returns_to_the_pool(shared):
    for _ in range(3):
        run(shared, judged(shared, "SELECT id FROM listings").query)
        change(shared, "AU-2", rent=1400)
