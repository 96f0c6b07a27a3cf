"""Opening a source. A file's format is told by its content, since its name is often wrong."""

import re
from pathlib import Path

from agent.listings.importing.options import MAX_BYTES, DatabaseTable, Source, Upload
from agent.listings.importing.reading import databases, workbooks
from agent.listings.importing.reading.delimited import read_delimited
from agent.listings.importing.reading.encodings import decode
from agent.listings.importing.reading.grid import Grid
from agent.listings.importing.reading.records import is_json, read_json
from agent.listings.importing.report import ImportRefused

_OTHER_FORMATS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"SQLite format", b"{\\rtf", b"Rar!")
_MARKUP = re.compile(r"\s*<(?:[!?]|html|table|head|body|meta)", re.IGNORECASE)


def name_of(source: Source) -> str:
    name = databases.name_of(source) if isinstance(source, DatabaseTable) else source.name
    return name.encode(errors="replace").decode()  # A file's name need not be valid text.


def read_grids(source: Source, encoding: str | None) -> list[Grid]:
    if isinstance(source, DatabaseTable):
        return [databases.read_database(source)]
    content = source.content if isinstance(source, Upload) else _read_file(source)
    _check_size(len(content))
    if content.startswith(workbooks.SIGNATURES):
        return workbooks.read_workbook(content)
    if content.startswith(_OTHER_FORMATS):
        raise ImportRefused("not_a_table")
    text, notes = decode(content, encoding)
    del content  # Large, and the rows need the room.
    if _MARKUP.match(text):
        raise ImportRefused("markup")
    grids = read_json(text) if is_json(text) else [read_delimited(text)]
    for grid in grids:
        grid.notes += notes
    return grids


def _read_file(path: Path) -> bytes:
    try:
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)  # A pipe has no size to check first.
    except OSError as error:
        raise ImportRefused("unreadable_file", path=str(path), cause=error.strerror or str(error)) from error


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ImportRefused("too_large", limit=MAX_BYTES // 2**20)
