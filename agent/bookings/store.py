"""The table of bookings."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Index,
    String,
    Table,
    insert,
    select,
    update,
)

from agent.listings.listing import Listing
from agent.listings.store import get_listings
from agent.storage.schema import MYSQL_OPTIONS, Moment, metadata

BookingKind = Literal["viewing", "lease"]

bookings = Table(
    "bookings",
    metadata,
    Column("id", String(16), primary_key=True),
    # No booking without a request, and none twice for one.
    Column("request_id", String(16), ForeignKey("requests.id"), nullable=False, unique=True),
    Column("kind", String(16), nullable=False),
    Column("listing_id", String(128), ForeignKey("listings.id"), nullable=False),
    Column("renter", String(100), nullable=False),
    Column("starts", Moment, nullable=False),
    Column("ends", Moment, nullable=False),
    Column("rent", Double, nullable=False),
    Column("currency", String(3)),
    Column("status", String(16), nullable=False),
    Index("bookings_listing", "listing_id", "kind", "ends"),
    Index("bookings_renter", "renter", "ends"),
    **MYSQL_OPTIONS,
)


class Booking(BaseModel, frozen=True):
    """A lease runs between dates, which are stored as midnight UTC so that no change of zone can move them."""

    id: str
    request_id: str
    kind: BookingKind
    listing_id: str
    renter: str
    starts: datetime
    ends: datetime  # Exclusive.
    rent: float
    currency: str | None
    status: Literal["confirmed", "cancelled"] = "confirmed"


def add_booking(tx: Connection, booking: Booking) -> None:
    tx.execute(insert(bookings), booking.model_dump())


def change_booking(tx: Connection, booking_id: str, **values: Any) -> None:
    tx.execute(update(bookings).where(bookings.c.id == booking_id).values(values))


def get_booking(connection: Connection, booking_id: str) -> Booking | None:
    row = connection.execute(select(bookings).where(bookings.c.id == booking_id)).mappings().first()
    return Booking.model_validate(dict(row)) if row else None


def of_flat(
    connection: Connection, listing_id: str, kind: BookingKind, after: datetime, before: datetime | None = None
) -> list[Booking]:
    """The confirmed bookings that overlap a period."""
    period = [bookings.c.ends > after, *([bookings.c.starts < before] if before else [])]
    return _confirmed(connection, bookings.c.listing_id == listing_id, bookings.c.kind == kind, *period)


def of_renter(connection: Connection, renter: str, after: datetime) -> list[Booking]:
    return _confirmed(connection, bookings.c.renter == renter, bookings.c.ends > after)


def is_open_to(connection: Connection, flat: Listing, renter: str, now: datetime) -> bool:
    """Whether it is on offer, or is let to this very renter."""
    return flat.is_on_offer(now.date()) or any(b.renter == renter for b in of_flat(connection, flat.id, "lease", now))


def viewings_between(connection: Connection, start: datetime, end: datetime) -> list[Booking]:
    return _confirmed(connection, bookings.c.kind == "viewing", bookings.c.starts >= start, bookings.c.starts < end)


def _confirmed(connection: Connection, *where: ColumnElement[bool]) -> list[Booking]:
    query = select(bookings).where(bookings.c.status == "confirmed", *where).order_by(bookings.c.starts, bookings.c.id)
    return [Booking.model_validate(dict(row)) for row in connection.execute(query).mappings()]


def flat_of(connection: Connection, booking: Booking) -> Listing:
    """The foreign key keeps a booked listing from being deleted."""
    return get_listings(connection, [booking.listing_id])[booking.listing_id]
