"""Putting a booking together: ask only for what is missing, then show a draft to confirm."""

from datetime import date, datetime, timedelta
from functools import partial

from dateutil.relativedelta import relativedelta
from sqlalchemy import Connection

from agent.actions import Verb
from agent.approvals import asking, ledger, views
from agent.approvals.request import Obstacle, Request
from agent.bookings import overview, store
from agent.bookings.offers import other_flats, slot_buttons
from agent.bookings.slots import Diary, viewing_period
from agent.bookings.store import Booking
from agent.bookings.terms import END_LEASE, LEASE, MOVE_VIEWING, VIEWING, Terms, midnight
from agent.graphs.flats import ask_which
from agent.graphs.listening import day_meant
from agent.graphs.memory import MAX_REMEMBERED_TEXT, Plan
from agent.graphs.state import State, Turn, Update
from agent.ids import new_id
from agent.language.reading import Awaiting, Intent
from agent.listings import describe
from agent.listings.listing import Listing
from agent.listings.store import get_listing
from agent.replies import Reply, buttons, choice
from agent.wording.formats import clip, day, dotted, listed

KINDS = {Intent.VIEWING: VIEWING, Intent.LEASE: LEASE, Intent.MOVE_VIEWING: MOVE_VIEWING, Intent.END_LEASE: END_LEASE}
MAX_YEARS_AHEAD = 10
MAX_MONTHS = 120
USUAL_TERMS = (3, 6, 12, 24)
WORDS_KEPT = 3


def book(state: State, turn: Turn) -> Update:
    plan, say = _plan(state, turn), state.say
    if plan.day and plan.day.year > turn.office.now().year + MAX_YEARS_AHEAD:
        return _ask(
            state, plan.but(day=None), state.memory.awaiting, Reply.of(say("booking.too_far", years=MAX_YEARS_AHEAD))
        )
    if plan.kind in (MOVE_VIEWING, END_LEASE):
        return _change_booking(state, turn, plan)
    if plan.listing_id is None:
        return _ask(state, plan, "flat", ask_which(state, turn, Verb.RENT if plan.kind == LEASE else Verb.BOOK))
    flat = get_listing(turn.connection, plan.listing_id)
    # A flat that is let can't be viewed, but may be leased for the time after.
    if (
        flat is None
        or flat.status != "available"
        or (plan.kind == VIEWING and not flat.is_on_offer(turn.office.now().date()))
    ):
        others = other_flats(turn.connection, say, turn.office, flat) if flat else []
        return _ask(state, None, None, Reply.of(say("flat.gone"), *others))
    return (_lease if plan.kind == LEASE else _viewing)(state, turn, plan, flat)


def settle_plan(state: State, turn: Turn) -> Update:
    """A typed yes is as good as the confirm button, and a no or a "cancel" drops the plan."""
    plan = state.memory.plan
    draft_id = plan.draft_id if plan and state.reading.intent is Intent.YES else None

    def settle(tx: Connection) -> Reply | None:
        if draft_id is None:
            ledger.drop_drafts(tx, turn.sender.user)
            return Reply.of(state.say("booking.dropped"))
        draft = ledger.get_request(tx, draft_id, lock=True)
        return asking.submit(tx, turn.desk, draft) if draft else Reply.of(state.say("request.superseded"))

    return {"effects": (settle,), "memory": state.memory.but(plan=None, awaiting=None)}


