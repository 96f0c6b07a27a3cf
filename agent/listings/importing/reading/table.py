"""Finding the listings among a file's sheets, and their header among its first rows."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from agent.listings.importing.columns.names import name_scores
from agent.listings.importing.options import ImportOptions
from agent.listings.importing.reading.grid import Grid, Row
from agent.listings.importing.report import ImportRefused, Position, Remark, SkippedRow, remark
from agent.listings.importing.vocabulary import key, lexicon

_HEADER_WITHIN = 50
_LONGEST_NAME = 80


@dataclass
class Table:
    name: str
    counted_in: Position
    header: tuple[str, ...]  # No name is blank or repeated.
    rows: list[Row]  # None is wider than the header.
    broken: list[SkippedRow]  # Rows that may be listings, but whose cells can't be told apart.
    skipped: list[SkippedRow]  # Rows that are no listings.
    notes: list[Remark]
    has_header: bool


def choose_table(grids: Sequence[Grid], options: ImportOptions) -> Table:
    mapped = {key(column) for _, column in options.mapping}
    if options.sheet is not None:
        names = ", ".join(grid.name for grid in grids if grid.name) or "-"
        grids = [grid for grid in grids if key(grid.name) == key(options.sheet)]
        if not grids:
            raise ImportRefused("no_such_sheet", sheet=options.sheet, sheets=names)
    tables = [_table(grid, mapped) for grid in grids if grid.rows]
    if not tables:
        raise ImportRefused("empty")
    best = max(tables, key=lambda table: _promise(table, mapped))
    alike = (
        table for table in tables if table is not best and _promise(table, mapped)[:2] >= _promise(best, mapped)[:2]
    )
    if others := [table.name for table in alike if table.name and _has_rent(table, mapped)]:
        best.notes.append(remark("other_sheets", sheet=best.name or "-", others=", ".join(others)))
    return best


def _promise(table: Table, mapped: Collection[str]) -> tuple[bool, bool, int]:
    known = _known_names(table.header, mapped)
    return _has_rent(table, mapped), known >= 3, known * len(table.rows)


def _has_rent(table: Table, mapped: Collection[str]) -> bool:
    return bool(table.rows) and any("rent" in name_scores(name) or key(name) in mapped for name in table.header)


def _known_names(cells: Sequence[str], mapped: Collection[str]) -> int:
    names = {cell for cell in cells if cell and len(cell) <= _LONGEST_NAME}
    return sum(bool(name_scores(name)) or key(name) in mapped for name in names)


def _table(grid: Grid, mapped: Collection[str]) -> Table:
    header, rows = (grid.header, grid.rows) if grid.header is not None else _split(grid.rows, mapped)
    if grid.header is None and _lacks_name_of_row_numbers(header, rows):
        header = ("", *header)
    # Text has no edge but the header's. A row that goes past it was most likely split at a comma inside a value.
    widths = Counter(len(row.cells) for row in rows)
    wider = sum(count for width, count in widths.items() if width > len(header))
    ragged = grid.counted_in == "line" and bool(header) and wider < len(rows)
    width = len(header) if ragged else max(len(header), *widths, 0)
    table = Table(grid.name, grid.counted_in, _distinct(header, width), [], grid.broken, [], grid.notes, bool(header))
    for row in rows:
        if len(row.cells) > width:
            reason = remark("too_many_cells", cells=len(row.cells), columns=width)
            table.broken.append(SkippedRow(line=row.line, reason=reason))
        elif row.cells == header:
            table.skipped.append(SkippedRow(line=row.line, reason=remark("repeated_header")))
        elif _is_total(row, width):
            table.skipped.append(SkippedRow(line=row.line, reason=remark("total_row")))
        else:
            table.rows.append(row)
    return table


def _lacks_name_of_row_numbers(header: Sequence[str], rows: Sequence[Row]) -> bool:
    """R writes a number in front of each row, and nothing above it."""
    if len(rows) < 3 or not header or not header[0] or header[0] in lexicon("columns.ignored"):
        return False
    is_numbered = all(row.cells[0] == str(number) for number, row in enumerate(rows[:_HEADER_WITHIN], 1))
    is_wider = (
        sum(len(row.cells) == len(header) + 1 for row in rows[:_HEADER_WITHIN]) > min(len(rows), _HEADER_WITHIN) / 2
    )
    return is_numbered and is_wider and not {"id", "unit"} & name_scores(header[0]).keys()


def _is_total(row: Row, width: int) -> bool:
    has_gaps = len(row.cells) < width or "" in row.cells or width == 2
    return has_gaps and next(filter(None, row.cells))[:_LONGEST_NAME] in lexicon("values.total")


def _split(rows: list[Row], mapped: Collection[str]) -> tuple[tuple[str, ...], list[Row]]:
    """The header, which is empty where a file has none, and the rows below it."""
    if len(rows) > 1 and _is_column_numbers(rows[0]):
        rows = rows[1:]
    top = rows[:_HEADER_WITHIN]
    [(usual, _)] = Counter(len(row.cells) for row in rows[: 4 * _HEADER_WITHIN]).most_common(1)
    known = [_known_names(row.cells, mapped) if _is_wordy(row) else 0 for row in top]
    # A listing's own cells may be known words too ("Balcony", "Lift"), but then a number stands among them.
    index = max(
        range(len(top)), key=lambda at: (known[at] >= 2 and not any(map(str.isdigit, top[at].cells)), known[at])
    )
    if known[index] < 2:
        index = next((index for index, row in enumerate(top) if len(row.cells) >= usual), 0)
        if not (known[index] or _is_wordy(top[index])) or (not known[index] and any(map(_is_number, top[index].cells))):
            return (), rows[index:]
    header = top[index].cells
    if _is_like_the_rest(header, top[index + 1 :]):
        return (), rows[next(at for at, row in enumerate(top) if len(row.cells) >= min(usual, len(header))) :]
    if index and "" in header and sum(map(bool, top[index - 1].cells)) > 1:
        # In a header of two rows, a column with no sub-heading is named in the upper one.
        header = tuple(own or above for own, above in zip_longest(header, top[index - 1].cells, fillvalue=""))
    return header, rows[index + 1 :]


def _is_column_numbers(row: Row) -> bool:
    """What pandas writes above columns that have no names."""
    cells = [cell for cell in row.cells if cell]
    return len(cells) > 1 and cells == [str(number) for number in range(len(cells))]


def _is_like_the_rest(cells: Sequence[str], below: Sequence[Row]) -> bool:
    """A listing's cells, such as 精装, and their labels turn up again below. A header's do only all at once."""

    def label(cell: str) -> str:
        return cell.replace("：", ":").partition(":")[0]

    others = (row.cells for row in below if row.cells != cells)
    repeats = (sum(label(own) == label(cell) != "" for own, cell in zip(cells, row, strict=False)) for row in others)
    return sum(count >= 2 for count in repeats) > max(len(below) / 2, 1)


def _is_wordy(row: Row) -> bool:
    """Names seldom start with a digit or are links, and some cell of a listing nearly always does or is."""
    values = sum(cell.lstrip("$€£¥₹ ")[:1].isdigit() or cell.startswith("http") for cell in row.cells)
    return values <= len(row.cells) / 5


def _is_number(cell: str) -> bool:
    return cell[:1].isdigit()


def _distinct(header: Sequence[str], width: int) -> tuple[str, ...]:
    names: list[str] = []
    for index in range(width):
        name = " ".join(header[index].split())[:_LONGEST_NAME] if index < len(header) else ""
        name = name.encode(errors="replace").decode()
        names.append(f"{name} ({index + 1})" if name in names else name or f"column {index + 1}")
    return tuple(names)
