"""Clicks on a request: by its requester, or by staff."""

from sqlalchemy import Connection

from agent import outbox
from agent.actions import Verb
from agent.approvals import asking, deciding, ledger, views
from agent.approvals.deciding import Refused
from agent.approvals.request import Bilingual, Desk, Request, Status, bilingual
from agent.incoming import Click, Form
from agent.outbox import Address
from agent.renters import relay
from agent.renters.profile import get_profile
from agent.replies import Reply
from agent.service import forms
from agent.service.errand import Errand
from agent.wording import Wording

MAX_REASON = 1000

REQUESTER_ACTS = {
    Verb.CONFIRM: asking.submit,
    Verb.DISCARD: asking.discard,
    Verb.WITHDRAW: asking.withdraw,
    Verb.ACCEPT: asking.accept,
}


def by_requester(tx: Connection, desk: Desk, click: Click, errand: Errand) -> None:
    action, user = click.action, click.sender.user
    request = ledger.get_request(tx, action.argument, lock=True)
    if request is None or request.requester != user:
        key = "request.discarded" if action.verb is Verb.DISCARD else "request.superseded"
        errand.reply(tx, Reply.of(wording_for(tx, desk, user)(key)))
        return
    if reply := REQUESTER_ACTS[action.verb](tx, desk, request):
        errand.reply(tx, reply)
    after = ledger.get_request(tx, request.id)
    has_served = after is None or after.status is not request.status
    was_a_prompt = request.status is Status.DRAFT or action.verb is Verb.ACCEPT
    if click.message and has_served and was_a_prompt:
        outbox.rewrite(tx, click.sender, click.message, views.receipt(desk, request, is_sent=after is not None))


def by_staff(tx: Connection, desk: Desk, click: Click, *, is_staff: bool) -> None:
    """Whatever stops the click is told to the one who clicked, and to nobody else."""
    try:
        if not is_staff:
            raise Refused(Reply.of(desk.staff_say("card.not_staff")))
        if click.action.verb is Verb.CONTACT:
            user = click.action.argument
            _message(tx, desk, click, Address(user=user), wording_for(tx, desk, user), thread=click.message)
            return
        request = ledger.get_request(tx, click.action.argument, lock=True)
        if request is None or request.status is Status.DRAFT:
            raise Refused(Reply.of(desk.staff_say("card.unknown_request")))
        _act(tx, desk, click, request)
        if click.is_from_whisper:
            outbox.whisper(
                tx,
                click.sender,
                Reply.of(desk.staff_say("card.recorded", summary=desk.summary(request, desk.staff_say))),
            )
    except Refused as refusal:
        outbox.whisper(tx, click.sender, refusal.reply)


def wording_for(connection: Connection, desk: Desk, user: str) -> Wording:
    return Wording(get_profile(connection, user).language or desk.office.card_language)


def _act(tx: Connection, desk: Desk, click: Click, request: Request) -> None:
    staff, form = click.sender.user, click.form
    match click.action.verb:
        case Verb.APPROVE:
            deciding.decide(tx, desk, request, "approve", staff=staff)
        case Verb.REJECT:
            deciding.decide(tx, desk, request, "reject", staff=staff)
        case Verb.REASON:
            deciding.give_reason(tx, desk, request, _reason(form), staff=staff)
        case Verb.PROPOSE if form.starts:
            deciding.propose(tx, desk, request, forms.offer_at(desk, form.starts), staff=staff)
        case Verb.MESSAGE:
            about = desk.summary(request, request.say)
            _message(
                tx, desk, click, request.address, request.say, thread=request.card_message or click.message, about=about
            )
            ledger.record(tx, desk, request.id, actor=staff, action="messaged")


def _message(
    tx: Connection, desk: Desk, click: Click, to: Address, say: Wording, *, thread: str | None, about: str | None = None
) -> None:
    if thread is None:
        raise Refused(Reply.of(desk.staff_say("common.stale_button")))
    text, staff = click.form.text, click.sender.user
    relay.message_renter(tx, desk.office, to, say, staff=staff, text=text, thread=thread, about=about)


def _reason(form: Form) -> Bilingual:
    """A preset reaches the renter in their own language, and typed words as they were typed."""

    def sentence(say: Wording) -> str:
        preset = say(f"card.preset_{form.preset}") if form.preset in forms.PRESETS else ""
        return f"{preset} {form.text[:MAX_REASON]}".strip()

    return bilingual(sentence)
