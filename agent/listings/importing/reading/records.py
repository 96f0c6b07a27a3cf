"""JSON and JSON Lines."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from agent.listings.importing.columns.names import name_scores
from agent.listings.importing.options import MAX_CELL_CHARACTERS
from agent.listings.importing.reading.delimited import lines_of
from agent.listings.importing.reading.grid import Grid, as_text
from agent.listings.importing.report import ImportRefused, SkippedRow, remark

# People's JSON also comes with comment lines, and inside the fences of a chat message.
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]|(?://|#|```)[^\r\n]*)*+")
_START = re.compile(_BETWEEN_VALUES.pattern + r"""(?:\{\s*["'}]|\[\s*[\[{\]])""")
_COLUMN_KEYS = ("columns", "header", "headers", "fields")
_ROW_KEYS = ("data", "rows", "values")
_SHORT = 40
_MOST_NESTED = 40  # Photos or rooms within one listing.


def is_json(text: str) -> bool:
    is_titled_json_lines = any(line.startswith('{"') for line in islice(lines_of(text[:4096]), 3))
    return is_titled_json_lines or _START.match(text) is not None


def read_json(text: str) -> list[Grid]:
    """Every list of records in the text, each named by the keys that lead to it."""
    decoder = _sharing_decoder()
    try:
        return _read_documents(text, decoder)
    except RecursionError as error:
        raise ImportRefused("not_a_table") from error


def _sharing_decoder() -> json.JSONDecoder:
    """A decoder that keeps one copy of each short text, since a large file repeats few of them many times."""
    texts: dict[str, str] = {}

    def shared(value: Any) -> Any:
        if isinstance(value, list):
            return [shared(item) for item in value]
        return texts.setdefault(value, value) if isinstance(value, str) and len(value) < _SHORT else value

    return json.JSONDecoder(object_pairs_hook=lambda pairs: {shared(k): shared(v) for k, v in pairs}, strict=False)


def _read_documents(text: str, decoder: json.JSONDecoder) -> list[Grid]:
    try:
        documents = list(_documents(text, decoder))
    except json.JSONDecodeError as error:
        grid = _read_lines(text, decoder)
        if len(grid.rows) <= len(grid.broken) or text.lstrip().startswith("["):
            raise ImportRefused("broken_json", line=error.lineno, cause=error.msg) from error
        return [grid]
    lists: defaultdict[str, list[Any]] = defaultdict(list)
    for _, document in documents:
        for path, records in _record_lists(document, ""):
            lists[path] += records
    grids = [_grid(Grid(path, "record"), enumerate(records, 1)) for path, records in lists.items()]
    # Either each document is a listing, or they wrap the listings: the columns will tell.
    if "" not in lists and all(len(records) <= _MOST_NESTED * len(documents) for records in lists.values()):
        grids.append(_grid(Grid("", "line"), ((line, item) for line, item in documents if isinstance(item, dict))))
    return grids


def _documents(text: str, decoder: json.JSONDecoder) -> Iterator[tuple[int, Any]]:
    """The values that follow one another in a text, and the lines where they start."""
    line, start, end = 1, 0, 0
    line_end = "\n" if "\n" in text else "\r"
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        line += text.count(line_end, start, gap.end())
        start = gap.end()
        document, end = decoder.raw_decode(text, start)
        yield line, document


def _read_lines(text: str, decoder: json.JSONDecoder) -> Grid:
    """JSON Lines of which some are damaged."""
    grid = Grid("", "line")

    def records() -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(lines_of(text), 1):
            try:
                yield from ((number, item) for _, item in list(_documents(line, decoder)) if isinstance(item, dict))
            except json.JSONDecodeError:
                if record := _printed_record(line):
                    yield number, record
                else:
                    grid.broken.append(SkippedRow(line=number, reason=remark("not_json")))

    return _grid(grid, records())


def _printed_record(line: str) -> dict[str, Any] | None:
    """A record as Python prints it, with single quotes, which is how many a scraper saves its "JSON"."""
    if not line.startswith("{'") or len(line) > MAX_CELL_CHARACTERS:
        return None
    try:
        record = ast.literal_eval(line.strip().removesuffix(","))
    except (ValueError, SyntaxError, TypeError, MemoryError):
        return None
    return {str(name): value for name, value in record.items()} if isinstance(record, dict) else None


def _record_lists(node: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(node, list):
        if records := [item for item in node if isinstance(item, dict) or (isinstance(item, list) and not path)]:
            yield path, records
        for item in node:
            if isinstance(item, dict):
                yield from _within(item, path)
    elif isinstance(node, dict):
        if records := _keyed_records(node):
            yield path, records
        else:
            yield from _within(node, path)


def _within(node: dict[str, Any], path: str) -> Iterator[tuple[str, list[Any]]]:
    for name, value in node.items():
        if isinstance(value, dict | list):
            yield from _record_lists(value, f"{path}.{name}".lstrip("."))


def _keyed_records(node: dict[str, Any]) -> list[Any]:
    """The records of an object that is a table: rows under their ids, or one of the shapes that pandas writes."""
    values = list(node.values())
    columns, rows = (next((node[name] for name in names if name in node), None) for names in (_COLUMN_KEYS, _ROW_KEYS))
    if isinstance(columns, list) and isinstance(rows, list):
        return [dict(zip(map(str, columns), row, strict=False)) if isinstance(row, list) else row for row in rows]
    if len(values) < 2:
        return []
    if all(isinstance(value, list) and value and not isinstance(value[0], dict | list) for value in values):
        return [dict(zip(node, row, strict=False)) for row in zip(*values, strict=False)]
    if not all(isinstance(value, dict) and value.keys() & values[0].keys() for value in values):
        return []
    if all(index.isdigit() for index in values[0]):
        return [{name: column.get(index) for name, column in node.items()} for index in values[0]]
    counted = list(node) == [str(index) for index in range(len(node))]
    return values if counted else [{"key": name, **record} for name, record in node.items()]


def _grid(grid: Grid, records: Iterable[tuple[int, Any]]) -> Grid:
    names: dict[str, None] = {}
    for number, record in records:
        if isinstance(record, list):
            grid.add(number, map(_cell, record))
            continue
        cells = dict(_flattened(record, ""))
        if not cells.keys() <= names.keys():
            names.update(dict.fromkeys(cells))
            grid.header = tuple(names)
        grid.add(number, map(cells.get, names))
    return grid


def _flattened(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, object]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif isinstance(value, list) and len(value) == 1 and _is_priced(value[0]):
            yield from _flattened(value[0], f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", _cell(value)


def _is_priced(item: Any) -> bool:
    return isinstance(item, dict) and any("rent" in name_scores(str(name)) for name in item)


def _cell(value: Any) -> object:
    """A list as its items with commas between. An item that is an object, such as a photo, is its first text."""
    if not isinstance(value, list):
        return value
    firsts = (
        next((part for part in item.values() if isinstance(part, str)), None) if isinstance(item, dict) else item
        for item in value
    )
    return ",".join(as_text(item)[:1000] for item in firsts if not isinstance(item, list))
