"""Changing what a renter has already asked for or booked."""

from dateutil.relativedelta import relativedelta

from agent.actions import Verb
from agent.approvals import ledger
from agent.approvals.request import OPEN, Obstacle
from agent.bookings import overview, store
from agent.bookings.store import Booking
from agent.bookings.terms import MOVE_VIEWING, VIEWING, Terms, midnight
from agent.graphs.booking.plans import ask, draft
from agent.graphs.booking.viewing import plan_viewing
from agent.graphs.memory import Plan
from agent.graphs.state import State, Turn, Update
from agent.replies import Reply, buttons, choice
from agent.wording.formats import day


def as_change_of_time(state: State, turn: Turn, plan: Plan) -> Plan:
    """A bare "4pm instead", from someone who has asked for a viewing or has one, changes it and adds no second."""
    reading, user = state.reading, turn.sender.user
    is_bare_time = plan.kind == VIEWING and (reading.day or reading.at) and not reading.flats
    if state.memory.plan or turn.action or not (is_bare_time or plan.kind == MOVE_VIEWING):
        return plan

    def is_meant(kind: str, listing_id: str | None) -> bool:
        return kind == VIEWING and (listing_id == plan.listing_id or (not is_bare_time and not plan.listing_id))

    if any(is_meant(b.kind, b.listing_id) for b in overview.current_bookings(turn.connection, turn.desk, user)):
        return plan.but(kind=MOVE_VIEWING)
    asked = [each for each in ledger.requests_of(turn.connection, user, OPEN) if is_meant(each.kind, each.listing_id)]
    if not asked:
        return plan
    last = asked[-1]
    return plan.but(kind=VIEWING, listing_id=last.listing_id, replaces=last.id)


def change_booking(state: State, turn: Turn, plan: Plan) -> Update:
    """Find the booking that is meant, then move it or end it."""
    say, is_move = state.say, plan.kind == MOVE_VIEWING
    theirs = overview.current_bookings(turn.connection, turn.desk, turn.sender.user)
    candidates = [booking for booking in theirs if booking.kind == ("viewing" if is_move else "lease")]
    if plan.booking_id:
        candidates = [booking for booking in candidates if booking.id == plan.booking_id]
    candidates = [booking for booking in candidates if booking.listing_id == plan.listing_id] or candidates
    if not candidates:
        missing = "no_longer_stands" if plan.booking_id else "no_viewing" if is_move else "no_lease"
        return ask(state, None, None, Reply.of(say(f"booking.{missing}")))
    if len(candidates) > 1:
        label, verb = (say("booking.move"), Verb.MOVE) if is_move else (say("booking.end"), Verb.END)
        items = (
            overview.booking_item(turn.connection, turn.desk, say, booking, choice(label, verb, booking.id))
            for booking in candidates[: overview.MAX_ENTRIES]
        )
        return ask(state, plan, None, Reply.of(say("booking.which_booking"), *items))
    [booking] = candidates
    asked = ledger.requests_of(turn.connection, turn.sender.user, OPEN)
    replaces = next((each.id for each in reversed(asked) if each.terms.get("booking_id") == booking.id), None)
    plan = plan.but(booking_id=booking.id, listing_id=booking.listing_id, replaces=replaces)
    if is_move:
        return plan_viewing(state, turn, plan, store.flat_of(turn.connection, booking), was=booking.starts)
    return _end_lease(state, turn, plan, booking)


def _end_lease(state: State, turn: Turn, plan: Plan, lease: Booking) -> Update:
    """One that has not begun is cancelled, unless a day is named. One that has needs its day."""
    say, today = state.say, turn.office.now().date()
    if plan.day is None and lease.starts.date() < today:
        days = (today, *(today + relativedelta(months=n, day=1) for n in (1, 2)))
        offered = (choice(day(say, each), Verb.END, f"{lease.id}:{each}") for each in days if each < lease.ends.date())
        return ask(state, plan, "lease_terms", Reply.of(say("booking.ask_move_out"), buttons(*offered)))
    as_let = store.flat_of(turn.connection, lease).model_copy(update={"rent": lease.rent, "currency": lease.currency})
    ends = midnight(max(plan.day or today, today))
    terms = Terms(
        flat=as_let, starts=lease.starts, ends=ends, booking_id=lease.id, replaces=plan.replaces, was=lease.ends
    )
    try:
        return draft(state, turn, plan, terms)
    except Obstacle as obstacle:
        return ask(state, None, None, Reply.of(obstacle.reason[say.language]))
