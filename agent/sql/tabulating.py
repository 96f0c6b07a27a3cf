"""Rows as a table for people, as a CSV file, and as text for the model."""

import io
import json
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from agent.exporting import guard_formula, write_rows
from agent.replies import Attachment, Part, Text, note
from agent.sql.running import Rows, Value
from agent.wording import Wording
from agent.wording.formats import clip, dotted

# Two such tables fit one Slack message, and a line fits a laptop's window.
ROWS_SHOWN, LINE_WIDTH, CELL_WIDTH = 20, 96, 32
LONE_CELL_WIDTH, TABLE_SIZE = 200, 2800
GAP = "  "
# Where not all columns fit, these go first.
KEY_COLUMNS = ("id", "listing_id", "title", "rent", "currency", "bedrooms", "city", "district", "status")

OBSERVATION_SIZE, OBSERVED_CELL = 2400, 200


def table_parts(result: Rows, say: Wording, *, name: str) -> list[Part | None]:
    """The table, and a file named `name` if the table has to leave anything out."""
    if not result.rows:
        return [Text(text=say("sql.no_rows"))]
    cells = [list(result.columns), *([shown(value) for value in row] for row in result.rows[:ROWS_SHOWN])]
    width = LONE_CELL_WIDTH if len(result.columns) == 1 else CELL_WIDTH
    kept = _columns_that_fit(cells, width)
    table = "\n".join(aligned([[row[index] for index in kept] for row in cells], width))
    is_whole = (
        len(result.rows) <= ROWS_SHOWN
        and len(table) <= TABLE_SIZE
        and all(index in kept for row in cells[1:] for index, cell in enumerate(row) if cell)
        and all(cell_len(cell) <= width for row in cells for cell in row)
    )
    count = say("sql.first_rows" if result.is_cut else "sql.rows", count=len(result.rows))
    return [
        Text(text=clip(table, TABLE_SIZE), style="code"),
        note(dotted(count, say("sql.in_utc") if result.has_times else None, None if is_whole else say("sql.see_file"))),
        None if is_whole else as_csv(result, name),
    ]


def aligned(cells: Sequence[Sequence[str]], width: int) -> list[str]:
    """Lines whose columns line up in a monospaced font, where a Chinese character takes two places."""
    cut = [[_fitted(cell, width) for cell in row] for row in cells]
    widths = [max(map(cell_len, column)) for column in zip(*cut, strict=True)]
    return [GAP.join(map(set_cell_size, row, widths)).rstrip() for row in cut]


def shown(value: Value) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 else f"{value:.3g}"
    return "" if value is None else str(value)


def as_csv(result: Rows, name: str) -> Attachment:
    # A join can give two columns one name.
    headers = [
        guard_formula(f"{column} ({index + 1})" if column in result.columns[:index] else column)
        for index, column in enumerate(result.columns)
    ]
    file = io.BytesIO()
    write_rows((dict(zip(headers, row, strict=True)) for row in result.rows), headers, "csv", file)
    return Attachment(name=f"{name}.csv", content=file.getvalue().decode())


def observation(result: Rows) -> str:
    """One JSON array a line, so that no cell's text can pass for another row. It is cut only between rows."""
    header, *rows = (
        json.dumps([clip(cell, OBSERVED_CELL) if isinstance(cell, str) else cell for cell in row], ensure_ascii=False)
        for row in (result.columns, *result.rows)
    )
    lines = [clip(header, OBSERVATION_SIZE)]
    for row in rows:
        if sum(map(len, lines)) + len(row) > OBSERVATION_SIZE:
            break
        lines.append(row)
    total = f"more than {len(rows)}" if result.is_cut else len(rows)
    is_cut = result.is_cut or len(lines) <= len(rows)
    return "\n".join([*lines, f"(cut: the first {len(lines) - 1} of {total} rows)" if is_cut else f"({total} rows)"])


def _columns_that_fit(cells: list[list[str]], width: int) -> list[int]:
    columns = list(zip(*cells, strict=True))
    widths = [min(width, max(map(cell_len, column))) + len(GAP) for column in columns]
    if sum(widths) <= LINE_WIDTH:
        return list(range(len(columns)))
    filled = [index for index, column in enumerate(columns) if any(column[1:])] or [0]
    kept: list[int] = []
    for index in sorted(filled, key=lambda index: columns[index][0] not in KEY_COLUMNS):
        if not kept or sum(widths[other] for other in kept) + widths[index] <= LINE_WIDTH:
            kept.append(index)
    return sorted(kept)


def _fitted(cell: str, width: int) -> str:
    line = " ".join(cell.split())
    return line if cell_len(line) <= width else f"{set_cell_size(line, width - 1).rstrip()}…"
