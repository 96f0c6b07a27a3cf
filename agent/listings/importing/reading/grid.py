"""Rows of text, whatever format they came in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from agent.listings.importing.options import MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_ROWS
from agent.listings.importing.report import ImportRefused, Position, Remark, SkippedRow

# Colour codes, control characters, invisible marks, and halves of characters that no database stores.
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_LOOKS_GROUPED = re.compile(r"-?\d{1,3}\.\d{3}")
# Enough to hold every city, layout and tag of a large file, without holding on to each description twice.
_MAX_SHARED_TEXTS = 200_000


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


@dataclass
class Grid:
    """One sheet, or one list of records."""

    name: str
    counted_in: Position
    header: tuple[str, ...] | None = None  # Where the format tells it from the rows.
    rows: list[Row] = field(default_factory=list)
    broken: list[SkippedRow] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    _texts: dict[str, str] = field(default_factory=dict)

    def add(self, line: int, values: Iterable[object]) -> None:
        """Keep a row unless it is blank, and refuse the file at the first row that is past a limit."""
        cells = [self._shared(as_text(value), line) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise ImportRefused("too_many_columns", limit=MAX_COLUMNS)
        if cells:
            self.rows.append(Row(line, tuple(cells)))
        if len(self.rows) > MAX_ROWS + (self.header is None):
            raise ImportRefused("too_many_rows", limit=MAX_ROWS)

    def _shared(self, text: str, line: int) -> str:
        """One copy of each text, which halves the memory that a typical file needs."""
        if (known := self._texts.get(text)) is not None:
            return known
        if len(text) > MAX_CELL_CHARACTERS:
            raise ImportRefused("cell_too_long", line=line, limit=MAX_CELL_CHARACTERS)
        clean = _UNPRINTABLE.sub("", text).strip()
        if len(self._texts) < _MAX_SHARED_TEXTS:
            self._texts[text] = clean
        return clean


def as_text(value: object) -> str:
    """A typed value, written so that no parser can take it for another."""
    match value:
        case str():
            return value
        case None:
            return ""
        case float() | Decimal():
            text = repr(float(value)).removesuffix(".0")
            return f"{text}0" if _LOOKS_GROUPED.fullmatch(text) else text
        case datetime() | date():
            return value.isoformat()
        case bytes():
            # MySQL's BIT(1) comes as one byte.
            return str(value[0]) if value in (b"\x00", b"\x01") else value.decode(errors="replace")
        case _:
            return str(value)
