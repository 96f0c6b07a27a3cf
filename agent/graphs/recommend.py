"""The recommend graph: collect the renter's needs → search → present, or offer counted trade-offs."""

import json

from langgraph.graph import StateGraph

from agent.actions import Verb
from agent.graphs.booking.plans import updated_plan
from agent.graphs.memory import Memory
from agent.graphs.state import State, Turn, Update
from agent.graphs.wiring import add_fork, add_nodes
from agent.language.reading import Intent
from agent.listings import describe
from agent.listings.conditions import Condition, conditions
from agent.listings.criteria import Criteria
from agent.listings.inventory import City
from agent.listings.items import match_items
from agent.listings.search import MAX_COUNT
from agent.listings.tradeoffs import TradeOff, trade_offs
from agent.replies import Choice, Choices, Divider, Reply, Text, buttons, choice, note
from agent.wording import Wording
from agent.wording.formats import listed, money

RECOMMEND = "search"  # The node at which it begins.
MAX_CITIES_OFFERED = 8
# A button holds its whole search, so that an old one still does what it says. Past this size it is left out.
MAX_BUTTON_CRITERIA = 900


def add_recommend(graph: StateGraph[State, Turn, State, State], *, then: str) -> None:
    """Wire it into a graph. As a compiled subgraph, it would slow each search by a sixth."""
    answers = (ask_for_city, present, offer_trade_offs)
    add_fork(graph, RECOMMEND, (collect_needs, search), _outcome, [answer.__name__ for answer in answers])
    add_nodes(graph, *answers)
    for answer in answers:
        graph.add_edge(answer.__name__, then)


def collect_needs(state: State, turn: Turn) -> Update:
    """Settle which page of which search is meant, and put aside a booking that had got as far as a flat."""
    memory = state.memory
    turns_the_page = state.reading.intent is Intent.MORE and memory.criteria == state.before
    plan = memory.plan if memory.plan and not memory.plan.listing_id else None
    if state.reading.intent is Intent.VIEWING and (state.reading.day or state.reading.at):  # For the flat they pick.
        plan = updated_plan(state, turn).but(listing_id=None, replaces=None)
    return {
        "offset": memory.next_offset if turns_the_page else state.offset,
        "memory": memory.but(plan=plan, awaiting="flat" if plan else None, searched_at=turn.office.now()),
    }


def search(state: State, turn: Turn) -> Update:
    return {"results": turn.search.find(state.memory.criteria, state.offset)} if _knows_where(state, turn) else {}


def _knows_where(state: State, turn: Turn) -> bool:
    criteria, cities = state.memory.criteria, turn.inventory.cities_meant(state.memory.criteria)
    if state.reading.unknown_place and (criteria.city == state.before.city or not cities):
        return False  # Flats somewhere else would be no answer.
    return len(cities) == 1 or not (cities or criteria.city or criteria.state)


def _outcome(state: State, _turn: Turn) -> str:
    if state.results is None:
        return "ask_for_city"
    return "present" if state.results.total else "offer_trade_offs"


def ask_for_city(state: State, turn: Turn) -> Update:
    say, criteria = state.say, state.memory.criteria
    cities = turn.inventory.cities_meant(criteria)
    unlisted = None if cities else describe.city(criteria.city, criteria.state)
    if missing := state.reading.unknown_place or unlisted or (not criteria.city and state.reading.likely_place):
        cities = sorted(turn.inventory.cities, key=lambda city: city.name != criteria.city)  # Its namesakes first.
        question = f"{say('search.unknown_place', place=missing)} {_our_cities(say, cities)}"
    else:
        question = say("search.which_state", city=criteria.city) if criteria.city else say("search.which_city")
    so_far = criteria.model_copy(update={"city": None, "state": None})
    reply = Reply.of(
        question,
        note(say("search.so_far", criteria=describe.search(say, so_far, None))) if conditions(so_far) else None,
        buttons(*(_city_button(city, criteria) for city in cities[:MAX_CITIES_OFFERED])),
    )
    return {"reply": reply, "memory": state.memory.but(awaiting="city", next_offset=0)}


def present(state: State, turn: Turn) -> Update:
    say, criteria, results = state.say, state.memory.criteria, state.results
    if not results or not results.page:
        return {
            "reply": Reply.of(say("search.no_more", count=results and results.total), buttons(_watch(say, criteria)))
        }
    shown = tuple(match.listing.id for match in results.page)
    seen = state.offset + len(shown)
    unusable = turn.search.unusable(criteria)
    is_cut_short = min(criteria.count or 0, results.total) > MAX_COUNT
    are_rooms = all(match.listing.rental_type == "shared" for match in results.page)
    headline = say("search.found_page" if state.offset else "search.found", count=results.total, shown=len(shown))
    reply = Reply.of(
        Text(text=headline, style="strong"),
        *_understood(state, turn, unusable),
        note(say("search.only_rooms")) if are_rooms and criteria.rental_type is None else None,
        note(say("search.at_most_shown", count=MAX_COUNT)) if is_cut_short else None,
        Divider(),
        *match_items(say, results.page, criteria, is_all_checked=not unusable),
        buttons(
            _search_button(say("search.more"), criteria, seen) if seen < results.total else None,
            choice(say("search.cheaper"), Verb.SAY, say("search.cheaper")),
            *details_buttons(say, shown).choices,
        ),
    )
    focus = shown[0] if len(shown) == 1 else None
    return {"reply": reply, "memory": state.memory.but(shown=shown, next_offset=seen, focus=focus, compared=())}


