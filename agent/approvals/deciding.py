"""What staff do to a request. The caller has made sure that they are staff, and has locked its row.

Each function raises `Refused`, before it writes anything, when the click must change nothing.
"""

from typing import Any

from sqlalchemy import Connection

from agent import outbox
from agent.actions import Verb
from agent.approvals import ledger, settling, views
from agent.approvals.request import Bilingual, Decision, Desk, Obstacle, Request, Status
from agent.replies import Reply, buttons, choice


class Refused(Exception):
    """Carries what the one who clicked is told, in private."""

    def __init__(self, reply: Reply) -> None:
        super().__init__()
        self.reply = reply


def decide(
    tx: Connection, desk: Desk, request: Request, decision: Decision, *, staff: str, reason: Bilingual | None = None
) -> None:
    """Record the decision. The request's graph then carries it out."""
    _refuse_own(desk, request, staff)
    decided = request.status is Status.PENDING and ledger.move(
        tx,
        desk,
        request,
        Status.DECIDED,
        actor=staff,
        action="approved" if decision == "approve" else "rejected",
        detail={"reason": reason[desk.office.card_language]} if reason else None,
        decision=decision,
        decided_by=staff,
        decided_at=desk.office.now(),
        reason=reason,
    )
    if not decided:
        raise _too_late(desk, request)


def give_reason(tx: Connection, desk: Desk, request: Request, reason: Bilingual, *, staff: str) -> None:
    """Reject with a reason, or add one to a rejection that had none."""
    if request.decision != "reject" or request.reason:
        decide(tx, desk, request, "reject", staff=staff, reason=reason)
        return
    _refuse_own(desk, request, staff)
    ledger.amend(tx, request.id, reason=reason)
    ledger.record(
        tx, desk, request.id, actor=staff, action="explained", detail={"reason": reason[desk.office.card_language]}
    )
    outbox.refresh_card(tx, request.id)
    if request.status is Status.REJECTED:  # Otherwise the news is still to be sent, and will carry it.
        news = request.say(
            "request.explained", summary=desk.summary(request, request.say), reason=reason[request.language]
        )
        outbox.post(tx, request.address, Reply.of(news))


def propose(tx: Connection, desk: Desk, request: Request, offer: dict[str, Any], *, staff: str) -> None:
    """Approve the request on other terms, which take effect if the requester accepts them."""
    _refuse_own(desk, request, staff)
    if request.status is not Status.PENDING or not desk.kind(request).takes_offers:
        raise _too_late(desk, request)
    countered = request.model_copy(update={"offer": offer})
    try:
        desk.kind(request).check(tx, countered)
    except Obstacle as obstacle:
        reason = obstacle.reason[desk.office.card_language]
        raise Refused(Reply.of(desk.staff_say("card.cannot_propose", reason=reason))) from obstacle
    values = {"offer": offer, "decision": "approve", "decided_by": staff, "decided_at": desk.office.now()}
    ledger.move(tx, desk, request, Status.OFFERED, actor=staff, action="proposed", detail=offer, **values)
    settling.set_expiry(tx, desk, countered)
    say = request.say
    news = Reply.of(
        say("request.offered", summary=desk.summary(request, say)),
        *desk.kind(request).preview(countered, say).body,
        buttons(
            choice(say("request.accept"), Verb.ACCEPT, request.id, "primary"),
            choice(say("request.decline"), Verb.WITHDRAW, request.id),
        ),
    )
    outbox.post(tx, request.address, news)


def _refuse_own(desk: Desk, request: Request, staff: str) -> None:
    if staff == request.requester and not desk.kind(request).may_decide_own:
        raise Refused(Reply.of(desk.staff_say("card.own_request")))


def _too_late(desk: Desk, request: Request) -> Refused:
    say = desk.staff_say
    return Refused(
        Reply.of(say("card.too_late", summary=desk.summary(request, say)), views.standing(desk, request, say))
    )
