"""Writing rows as CSV that Excel opens, or as JSON Lines."""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import BinaryIO, Literal

# A spreadsheet would run such a cell. Apostrophes already in front count too, so that the guard comes off exactly.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write_rows(
    rows: Iterable[Mapping[str, object]],
    columns: Sequence[str],
    format: Literal["csv", "jsonl"],  # noqa: A002
    out: BinaryIO,
) -> None:
    """Write JSON-ready rows as UTF-8, one at a time. A key that a row lacks is unknown, and `out` stays open."""
    text = codecs.getwriter("utf-8")(out)
    if format == "jsonl":
        for row in rows:
            text.write(json.dumps({column: row.get(column) for column in columns}, ensure_ascii=False) + "\n")
        return
    out.write(codecs.BOM_UTF8)  # Without it, Excel reads the file in the local code page.
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def guard_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return guard_formula(value)
    if isinstance(value, list | tuple) and all(isinstance(item, str) and "," not in item for item in value):
        return guard_formula(",".join(value))
    return json.dumps(value, ensure_ascii=False)
