"""What requesters do to their own requests. Each function gives the reply for them."""

from sqlalchemy import Connection

from agent.actions import Verb
from agent.approvals import ledger
from agent.approvals.request import OPEN, Desk, Obstacle, Request, Status
from agent.replies import Reply, buttons, choice


def submit(tx: Connection, desk: Desk, request: Request) -> Reply:
    """Send a draft to staff, unless it has gone stale or its requester has too many waiting."""
    say = request.say
    if request.status is not Status.DRAFT:
        return whereabouts(desk, request)
    waiting = ledger.requests_of(tx, request.requester, OPEN)
    if twin := next((other for other in waiting if (other.kind, other.terms) == (request.kind, request.terms)), None):
        ledger.drop_drafts(tx, request.requester)
        return whereabouts(desk, twin)
    replaced = [other for other in waiting if other.id == request.terms.get("replaces")]
    if len(waiting) - len(replaced) >= desk.office.max_pending:
        return Reply.of(say("request.too_many", count=len(waiting)))
    try:
        desk.kind(request).check(tx, request)
    except Obstacle as obstacle:
        ledger.drop_drafts(tx, request.requester)
        refusal = say("request.not_sent", reason=obstacle.reason[request.language])
        return Reply.of(refusal, *desk.kind(request).alternatives(tx, request))
    if "replaces" in request.terms and not any(_take_back(tx, desk, other) for other in replaced):
        ledger.drop_drafts(tx, request.requester)  # It was decided meanwhile, and this would be a second booking.
        return whereabouts(desk, ledger.require_request(tx, request.terms["replaces"]))
    _put_before_staff(tx, desk, request)
    return Reply.of(
        say("request.sent", summary=desk.summary(request, say)),
        buttons(choice(say("request.withdraw"), Verb.WITHDRAW, request.id)),
    )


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


def _put_before_staff(tx: Connection, desk: Desk, draft: Request) -> None:
    detail = {"kind": draft.kind, "summary": desk.summary(draft, desk.staff_say)}
    now = desk.office.now()
    ledger.move(tx, desk, draft, Status.PENDING, actor=draft.requester, action="requested", detail=detail, asked_at=now)


def _take_back(tx: Connection, desk: Desk, request: Request) -> bool:
    return ledger.move(tx, desk, request, Status.WITHDRAWN, actor=request.requester, action="withdrawn") is not None
