"""What requesters do to their own requests. Each function gives the reply for them."""

from sqlalchemy import Connection

from agent import outbox
from agent.actions import Verb
from agent.approvals import ledger
from agent.approvals.request import OPEN, Desk, Obstacle, Request, Status
from agent.replies import Reply, buttons, choice
from agent.wording.formats import DOT, clip, dotted

MAX_NOTE = 1000


def submit(tx: Connection, desk: Desk, request: Request) -> Reply:
    """Send a draft to staff, unless it has gone stale or its requester has too many waiting."""
    say = request.say
    if request.status is not Status.DRAFT:
        return whereabouts(desk, request)
    waiting, replaces = open_requests(tx, desk, request.requester), request.terms.get("replaces")
    if twin := next((other for other in waiting if _repeats(request, other)), None):
        ledger.drop_drafts(tx, request.requester)
        has_news = add_details(tx, twin, phone=request.phone, note=request.note)
        return Reply.of(*whereabouts(desk, twin).parts, say("request.details_added") if has_news else None)
    if sum(other.id != replaces for other in waiting) >= desk.office.max_pending:
        return Reply.of(say("request.too_many", count=len(waiting)))
    try:
        desk.kind(request).check(tx, request)
    except Obstacle as obstacle:
        ledger.drop_drafts(tx, request.requester)
        refusal = say("request.not_sent", reason=obstacle.reason[request.language])
        return Reply.of(refusal, *desk.kind(request).alternatives(tx, request))
    if replaces:
        replaced = ledger.require_request(tx, replaces, lock=True)
        if replaced.status in (Status.DECIDED, Status.APPROVED) and replaced.decision == "approve":
            ledger.drop_drafts(tx, request.requester)  # This would be a second booking.
            return whereabouts(desk, replaced)
        if replaced.status in OPEN:
            _take_back(tx, desk, replaced)
    _put_before_staff(tx, desk, request)
    return Reply.of(
        say("request.sent", summary=desk.summary(request, say)),
        buttons(choice(say("request.withdraw"), Verb.WITHDRAW, request.id)),
    )


def open_requests(connection: Connection, desk: Desk, user: str) -> list[Request]:
    """What they have asked as a renter, which leaves out a staff member's edits and imports."""
    return [request for request in ledger.requests_of(connection, user, OPEN) if desk.kind(request).is_by_renter]


def add_details(tx: Connection, request: Request, *, phone: str | None, note: str | None) -> bool:
    """Put a phone number or a note on a request that was sent. Gives whether either was new."""
    phone, note = phone or request.phone, one_note(request.note, note)
    if (phone, note) == (request.phone, request.note):
        return False
    ledger.amend(tx, request.id, phone=phone, note=note)
    outbox.refresh_card(tx, request.id)
    return True


def one_note(*notes: str | None) -> str | None:
    """All that these say, with nothing twice."""
    remarks = dict.fromkeys(remark for note in notes if note for remark in note.split(DOT))
    return clip(dotted(*remarks), MAX_NOTE) or None


def raise_at_once(tx: Connection, desk: Desk, draft: Request) -> None:
    """For what staff ask of each other, where the card itself is the confirmation."""
    ledger.add_request(tx, draft)
    _put_before_staff(tx, desk, draft)


def discard(tx: Connection, desk: Desk, request: Request) -> Reply:
    if request.status is not Status.DRAFT:
        return whereabouts(desk, request)
    ledger.drop_drafts(tx, request.requester)
    return Reply.of(request.say("request.discarded"))


def withdraw(tx: Connection, desk: Desk, request: Request) -> Reply:
    if request.status not in OPEN:
        return whereabouts(desk, request)
    _take_back(tx, desk, request)
    return Reply.of(request.say("request.withdrawn", summary=desk.summary(request, request.say)))


def accept(tx: Connection, desk: Desk, request: Request) -> Reply | None:
    """Take a counter-offer, which staff approved in making it. The graph brings the news, so there is no reply."""
    if request.status is not Status.OFFERED:
        return whereabouts(desk, request)
    ledger.move(tx, desk, request, Status.DECIDED, actor=request.requester, action="accepted")
    return None


def whereabouts(desk: Desk, request: Request) -> Reply:
    say = request.say
    return Reply.of(
        say("request.whereabouts", summary=desk.summary(request, say), status=say(f"status.{request.status}")),
        buttons(
            choice(say("request.accept"), Verb.ACCEPT, request.id, "primary")
            if request.status is Status.OFFERED
            else None,
            choice(say("request.withdraw"), Verb.WITHDRAW, request.id) if request.status in OPEN else None,
        ),
    )


def _repeats(draft: Request, other: Request) -> bool:
    """Whether it asks for the same, whatever each took the place of."""
    ours, theirs = (each.terms | {"replaces": None, "was": None} for each in (draft, other))
    return (draft.kind, ours) == (other.kind, theirs) and draft.terms.get("replaces") in (None, other.id)


def _put_before_staff(tx: Connection, desk: Desk, draft: Request) -> None:
    detail = {"kind": draft.kind, "summary": desk.summary(draft, desk.staff_say)}
    now = desk.office.now()
    ledger.move(tx, desk, draft, Status.PENDING, actor=draft.requester, action="requested", detail=detail, asked_at=now)


def _take_back(tx: Connection, desk: Desk, request: Request) -> None:
    ledger.move(tx, desk, request, Status.WITHDRAWN, actor=request.requester, action="withdrawn")
