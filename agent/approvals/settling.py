"""What happens to a request with nobody clicking: the steps of its graph, and its timers.

Any of these may run twice, after a crash. Each looks at the locked row first, and does nothing the second time.
"""

from collections.abc import Callable

from sqlalchemy import Connection

from agent import outbox
from agent.approvals import ledger
from agent.approvals.ledger import SYSTEM
from agent.approvals.request import OPEN, Applied, Desk, Obstacle, Request, Status
from agent.outbox import StaffLetter
from agent.replies import PERSON, Reply, Text
from agent.storage.jobs import enqueue
from agent.wording.formats import moment

RAISE_AGAIN = "raise_request_again"
EXPIRE = "expire_request"


def raise_card(tx: Connection, desk: Desk, request: Request) -> None:
    """Put the request before staff. Its timers run from here, so that staff have the full time."""
    if request.status is not Status.PENDING or request.expires_at:
        return
    for shown in (request, *ledger.rivals(tx, desk, request)):
        outbox.refresh_card(tx, shown.id)
    set_expiry(tx, desk, request)
    again = desk.office.now() + desk.office.raise_again_after
    enqueue(tx, RAISE_AGAIN, {"request_id": request.id}, lane=ledger.lane_of(request.id), due_at=again)


def set_expiry(tx: Connection, desk: Desk, request: Request) -> None:
    latest = desk.office.now() + desk.office.expire_after
    expires_at = min(desk.kind(request).deadline(request) or latest, latest)
    ledger.amend(tx, request.id, expires_at=expires_at)
    enqueue(tx, EXPIRE, {"request_id": request.id}, lane=ledger.lane_of(request.id), due_at=expires_at)


def carry_out(tx: Connection, desk: Desk, request: Request, apply: Callable[[Connection], Applied]) -> None:
    """Apply an approval, close the requests that it rules out, and tell everyone, all in one commit."""
    if request.status is not Status.DECIDED or request.decision != "approve":
        return
    try:
        with tx.begin_nested():
            applied = apply(tx)
    except Obstacle as obstacle:
        _fail(tx, desk, request, obstacle)
        return
    ledger.move(tx, desk, request, Status.APPROVED, actor=SYSTEM, action="applied", detail=applied.changes)
    outbox.post(tx, request.address, Reply.of(*applied.news))
    for rival in ledger.rivals(tx, desk, request):
        try:
            if desk.kind(request).rules_out(request, rival):
                desk.kind(rival).check(tx, rival)
        except Obstacle as obstacle:
            _fail(tx, desk, rival, obstacle)


def turn_down(tx: Connection, desk: Desk, request: Request) -> None:
    if request.status is not Status.DECIDED or request.decision != "reject":
        return
    ledger.move(tx, desk, request, Status.REJECTED, actor=SYSTEM, action=None)
    say = request.say
    reason = say("request.reason", reason=request.reason[request.language]) if request.reason else None
    outbox.post(tx, request.address, Reply.of(say("request.rejected", summary=desk.summary(request, say)), reason))


def raise_again(tx: Connection, desk: Desk, request: Request) -> None:
    if request.status is not Status.PENDING or not request.expires_at or request.expires_at <= desk.office.now():
        return
    say = desk.staff_say
    expiry = moment(say, request.expires_at, desk.office.zone)
    text = say("card.still_waiting", person=PERSON, summary=desk.summary(request, say), when=expiry)
    reply = Reply.of(Text(text=text, person=request.requester))
    outbox.tell_staff(tx, StaffLetter(reply=reply, request_id=request.id, also_in_channel=True))
    ledger.record(tx, desk, request.id, actor=SYSTEM, action="raised_again")


def expire(tx: Connection, desk: Desk, request: Request) -> None:
    if request.status not in OPEN or not request.expires_at or request.expires_at > desk.office.now():
        return  # A counter-offer moves the expiry, and leaves the first timer behind.
    ledger.move(tx, desk, request, Status.EXPIRED, actor=SYSTEM, action="expired")
    key = "request.expired" if request.status is Status.PENDING else "request.offer_expired"
    news = request.say(key, summary=desk.summary(request, request.say))
    outbox.post(tx, request.address, Reply.of(news, *desk.kind(request).alternatives(tx, request)))


def _fail(tx: Connection, desk: Desk, request: Request, obstacle: Obstacle) -> None:
    detail = {"reason": obstacle.reason[desk.office.card_language]}
    if ledger.move(
        tx, desk, request, Status.FAILED, actor=SYSTEM, action="failed", detail=detail, reason=obstacle.reason
    ):
        say = request.say
        news = say("request.failed", summary=desk.summary(request, say), reason=obstacle.reason[request.language])
        outbox.post(tx, request.address, Reply.of(news, *desk.kind(request).alternatives(tx, request)))
