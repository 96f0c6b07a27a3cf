"""Leases: taking one, and ending one early.

Both lock the listing's row before they look at its leases. That lock is why no flat is let twice.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from sqlalchemy import Connection

from agent import outbox
from agent.actions import Verb
from agent.approvals import ledger
from agent.approvals.request import Applied, Kind, Obstacle, Preview, Request
from agent.bookings import offers, store
from agent.bookings.store import Booking
from agent.bookings.terms import (
    LEASE,
    MOVE_VIEWING,
    VIEWING,
    Terms,
    book_under_lock,
    flat_facts,
    midnight,
    unchanged_flat,
)
from agent.listings import describe
from agent.listings.store import LISTINGS_CHANGED, get_listing, mark_changed, set_let_until
from agent.office import Office
from agent.replies import Part, Reply, Text, buttons, choice, facts
from agent.storage.jobs import enqueue
from agent.wording import Wording
from agent.wording.formats import day, moment


@dataclass
class Lease(Kind):
    office: Office

    def preview(self, request: Request, say: Wording) -> Preview:
        terms = Terms.of(request)
        dates = period(say, terms.starts, terms.ends)
        replaced = say("booking.earlier_lease", day=day(say, terms.was.date())) if terms.was else None
        body = facts(
            *flat_facts(say, terms.flat),
            (say("booking.term"), say("booking.months", count=terms.months) if terms.months else None),
            (say("booking.dates"), say("booking.period", **dates)),
            (say("booking.instead_of"), replaced),
        )
        return Preview(
            title=say("booking.lease_title"),
            summary=say("booking.lease_summary", flat=describe.name(terms.flat), **dates),
            body=[body],
            effect=say("booking.lease_effect", flat=terms.flat.id, rent=describe.rent(say, terms.flat), **dates),
        )

    def check(self, connection: Connection, request: Request) -> None:
        terms = Terms.of(request)
        free_from = unchanged_flat(connection, terms.flat).available_from
        if terms.starts.date() < self.office.now().date():
            raise Obstacle(lambda say: say("booking.move_in_past"))
        if free_from and terms.starts.date() < free_from:
            raise Obstacle(lambda say: say("booking.not_free_yet", day=day(say, free_from)))
        if store.of_flat(connection, terms.flat.id, "lease", terms.starts, terms.ends):
            raise Obstacle(lambda say: say("booking.dates_let"))

    def apply(self, tx: Connection, request: Request) -> Applied:
        terms, say = Terms.of(request), request.say
        booking = book_under_lock(tx, request, "lease", self.check)
        _update_let_until(tx, self.office, terms.flat.id)
        for viewing in store.of_flat(tx, terms.flat.id, "viewing", self.office.now()):
            if viewing.renter != request.requester:
                self._warn(tx, viewing)
        news = [Text(text=say("booking.lease_confirmed"), style="strong"), *self.preview(request, say).body]
        return Applied(news, {"added": booking.model_dump(mode="json")})

    def deadline(self, request: Request) -> datetime:
        return datetime.combine(Terms.of(request).starts.date() + timedelta(days=1), time(), self.office.zone)

    def rules_out(self, request: Request, other: Request) -> bool:
        if other.kind == LEASE:
            return Terms.of(request).overlaps(Terms.of(other))
        return other.kind in (VIEWING, MOVE_VIEWING) and other.requester != request.requester

    def alternatives(self, connection: Connection, request: Request) -> Sequence[Part | str | None]:
        say, shown = request.say, Terms.of(request).flat
        flat = get_listing(connection, shown.id)
        if flat and flat.is_on_offer(self.office.now().date()):
            return [buttons(choice(say("booking.ask_again"), Verb.RENT, flat.id))]
        return offers.other_flats(connection, say, self.office, shown)

    def _warn(self, tx: Connection, viewing: Booking) -> None:
        """Tell someone who was to see the flat. The card showed no cancellation, so that stays their choice."""
        request = ledger.require_request(tx, viewing.request_id)
        say, flat = request.say, Terms.of(request).flat
        when = moment(say, viewing.starts, self.office.zone)
        reply = Reply.of(
            say("booking.let_before_viewing", flat=describe.name(flat), when=when),
            buttons(choice(say("booking.cancel"), Verb.CANCEL, viewing.id)),
            *offers.other_flats(tx, say, self.office, flat),
        )
        outbox.post(tx, request.address, reply)


@dataclass
class EndLease(Kind):
    """Shortens a lease to the terms' `ends`, or cancels it where that leaves no day of it."""

    office: Office

    def preview(self, request: Request, say: Wording) -> Preview:
        terms = Terms.of(request)
        outcome = "cancel_lease" if terms.ends <= terms.starts else "end_lease"
        vacated = day(say, terms.ends.date())
        body = facts(
            *flat_facts(say, terms.flat),
            (say("booking.dates"), say("booking.period", **period(say, terms.starts, terms.was or terms.ends))),
            (say("booking.change"), say(f"booking.{outcome}_change", day=vacated)),
        )
        return Preview(
            title=say("booking.end_lease_title"),
            summary=say(f"booking.{outcome}_summary", flat=describe.name(terms.flat), day=vacated),
            body=[body],
            effect=say(f"booking.{outcome}_effect", booking=terms.booking_id, day=vacated),
        )

    def check(self, connection: Connection, request: Request) -> None:
        terms = Terms.of(request)
        lease = store.get_booking(connection, str(terms.booking_id))
        if lease is None or lease.status != "confirmed" or lease.ends != terms.was:
            raise Obstacle(lambda say: say("booking.no_longer_stands"))
        if terms.ends >= lease.ends:
            raise Obstacle(lambda say: say("booking.ends_anyway"))

    def apply(self, tx: Connection, request: Request) -> Applied:
        terms, say = Terms.of(request), request.say
        get_listing(tx, terms.flat.id, lock=True)
        self.check(tx, request)
        change = {"status": "cancelled"} if terms.ends <= terms.starts else {"ends": terms.ends}
        store.change_booking(tx, str(terms.booking_id), **change)
        _update_let_until(tx, self.office, terms.flat.id)
        news = [Text(text=say("booking.end_lease_confirmed"), style="strong"), *self.preview(request, say).body]
        return Applied(news, {"booking": terms.booking_id, **{field: str(value) for field, value in change.items()}})

    def rules_out(self, request: Request, other: Request) -> bool:
        return other.kind == request.kind and Terms.of(other).booking_id == Terms.of(request).booking_id


def period(say: Wording, starts: datetime, ends: datetime) -> dict[str, str]:
    """A lease's first and last day. People count the last day in, and the table counts it out."""
    return {"first": day(say, starts.date()), "last": day(say, ends.date() - timedelta(days=1))}


def _update_let_until(tx: Connection, office: Office, listing_id: str) -> None:
    """Saved searches are looked at now, and again on the day that the flat comes back."""
    leases = store.of_flat(tx, listing_id, "lease", midnight(office.now().date()))
    free_on = max((lease.ends.date() for lease in leases), default=None)
    set_let_until(tx, listing_id, free_on)
    mark_changed(tx)
    if free_on:
        enqueue(tx, LISTINGS_CHANGED, {}, lane="listings", due_at=datetime.combine(free_on, office.opens, office.zone))
