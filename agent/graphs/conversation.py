"""The conversation graph: listen → one responder → remember.

It never stays paused, so a renter chats on while staff decide. Its nodes write nothing: they return a reply, effects
and the new memory, which the service checkpoints and commits together.
"""

from functools import partial
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from agent.actions import Action, Verb
from agent.graphs import records
from agent.graphs.booking import KINDS, add_to_request, book, settle_plan
from agent.graphs.currency import currency_remark, drop_foreign_budget
from agent.graphs.flats import compare_flats, describe_flats
from agent.graphs.listening import MAX_MESSAGE, is_for_staff, load, read, starts_over
from agent.graphs.memory import WINDOW, Memory, Plan
from agent.graphs.questions import answer
from agent.graphs.recommend import RECOMMEND, add_recommend
from agent.graphs.state import State, Turn, Update
from agent.graphs.talk import person_button, reach_staff, small_talk
from agent.graphs.wiring import RECURSION_LIMIT, add_fork, add_nodes
from agent.language.reading import Intent
from agent.listings import describe
from agent.renters.profile import standing_needs, update_profile
from agent.replies import Reply, buttons, note
from agent.wording import Wording
from agent.wording.formats import clip, listed

ROUTES = {
    Intent.SEARCH: RECOMMEND,
    Intent.MORE: RECOMMEND,
    Intent.ASK_ABOUT_FLAT: "describe_flats",
    Intent.COMPARE: "compare_flats",
    Intent.PERSON: "reach_staff",
    **dict.fromkeys(KINDS, "book"),
    **dict.fromkeys(records.HANDLERS, "own_records"),
}
# For the summary, which only the model reads.
GISTS = {
    Intent.ASK_ABOUT_FLAT: "asked about {flat}",
    Intent.VIEWING: "asked about viewing {flat}",
    Intent.LEASE: "asked about renting {flat}",
    Intent.MOVE_VIEWING: "asked to move a viewing",
    Intent.END_LEASE: "asked to end a lease",
    Intent.CANCEL: "asked to cancel",
    Intent.CLEAR_PREFERENCES: "cleared their preferences",
}
NO_ACT_OF_ITS_OWN = (Intent.YES, Intent.NO, Intent.UNKNOWN, Intent.ASK_ABOUT_FLAT)
RESPONDERS = (
    describe_flats,
    compare_flats,
    book,
    settle_plan,
    add_to_request,
    records.own_records,
    reach_staff,
    small_talk,
    answer,
)

ConversationGraph = CompiledStateGraph[State, Turn, State, State]


def build_conversation() -> ConversationGraph:
    graph = StateGraph(State, context_schema=Turn)
    responders = [responder.__name__ for responder in RESPONDERS]
    add_fork(graph, "listen", (load, read, drop_foreign_budget), _route, (RECOMMEND, *responders))
    add_recommend(graph, then="remember")
    add_nodes(graph, *RESPONDERS, remember)
    graph.add_edge(START, "listen")
    for responder in responders:
        graph.add_edge(responder, "remember")
    graph.add_edge("remember", END)
    return graph.compile()


def run_turn(graph: ConversationGraph, turn: Turn, memory: Memory) -> State:
    return State(**graph.invoke(State(memory=memory), {"recursion_limit": RECURSION_LIMIT}, context=turn))


def _route(state: State, turn: Turn) -> str:
    reading, memory = state.reading, state.memory
    if is_for_staff(state, turn) or (turn.action and turn.action.verb is Verb.ANSWER):
        return "reach_staff"
    if memory.plan and not turn.action and (route := _route_within_plan(state, memory.plan)):
        return route
    if (reading.phone or reading.note) and reading.intent in NO_ACT_OF_ITS_OWN and not reading.operations:
        return "add_to_request"
    is_open = reading.intent in (Intent.QUESTION, Intent.UNKNOWN) and turn.text.strip()
    route = "answer" if is_open else ROUTES.get(reading.intent, "small_talk")
    # "I'd like to see a two-bedroom in Austin" names no flat yet, so it is first a search.
    names_no_flat = route in ("book", "describe_flats", "small_talk") and not reading.flats
    picks_a_city = memory.awaiting == "city" and reading.missing_position  # Its buttons are shown again.
    if names_no_flat and (memory.criteria != state.before or reading.unknown_place or picks_a_city):
        return RECOMMEND
    return route


