"""Listings as the database has them, public and private side together."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any, TypeVar

from sqlalchemy import Connection, select

from agent.listings.tables import listing_contacts, listings

PUBLIC_COLUMNS = tuple(column for column in listings.c if column.name != "let_until")  # Bookings own that one.
PRIVATE_COLUMNS = tuple(column for column in listing_contacts.c if column.name != "listing_id")
FIELDS = tuple(column.name for column in (*PUBLIC_COLUMNS, *PRIVATE_COLUMNS))

# Ends the source of a listing that an import retired. It returns when listed again, unlike one that staff withdrew.
RETIRED = " (retired)"
LONGEST_SOURCE = 180  # Leaves room for that.

Record = dict[str, Any]
"""A value for each of `FIELDS`, in their order."""

T = TypeVar("T")


def load_records(connection: Connection, ids: Sequence[str], *, lock: bool = False) -> dict[str, Record]:
    records = {}
    for batch in batches(ids, 500):
        query = select(*PUBLIC_COLUMNS, *PRIVATE_COLUMNS).outerjoin_from(listings, listing_contacts)
        query = query.where(listings.c.id.in_(batch))
        for row in connection.execute(query.with_for_update() if lock else query).all():
            records[row.id] = dict(zip(FIELDS, row, strict=True))
    return records


def digest(record: Record) -> bytes:
    return blake2b(repr(tuple(record.values())).encode(), digest_size=16).digest()


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
