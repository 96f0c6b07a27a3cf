"""What a message adds to the plan, and the two ways in which a turn leaves it: with a question, or with a draft."""

from functools import partial

from agent.actions import Verb
from agent.approvals import asking, ledger, views
from agent.approvals.request import Request
from agent.bookings.terms import END_LEASE, LEASE, MOVE_VIEWING, VIEWING, Terms
from agent.graphs.memory import MAX_REMEMBERED_TEXT, Plan
from agent.graphs.state import State, Turn, Update
from agent.ids import new_id
from agent.language.reading import Awaiting, Intent
from agent.replies import Reply
from agent.wording.formats import clip

KINDS = {Intent.VIEWING: VIEWING, Intent.LEASE: LEASE, Intent.MOVE_VIEWING: MOVE_VIEWING, Intent.END_LEASE: END_LEASE}
MAX_YEARS_AHEAD = 10
MAX_PHONE = 40
WORDS_KEPT = 3

# A bare time or date reads the same whether it is for a new booking or for a change to one.
_READ_ALIKE = ((MOVE_VIEWING, VIEWING), (VIEWING, MOVE_VIEWING), (END_LEASE, LEASE))


def updated_plan(state: State, turn: Turn) -> Plan:
    reading, memory, earlier = state.reading, state.memory, state.memory.plan
    kind = KINDS.get(reading.intent) or (earlier.kind if earlier else VIEWING)
    is_typed = not turn.action or turn.action.verb is Verb.SAY
    if earlier and is_typed and reading.flats in ((), (earlier.listing_id,)) and (earlier.kind, kind) in _READ_ALIKE:
        kind = earlier.kind
    plan = earlier if earlier and earlier.kind == kind else Plan(kind=kind)
    named = reading.flats[0] if reading.flats and not reading.is_flat_unclear else None
    is_unanswered = memory.awaiting == "flat" and len(memory.shown) > 1
    must_ask = reading.missing_position or reading.is_flat_unclear or is_unanswered
    implied = None if must_ask or kind in (MOVE_VIEWING, END_LEASE) else plan.listing_id or memory.focus
    words = (*plan.words, clip(turn.text, MAX_REMEMBERED_TEXT)) if turn.text else plan.words
    still_suits = not (reading.hours and plan.at) or reading.hours[0] <= plan.at < reading.hours[1]
    gives_term = reading.months is not None or reading.until
    return plan.but(
        listing_id=named or implied,
        replaces=plan.replaces if named in (None, plan.listing_id) else None,
        day=None if reading.is_day_unclear else reading.day or plan.day,
        at=reading.at or (plan.at if still_suits else None),
        months=reading.months if gives_term else plan.months,
        until=reading.until if gives_term else plan.until,
        phone=reading.phone or plan.phone,
        note=reading.note or plan.note,
        words=words[-WORDS_KEPT:],
        draft_id=None,
    )


def ask(state: State, plan: Plan | None, awaiting: Awaiting | None, reply: Reply) -> Update:
    focus = plan.listing_id if plan and plan.listing_id else state.memory.focus
    return {"reply": reply, "memory": state.memory.but(plan=plan, awaiting=awaiting, focus=focus)}


def draft(state: State, turn: Turn, plan: Plan, terms: Terms) -> Update:
    """Raises `Obstacle` if staff could not approve it."""
    say, memory = state.say, state.memory
    zone = turn.directory.zone_of(turn.sender.user)
    replaced = ledger.require_request(turn.connection, terms.replaces) if terms.replaces else None
    phone, note = (replaced.phone, replaced.note) if replaced else (None, None)
    request = Request(
        id=new_id("R"),
        kind=plan.kind,
        requester=turn.sender.user,
        channel=turn.sender.channel,
        thread=turn.sender.thread,
        language=say.language,
        zone=zone.key if zone else None,
        listing_id=terms.flat.id,
        payload=terms.frozen(),
        # A renter who only pressed buttons is quoted on what they last typed.
        words="\n".join(plan.words or [exchange.text for exchange in memory.recent[-1:]]) or None,
        phone=plan.phone[:MAX_PHONE] if plan.phone else phone,
        note=asking.one_note(note, plan.note, memory.needs_in_words(turn.desk.staff_say)),
        asked_at=turn.office.now(),
    )
    turn.desk.kind(request).check(turn.connection, request)
    return {
        "reply": views.confirmation(turn.desk, request),
        "memory": memory.but(plan=plan.but(draft_id=request.id), awaiting="confirmation", focus=terms.flat.id),
        "effects": (partial(ledger.add_draft, draft=request),),
    }