def _route_within_plan(state: State, plan: Plan) -> str | None:
    """While a booking is being put together, a short answer is about that."""
    reading, awaiting = state.reading, state.memory.awaiting
    adds_detail = reading.day or reading.at or reading.months or reading.phone or reading.note
    swaps_flat = reading.intent is Intent.NO and reading.flats != (plan.listing_id,) and not plan.booking_id
    picks_flat = (awaiting == "flat" or swaps_flat) and reading.flats and not reading.topics
    if reading.intent in NO_ACT_OF_ITS_OWN and (adds_detail or picks_flat):
        return "book"
    if reading.intent is Intent.YES and not reading.unread:
        return "settle_plan" if awaiting == "confirmation" else "book"
    if reading.cancels and (plan.booking_id or plan.replaces):  # It means what was being changed, and not the change.
        return None
    return "settle_plan" if reading.intent in (Intent.NO, Intent.CANCEL) else None


def remember(state: State, turn: Turn) -> Update:
    """Add what holds for any reply, and note what the next turn needs."""
    memory, effects = state.memory, state.effects
    # A typed yes confirms a draft only straight after it was shown.
    if memory.awaiting == "confirmation" and not (state.reply and _asks_to_confirm(state.reply)):
        memory = memory.but(awaiting=None)
    if state.reading.intent is Intent.CLEAR_PREFERENCES:
        memory = memory.but(past=())
    elif memory.criteria != state.before:
        memory = memory.but(past=(*memory.past, state.before)[-WINDOW:])
    if turn.text.strip() and not turn.action:
        memory = memory.noting(turn.text, _gist(state))
    if not records.is_erasing(turn) and (changes := _profile_changes(state)):
        effects = (*effects, partial(update_profile, user=turn.sender.user, **changes))
    reply = state.reply and _with_remarks(state.reply, state, turn)
    return {"memory": memory, "reply": reply, "effects": effects}


def _asks_to_confirm(reply: Reply) -> bool:
    return any(Action.parse(choice.id).verb is Verb.CONFIRM for choice in reply.choices)


def _profile_changes(state: State) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if state.memory.language != state.profile.language:
        changes["language"] = state.memory.language
    if state.profile.alerted:
        changes["alerted"] = None
    needs = standing_needs(state.memory.criteria)
    is_news = state.memory.criteria != state.before or starts_over(state.reading)
    if is_news and needs != state.profile.preferences:
        changes["preferences"] = needs.stated()
    return changes


def _with_remarks(reply: Reply, state: State, turn: Turn) -> Reply:
    say, reading = state.say, state.reading
    parts = [part for part in reading.unread if part != reading.likely_place or reading.intent is not Intent.SEARCH]
    unread = listed(say, (say("common.quoted", text=clip(part, 60)) for part in parts[:5]))
    needs = listed(say, (say(f"renter.{need}") for need in reading.needs))
    lapsed = listed(say, (say(f"renter.{need}") for need in reading.lapsed_needs))
    acted_on_the_rest = ROUTES.get(reading.intent) in (RECOMMEND, "book") or state.results is not None
    return Reply.of(
        say("renter.fair_housing") if reading.protected else None,
        *reply.parts,
        currency_remark(state, turn),
        note(say("renter.unread", parts=unread)) if unread and acted_on_the_rest else None,
        note(say("renter.too_long", count=MAX_MESSAGE)) if len(turn.text) > MAX_MESSAGE else None,
        say("renter.needs_lapsed", needs=lapsed) if lapsed else None,
        *((say("renter.needs_noted", needs=needs), buttons(person_button(say))) if needs else ()),
    )


def _gist(state: State) -> str:
    """Only what was asked. What staff made of it is not known here."""
    if state.results is not None:
        return f"{state.results.total} matches for {describe.search(Wording('en'), state.memory.criteria, None)}"
    return GISTS.get(state.reading.intent, "").format(flat=state.memory.focus or "a flat")
