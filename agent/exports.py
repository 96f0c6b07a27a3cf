"""The tables that `export` offers, as rows ready for JSON."""

from collections.abc import Iterator, Mapping
from datetime import datetime, tzinfo
from typing import Any

from sqlalchemy import Select, select

from agent.approvals.request import Status
from agent.approvals.tables import audit, requests
from agent.bookings.store import bookings
from agent.listings.store import listing_in
from agent.listings.tables import listings
from agent.storage.database import Database

_REQUEST_COLUMNS = "id kind requester listing_id status asked_at decision decided_by decided_at reason payload offer"

QUERIES: dict[str, Select[Any]] = {
    "listings": select(listings).order_by(listings.c.id),
    "requests": select(*(requests.c[name] for name in _REQUEST_COLUMNS.split()))
    .where(requests.c.status != Status.DRAFT)
    .order_by(requests.c.asked_at, requests.c.id),
    "bookings": select(bookings).order_by(bookings.c.starts, bookings.c.id),
    "audit": select(*(column for column in audit.c if column.name != "id")).order_by(audit.c.id),
}


def columns_of(table: str) -> list[str]:
    return QUERIES[table].selected_columns.keys()


def rows_of(database: Database, table: str, zone: tzinfo) -> Iterator[dict[str, Any]]:
    """Times are written in the office's zone, and a lease's bounds as dates."""
    with database.read() as connection:
        for row in connection.execution_options(yield_per=1000).execute(QUERIES[table]).mappings():
            if table == "listings":
                yield listing_in(tuple(row.values())).model_dump(mode="json")
            else:
                yield {name: _plain(name, row, zone) for name in columns_of(table)}


def _plain(name: str, row: Mapping[Any, Any], zone: tzinfo) -> Any:
    value = row[name]
    if name in ("starts", "ends") and row["kind"] == "lease":
        return value.date().isoformat()
    if isinstance(value, datetime):
        return value.astimezone(zone).isoformat(timespec="seconds")
    return value["en"] if name == "reason" and value else value
