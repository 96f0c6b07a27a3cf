"""Making sure of the rent's column. A wrong rent is the worst misreading, so a doubt is said or asked."""

from collections.abc import Sequence

from agent.listings.importing.columns.column import Column, claim, having, names_of
from agent.listings.importing.columns.evidence import EVIDENCE, share
from agent.listings.importing.columns.names import FEATURE, allows
from agent.listings.importing.report import ImportRefused, Remark, remark
from agent.listings.importing.values import money
from agent.listings.importing.values.numbers import NUMBER, to_number

# Rents are mostly round figures in this range. Floors, counts and dates are outside it, and ids are not round.
_LEAST, _MOST, _ROUND_TO = 150, 5_000_000, 10
_YEARS = range(1900, 2040)
_OF_A_HOME = ("layout", "summary", "bedrooms", "rooms", "size_m2")


def find_unnamed_rent(columns: Sequence[Column]) -> None:
    """In what is plainly a table of homes, the only column whose figures could be rents, if they look like rents."""
    if having(columns, "rent") or not any(column.role in _OF_A_HOME for column in columns):
        return
    free = (column for column in columns if column.role is None and allows(column.name, "rent"))
    possible = [column for column in free if len(set(column.sample)) > 2 and _could_be_rents(column.sample)]
    if len(possible) == 1 and share(_looks_like_rent, possible[0].sample) > 0.5:
        possible[0].role = "rent"


def _could_be_rents(cells: Sequence[str]) -> bool:
    figures = [figure for figure in map(_figure, cells) if _LEAST <= figure <= _MOST]
    return len(figures) > len(cells) / 2 and not all(int(figure) in _YEARS for figure in figures)


def _looks_like_rent(cell: str) -> bool:
    return _LEAST <= _figure(cell) <= _MOST and _figure(cell) % _ROUND_TO == 0


def _figure(cell: str) -> float:
    return (to_number(cell) or 0) if NUMBER.fullmatch(cell) else 0


def settle_rent(columns: Sequence[Column], notes: list[Remark]) -> None:
    """Another column that could be it is never passed over in silence."""
    rent = next(iter(having(columns, "rent")), None)
    if rent is None or rent.is_mapped:
        return
    rivals = [column for column in columns if column.role is None and column.sample and claim(column, "rent")]
    for rival in rivals:
        periods = {money.parse_period(column.name) for column in (rent, rival)}
        if _amounts(rival) == _amounts(rent):
            continue
        if len(periods - {None}) == 2:
            # Some rows may have only one of the two. Where a row has both, the monthly one holds.
            is_monthly = money.parse_period(rival.name) == "month"
            rival.role, rival.score = "rent", rent.score + 1 if is_monthly else claim(rival, "rent")
        elif claim(rival, "rent") == rent.score:
            raise ImportRefused("which_rent", first=rent.name, second=rival.name)
        else:
            notes.append(remark("other_rent", column=rent.name, other=rival.name))
    if rent.score < FEATURE and not rivals:
        notes.append(remark("taken_as", column=rent.name, field="rent"))


def _amounts(column: Column) -> list[float | None]:
    return [price and price.amount for price in map(money.parse_money, column.sample)]


def no_rent(columns: Sequence[Column]) -> ImportRefused:
    is_of_homes = len(columns) > 1 and any(column.role for column in columns)
    if not is_of_homes and not any(share(_looks_like_rent, column.sample) > 0.5 for column in columns if column.sample):
        return ImportRefused("not_a_table")
    numeric = [
        column
        for column in columns
        if column.role is None and column.sample and share(EVIDENCE["rent"].fits, column.sample) >= 0.5
    ]
    if not numeric:
        return ImportRefused("no_rent_column", columns=names_of(columns))
    likeliest = max(numeric, key=lambda column: share(_looks_like_rent, column.sample))
    return ImportRefused("which_is_rent", columns=names_of(numeric), example=likeliest.name)
