"""Settling the time of a viewing."""

from datetime import datetime

from agent.approvals import ledger
from agent.approvals.request import Obstacle
from agent.bookings.offers import slot_buttons
from agent.bookings.slots import Diary, viewing_period
from agent.bookings.terms import Terms
from agent.graphs.booking.plans import ask, draft
from agent.graphs.listening import day_meant
from agent.graphs.memory import Plan
from agent.graphs.state import State, Turn, Update
from agent.listings import describe
from agent.listings.listing import Listing
from agent.replies import Reply
from agent.wording.formats import day


def plan_viewing(state: State, turn: Turn, plan: Plan, flat: Listing, was: datetime | None = None) -> Update:
    """`was` is the time of the booking that it moves."""
    say, office = state.say, turn.office
    diary = Diary(turn.connection, office, flat.id, ignoring=plan.booking_id)
    last_asked = Terms.of(ledger.require_request(turn.connection, plan.replaces)).starts if plan.replaces else was
    if last_asked and plan.at and not (plan.day or state.reading.is_day_unclear):  # "Make it 4pm" keeps the day.
        plan = plan.but(day=last_asked.astimezone(office.zone).date())

    def offer(plan: Plan, question: str, slots: list[datetime]) -> Update:
        zone = turn.directory.zone_of(turn.sender.user)
        offered = slot_buttons(say, office, slots, flat.id, zone, moving=plan.booking_id)
        return ask(state, plan, "viewing_time", Reply.of(question, *offered))

    wished_day = plan.day or day_meant(state.reading, state.memory.but(plan=None), office.now())
    if wished_day is None or plan.at is None:
        hours = state.reading.hours
        if slots := diary.on(wished_day, hours) if wished_day else diary.soon(hours):
            question = "booking.ask_day" if state.reading.is_day_unclear else "booking.ask_time"
            return offer(plan, say(question, flat=describe.name(flat)), slots)
        wished_day = wished_day or office.now().date()
        full = f"{say('booking.day_full', day=day(say, wished_day))} {say('booking.nearest')}"
        return offer(plan.but(day=None), full, diary.nearest(datetime.combine(wished_day, office.closes, office.zone)))
    starts = datetime.combine(wished_day, plan.at, office.zone)
    period = viewing_period(office, starts)
    terms = Terms(flat=flat, booking_id=plan.booking_id, replaces=plan.replaces, was=was or last_asked, **period)
    try:
        return draft(state, turn, plan.but(day=wished_day), terms)
    except Obstacle as obstacle:
        refused = plan.but(at=None, day=wished_day if diary.on(wished_day) else None)
        return offer(refused, f"{obstacle.reason[say.language]} {say('booking.nearest')}", diary.nearest(starts))
