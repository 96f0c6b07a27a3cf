"""Taking off what a scraper left around every value of a column: `小区：晴禾苑`, `['Austin']`."""

import re

from agent.listings.importing.columns.names import name_scores
from agent.listings.importing.reading.grid import Row
from agent.listings.importing.reading.table import Table

_LIST_OF_ONE = re.compile(r"\[u?'([^']*)'\]|\[\]")
_LABEL = re.compile(r"([^\W\d][^:：\d]{0,15})[:：](?!//)")
_ESCAPED_SPACE = re.compile(r"\\(?:[nrt]|xa0|u3000)")
_MAY_NAME_A_UNIT = {"rent", "size_m2"}
_PROBE_ROWS = 30


def unwrap_columns(table: Table) -> None:
    """In a table with no header, a column's label becomes its name."""
    wrappers = {}
    header = list(table.header)
    for index in range(len(header)):
        cells = [row.cells[index] for row in table.rows[:_PROBE_ROWS] if index < len(row.cells) and row.cells[index]]
        label = _shared_label(cells)
        if label and not table.has_header and label not in header:
            header[index] = label
        if cells and all(map(_LIST_OF_ONE.fullmatch, cells)):
            wrappers[index] = _LIST_OF_ONE
        elif label and (label == header[index] or not _MAY_NAME_A_UNIT & name_scores(label).keys()):
            wrappers[index] = re.compile(rf"{re.escape(label)}[:：](.*)", re.DOTALL)
    table.header = tuple(header)
    for at, row in enumerate(table.rows if wrappers else ()):
        table.rows[at] = Row(
            row.line, tuple(_inside(cell, wrappers.get(index)) for index, cell in enumerate(row.cells))
        )


def _shared_label(cells: list[str]) -> str | None:
    labels = {match[1] if (match := _LABEL.match(cell)) else "" for cell in cells}
    label = labels.pop() if len(labels) == 1 and len(cells) > 1 else ""
    # A label that names a person is what gets the name after it masked.
    return label if label and name_scores(label) and "owner_name" not in name_scores(label) else None


def _inside(cell: str, wrapper: re.Pattern[str] | None) -> str:
    match = wrapper and wrapper.fullmatch(cell)
    return _ESCAPED_SPACE.sub(" ", match[1] or "").strip() if match else cell
