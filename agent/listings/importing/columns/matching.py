"""Giving each column its role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from agent.listings.importing.columns.evidence import EVIDENCE, judge, share
from agent.listings.importing.columns.names import FEATURE, MAYBE, PRIVATE_ROLES, allows, name_scores, roles
from agent.listings.importing.options import ImportOptions
from agent.listings.importing.reading.table import Table
from agent.listings.importing.report import ImportRefused, Remark, remark
from agent.listings.importing.values import money, places
from agent.listings.importing.values.tags import is_null
from agent.listings.importing.vocabulary import key
from agent.listings.listing import Listing

IGNORE = "ignore"
REPEATABLE = ("features", "amenity", "fees", "unit", *PRIVATE_ROLES)
_SAMPLE_SIZE = 200
_SOME_CITIES = 0.15


@dataclass(eq=False)
class Column:
    index: int
    name: str
    sample: list[str]  # Values from all over the table, and no blanks.
    role: str | None = None
    score: float = 0
    is_mapped: bool = False

    @property
    def is_weakly_named(self) -> bool:
        return not self.is_mapped and self.score <= MAYBE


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
        _settle_rent(columns, notes)
        _settle_rooms(columns, notes)
        if not (having(columns, "city") or options.city):
            _settle_city(columns, notes)
        _settle_areas(columns)
        _settle_names(columns)
        notes += _cautions(columns)
    if not having(columns, "rent"):
        raise _no_rent(columns)
    for column in having(columns, IGNORE):
        column.role = None
    return columns


def having(columns: Sequence[Column], role: str) -> list[Column]:
    return [column for column in columns if column.role == role]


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
            raise ImportRefused("no_such_column", column=name, columns=_names(columns))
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
        if (score := _claim(column, role))
    ]
    taken = {column.role for column in columns}
    for score, column, role in sorted(claims, key=lambda claim: -claim[0]):
        if column.role is None and (role not in taken or role in REPEATABLE):
            column.role, column.score = role, score
            taken.add(role)


def _claim(column: Column, role: str) -> float:
    named = name_scores(column.name).get(role, 0)
    if not named and not allows(column.name, role):
        return 0
    score = judge(role, column.name, named, column.sample)
    # Of a weekly and a monthly rent, the monthly one needs no rounding.
    return score + 0.02 if score and role == "rent" and money.parse_period(column.name) == "month" else score


def _settle_rent(columns: list[Column], notes: list[Remark]) -> None:
    """A wrong rent is the worst misreading, so another column that could be it is never passed over in silence."""
    rent = next(iter(having(columns, "rent")), None)
    if rent is None or rent.is_mapped:
        return
    rivals = [column for column in columns if column.role is None and column.sample and _claim(column, "rent")]
    for rival in rivals:
        periods = {money.parse_period(column.name) for column in (rent, rival)}
        if _amounts(rival) == _amounts(rent):
            continue
        if len(periods - {None}) == 2:
            rival.role, rival.score = "rent", _claim(rival, "rent")  # Some rows may have only this one.
        elif _claim(rival, "rent") == rent.score:
            raise ImportRefused("which_rent", first=rent.name, second=rival.name)
        else:
            notes.append(remark("other_rent", column=rent.name, other=rival.name))
    if rent.score < FEATURE and not rivals:
        notes.append(remark("taken_as", column=rent.name, field="rent"))


def _amounts(column: Column) -> list[float | None]:
    return [price and price.amount for price in map(money.parse_money, column.sample)]


def _settle_rooms(columns: list[Column], notes: list[Remark]) -> None:
    for column in having(columns, "bedrooms"):
        if column.is_weakly_named and (having(columns, "layout") or having(columns, "rooms")):
            column.role = None
        elif column.is_weakly_named and column.sample:
            notes.append(remark("rooms_as_bedrooms", column=column.name))
    if not having(columns, "bedrooms"):
        notes += [remark("rooms_less_one", column=column.name) for column in having(columns, "rooms")]


def _settle_city(columns: list[Column], notes: list[Remark]) -> None:
    """With no better city: a column that has some well-known ones, or a "region" right below the state."""
    for column in columns:
        is_region = column.role in ("district", "neighbourhood") and column.is_weakly_named
        if not column.sample or not (is_region or (column.role is None and allows(column.name, "city"))):
            continue
        is_below_state = is_region and key(column.name) == "region" and having(columns, "state")
        if is_below_state or share(places.currency_of_city, column.sample) >= _SOME_CITIES:
            column.role = "city"
            notes.append(remark("taken_as", column=column.name, field="city"))
            return


def _settle_areas(columns: list[Column]) -> None:
    """Whatever they are called, there are fewer districts than neighbourhoods."""
    areas = having(columns, "district") + having(columns, "neighbourhood")
    if len(areas) == 2 and any(column.is_weakly_named for column in areas):
        district, neighbourhood = areas
        if not (district.is_mapped or neighbourhood.is_mapped) and (
            len(set(district.sample)) > 2 * len(set(neighbourhood.sample)) > 2
        ):
            district.role, neighbourhood.role = "neighbourhood", "district"


def _settle_names(columns: list[Column]) -> None:
    """A bare "Name" just before a phone number or an e-mail address is a person's."""
    for column, following in pairwise(columns):
        is_bare = key(column.name) in ("name", "nombre", "nome", "nom", "姓名") and not column.is_mapped
        if is_bare and following.role in ("owner_phone", "owner_email") and column.index > 0:
            column.role = "owner_name"


def _cautions(columns: list[Column]) -> Iterator[Remark]:
    for column in columns:
        if column.role == "description" and column.is_weakly_named and column.sample:
            yield remark("notes_are_public", column=column.name)
        elif column.role == "status" and not column.is_mapped and {"0", "1"}.intersection(column.sample):
            yield remark("coded_status", column=column.name)


def _no_rent(columns: list[Column]) -> ImportRefused:
    numeric = [
        column
        for column in columns
        if column.role is None and column.sample and share(EVIDENCE["rent"].fits, column.sample) >= 0.5
    ]
    if numeric:
        return ImportRefused("which_is_rent", columns=_names(numeric), example=numeric[0].name)
    return (
        ImportRefused("no_rent_column", columns=_names(columns)) if len(columns) > 1 else ImportRefused("not_a_table")
    )


def _names(columns: Sequence[Column]) -> str:
    return ", ".join(column.name for column in columns[:40])
