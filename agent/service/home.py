"""The Home tab: a renter's own records and, for staff, the queue and the day's viewings above them."""

from datetime import datetime, time, timedelta

from sqlalchemy import Connection

from agent.approvals import ledger, views
from agent.approvals.request import Desk
from agent.bookings import overview, store
from agent.listings import describe
from agent.renters.watches import watches_of
from agent.replies import PERSON, Divider, Fact, Part, Reply, Text, facts, note
from agent.service.clicks import wording_for
from agent.wording.formats import dotted, short_moment

# With the viewer's own records, these keep the tab within Slack's 100 blocks.
QUEUE_SHOWN = 8
VIEWINGS_SHOWN = 40


def home(connection: Connection, desk: Desk, user: str, *, is_staff: bool) -> Reply:
    say = wording_for(connection, desk, user)
    bookings = overview.booking_parts(connection, desk, say, user)
    requests = overview.request_parts(connection, desk, say, user)
    searches = [watch.item(say) for watch in watches_of(connection, user)]
    own: list[Part | None] = [
        _heading(say("home.bookings")),
        *(bookings or [note(say("home.bookings_empty"))]),
        _heading(say("home.requests")),
        *(requests or [note(say("home.requests_empty"))]),
        _heading(say("home.searches")) if searches else None,
        *searches,
    ]
    if not is_staff:
        return Reply.of(*own)
    has_records = bookings or requests or searches
    return Reply.of(*queue(connection, desk), *_today(connection, desk), *([Divider(), *own] if has_records else []))


def queue(connection: Connection, desk: Desk) -> list[Part | None]:
    """Pending requests, oldest first. Each shows all that its approval applies, as its card does."""
    say, pending = desk.staff_say, ledger.pending_requests(connection)
    parts: list[Part | None] = [_heading(say("home.queue", count=len(pending)))]
    for request in pending[:QUEUE_SHOWN]:
        preview, when = desk.kind(request).preview(request, say), short_moment(say, request.asked_at, desk.office.zone)
        rivals = ledger.rivals(connection, desk, request)
        since = say("home.waiting_since", person=PERSON, when=when, id=request.id)
        warning = say("card.rivals", count=len(rivals)) if rivals else None
        parts += [
            Text(text=dotted(preview.title, since, warning), person=request.requester),
            *views.particulars(desk, request, longest_quote=200),
            views.decision_buttons(say, request),
            Divider(),
        ]
    rest = len(pending) - QUEUE_SHOWN
    return [
        *parts,
        note(say("home.queue_rest", count=rest) if rest > 0 else "" if pending else say("home.queue_empty")),
    ]


def _today(connection: Connection, desk: Desk) -> list[Part | None]:
    say, zone = desk.staff_say, desk.office.zone
    start = datetime.combine(desk.office.now().date(), time(), zone)
    viewings = store.viewings_between(connection, start, start + timedelta(days=1))
    entries = []
    for viewing in viewings[:VIEWINGS_SHOWN]:
        flat = store.flat_of(connection, viewing)
        where = dotted(PERSON, f"{describe.name(flat)} ({flat.id})", flat.address)
        entries.append(Fact(label=f"{viewing.starts.astimezone(zone):%H:%M}", value=where, person=viewing.renter))
    rest = len(viewings) - VIEWINGS_SHOWN
    return [
        _heading(say("home.today")),
        facts(*entries) if entries else note(say("home.today_empty")),
        note(say("home.today_rest", count=rest)) if rest > 0 else None,
    ]


def _heading(text: str) -> Text:
    return Text(text=text, style="heading")
