"""Settling the move-in date and the term of a lease."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from agent.actions import Verb
from agent.approvals import ledger
from agent.approvals.request import OPEN, Obstacle
from agent.bookings.terms import LEASE, Terms, midnight
from agent.graphs.booking.plans import MAX_YEARS_AHEAD, ask, draft
from agent.graphs.memory import Plan
from agent.graphs.state import State, Turn, Update
from agent.listings import describe
from agent.listings.listing import Listing
from agent.replies import Reply, buttons, choice
from agent.wording.formats import day

MAX_MONTHS = 120
USUAL_TERMS = (3, 6, 12, 24)


def plan_lease(state: State, turn: Turn, plan: Plan, flat: Listing) -> Update:
    say = state.say
    if plan.day is None:
        return _ask_move_in(state, turn, plan, flat)
    ends = _end(plan.day, plan)
    if ends is None:
        problem = None if plan.months is None and not plan.until else say("booking.bad_term", months=MAX_MONTHS)
        usual = (choice(say("booking.months", count=n), Verb.TERM, f"{plan.day}+{n}:{flat.id}") for n in USUAL_TERMS)
        reply = Reply.of(problem, say("booking.ask_term", day=day(say, plan.day)), buttons(*usual))
        return ask(state, plan.but(months=None, until=None), "lease_terms", reply)
    terms = Terms(flat=flat, starts=midnight(plan.day), ends=midnight(ends), months=plan.months)
    try:
        return draft(state, turn, plan, _in_place_of_earlier(turn, terms))
    except Obstacle as obstacle:
        return _ask_move_in(state, turn, plan, flat, obstacle.reason[say.language])


def _in_place_of_earlier(turn: Turn, terms: Terms) -> Terms:
    """Their open request for the flat gives way if the dates overlap, since staff could not grant both."""
    for asked in reversed(ledger.requests_of(turn.connection, turn.sender.user, OPEN)):
        if asked.kind == LEASE and asked.listing_id == terms.flat.id and terms.overlaps(earlier := Terms.of(asked)):
            return terms.model_copy(update={"replaces": asked.id, "was": earlier.starts})
    return terms


def _end(move_in: date, plan: Plan) -> date | None:
    """The day after its last, or None while it has no term that can be granted."""
    if plan.months is not None:
        return move_in + relativedelta(months=plan.months) if 1 <= plan.months <= MAX_MONTHS else None
    if plan.until and move_in <= plan.until < move_in + relativedelta(months=MAX_MONTHS):
        return plan.until + timedelta(days=1)
    return None


def _ask_move_in(state: State, turn: Turn, plan: Plan, flat: Listing, problem: str | None = None) -> Update:
    """It offers the first day on which the flat is free, and the firsts of the next two months."""
    say, today = state.say, turn.office.now().date()
    first = max(filter(None, (today + timedelta(days=1), flat.available_from, flat.let_until)))
    if first.year > today.year + MAX_YEARS_AHEAD:
        return ask(state, None, None, Reply.of(say("flat.gone")))
    days = [first, *(first + relativedelta(months=n, day=1) for n in (1, 2))]
    offered = buttons(*(choice(day(say, each), Verb.MOVE_IN, f"{each}:{flat.id}") for each in days))
    question = say("booking.ask_move_in", flat=describe.name(flat))
    return ask(state, plan.but(day=None), "lease_terms", Reply.of(problem, question, offered))
