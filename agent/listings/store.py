"""Single listings, and the revision of them all."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import ColumnElement, Connection, func, select, true, update

from agent.listings.listing import Listing
from agent.listings.tables import listings, listings_revision
from agent.storage.jobs import enqueue

LISTINGS_CHANGED = "listings_changed"


def get_listing(connection: Connection, listing_id: str, *, lock: bool = False) -> Listing | None:
    query = select(listings).where(listings.c.id == listing_id)
    row = connection.execute(query.with_for_update() if lock else query).mappings().first()
    return Listing.model_validate(dict(row)) if row else None


def get_listings(
    connection: Connection, ids: Sequence[str], *, where: ColumnElement[bool] | None = None
) -> dict[str, Listing]:
    """Those of the listings that exist, and that meet `where` if it is given."""
    if not ids:
        return {}
    # As a column and not a filter, so that the rows are found by id whatever indexes `where` could use.
    query = select(listings, (true() if where is None else where).label("wanted")).where(listings.c.id.in_(ids))
    rows = (row for row in connection.execute(query).mappings() if row["wanted"])
    return {row["id"]: Listing.model_validate(dict(row)) for row in rows}


def set_let_until(tx: Connection, listing_id: str, day: date | None) -> None:
    tx.execute(update(listings).where(listings.c.id == listing_id).values(let_until=day))


def count_listings(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(listings)).scalar_one()


def current_revision(connection: Connection) -> int:
    return int(connection.execute(select(listings_revision.c.revision)).scalar_one())


def mark_changed(tx: Connection) -> None:
    """Call in every transaction that adds, changes or removes listings."""
    enqueue(tx, LISTINGS_CHANGED, {}, lane="listings")
    tx.execute(update(listings_revision).values(revision=listings_revision.c.revision + 1))
