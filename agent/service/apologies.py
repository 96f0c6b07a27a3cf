"""Who is told when a job is set aside."""

from sqlalchemy import Connection

from agent import outbox
from agent.approvals import ledger
from agent.approvals.request import Desk
from agent.outbox import Address, Delivery, StaffLetter
from agent.replies import PERSON, Reply, Text
from agent.service.clicks import wording_for
from agent.service.inbox import FROM_PEOPLE, MESSAGE, SLOW_MESSAGE
from agent.storage.jobs import Job


def apologise(desk: Desk, tx: Connection, job: Job, reference: str) -> None:
    """No apology is sent for a whisper or a post to staff, so one that fails in its turn ends the matter."""
    if job.kind in FROM_PEOPLE:
        sender = Address.model_validate(job.payload["sender"])
        apology = Reply.of(wording_for(tx, desk, sender.user)("common.failed", reference=reference))
        (outbox.post if job.kind in (MESSAGE, SLOW_MESSAGE) else outbox.whisper)(tx, sender, apology)
    elif job.kind in (ledger.ADVANCE, Delivery.CARD):
        request = ledger.require_request(tx, job.payload["request_id"])
        outbox.post(tx, request.address, Reply.of(request.say("request.stuck", reference=reference)))
        notice = Reply.of(desk.staff_say("card.stuck", id=request.id, reference=reference))
        outbox.tell_staff(tx, StaffLetter(reply=notice, request_id=request.id, also_in_channel=True))
    elif job.kind == Delivery.POST:
        user = job.payload["to"]["user"]
        apology = Reply.of(wording_for(tx, desk, user)("common.undelivered", reference=reference))
        outbox.whisper(tx, Address(user=user), apology)
        undelivered = Text(text=desk.staff_say("card.undelivered", person=PERSON, reference=reference), person=user)
        outbox.tell_staff(tx, StaffLetter(reply=Reply.of(undelivered)))
