"""The SQL of a search.

A statement costs more to build than most take to run. So each is built once for a shape of search, with a named
parameter in place of every value, and serves all searches of that shape.
"""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, String, and_, bindparam, case, false, func, or_, select

from agent.listings.conditions import Condition
from agent.listings.criteria import Sort
from agent.listings.listing import OTHER_PET, Feature
from agent.listings.places import AREA_KINDS
from agent.listings.tables import listings
from agent.storage.schema import Tags

COLUMNS = {
    "city": "city",
    "state": "state",
    "rent": "rent",
    "bedrooms": "bedrooms",
    "bathrooms": "bathrooms",
    "size": "size_m2",
    "floor": "floor",
    "metro": "metro_m",
    "move_in": "available_from",
    "rental_type": "rental_type",
    "orientation": "orientation",
    "metro_lines": "metro_lines",
    "floor_levels": "floor_level",
}

_TAGGED = ("features", "orientation", "metro_lines")
_LISTS_OF_WHAT_IS_SO = ("areas", "features", "pet", "keywords", "metro_lines")  # What they leave out counts as not so.
# A room carries its flat's number of bedrooms, but is seldom what "two bedrooms" was meant to find.
_IS_A_ROOM = case((listings.c.rental_type == "shared", 1), else_=0)
# The ways in which a text has a keyword only to deny it, by whether the keyword is in Latin letters.
_DENIALS = {
    True: ("no {}", "not {}", "non-{}", "non {}", "{} is not", "{} not"),
    False: ("不{}", "无{}", "非{}", "没有{}"),
}
_kept = lru_cache(maxsize=256)


class Test(NamedTuple):
    """The shape of a condition: the names of the parameters that hold its bounds and its values."""

    subject: str
    values: tuple[str, ...] = ()
    low: str | None = None
    high: str | None = None
    is_negated: bool = False


Tests = tuple[Test, ...]


class Parameters(dict[str, Any]):
    """The values of one search. Each method takes some in, and gives the test that reads them."""

    def one_of(self, subject: str, values: Sequence[str], *, is_negated: bool = False) -> Test:
        is_tagged = subject in _TAGGED
        if subject == "features" and values[0] in OTHER_PET:
            subject, values = "pet", (values[0], Feature.PETS, OTHER_PET[values[0]])
        if subject == "keywords":
            values = [form.format(values[0]) for form in ("{}", *_DENIALS[values[0].isascii()])]
        if is_tagged:
            values = [Tags.stored([tag]) for tag in values]
        return Test(subject, tuple(map(self._name, values)), is_negated=is_negated)

    def within(self, condition: Condition) -> Test:
        if condition.low == condition.high:  # An equality lets the index go on to its next column.
            return Test(condition.subject, (self._name(condition.low),))
        low, high = (None if bound is None else self._name(bound) for bound in (condition.low, condition.high))
        return Test(condition.subject, low=low, high=high)

    def _name(self, value: Any) -> str:
        name = f"value_{len(self)}"
        self[name] = value
        return name


@_kept
def page(tests: Tests, wishes: Tests, sort: Sort | None) -> Select[Any]:
    """Each listing, then whether it grants each wish. It takes the parameters `offset` and `size`."""
    ranked = select(listings, *map(_granted, wishes)).order_by(*_ranking(wishes, sort))
    return ranked.where(_passes(tests)).offset(bindparam("offset")).limit(bindparam("size"))


@_kept
def count(tests: Tests) -> Select[int]:
    return select(func.count()).where(_passes(tests))


@_kept
def ids(tests: Tests, wishes: Tests, sort: Sort | None) -> Select[str]:
    return select(listings.c.id).where(_passes(tests)).order_by(*_ranking(wishes, sort))


@_kept
def lowest_rent(tests: Tests) -> Select[float | None]:
    return select(func.min(listings.c.rent)).where(_passes(tests))


