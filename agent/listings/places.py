"""The place names that the listings use."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, func, select

from agent.listings.tables import listings

PlaceKind = Literal["city", "district", "neighbourhood", "compound", "station"]
AREA_KINDS: tuple[PlaceKind, ...] = ("district", "neighbourhood", "compound", "station")


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    kind: PlaceKind
    city: str | None
    state: str | None
    listings: int


def load_places(connection: Connection) -> tuple[Place, ...]:
    """Every name once for each city and state that has it, whether or not its flats are on offer today."""
    places: list[Place] = []
    for kind in ("city", *AREA_KINDS):
        name = listings.c[kind].label("name")
        rows = connection.execute(
            select(name, listings.c.city, listings.c.state, func.count())
            .where(listings.c[kind].is_not(None))
            .group_by(name, listings.c.city, listings.c.state)
        )
        places += [Place(spelling, kind, city, state, count) for spelling, city, state, count in rows]
    return tuple(places)