def _plan(state: State, turn: Turn) -> Plan:
    """The plan so far, with what this message adds or changes."""
    reading, memory, earlier = state.reading, state.memory, state.memory.plan
    kind = KINDS.get(reading.intent) or (earlier.kind if earlier else VIEWING)
    if earlier and reading.flats in ((), (earlier.listing_id,)) and _continues(earlier, kind, turn):
        kind = earlier.kind
    plan = earlier if earlier and earlier.kind == kind else Plan(kind=kind)
    named = reading.flats[0] if reading.flats else None
    implied = None if reading.missing_position or kind in (MOVE_VIEWING, END_LEASE) else plan.listing_id or memory.focus
    words = (*plan.words, clip(turn.text, MAX_REMEMBERED_TEXT)) if turn.text else plan.words
    return plan.but(
        listing_id=named or implied,
        day=reading.day or plan.day,
        at=reading.at or plan.at,
        months=plan.months if reading.months is None else reading.months,
        phone=reading.phone or plan.phone,
        note=reading.note or plan.note,
        words=words[-WORDS_KEPT:],
        draft_id=None,
    )


def _continues(earlier: Plan, kind: str, turn: Turn) -> bool:
    """A bare time or date reads the same whether it is for a new booking or for a change to one."""
    if turn.action and turn.action.verb is Verb.MOVE:
        return False
    return (earlier.kind, kind) in ((MOVE_VIEWING, VIEWING), (VIEWING, MOVE_VIEWING), (END_LEASE, LEASE))


def _viewing(state: State, turn: Turn, plan: Plan, flat: Listing, moved: Booking | None = None) -> Update:
    say, office = state.say, turn.office
    diary = Diary(turn.connection, office, flat.id, ignoring=plan.booking_id)

    def offer(plan: Plan, question: str, slots: list[datetime]) -> Update:
        offered = slot_buttons(say, office, slots, flat.id, turn.directory.zone_of(turn.sender.user))
        return _ask(state, plan, "viewing_time", Reply.of(question, *offered))

    wished_day = plan.day or day_meant(state.reading, state.memory.but(plan=None), office.now())
    if wished_day is None or plan.at is None:
        if slots := diary.on(wished_day) if wished_day else diary.soon():
            return offer(plan, say("booking.ask_time", flat=describe.name(flat)), slots)
        wished_day = wished_day or office.now().date()
        full = f"{say('booking.day_full', day=day(say, wished_day))} {say('booking.nearest')}"
        return offer(plan.but(day=None), full, diary.nearest(datetime.combine(wished_day, office.closes, office.zone)))
    starts = datetime.combine(wished_day, plan.at, office.zone)
    plan = plan.but(day=wished_day)
    terms = Terms(flat=flat, booking_id=plan.booking_id, was=moved and moved.starts, **viewing_period(office, starts))
    try:
        return _draft(state, turn, plan, terms)
    except Obstacle as obstacle:
        refused = plan.but(at=None, day=wished_day if diary.on(wished_day) else None)
        return offer(refused, f"{obstacle.reason[say.language]} {say('booking.nearest')}", diary.nearest(starts))


def _lease(state: State, turn: Turn, plan: Plan, flat: Listing) -> Update:
    say = state.say

    def ask_move_in(problem: str | None = None) -> Update:
        days = _move_in_days(flat, turn.office.now().date())
        offered = buttons(*(choice(day(say, each), Verb.MOVE_IN, f"{each}:{flat.id}") for each in days))
        question = say("booking.ask_move_in", flat=describe.name(flat))
        return _ask(state, plan.but(day=None), "lease_terms", Reply.of(problem, question, offered))

    if plan.day is None:
        return ask_move_in()
    if plan.months is None or not 1 <= plan.months <= MAX_MONTHS:
        problem = None if plan.months is None else say("booking.bad_term", months=MAX_MONTHS)
        offered = buttons(*(choice(say("booking.months", count=n), Verb.TERM, f"{n}:{flat.id}") for n in USUAL_TERMS))
        reply = Reply.of(problem, say("booking.ask_term", day=day(say, plan.day)), offered)
        return _ask(state, plan.but(months=None), "lease_terms", reply)
    ends = plan.day + relativedelta(months=plan.months)
    try:
        return _draft(
            state, turn, plan, Terms(flat=flat, starts=midnight(plan.day), ends=midnight(ends), months=plan.months)
        )
    except Obstacle as obstacle:
        return ask_move_in(obstacle.reason[say.language])


