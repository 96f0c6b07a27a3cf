"""The first two steps of a turn: what has happened since the last, and what the message or click means."""

import json
import string
from dataclasses import replace
from datetime import date, datetime, timedelta

from agent.actions import Action, Verb
from agent.approvals import ledger
from agent.approvals.request import Status
from agent.bookings.terms import END_LEASE, MOVE_VIEWING
from agent.graphs.memory import Memory, Plan
from agent.graphs.state import State, Turn, Update
from agent.language.reading import Context, Intent, Reading
from agent.language.reducer import apply_operations
from agent.listings.criteria import Criteria
from agent.listings.mentioned import ids_in
from agent.listings.store import get_listings
from agent.renters.profile import get_profile
from agent.renters.relay import open_thread

MAX_MESSAGE = 2000
_IN_A_WORD = f"{string.ascii_letters}{string.digits},."
# After this long, a search is a new one, and only the renter's standing needs carry over to it.
NEW_VISIT = timedelta(days=3)
OPENS_A_SEARCH = {"city", "areas", "bedrooms_min", "bedrooms_max", "rental_type"}

ON_A_FLAT = {Verb.DETAILS: Intent.ASK_ABOUT_FLAT, Verb.BOOK: Intent.VIEWING, Verb.RENT: Intent.LEASE}
PLAIN_CLICKS = {
    Verb.CANCEL: Intent.CANCEL,
    Verb.UNWATCH: Intent.UNWATCH,
    Verb.FORGET: Intent.CLEAR_PREFERENCES,
    Verb.ERASE: Intent.DELETE_MY_DATA,
    Verb.PERSON: Intent.PERSON,
}


def load(state: State, turn: Turn) -> Update:
    memory, profile = state.memory, get_profile(turn.connection, turn.sender.user)
    if memory.plan and memory.plan.draft_id:
        draft = ledger.get_request(turn.connection, memory.plan.draft_id)
        if draft is None or draft.status is not Status.DRAFT:  # Its buttons work outside the conversation.
            memory = memory.but(plan=None, awaiting=None)
    if profile.alerted:  # A saved search has since shown a list of matches.
        memory = memory.but(shown=profile.alerted, focus=profile.alerted[0] if len(profile.alerted) == 1 else None)
    language = memory.language or profile.language or turn.office.card_language
    return {"memory": memory.but(language=language), "profile": profile, "before": memory.criteria}


def read(state: State, turn: Turn) -> Update:
    if turn.action and turn.action.verb is not Verb.SAY:
        try:
            return _read_click(turn.action, state.memory, turn)
        except (ValueError, OverflowError, OSError):  # An argument that no button of ours has.
            return {}
    if not turn.text.strip() or is_for_staff(state, turn):
        return {}
    text = _readable(turn.text)
    reading = turn.reader.read(text, _context(text, state.memory, turn))
    start, carried = _starting_point(state, reading, turn.office.now())
    lapsed = tuple(need for need in reading.lapsed_needs if need in state.memory.needs and need not in reading.needs)
    reading, needs = replace(reading, lapsed_needs=lapsed), dict.fromkeys((*state.memory.needs, *reading.needs))
    memory = state.memory.but(
        language=reading.language or state.memory.language,
        criteria=apply_operations(start, reading.operations),
        needs=tuple(need for need in needs if need not in lapsed),
    )
    return {"reading": reading, "memory": memory, "carried": carried, "when": _when(reading, memory, turn.office.now())}


def is_for_staff(state: State, turn: Turn) -> bool:
    """Whether this is the answer to something that staff asked."""
    return not turn.action and bool(turn.text.strip() and open_thread(state.profile, turn.office.now()))


def starts_over(reading: Reading) -> bool:
    return any(operation.verb == "clear" and operation.key is None for operation in reading.operations)


def day_meant(reading: Reading, memory: Memory, now: datetime) -> date | None:
    """A time with no day is on the day under discussion, or else the next time that the clock shows it."""
    if reading.is_day_unclear:
        return None
    if day := reading.day or (memory.plan and memory.plan.day):
        return day
    return now.date() + timedelta(days=reading.at <= now.time()) if reading.at else None


