"""Searching the listings by a renter's criteria."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from agent.listings import queries
from agent.listings.conditions import Condition, conditions
from agent.listings.criteria import DEFAULT_COUNT, Criteria
from agent.listings.inventory import Inventory
from agent.listings.listing import OTHER_PET, Feature, Listing
from agent.listings.queries import COLUMNS, Parameters, Test, Tests
from agent.listings.store import FIELDS, listing_in

# What one Slack message holds with room to spare.
MAX_COUNT = 10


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
        tests, wishes, parameters = self._tests(criteria)
        query = queries.page(tests, self._ranking(wishes, parameters), criteria.sort)
        size = page_size(criteria)
        rows = self._connection.execute(query, parameters | {"offset": offset, "size": size}).all()
        page = [Match(listing_in(row), dict(zip(wishes, map(bool, row[len(FIELDS) :]), strict=True))) for row in rows]
        is_all = not offset and len(page) < size
        total = len(page) if is_all else self._connection.execute(queries.count(tests), parameters).scalar_one()
        return Results(total, page)

    def count(self, criteria: Criteria) -> int:
        tests, _, parameters = self._tests(criteria)
        return self._connection.execute(queries.count(tests), parameters).scalar_one()

    def ids(self, criteria: Criteria) -> list[str]:
        """Of every match, in the order of `find`."""
        tests, wishes, parameters = self._tests(criteria)
        query = queries.ids(tests, self._ranking(wishes, parameters), criteria.sort)
        return list(self._connection.scalars(query, parameters))

    def lowest_rent(self, criteria: Criteria) -> float | None:
        tests, _, parameters = self._tests(criteria)
        return self._connection.scalar(queries.lowest_rent(tests), parameters)

    def currency(self, criteria: Criteria) -> str | None:
        return self._inventory.coverage(self._connection, criteria).currency

    def usable(self, criteria: Criteria) -> list[Condition]:
        return [condition for condition in conditions(criteria) if self._has_data(criteria, condition)]

    def unusable(self, criteria: Criteria) -> list[Condition]:
        """The conditions that no listing in the city has data for. They filter nothing."""
        return [condition for condition in conditions(criteria) if not self._has_data(criteria, condition)]

    def _has_data(self, criteria: Criteria, condition: Condition) -> bool:
        coverage = self._inventory.coverage(self._connection, criteria)
        if condition.subject == "features":
            feature = condition.values[0]
            return feature in coverage.features or (feature in OTHER_PET and Feature.PETS in coverage.features)
        return condition.subject not in COLUMNS or COLUMNS[condition.subject] in coverage.columns

    def _tests(self, criteria: Criteria) -> tuple[Tests, list[Condition], Parameters]:
        """What every match must pass, and the wishes, which only rank."""
        parameters, tests, usable = Parameters(today=self._today), [], self.usable(criteria)
        if criteria.city:
            tests.append(parameters.one_of("city", self._inventory.spellings([criteria.city])))
        if criteria.state:
            subject = "state_or_none" if self._inventory.takes_in_stateless(criteria) else "state"
            tests.append(parameters.one_of(subject, [criteria.state]))
        tests += [self._test(condition, parameters) for condition in usable if not condition.is_wish]
        return tuple(tests), [condition for condition in usable if condition.is_wish], parameters

    def _ranking(self, wishes: list[Condition], parameters: Parameters) -> Tests:
        return tuple(self._test(wish, parameters) for wish in wishes)

    def _test(self, condition: Condition, parameters: Parameters) -> Test:
        if not condition.values:
            return parameters.within(condition)
        values = self._inventory.spellings(condition.values) if condition.subject == "areas" else condition.values
        return parameters.one_of(condition.subject, values, is_negated=condition.is_negated)


def page_size(criteria: Criteria) -> int:
    return max(1, min(criteria.count or DEFAULT_COUNT, MAX_COUNT))
