import json

from rich.cells import cell_len

from agent.replies import Attachment
from agent.sql.running import Rows
from agent.sql.tabulating import observation, table_parts
from agent.wording import Wording


def parts(columns, rows):
    return table_parts(Rows(columns, tuple(rows)), Wording("en"), name="rows")


def test_columns_line_up_in_chinese():
    table, _, file = parts(("title", "rent"), [("青禾苑1号", 3000), ("Alder\nCourt", 1433.3333)])
    assert [cell_len(line.rpartition("  ")[0]) for line in table.text.splitlines()] == [11] * 3
    assert "1433.33" in table.text
    assert file is None


def test_long_result_comes_with_a_file_in_which_no_cell_is_a_formula():
    *_, file = parts(("=id", "=id"), [("=1+1", number) for number in range(30)])
    assert isinstance(file, Attachment)
    assert file.content.splitlines()[:2] == ["\ufeff'=id,'=id (2)", "'=1+1,0"]
    assert len(file.content.splitlines()) == 31


def test_wide_result_keeps_the_columns_that_matter():
    table, _, file = parts(("id", "a", "b", "c", "d", "rent"), [("AU-1", *["x" * 30] * 4, 1500)])
    assert "1500" in table.text
    assert file is not None


def test_observation_is_cut_at_a_row_and_says_so():
    *lines, last = observation(Rows(("text",), (("line\n" * 30,),) * 100, is_cut=True)).splitlines()
    assert all(json.loads(line) for line in lines)
    assert last == f"(cut: the first {len(lines) - 1} of more than 100 rows)"


def test_table_that_is_cut_for_its_length_comes_with_a_file():
    table, _, file = parts(("description",), [(f"{'word ' * 37}row{number}",) for number in range(16)])
    assert "row15" not in table.text
    assert "row15" in file.content
