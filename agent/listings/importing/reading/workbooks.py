"""XLSX, XLS and ODS."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum

from agent.exporting import unguard_formula
from agent.listings.importing.options import MAX_BYTES
from agent.listings.importing.reading.grid import Grid
from agent.listings.importing.report import ImportRefused

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
# A sheet's XML is several times as long as the same rows in CSV.
_MAX_UNPACKED_BYTES = 5 * MAX_BYTES


def read_workbook(content: bytes) -> list[Grid]:
    try:
        if content.startswith(_ZIP):
            _check_unpacked_size(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            return [_grid(workbook.get_sheet_by_name(name)) for name in names]
    except PasswordError as error:
        raise ImportRefused("locked_workbook") from error
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ImportRefused("broken_workbook", cause=str(error)) from error


def _check_unpacked_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
            raise ImportRefused("too_large_unpacked", limit=_MAX_UNPACKED_BYTES // 2**20)


def _grid(sheet: CalamineSheet) -> Grid:
    grid = Grid(sheet.name, "row")
    for index, cells in enumerate(_unmerged_rows(sheet)):
        grid.add(index + 1, (unguard_formula(cell) if isinstance(cell, str) else cell for cell in cells))
    return grid


def _unmerged_rows(sheet: CalamineSheet) -> Iterator[list[object]]:
    """A cell merged down several rows, as a building's name often is, belongs to each of them."""
    if sheet.start is None:
        return
    merged_upwards = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for index in range(top + 1, min(bottom, sheet.total_height) + 1):
            merged_upwards[index].append(left - sheet.start[1])
    above: list[object] = []
    for index, row in enumerate(sheet.iter_rows()):
        cells: list[object] = list(row)
        if any(cell != "" for cell in cells):
            for column in merged_upwards.get(index, ()):
                if 0 <= column < len(above):
                    cells[column] = above[column]
            above = cells
        yield cells
