"""Viewings: asking for one, moving one, cancelling one, and the reminder."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from agent import outbox
from agent.actions import Verb
from agent.approvals import ledger
from agent.approvals.request import OPEN, Applied, Desk, Kind, Obstacle, Preview, Request, Status
from agent.bookings import offers, store
from agent.bookings.calendar import calendar_file
from agent.bookings.slots import Diary
from agent.bookings.store import Booking
from agent.bookings.terms import MOVE_VIEWING, VIEWING, Terms, book_under_lock, flat_facts, unchanged_flat
from agent.listings import describe
from agent.listings.store import get_listing
from agent.office import Office
from agent.outbox import StaffLetter
from agent.replies import PERSON, Choices, Part, Reply, Text, choice, facts
from agent.storage.jobs import enqueue
from agent.wording import Wording
from agent.wording.formats import moment

REMIND = "remind_of_viewing"


@dataclass
class Viewing(Kind):
    """A new viewing or, where the terms name a booking, one that takes its place."""

    office: Office
    takes_offers: bool = True

    def preview(self, request: Request, say: Wording) -> Preview:
        terms = Terms.of(request)
        when, name = moment(say, terms.starts, self.office.zone), describe.name(terms.flat)
        minutes = round((terms.ends - terms.starts).total_seconds() / 60)
        body = facts(
            *flat_facts(say, terms.flat),
            (say("booking.when"), offers.both_zones(say, terms.starts, self.office, request.own_zone)),
            (say("booking.instead_of"), moment(say, terms.was, self.office.zone) if terms.was else None),
        )
        return Preview(
            title=say(f"booking.{request.kind}_title"),
            summary=say(f"booking.{request.kind}_summary", flat=name, when=when),
            body=[body],
            effect=say(f"booking.{request.kind}_effect", flat=terms.flat.id, when=when, minutes=minutes),
        )

    def check(self, connection: Connection, request: Request) -> None:
        terms = Terms.of(request)
        if terms.booking_id and not _stands(store.get_booking(connection, terms.booking_id)):
            raise Obstacle(lambda say: say("booking.no_longer_stands"))
        if not store.is_open_to(
            connection, unchanged_flat(connection, terms.flat), request.requester, self.office.now()
        ):
            raise Obstacle(lambda say: say("booking.flat_let"))
        Diary(connection, self.office, terms.flat.id, ignoring=terms.booking_id).check(terms.starts, terms.ends)

    def apply(self, tx: Connection, request: Request) -> Applied:
        terms, say = Terms.of(request), request.say
        booking = book_under_lock(tx, request, "viewing", self.check)
        if terms.booking_id:
            store.change_booking(tx, terms.booking_id, status="cancelled")
        if (reminder := terms.starts - self.office.viewing_reminder) > self.office.now():
            enqueue(tx, REMIND, {"booking_id": booking.id}, lane=ledger.lane_of(request.id), due_at=reminder)
        news = [
            Text(text=say(f"booking.{request.kind}_confirmed"), style="strong"),
            *self.preview(request, say).body,
            viewing_buttons(say, booking),
            calendar_file(say, booking, terms.flat, self.office.now()),
        ]
        return Applied(news, {"added": booking.model_dump(mode="json"), "cancelled": terms.booking_id})

    def deadline(self, request: Request) -> datetime:
        return Terms.of(request).starts

    def rules_out(self, request: Request, other: Request) -> bool:
        if other.kind not in (VIEWING, MOVE_VIEWING):
            return False
        ours, theirs = Terms.of(request), Terms.of(other)
        return ours.overlaps(theirs) or (ours.booking_id is not None and ours.booking_id == theirs.booking_id)

    def alternatives(self, connection: Connection, request: Request) -> Sequence[Part | str | None]:
        terms, say = Terms.of(request), request.say
        flat = get_listing(connection, terms.flat.id)
        if flat is None or not flat.is_on_offer(self.office.now().date()):
            return offers.other_flats(connection, say, self.office, terms.flat)
        if terms.booking_id:
            old = store.get_booking(connection, terms.booking_id)
            return [say("booking.old_time_stands"), viewing_buttons(say, old)] if old and _stands(old) else []
        slots = Diary(connection, self.office, flat.id).nearest(terms.starts)
        return [say("booking.nearest"), *offers.slot_buttons(say, self.office, slots, flat.id, request.own_zone)]


def viewing_buttons(say: Wording, booking: Booking) -> Choices:
    return Choices(
        choices=(
            choice(say("booking.move"), Verb.MOVE, booking.id),
            choice(say("booking.cancel"), Verb.CANCEL, booking.id),
        )
    )


def cancel(tx: Connection, desk: Desk, booking: Booking, say: Wording) -> Reply:
    """Cancel a viewing for its renter. It needs no card, because it takes nothing from the office."""
    get_listing(tx, booking.listing_id, lock=True)
    request = ledger.require_request(tx, booking.request_id)
    if not _stands(store.get_booking(tx, booking.id)) or booking.ends <= desk.office.now():
        return Reply.of(say("booking.no_longer_stands"))
    store.change_booking(tx, booking.id, status="cancelled")
    ledger.record(tx, desk, request.id, actor=booking.renter, action="cancelled", detail={"cancelled": booking.id})
    for move in ledger.requests_of(tx, booking.renter, OPEN):
        if move.terms.get("booking_id") == booking.id:
            ledger.move(tx, desk, move, Status.WITHDRAWN, actor=booking.renter, action="withdrawn")
    news = desk.staff_say("booking.renter_cancelled", person=PERSON, summary=summary(desk, desk.staff_say, request))
    reply = Reply.of(Text(text=news, person=booking.renter))
    outbox.tell_staff(tx, StaffLetter(reply=reply, request_id=request.id, also_in_channel=True))
    return Reply.of(say("booking.cancelled", summary=summary(desk, say, request)))


def remind(tx: Connection, desk: Desk, booking_id: str) -> None:
    booking = store.get_booking(tx, booking_id)
    if not booking or not _stands(booking) or booking.starts <= desk.office.now():
        return
    request = ledger.require_request(tx, booking.request_id)
    say = request.say
    body = desk.kind(request).preview(request, say).body
    flat = store.flat_of(tx, booking)
    is_gone = flat.status != "available" or not store.is_open_to(tx, flat, booking.renter, desk.office.now())
    warning = say("booking.reminder_gone") if is_gone else None
    reply = Reply.of(Text(text=say("booking.reminder"), style="strong"), warning, *body, viewing_buttons(say, booking))
    outbox.post(tx, request.address, reply)


def summary(desk: Desk, say: Wording, request: Request) -> str:
    """Of the viewing that a request made, whether it was a first one or a move."""
    return desk.summary(request.model_copy(update={"kind": VIEWING}), say)


def _stands(booking: Booking | None) -> bool:
    return booking is not None and booking.status == "confirmed"
