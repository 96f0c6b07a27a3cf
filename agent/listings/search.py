"""Criteria become parameterised queries."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, String, and_, case, false, func, or_, select, type_coerce

from agent.listings.conditions import Condition, conditions
from agent.listings.criteria import DEFAULT_COUNT, Criteria
from agent.listings.inventory import Inventory
from agent.listings.listing import Feature, Listing
from agent.listings.places import AREA_KINDS
from agent.listings.tables import listings
from agent.storage.schema import has_tag

# What one Slack message holds with room to spare.
MAX_COUNT = 10

COLUMNS = {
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
# A room carries its flat's number of bedrooms, but is seldom what "two bedrooms" was meant to find.
_IS_A_ROOM = case((listings.c.rental_type == "shared", 1), else_=0)
OTHER_PET = {Feature.CATS.value: Feature.DOGS, Feature.DOGS.value: Feature.CATS}


@dataclass(frozen=True)
class Match:
    listing: Listing
    wishes: dict[Condition, bool]  # Whether it grants each.


@dataclass(frozen=True)
class Results:
    total: int
    page: list[Match]


class Search:
    """Searches the flats that are on offer on one day."""

    def __init__(self, connection: Connection, inventory: Inventory, today: date) -> None:
        self._connection = connection
        self._inventory = inventory
        self._today = today

    def find(self, criteria: Criteria, offset: int = 0) -> Results:
        """One page: by the renter's sort, then wishes granted, then whole flats, then id, which keeps pages stable."""
        wishes = [condition for condition in self.usable(criteria) if condition.is_wish]
        granted = [case((self._clause(wish), 1), else_=0) for wish in wishes]
        order = [
            *_sort(criteria),
            *([sum(granted[1:], granted[0]).desc()] if granted else []),
            _IS_A_ROOM,
            listings.c.id,
        ]
        matching, size = self._matching(criteria), page_size(criteria)
        query = select(listings, *granted).where(matching).order_by(*order).offset(offset).limit(size)
        page = [
            Match(
                Listing.model_validate(row._asdict()), dict(zip(wishes, map(bool, row[len(listings.c) :]), strict=True))
            )
            for row in self._connection.execute(query)
        ]
        is_all = not offset and len(page) < size
        return Results(len(page) if is_all else self._count(matching), page)

    def count(self, criteria: Criteria) -> int:
        return self._count(self._matching(criteria))

    def ids(self, criteria: Criteria) -> list[str]:
        return list(
            self._connection.scalars(select(listings.c.id).where(self._matching(criteria)).order_by(listings.c.id))
        )

    def lowest_rent(self, criteria: Criteria) -> float | None:
        rent: float | None = self._connection.scalar(select(func.min(listings.c.rent)).where(self._matching(criteria)))
        return rent

    def currency(self, criteria: Criteria) -> str | None:
        return self._inventory.coverage(self._connection, criteria).currency

    def usable(self, criteria: Criteria) -> list[Condition]:
        return [condition for condition in conditions(criteria) if self._has_data(criteria, condition)]

    def unusable(self, criteria: Criteria) -> list[Condition]:
        """The conditions that no listing in the city has data for. They filter nothing."""
        return [condition for condition in conditions(criteria) if not self._has_data(criteria, condition)]

    def _count(self, matching: ColumnElement[bool]) -> int:
        return self._connection.execute(select(func.count()).where(matching)).scalar_one()

    def _has_data(self, criteria: Criteria, condition: Condition) -> bool:
        coverage = self._inventory.coverage(self._connection, criteria)
        if condition.subject == "features":
            feature = condition.values[0]
            return feature in coverage.features or (feature in OTHER_PET and Feature.PETS in coverage.features)
        return condition.subject not in COLUMNS or COLUMNS[condition.subject] in coverage.columns

    def _matching(self, criteria: Criteria) -> ColumnElement[bool]:
        return and_(
            self._inventory.in_city(criteria),
            on_offer(self._today),
            *(self._clause(condition) for condition in self.usable(criteria) if not condition.is_wish),
        )

    def _clause(self, condition: Condition) -> ColumnElement[bool]:
        """SQL's null does the rest: a listing with an unknown value fails a condition on it."""
        holds = self._affirmed(condition)
        if not condition.is_negated:
            return holds
        # Places and features are lists of what is so, and what they leave out counts as not so.
        return ~func.coalesce(holds, false()) if condition.subject in ("areas", "features") else ~holds

    def _affirmed(self, condition: Condition) -> ColumnElement[bool]:
        values = condition.values
        match condition.subject:
            case "areas":
                return or_(*(listings.c[kind].in_(self._inventory.spellings(values)) for kind in AREA_KINDS))
            case "features":
                return _has_feature(values[0])
            case "keywords":
                texts = (listings.c.title, listings.c.description, type_coerce(listings.c.features, String))
                return or_(*(text.icontains(values[0], autoescape=True) for text in texts))
            case "orientation" | "metro_lines":
                return or_(*(has_tag(listings.c[condition.subject], value) for value in values))
        column = listings.c[COLUMNS[condition.subject]]
        if values:
            return column.in_(values)
        if condition.low == condition.high:
            return and_(column == condition.low)  # An equality lets the index go on to its next column.
        low = [] if condition.low is None else [column >= condition.low]
        high = [] if condition.high is None else [column <= condition.high]
        return and_(*low, *high)


@lru_cache(maxsize=2)
def on_offer(today: date) -> ColumnElement[bool]:
    return (listings.c.status == "available") & (listings.c.let_until.is_(None) | (listings.c.let_until <= today))


def page_size(criteria: Criteria) -> int:
    return max(1, min(criteria.count or DEFAULT_COUNT, MAX_COUNT))


def _has_feature(feature: str) -> ColumnElement[bool]:
    named = has_tag(listings.c.features, feature)
    if feature not in OTHER_PET:
        return named
    # "Pets allowed" covers cats, unless the listing names only dogs.
    return named | (has_tag(listings.c.features, Feature.PETS) & ~has_tag(listings.c.features, OTHER_PET[feature]))


def _sort(criteria: Criteria) -> list[ColumnElement[Any]]:
    if criteria.sort is None:
        return []
    topic, direction = criteria.sort.split("_")
    column = listings.c[COLUMNS[topic]]
    return [column.is_(None), column.desc() if direction == "desc" else column.asc()]
