"""Giving each column its role."""

from collections.abc import Sequence

from agent.listings.importing.columns.column import Column, claim, having, names_of
from agent.listings.importing.columns.names import FEATURE, PRIVATE_ROLES, name_scores, roles
from agent.listings.importing.columns.rent import find_unnamed_rent, no_rent, settle_rent
from agent.listings.importing.columns.revising import find_unnamed_texts, revise_roles
from agent.listings.importing.options import ImportOptions
from agent.listings.importing.reading.table import Table
from agent.listings.importing.report import ImportRefused, Remark
from agent.listings.importing.values.tags import is_null
from agent.listings.importing.vocabulary import key
from agent.listings.listing import Listing

IGNORE = "ignore"
REPEATABLE = ("features", "amenity", "fees", "unit", *PRIVATE_ROLES)
_SAMPLE_SIZE = 200


def is_own_format(table: Table) -> bool:
    """Whether the columns are those of an export, whose names and units can be taken at their word."""
    return "rent" in table.header and set(table.header) <= Listing.model_fields.keys()


def match_columns(table: Table, options: ImportOptions, notes: list[Remark]) -> list[Column]:
    columns = [Column(index, name, _sample(table, index)) for index, name in enumerate(table.header)]
    _apply_mapping(columns, options.mapping)
    if is_own_format(table):
        taken = {column.role for column in columns}
        for column in columns:
            if column.role is None and column.name not in (*taken, "let_until"):
                column.role = column.name
    else:
        _assign(columns)
        find_unnamed_rent(columns)
        if not table.has_header:
            find_unnamed_texts(columns)
        settle_rent(columns, notes)
        notes += revise_roles(columns, options)
    if not having(columns, "rent"):
        raise no_rent(columns)
    for column in having(columns, IGNORE):
        column.role = None
    return columns


def _sample(table: Table, index: int) -> list[str]:
    cells = [row.cells[index] for row in table.rows if index < len(row.cells)]
    blanks = {cell for cell in set(cells[:2000]) if is_null(cell)}
    cells = [cell for cell in cells if cell and cell not in blanks]
    return [cell for cell in cells[:: len(cells) // _SAMPLE_SIZE + 1] if not is_null(cell)]


def _apply_mapping(columns: list[Column], mapping: Sequence[tuple[str, str]]) -> None:
    for field, name in mapping:
        role = field if field in (*roles(), IGNORE) else _role_called(field)
        found = [column for column in columns if column.name == name]
        found = found or [column for column in columns if key(column.name) == key(name)]
        if not found:
            raise ImportRefused("no_such_column", column=name, columns=names_of(columns))
        if found[0].role not in (None, role) or (having(columns, role) and role not in (*REPEATABLE, "rent", IGNORE)):
            raise ImportRefused("mapped_twice", field=field, column=name)
        found[0].role, found[0].is_mapped = role, True


def _role_called(field: str) -> str:
    """People also write a field as `neighborhood` or `size`."""
    scores = name_scores(field)
    if not scores or max(scores.values()) <= FEATURE:
        raise ImportRefused("no_such_field", field=field, fields=", ".join([*roles(), IGNORE]))
    return max(scores, key=scores.__getitem__)


def _assign(columns: list[Column]) -> None:
    """The surest pairs first, so that a column whose name misleads is left with its second meaning."""
    claims = [
        (score, column, role)
        for column in columns
        if column.role is None
        for role in roles()
        if (score := claim(column, role))
    ]
    taken = {column.role for column in columns}
    for score, column, role in sorted(claims, key=lambda claim: -claim[0]):
        if column.role is None and (role not in taken or role in REPEATABLE):
            column.role, column.score = role, score
            taken.add(role)
