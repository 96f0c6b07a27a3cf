"""What a booking request freezes, and the check that the flat is still as the card showed it."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time
from typing import Any, Self

from pydantic import BaseModel
from sqlalchemy import Connection

from agent.approvals.request import Obstacle, Request
from agent.bookings.store import Booking, BookingKind, add_booking
from agent.ids import new_id
from agent.listings import describe
from agent.listings.listing import Listing
from agent.listings.store import get_listing
from agent.wording import Wording
from agent.wording.formats import dotted

VIEWING, MOVE_VIEWING, LEASE, END_LEASE = "viewing", "move_viewing", "lease", "end_lease"

# By the label of each line of a flat's sheet: the fields behind it. A change to any of them stops an approval.
BINDING = {
    "rent": ("rent", "currency"),
    "deposit": ("deposit",),
    "fees": ("fees",),
    "layout": ("bedrooms", "living_rooms", "bathrooms"),
    "size": ("size_m2",),
    "rental_type": ("rental_type",),
    "address": ("address",),
    "place": ("city", "state", "district", "neighbourhood"),
}
FROZEN_FIELDS = {"id", "title", "compound", *(field for fields in BINDING.values() for field in fields)}


class Terms(BaseModel, frozen=True):
    flat: Listing
    starts: datetime
    ends: datetime
    months: int | None = None
    booking_id: str | None = None  # The booking that is to be moved or ended.
    was: datetime | None = None  # That booking's start or end as it stands, or else the start of what it replaces.
    replaces: str | None = None  # The open request that is withdrawn when this one is sent.

    @classmethod
    def of(cls, request: Request) -> Self:
        return cls.model_validate(request.terms)

    def frozen(self) -> dict[str, Any]:
        flat = self.flat.model_dump(mode="json", include=FROZEN_FIELDS, exclude_none=True)
        return self.model_dump(mode="json", exclude={"flat"}, exclude_none=True) | {"flat": flat}

    def overlaps(self, other: Self) -> bool:
        return self.starts < other.ends and other.starts < self.ends

    def booking(self, request: Request, kind: BookingKind) -> Booking:
        return Booking(
            id=new_id("B"),
            request_id=request.id,
            kind=kind,
            listing_id=self.flat.id,
            renter=request.requester,
            starts=self.starts,
            ends=self.ends,
            rent=self.flat.rent,
            currency=self.flat.currency,
        )


def book_under_lock(
    tx: Connection, request: Request, kind: BookingKind, check: Callable[[Connection, Request], None]
) -> Booking:
    """Lock the flat, check, and only then write. That order is why no flat or slot is given twice."""
    terms = Terms.of(request)
    get_listing(tx, terms.flat.id, lock=True)
    check(tx, request)
    booking = terms.booking(request, kind)
    add_booking(tx, booking)
    return booking


def midnight(day: date) -> datetime:
    """A lease's date, as it is stored."""
    return datetime.combine(day, time(), UTC)


def unchanged_flat(connection: Connection, shown: Listing) -> Listing:
    """The listing as it is now. Raises `Obstacle` if it is off the market, or not what was shown."""
    current = get_listing(connection, shown.id)
    if current is None or current.status != "available":
        raise Obstacle(lambda say: say("booking.flat_gone"))
    changed = [
        label
        for label, fields in BINDING.items()
        if any(getattr(shown, field) != getattr(current, field) for field in fields)
    ]
    if changed:
        raise Obstacle(lambda say: " ".join(_change(say, label, shown, current) for label in changed))
    return current


def flat_facts(say: Wording, flat: Listing) -> list[tuple[str, str]]:
    where = dotted(describe.place(flat), flat.address if flat.address != flat.name else None)
    return [
        (say("booking.flat"), f"{describe.name(flat)} ({flat.id})"),
        (say("flat.label_place"), where),
        (say("flat.label_layout"), describe.summary(say, flat)),
        (say("flat.label_rent"), describe.costs(say, flat)),
    ]


def _change(say: Wording, label: str, shown: Listing, current: Listing) -> str:
    before, after = (describe.sheet(say, flat)[label] or say("booking.not_stated") for flat in (shown, current))
    return say("booking.changed", what=say(f"flat.label_{label}"), before=before, after=after)
