"""The flats most like a given one."""

from datetime import date

from sqlalchemy import Connection, case, func, select

from agent.listings.listing import Listing
from agent.listings.queries import on_offer
from agent.listings.store import listing_in
from agent.listings.tables import listings

SIMILAR_COUNT = 3


def similar_flats(connection: Connection, flat: Listing, today: date) -> list[Listing]:
    """In its city: with as many bedrooms, then in its district, then nearest in rent."""
    query = (
        select(listings)
        .where(listings.c.city == flat.city, listings.c.state == flat.state, listings.c.id != flat.id, on_offer(today))
        .order_by(
            case((listings.c.bedrooms == flat.bedrooms, 0), else_=1),
            case((listings.c.district == flat.district, 0), else_=1),
            func.abs(listings.c.rent - flat.rent),
            listings.c.id,
        )
        .limit(SIMILAR_COUNT)
    )
    return [listing_in(row) for row in connection.execute(query)]
