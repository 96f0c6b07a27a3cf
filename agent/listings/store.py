"""Single listings, and the revision of them all."""

from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from agent.listings.listing import Listing
from agent.listings.tables import listings, listings_revision


def get_listing(connection: Connection, listing_id: str, *, lock: bool = False) -> Listing | None:
    query = select(listings).where(listings.c.id == listing_id)
    row = connection.execute(query.with_for_update() if lock else query).mappings().first()
    return Listing.model_validate(dict(row)) if row else None


def get_listings(connection: Connection, ids: Sequence[str]) -> dict[str, Listing]:
    if not ids:
        return {}
    rows = connection.execute(select(listings).where(listings.c.id.in_(ids))).mappings()
    return {row["id"]: Listing.model_validate(dict(row)) for row in rows}


def current_revision(connection: Connection) -> int:
    return int(connection.execute(select(listings_revision.c.revision)).scalar_one())


def mark_changed(tx: Connection) -> None:
    """Call in every transaction that adds, changes or removes listings."""
    tx.execute(update(listings_revision).values(revision=listings_revision.c.revision + 1))