def _move_in_days(flat: Listing, today: date) -> list[date]:
    """The first day on which it is free, and the firsts of the next two months."""
    first = max(filter(None, (today + timedelta(days=1), flat.available_from, flat.let_until)))
    return [first, *(first + relativedelta(months=n, day=1) for n in (1, 2))]


def _change_booking(state: State, turn: Turn, plan: Plan) -> Update:
    say, is_move = state.say, plan.kind == MOVE_VIEWING
    verb = Verb.MOVE if is_move else Verb.END
    clicked = turn.action.argument if turn.action and turn.action.verb is verb else None
    if clicked and plan.booking_id not in (None, clicked):
        plan = Plan(kind=plan.kind)
    theirs = overview.current_bookings(turn.connection, turn.desk, turn.sender.user)
    candidates = [b for b in theirs if b.kind == ("viewing" if is_move else "lease")]
    if booking_id := clicked or plan.booking_id:
        candidates = [booking for booking in candidates if booking.id == booking_id]
    candidates = [booking for booking in candidates if booking.listing_id == plan.listing_id] or candidates
    if not candidates:
        missing = "booking.no_longer_stands" if booking_id else "booking.no_viewing" if is_move else "booking.no_lease"
        return _ask(state, None, None, Reply.of(say(missing)))
    if len(candidates) > 1:
        label = say("booking.move" if is_move else "booking.end")
        items = (
            overview.booking_item(turn.connection, turn.desk, say, b).model_copy(
                update={"choice": choice(label, verb, b.id)}
            )
            for b in candidates[: overview.MAX_ENTRIES]
        )
        return _ask(state, plan, None, Reply.of(say("booking.which_booking"), *items))
    booking = candidates[0]
    plan = plan.but(booking_id=booking.id, listing_id=booking.listing_id)
    flat = store.flat_of(turn.connection, booking)
    if not is_move:
        return _end_lease(state, turn, plan, flat, booking)
    if plan.at and not plan.day:  # "Move it to 4pm" keeps the day.
        plan = plan.but(day=booking.starts.astimezone(turn.office.zone).date())
    return _viewing(state, turn, plan, flat, booking)


def _end_lease(state: State, turn: Turn, plan: Plan, flat: Listing, lease: Booking) -> Update:
    today = turn.office.now().date()
    as_let = flat.model_copy(update={"rent": lease.rent, "currency": lease.currency})
    ends = midnight(max(plan.day or today, today))
    try:
        return _draft(
            state, turn, plan, Terms(flat=as_let, starts=lease.starts, ends=ends, booking_id=lease.id, was=lease.ends)
        )
    except Obstacle as obstacle:
        return _ask(state, None, None, Reply.of(obstacle.reason[state.say.language]))


def _draft(state: State, turn: Turn, plan: Plan, terms: Terms) -> Update:
    """Raises `Obstacle` if staff could not approve it."""
    say, memory = state.say, state.memory
    zone = turn.directory.zone_of(turn.sender.user)
    needs = (
        say("renter.needs", needs=listed(say, (say(f"renter.{need}") for need in memory.needs)))
        if memory.needs
        else None
    )
    draft = Request(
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
        phone=plan.phone and plan.phone[:40],
        note=dotted(plan.note, needs) or None,
        asked_at=turn.office.now(),
    )
    turn.desk.kind(draft).check(turn.connection, draft)
    return {
        "reply": views.confirmation(turn.desk, draft),
        "memory": memory.but(plan=plan.but(draft_id=draft.id), awaiting="confirmation", focus=terms.flat.id),
        "effects": (partial(ledger.add_draft, draft=draft),),
    }


def _ask(state: State, plan: Plan | None, awaiting: Awaiting | None, reply: Reply) -> Update:
    focus = plan.listing_id if plan and plan.listing_id else state.memory.focus
    return {"reply": reply, "memory": state.memory.but(plan=plan, awaiting=awaiting, focus=focus)}
