"""What is known of the listings as a whole, at one revision: their places, currencies and gaps."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Connection, func, select, true

from agent.listings.criteria import Criteria
from agent.listings.places import Place, load_places
from agent.listings.tables import listings

PLACE_SUFFIXES = ("新区", "区", "市", "站")


@dataclass(frozen=True)
class City:
    name: str
    state: str | None
    listings: int


@dataclass(frozen=True)
class Coverage:
    """What at least one listing of a city records."""

    columns: frozenset[str]
    features: frozenset[str]
    currency: str | None


class Inventory:
    def __init__(self, connection: Connection, revision: int) -> None:
        self.revision = revision
        places = load_places(connection)
        self._home_states = _home_states(places)
        self.places = tuple(
            place if place.state else replace(place, state=self._home_states.get(_plain(place.city or "")))
            for place in places
        )
        self._spellings: dict[str, set[str]] = defaultdict(set)
        self._coverage: dict[tuple[str | None, str | None], Coverage] = {}
        sizes: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
        for place in self.places:
            self._spellings[_plain(place.name)].add(place.name)
            if place.kind == "city":
                sizes[_plain(place.name), place.state][place.name] += place.listings
        cities = (City(names.most_common(1)[0][0], state, names.total()) for (_, state), names in sizes.items())
        self.cities = sorted(cities, key=lambda city: (-city.listings, city.name))

    def spellings(self, names: Iterable[str]) -> list[str]:
        """Every way in which the listings write these places. Two files may have 朝阳 and 朝阳区."""
        return sorted({spelling for name in names for spelling in self._spellings.get(_plain(name), (name,))})

    def cities_meant(self, criteria: Criteria) -> list[City]:
        """The cities that the criteria leave open, largest first."""
        in_state = [city for city in self.cities if city.state == criteria.state] if criteria.state else self.cities
        if criteria.city:
            return [city for city in in_state if _plain(city.name) == _plain(criteria.city)]
        areas = set(self.spellings(criteria.areas))
        with_area = {(_plain(place.city), place.state) for place in self.places if place.name in areas and place.city}
        return [city for city in in_state if not with_area or (_plain(city.name), city.state) in with_area]

    def takes_in_stateless(self, criteria: Criteria) -> bool:
        """Whether the city's listings that give no state count as being in that of the criteria."""
        return criteria.state is not None and self._home_states.get(_plain(criteria.city or "")) == criteria.state

    def coverage(self, connection: Connection, criteria: Criteria) -> Coverage:
        key = (criteria.city, criteria.state)
        if key not in self._coverage:
            self._coverage[key] = _measure(connection, self._in_city(criteria))
        return self._coverage[key]

    def _in_city(self, criteria: Criteria) -> ColumnElement[bool]:
        city = listings.c.city.in_(self.spellings([criteria.city])) if criteria.city else true()
        state = func.coalesce(listings.c.state, criteria.state if self.takes_in_stateless(criteria) else "")
        return city & (state == criteria.state) if criteria.state else city


def _home_states(places: Sequence[Place]) -> dict[str, str]:
    """One file may give a city's state and another not. Those without are taken to be where most of the rest are."""
    cities = sorted((place for place in places if place.kind == "city"), key=lambda place: place.listings)
    lacking = {_plain(city.name) for city in cities if not city.state}
    return {_plain(city.name): city.state for city in cities if city.state and _plain(city.name) in lacking}


def _measure(connection: Connection, here: ColumnElement[bool]) -> Coverage:
    filled = connection.execute(select(*(func.count(column).label(column.name) for column in listings.c)).where(here))
    columns = frozenset(name for name, count in filled.mappings().one().items() if count)
    features = frozenset(tag for tags in connection.scalars(select(listings.c.features).where(here)) for tag in tags)
    currencies = select(listings.c.currency).where(here).group_by(listings.c.currency).order_by(func.count().desc())
    return Coverage(columns, features, connection.scalar(currencies.limit(1)))


def _plain(name: str) -> str:
    suffix = next((suffix for suffix in PLACE_SUFFIXES if name.endswith(suffix) and len(name) > len(suffix) + 1), "")
    return name.removesuffix(suffix).casefold()