def _readable(text: str) -> str:
    """Of a long message, its start and its end, which is where people say what they want. No word is cut in two."""
    if len(text) <= MAX_MESSAGE:
        return text
    start, end = text[: MAX_MESSAGE // 2 - 1], text[-MAX_MESSAGE // 2 :]
    return f"{start.rstrip(_IN_A_WORD)}\n{end.lstrip(_IN_A_WORD)}"


def _context(text: str, memory: Memory, turn: Turn) -> Context:
    flats = get_listings(turn.connection, [*memory.shown, *filter(None, [memory.focus])])
    compared = [flat for flat in memory.compared if flat in memory.shown and flat in flats]
    return Context(
        now=turn.office.now(),
        criteria=memory.criteria,
        shown=tuple(flats[listing_id] for listing_id in memory.shown if listing_id in flats),
        focus=flats.get(memory.focus or ""),
        awaiting=memory.awaiting,
        planned_day=memory.plan.day if memory.plan else None,
        planned_at=memory.plan.at if memory.plan else None,
        recent=tuple(exchange.text for exchange in memory.recent),
        summary=memory.summary,
        past=memory.past,
        compared=tuple(flats[flat] for flat in compared) if len(compared) > 1 else (),
        ids=ids_in(turn.connection, text, memory.shown),
    )


def _starting_point(state: State, reading: Reading, now: datetime) -> tuple[Criteria, Criteria | None]:
    """The criteria that the message changes, and the preferences among them if the renter has been away."""
    memory, preferences = state.memory, state.profile.preferences
    is_back = memory.searched_at is None or now - memory.searched_at > NEW_VISIT
    searches = reading.intent is Intent.SEARCH or (reading.intent is Intent.WATCH and reading.operations)
    if not is_back or not searches or starts_over(reading) or not preferences.stated():
        return memory.criteria, None
    changed = {operation.key for operation in reading.operations}
    is_new_search = not changed or changed & OPENS_A_SEARCH or not memory.criteria.stated()
    return preferences if is_new_search else memory.criteria, preferences


def _when(reading: Reading, memory: Memory, now: datetime) -> str | None:
    if reading.intent in (Intent.LEASE, Intent.END_LEASE) or not (reading.day or reading.at):
        return None
    if (day := day_meant(reading, memory, now)) is None:
        return None
    return f"{day}T{reading.at:%H:%M}" if reading.at else str(day)


def _read_click(action: Action, memory: Memory, turn: Turn) -> Update:
    """A button says outright what a message would have to be read for."""
    verb, (value, _, rest) = action.verb, action.argument.partition(":")
    if verb in ON_A_FLAT:
        # Unless it answers "which flat?", it begins a new booking.
        plan = memory.plan if memory.awaiting == "flat" else None
        return {"reading": Reading(ON_A_FLAT[verb], flats=(action.argument,)), "memory": memory.but(plan=plan)}
    match verb:
        case Verb.SEARCH:
            criteria = Criteria.model_validate(json.loads(rest))
            return {
                "reading": Reading(Intent.SEARCH),
                "memory": memory.but(criteria=criteria),
                "offset": abs(int(value)),
            }
        case Verb.WATCH:
            criteria = Criteria.model_validate(json.loads(action.argument))
            return {"reading": Reading(Intent.WATCH), "memory": memory.but(criteria=criteria)}
        case Verb.SLOT:
            slot = datetime.fromtimestamp(int(value), turn.office.zone)
            return {"reading": Reading(Intent.VIEWING, flats=(rest,), day=slot.date(), at=slot.time())}
        case Verb.MOVE_IN:
            return {"reading": Reading(Intent.LEASE, flats=(rest,), day=date.fromisoformat(value))}
        case Verb.TERM:
            move_in, months = value.split("+")
            return {
                "reading": Reading(Intent.LEASE, flats=(rest,), day=date.fromisoformat(move_in), months=int(months))
            }
        case Verb.MOVE | Verb.END:
            return _read_change(verb, value, rest, memory, turn)
    return {"reading": Reading(PLAIN_CLICKS.get(verb, Intent.UNKNOWN))}


def _read_change(verb: Verb, booking_id: str, when: str, memory: Memory, turn: Turn) -> Update:
    """What the renter has said of the change holds, unless it was said of another booking."""
    if verb is Verb.MOVE:
        kind, slot = MOVE_VIEWING, datetime.fromtimestamp(int(when), turn.office.zone) if when else None
        reading = Reading(Intent.MOVE_VIEWING, day=slot.date() if slot else None, at=slot.time() if slot else None)
    else:
        kind, reading = END_LEASE, Reading(Intent.END_LEASE, day=date.fromisoformat(when) if when else None)
    plan = memory.plan
    if plan is None or plan.kind != kind or plan.booking_id not in (None, booking_id):
        plan = Plan(kind=kind)
    return {"reading": reading, "memory": memory.but(plan=plan.but(booking_id=booking_id))}
