"""How a request looks: to its requester before it is sent, and to staff as a card."""

from collections.abc import Sequence

from agent.actions import Verb
from agent.approvals.request import UNDER_WAY, Desk, Request, Status
from agent.replies import PERSON, Choices, Part, Reply, Text, buttons, choice, facts, note
from agent.wording import Wording
from agent.wording.formats import clip, dotted, moment

MAX_RIVALS_SHOWN = 5
MAX_QUOTE = 1000


def confirmation(desk: Desk, draft: Request) -> Reply:
    """What will be asked of staff, with the button that asks it."""
    say = draft.say
    return Reply.of(
        Text(text=say("request.check_this", title=desk.kind(draft).preview(draft, say).title), style="strong"),
        *_terms(desk, draft, say),
        note(say("request.nothing_booked_yet")),
        buttons(
            choice(say("request.confirm"), Verb.CONFIRM, draft.id, "primary"),
            choice(say("request.discard"), Verb.DISCARD, draft.id),
        ),
    )


def receipt(desk: Desk, request: Request, *, is_sent: bool) -> Reply:
    """What takes the place of a confirmation or an offer once its buttons have served."""
    title = desk.kind(request).preview(request, request.say).title
    outcome = request.id if is_sent else request.say("request.never_sent")
    return Reply.of(Text(text=title, style="strong"), *_terms(desk, request, request.say), note(outcome))


def card(desk: Desk, request: Request, rivals: Sequence[Request]) -> Reply:
    say = desk.staff_say
    preview = desk.kind(request).preview(request, say)
    is_pending = request.status is Status.PENDING
    return Reply.of(
        Text(text=preview.title, style="heading"),
        Text(text=say("card.from", person=PERSON), person=request.requester),
        *particulars(desk, request),
        *(_rivals(desk, rivals) if is_pending else ()),
        note(say("card.effect", effect=preview.effect)) if is_pending else standing(desk, request, say),
        say("request.reason", reason=request.reason[say.language]) if request.reason else None,
        _card_buttons(desk, request),
        note(dotted(request.id, say("card.asked", when=moment(say, request.asked_at, desk.office.zone)))),
    )


def particulars(desk: Desk, request: Request, *, longest_quote: int = MAX_QUOTE) -> list[Part]:
    """All that staff must see before they approve, wherever the button is."""
    words = [Text(text=clip(request.words, longest_quote), style="quote")] if request.words else []
    return [*_terms(desk, request, desk.staff_say), *words]


def standing(desk: Desk, request: Request, say: Wording) -> Text:
    """Where a request stands, with who decided it and when."""
    key = f"card.{request.status}"
    if request.status is Status.DECIDED:
        key = "card.applying" if request.decision == "approve" else "card.rejected"
    elif request.status is Status.FAILED and not request.decided_by:
        key = "card.closed"
    when = moment(say, request.decided_at, desk.office.zone) if request.decided_at else ""
    return Text(text=say(key, person=PERSON, when=when), person=request.decided_by)


def decision_buttons(say: Wording, request: Request) -> Choices:
    return Choices(
        choices=(
            choice(say("card.approve"), Verb.APPROVE, request.id, "primary"),
            choice(say("card.reject"), Verb.REJECT, request.id, "danger"),
        )
    )


def _card_buttons(desk: Desk, request: Request) -> Choices | None:
    say, kind = desk.staff_say, desk.kind(request)
    if request.status is Status.PENDING:
        return buttons(
            *decision_buttons(say, request).choices,
            choice(say("card.with_reason"), Verb.REASON, request.id),
            choice(say("card.propose"), Verb.PROPOSE, request.id) if kind.takes_offers else None,
            choice(say("card.message"), Verb.MESSAGE, request.id) if kind.is_by_renter else None,
        )
    if request.status in UNDER_WAY:
        return None
    lacks_reason = request.status is Status.REJECTED and not request.reason
    add_reason = choice(say("card.add_reason"), Verb.REASON, request.id) if lacks_reason else None
    return buttons(add_reason, *kind.follow_ups(request, say))


def _terms(desk: Desk, request: Request, say: Wording) -> list[Part]:
    extras = facts((say("request.phone"), request.phone), (say("request.note"), clip(request.note or "", MAX_QUOTE)))
    return [*desk.kind(request).preview(request, say).body, *([extras] if extras.facts else [])]


def _rivals(desk: Desk, rivals: Sequence[Request]) -> list[Part]:
    if not rivals:
        return []
    say = desk.staff_say
    listed = (
        Text(text=dotted(PERSON, desk.summary(rival, say), rival.id), style="note", person=rival.requester)
        for rival in rivals[:MAX_RIVALS_SHOWN]
    )
    return [Text(text=say("card.rivals", count=len(rivals)), style="strong"), *listed]