def offer_trade_offs(state: State, turn: Turn) -> Update:
    say, criteria = state.say, state.memory.criteria
    offers, currency = trade_offs(turn.search, criteria), turn.search.currency(criteria)
    if not offers:
        lead = say("search.no_listings")
    else:
        lead = say("search.bigger_trade_offs" if len(offers[0].dropped) > 1 else "search.trade_offs")
    reply = Reply.of(
        Text(text=say("search.none"), style="strong"),
        *_understood(state, turn, turn.search.unusable(criteria)),
        lead,
        buttons(
            *(_search_button(_label(say, offer, currency), offer.criteria) for offer in offers), _watch(say, criteria)
        ),
    )
    return {"reply": reply, "memory": state.memory.but(next_offset=0)}


def details_buttons(say: Wording, shown: tuple[str, ...]) -> Choices:
    labels = (say("flat.details", position=position) for position, _ in enumerate(shown, 1))
    return Choices(choices=tuple(choice(label, Verb.DETAILS, flat) for label, flat in zip(labels, shown, strict=True)))


def _understood(state: State, turn: Turn, unusable: list[Condition]) -> list[Text | Choices | str | None]:
    """The search in words, and all that the renter should know of how it was applied."""
    say, criteria = state.say, state.memory.criteria
    currency = turn.search.currency(criteria)
    parts: list[Text | Choices | str | None] = [describe.search(say, criteria, currency)]
    if unusable:
        parts.append(
            note(say("search.no_data", conditions=listed(say, (describe.phrase(say, c, currency) for c in unusable))))
        )
    if state.reading.likely_place and criteria.city:
        parts.append(note(say("search.strange_place", place=state.reading.likely_place, city=criteria.city)))
    if state.carried and (carried := _still_holding(state.carried, criteria)).stated():
        parts.append(note(say("renter.carried_over", criteria=describe.search(say, carried, currency))))
        parts.append(buttons(choice(say("renter.forget"), Verb.FORGET)))
    return parts


def _still_holding(preferences: Criteria, criteria: Criteria) -> Criteria:
    same = {key: value for key, value in preferences.stated().items() if criteria.stated().get(key) == value}
    return Criteria.model_validate(same | {"features": [f for f in preferences.features if f in criteria.features]})


def _label(say: Wording, offer: TradeOff, currency: str | None) -> str:
    if offer.extra_rent:
        change = say("search.pay_more", amount=money(offer.extra_rent, currency))
    elif len(offer.dropped) == 1 and say.has(key := f"search.any_{offer.dropped[0].topic}"):
        change = say(key)
    else:
        dropped = listed(say, (describe.phrase(say, condition, currency) for condition in offer.dropped))
        change = say("search.drop", what=dropped if len(dropped) < 45 else f"{dropped[:44]}…")
    return say("search.counted", change=change, count=offer.count)


def _our_cities(say: Wording, cities: list[City]) -> str:
    if not cities:
        return say("search.no_listings")
    names = listed(say, (describe.city(city.name, city.state) for city in cities[:MAX_CITIES_OFFERED]))
    more = len(cities) - MAX_CITIES_OFFERED
    return say("search.our_cities_and_more" if more > 0 else "search.our_cities", cities=names, count=more)


def _city_button(city: City, criteria: Criteria) -> Choice | None:
    elsewhere = {"areas": (), "not_areas": ()} if criteria.city not in (None, city.name) else {}
    there = criteria.model_copy(update={"city": city.name, "state": city.state, **elsewhere})
    return _search_button(describe.city(city.name, city.state), there)


def search_again_button(say: Wording, memory: Memory) -> Choice | None:
    """A way on from a reply that shows no flats."""
    return _search_button(say("search.again"), memory.criteria) if memory.criteria.stated() else None


def _search_button(label: str, criteria: Criteria, offset: int = 0) -> Choice | None:
    packed = _pack(criteria)
    return choice(label, Verb.SEARCH, f"{offset}:{packed}") if packed else None


def _watch(say: Wording, criteria: Criteria) -> Choice | None:
    packed = _pack(criteria)
    return choice(say("renter.watch"), Verb.WATCH, packed) if packed else None


def _pack(criteria: Criteria) -> str | None:
    packed = json.dumps(criteria.stated(), ensure_ascii=False, separators=(",", ":"))
    return packed if len(packed) <= MAX_BUTTON_CRITERIA else None
