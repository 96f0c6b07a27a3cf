"""Single listings, and the revision of them all."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, update

from agent.listings.listing import Listing
from agent.listings.tables import listings, listings_revision
from agent.storage.jobs import enqueue

LISTINGS_CHANGED = "listings_changed"

FIELDS = tuple(str(column.name) for column in listings.c)

_BY_IDS = select(listings).where(listings.c.id.in_(bindparam("ids", expanding=True)))
_REVISION = select(listings_revision.c.revision)


def listing_in(row: Sequence[Any]) -> Listing:
    """From a row that begins with the table's columns."""
    return Listing.model_validate(dict(zip(FIELDS, row, strict=False)))


def get_listing(connection: Connection, listing_id: str, *, lock: bool = False) -> Listing | None:
    query = select(listings).where(listings.c.id == listing_id)
    row = connection.execute(query.with_for_update() if lock else query).first()
    return listing_in(row) if row else None


def get_listings(connection: Connection, ids: Sequence[str]) -> dict[str, Listing]:
    """Those of them that exist, in the same order."""
    rows = connection.execute(_BY_IDS, {"ids": ids}).all() if ids else ()
    found = {flat.id: flat for flat in map(listing_in, rows)}
    return {wanted: found[wanted] for wanted in ids if wanted in found}


def set_let_until(tx: Connection, listing_id: str, day: date | None) -> None:
    tx.execute(update(listings).where(listings.c.id == listing_id).values(let_until=day))


def count_listings(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(listings)).scalar_one()


def current_revision(connection: Connection) -> int:
    return int(connection.execute(_REVISION).scalar_one())


def mark_changed(tx: Connection) -> None:
    """Call in every transaction that adds, changes or removes listings."""
    enqueue(tx, LISTINGS_CHANGED, {}, lane="listings")
    tx.execute(update(listings_revision).values(revision=listings_revision.c.revision + 1))