def on_offer(today: date | ColumnElement[date]) -> ColumnElement[bool]:
    return (listings.c.status == "available") & (listings.c.let_until.is_(None) | (listings.c.let_until <= today))


def _passes(tests: Tests) -> ColumnElement[bool]:
    return and_(*map(_clause, tests), on_offer(bindparam("today")))


def _clause(test: Test) -> ColumnElement[bool]:
    """SQL's null does the rest: a listing with an unknown value fails a condition on it."""
    holds = _affirmed(test)
    if not test.is_negated:
        return holds
    return ~func.coalesce(holds, false()) if test.subject in _LISTS_OF_WHAT_IS_SO else ~holds


def _affirmed(test: Test) -> ColumnElement[bool]:
    match test.subject:
        case "areas":
            return or_(*(listings.c[kind] == bindparam(name) for kind in AREA_KINDS for name in test.values))
        case "state_or_none":
            return listings.c.state.is_(None) | (listings.c.state == bindparam(test.values[0]))
        case "pet":  # "Pets allowed" covers cats, unless the listing names only dogs.
            this, pets, other = (_contains(listings.c.features, _text(name)) for name in test.values)
            return this | (pets & ~other)
        case "keywords":
            texts = (listings.c.title, listings.c.description, listings.c.features, listings.c.deposit)
            return or_(*(_affirms(func.lower(text), test.values) for text in texts))
        case "floor_levels":
            return or_(*(_is_on(_text(name)) for name in test.values))
        case tagged if tagged in _TAGGED:
            return or_(*(_contains(listings.c[tagged], _text(name)) for name in test.values))
    column = listings.c[COLUMNS[test.subject]]
    if test.values:
        return or_(*(column == bindparam(name) for name in test.values))
    low = [column >= bindparam(test.low)] if test.low else []
    high = [column <= bindparam(test.high)] if test.high else []
    return and_(*low, *high)


def _is_on(level: ColumnElement[str]) -> ColumnElement[bool]:
    """Where a listing gives no exact floor, any high one counts as the top."""
    flat = listings.c
    is_below_top = func.coalesce(flat.floor < flat.total_floors, flat.floor_level != "high")
    is_top = func.coalesce(flat.floor >= flat.total_floors, flat.floor_level == "high")
    return (flat.floor_level == level) | ((level == "not_top") & is_below_top) | ((level == "top") & is_top)


def _affirms(text: ColumnElement[Any], names: Sequence[str]) -> ColumnElement[bool]:
    """The first test only spares most rows the second."""
    keyword, *denials = (func.lower(_text(name)) for name in names)
    undenied = reduce(lambda rest, denial: func.replace(rest, denial, ""), denials, text)
    return _contains(text, keyword) & _contains(undenied, keyword)


def _text(name: str) -> ColumnElement[str]:
    return bindparam(name, type_=String)


def _contains(whole: ColumnElement[Any], part: ColumnElement[Any]) -> ColumnElement[bool]:
    """Quicker than LIKE, and no character is special to it."""
    return func.instr(whole, part) > 0


def _granted(wish: Test) -> ColumnElement[int]:
    return case((_clause(wish), 1), else_=0)


def _ranking(wishes: Tests, sort: Sort | None) -> list[ColumnElement[Any]]:
    """The renter's order, then by wishes granted, then whole flats first, then by id, which keeps pages stable."""
    granted = [_granted(wish) for wish in wishes]
    most_granted = [sum(granted[1:], granted[0]).desc()] if granted else []
    return [*_order(sort), *most_granted, _IS_A_ROOM, listings.c.id]


def _order(sort: Sort | None) -> list[ColumnElement[Any]]:
    """Unknown values come last. Asking that of a column that has none would keep the index from giving its order."""
    if sort is None:
        return []
    topic, direction = sort.split("_")
    column = listings.c[COLUMNS[topic]]
    return [*([column.is_(None)] if column.nullable else []), column.desc() if direction == "desc" else column.asc()]
