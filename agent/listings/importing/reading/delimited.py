"""CSV, TSV and their kin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from agent.exporting import unguard_formula
from agent.listings.importing.options import MAX_CELL_CHARACTERS
from agent.listings.importing.reading.grid import Grid
from agent.listings.importing.report import ImportRefused

# Commas come last: they lose ties, because they also turn up inside numbers and prose.
_SEPARATORS = "\t;|,，"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_EXCEL_TEXT = re.compile(r'="([^"]*)"')
_PROBE_ROWS = 100
_ROWS_TO_TELL_PROSE = 1000
_DIGIT = re.compile(r"\d")


def read_delimited(text: str) -> Grid:
    hint = _EXCEL_HINT.match(text)
    separator = hint[1] if hint else _likeliest_separator(text)
    grid = Grid("", "line")
    for line, cells in islice(_records(text, separator), bool(hint), None):
        grid.add(line, map(_unwrapped, cells))
        if len(grid.rows) == _ROWS_TO_TELL_PROSE and _is_prose(grid):
            raise ImportRefused("not_a_table")
    return grid


def _is_prose(grid: Grid) -> bool:
    """Nearly every listing has a figure in it, so a long text without them need not be read to its end."""
    return sum(any(map(_DIGIT.search, row.cells)) for row in grid.rows) < len(grid.rows) / 5


def _unwrapped(cell: str) -> str:
    """Without the wrapping that keeps a spreadsheet from reading it as a formula or a number."""
    if not cell.startswith(("'", "=")):
        return cell
    return match[1] if (match := _EXCEL_TEXT.fullmatch(cell)) else unguard_formula(cell)


def lines_of(text: str) -> Iterator[str]:
    """One line at a time, and only at real line ends: `str.splitlines` also breaks at characters found in prose."""
    return (match[0] for match in _LINE.finditer(text))


def _likeliest_separator(text: str) -> str:
    separator = max(_SEPARATORS, key=lambda candidate: _regularity(text, candidate))
    if _regularity(text, separator)[0]:
        return separator
    # Prose has spaces too, but not as many in each line.
    widths = {len(line.split()) for line in islice(lines_of(text), _PROBE_ROWS) if line.strip()}
    return " " if len(widths) == 1 and min(widths) > 2 else separator


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows have the commonest width, and that width."""
    rows = csv.reader(lines_of(text[:MAX_CELL_CHARACTERS]), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, _PROBE_ROWS) if len(row) > 1)
    # Rows may be ragged, but a separator that the header has few of is no separator.
    return max(((count * min(width, 4), width) for width, count in widths.items()), default=(0, 0))


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    latest = ""

    def remembered() -> Iterator[str]:
        nonlocal latest
        for latest in lines_of(text):  # noqa: UP028
            yield latest

    # Strict, because otherwise one stray quote swallows the rows after it without a word.
    reader = csv.reader(remembered(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error) and reader.line_num == line:
                raise ImportRefused("cell_too_long", line=line, limit=MAX_CELL_CHARACTERS) from error
            if reader.line_num > line or "end of data" in str(error):
                raise ImportRefused("open_quote", line=line) from error
            yield line, next(csv.reader([latest], delimiter=separator, skipinitialspace=True))
