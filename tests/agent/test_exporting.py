import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.exporting import guard_formula, unguard_formula, write_rows


def written(rows, columns, kind):
    out = io.BytesIO()
    write_rows(rows, columns, kind, out)
    return out.getvalue()


def cells(row):
    return list(csv.reader(io.StringIO(written([row], list(row), "csv").decode("utf-8-sig"), newline="")))[1]


def test_csv_has_the_mark_and_line_ends_that_excel_needs():
    assert written([{"city": "北京"}], ["city"], "csv") == "\ufeffcity\r\n北京\r\n".encode()


def test_an_empty_table_still_has_its_header():
    assert written([], ["id", "rent"], "csv") == "\ufeffid,rent\r\n".encode()


@pytest.mark.parametrize("text", ["=1+1", "+1 bed", "-cosy-", "@home", "\t=1"])
def test_a_cell_that_looks_like_a_formula_stays_text(text):
    assert cells({"title": text, "tags": [text]}) == [f"'{text}", f"'{text}"]


def test_numbers_lists_and_unknowns_are_plain_cells():
    row = {"longitude": -97.7, "tags": ["gym", "pool"], "size": None, "detail": {"城": 1}}
    assert cells(row) == ["-97.7", "gym,pool", "", '{"城": 1}']


@settings(derandomize=True, deadline=None)
@given(st.text("'=+-@\t\r a"))
def test_the_guard_comes_off_exactly(text):
    assert unguard_formula(guard_formula(text)) == text


def test_json_lines_hold_the_chosen_columns_unguarded():
    lines = written([{"title": "=北京", "other": 1}], ["title", "rent"], "jsonl").splitlines()
    assert [json.loads(line) for line in lines] == [{"title": "=北京", "rent": None}]
