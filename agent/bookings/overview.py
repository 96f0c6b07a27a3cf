"""A person's own bookings and requests, as a list."""

from datetime import timedelta

from sqlalchemy import Connection

from agent.actions import Verb
from agent.approvals import ledger
from agent.approvals.request import OPEN, UNDER_WAY, Desk, Request, Status
from agent.bookings import store
from agent.bookings.leases import period
from agent.bookings.offers import both_zones
from agent.bookings.store import Booking
from agent.bookings.terms import Terms, midnight
from agent.bookings.viewings import viewing_buttons
from agent.listings import describe
from agent.replies import Choice, Item, Part, buttons, choice
from agent.wording import Wording
from agent.wording.formats import dotted

UNGRANTED = (Status.REJECTED, Status.FAILED, Status.EXPIRED, Status.WITHDRAWN)
# Keeps the longest list inside one Slack message.
MAX_ENTRIES = 10
RECENT = timedelta(days=14)
RECENT_SHOWN = 3


def current_bookings(connection: Connection, desk: Desk, user: str) -> list[Booking]:
    """The confirmed ones that are not over."""
    now = desk.office.now()
    over_by = {"viewing": now, "lease": midnight(now.date())}
    return [b for b in store.of_renter(connection, user, min(over_by.values())) if b.ends > over_by[b.kind]]


def booking_item(connection: Connection, desk: Desk, say: Wording, booking: Booking, act: Choice | None = None) -> Item:
    request = ledger.require_request(connection, booking.request_id)
    flat = Terms.of(request).flat
    if booking.kind == "viewing":
        when = both_zones(say, booking.starts, desk.office, request.own_zone)
    else:
        when = say("booking.period", **period(say, booking.starts, booking.ends))
    return Item(
        title=say(f"booking.confirmed_{booking.kind}", flat=describe.name(flat)),
        lines=(when, dotted(describe.place(flat), describe.rent(say, flat))),
        choice=act,
    )


def booking_parts(connection: Connection, desk: Desk, say: Wording, user: str) -> list[Part | None]:
    parts: list[Part | None] = []
    for booking in current_bookings(connection, desk, user)[:MAX_ENTRIES]:
        end = buttons(choice(say("booking.end"), Verb.END, booking.id))
        parts += [
            booking_item(connection, desk, say, booking),
            end if booking.kind == "lease" else viewing_buttons(say, booking),
        ]
    return parts


def request_item(desk: Desk, say: Wording, request: Request) -> Item:
    preview = desk.kind(request).preview(request, say)
    reason = request.reason[say.language] if request.reason else ""
    return Item(
        title=say("common.labelled", label=preview.title, value=say(f"status.{request.status}")),
        lines=tuple(filter(None, (preview.summary, reason[:200]))),
        choice=choice(say("request.withdraw"), Verb.WITHDRAW, request.id) if request.status in OPEN else None,
    )


def request_parts(connection: Connection, desk: Desk, say: Wording, user: str) -> list[Part | None]:
    """Those under way, then the last few that came to nothing."""
    requests = ledger.requests_of(connection, user, (*UNDER_WAY, *UNGRANTED))
    under_way = [request for request in requests if request.status in UNDER_WAY]
    recent = [r for r in requests if r.status in UNGRANTED and r.asked_at > desk.office.now() - RECENT]
    parts: list[Part | None] = []
    for request in [*under_way[:MAX_ENTRIES], *recent[-RECENT_SHOWN:]]:
        parts.append(request_item(desk, say, request))
        if request.status is Status.OFFERED:
            parts.append(buttons(choice(say("request.accept"), Verb.ACCEPT, request.id, "primary")))
    return parts
