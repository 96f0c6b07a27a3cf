"""Which tables and columns each audience may name. What is not listed here is nobody's to query."""

from agent.bookings.store import bookings
from agent.listings.tables import listing_contacts, listings
from agent.sql.verdicts import Audience

TABLES: dict[Audience, tuple[str, ...]] = {
    "renter": ("listings",),
    "staff": ("listings", "bookings", "requests", "listing_contacts"),
}

PUBLIC = {
    "listings": tuple(listings.c.keys()),
    "bookings": tuple(bookings.c.keys()),
    # Not the payload or the reason, which are free text and may quote anyone.
    "requests": ("id", "kind", "status", "requester", "listing_id", "asked_at", "decision", "decided_by", "decided_at"),
    "listing_contacts": (),
}

# These are stored in UTC.
TIMES = {"bookings": {"starts", "ends"}, "requests": {"asked_at", "decided_at"}}

PRIVATE = {
    "listings": (),
    "bookings": (),
    "requests": ("phone", "note", "words"),
    "listing_contacts": tuple(listing_contacts.c.keys()),
}
