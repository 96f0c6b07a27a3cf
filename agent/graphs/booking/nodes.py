"""The conversation's booking nodes."""

from sqlalchemy import Connection

from agent.actions import Verb
from agent.approvals import asking, ledger
from agent.bookings import store
from agent.bookings.offers import other_flats
from agent.bookings.terms import END_LEASE, LEASE, MOVE_VIEWING, VIEWING
from agent.graphs.booking.changes import as_change_of_time, change_booking
from agent.graphs.booking.lease import plan_lease
from agent.graphs.booking.plans import MAX_PHONE, MAX_YEARS_AHEAD, ask, updated_plan
from agent.graphs.booking.viewing import plan_viewing
from agent.graphs.flats import ask_which
from agent.graphs.memory import Plan
from agent.graphs.records import listed_under
from agent.graphs.state import State, Turn, Update
from agent.language.reading import Intent
from agent.listings.criteria import Criteria
from agent.listings.items import match_items
from agent.listings.store import get_listing
from agent.replies import Reply


def book(state: State, turn: Turn) -> Update:
    plan, say = as_change_of_time(state, turn, updated_plan(state, turn)), state.say
    if plan.day and plan.day.year > turn.office.now().year + MAX_YEARS_AHEAD:
        too_far = Reply.of(say("booking.too_far", years=MAX_YEARS_AHEAD))
        return ask(state, plan.but(day=None), state.memory.awaiting, too_far)
    if plan.kind in (MOVE_VIEWING, END_LEASE):
        return change_booking(state, turn, plan)
    if state.reading.compounds and not state.reading.flats:
        return _ask_which_in_compound(state, turn, plan)
    if plan.listing_id is None:
        return ask(state, plan, "flat", ask_which(state, turn, Verb.RENT if plan.kind == LEASE else Verb.BOOK))
    flat = get_listing(turn.connection, plan.listing_id)
    if flat is None:
        return ask(state, None, None, Reply.of(say("flat.not_listed")))
    # A flat that is let may still be leased for the time after.
    is_viewable = store.is_open_to(turn.connection, flat, turn.sender.user, turn.office.now())
    if flat.status != "available" or (plan.kind == VIEWING and not is_viewable):
        return ask(state, None, None, Reply.of(say("flat.gone"), *other_flats(turn.connection, say, turn.office, flat)))
    update = (plan_lease if plan.kind == LEASE else plan_viewing)(state, turn, plan, flat)
    if len(state.reading.flats) > 1 and (reply := update.get("reply")):
        update["reply"] = Reply.of(say("booking.one_at_a_time"), *reply.parts)
    return update


def _ask_which_in_compound(state: State, turn: Turn, plan: Plan) -> Update:
    """Its flats become the list on show, and the plan keeps its day and time for the one that is picked."""
    there = Criteria(city=state.memory.criteria.city, areas=state.reading.compounds)
    say, page = state.say, turn.search.find(there, 0).page
    if not page:
        return ask(state, None, None, Reply.of(say("flat.gone")))
    items = match_items(say, page, there)
    shown, plan = tuple(match.listing.id for match in page), plan.but(listing_id=None, replaces=None)
    focus = shown[0] if len(shown) == 1 else None
    memory = state.memory.but(shown=shown, focus=focus, plan=plan, awaiting="flat", next_offset=0)
    return {"reply": Reply.of(say("flat.which"), *items), "memory": memory}


def settle_plan(state: State, turn: Turn) -> Update:
    """A typed yes is as good as the confirm button, and a no or a "cancel" drops the plan.

    A "cancel" may have meant something that was already sent, so those are listed as still standing.
    """
    plan = state.memory.plan
    draft_id = plan.draft_id if plan and state.reading.intent is Intent.YES else None
    standing = listed_under("renter.still_standing", state, turn) if state.reading.intent is Intent.CANCEL else None

    def settle(tx: Connection) -> Reply | None:
        if draft_id is None:
            ledger.drop_drafts(tx, turn.sender.user)
            return Reply.of(state.say("booking.dropped"), *(standing.parts if standing else ()))
        draft = ledger.get_request(tx, draft_id, lock=True)
        return asking.submit(tx, turn.desk, draft) if draft else Reply.of(state.say("request.superseded"))

    return {"effects": (settle,), "memory": state.memory.but(plan=None, awaiting=None)}


def add_to_request(state: State, turn: Turn) -> Update:
    """A phone number or a note that comes by itself goes on the request that was sent last."""
    reading, say = state.reading, state.say

    def add(tx: Connection) -> Reply:
        waiting = asking.open_requests(tx, turn.desk, turn.sender.user)
        if not waiting:
            return Reply.of(say("booking.nothing_to_add_to"))
        request = waiting[-1]
        asking.add_details(tx, request, phone=reading.phone and reading.phone[:MAX_PHONE], note=reading.note)
        return Reply.of(say("booking.added", summary=turn.desk.summary(request, say)))

    return {"effects": (add,)}
