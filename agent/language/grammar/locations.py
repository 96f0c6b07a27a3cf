"""What place names do to the criteria."""

from collections.abc import Sequence

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.gazetteer import state_code
from agent.language.grammar.mentions import Named, is_area, opens_with_more, places_meant
from agent.language.grammar.tokens import Kind, Name, Token
from agent.listings.places import AREA_KINDS, Place


def read_places(clauses: Sequence[Clause], regions: Sequence[Place], draft: Draft) -> None:
    """The city comes first wherever it stands in the message, because a new city clears the areas.

    The `regions` are the cities and districts that have listings.
    """
    named = places_meant(clauses, draft)
    areas = []
    for token, clause in named:
        if is_area(token.value, draft):
            areas.append((token, clause))
        elif "or" in token.links and draft.has_set("city"):
            draft.unused.append(token)  # A search has one city.
        elif token.stance == "wanted":
            _read_city(token.value, [place for place in regions if place.kind == "city"], draft)
    if not draft.has_set("city"):
        draft.unused += [token for token, _ in named if token.stance != "wanted" and not is_area(token.value, draft)]
    stances = {token.stance for token, _ in areas}
    swaps = "wanted" in stances and any(token.stance != "wanted" and _stands(token, draft) for token, _ in areas)
    are_small = all(place.kind != "district" for token, _ in areas for place in token.value.places)
    has_peers = areas and are_small and not any(place.name in draft.criteria.areas for place in regions)
    for token, clause in _telling(areas):
        adds = opens_with_more(clause) or (clause.widens and (has_peers or not _lists_them_all(clause)))
        _read_area(token, clause, draft, swaps=swaps, adds=bool(swaps or adds))


def _telling(areas: Sequence[Named]) -> list[Named]:
    """In 牛街方便吧，牛街也行, it is only the second mention that says what to do."""
    added = {token.value.places for token, clause in areas if clause.widens}
    return [(token, clause) for token, clause in areas if clause.widens or token.value.places not in added]


def _stands(area: Token, draft: Draft) -> bool:
    return any(place.name in draft.criteria.areas for place in area.value.places)


def _read_city(name: Name, known_cities: Sequence[Place], draft: Draft) -> None:
    """A state alone narrows the standing city, even when it is also the name of a city, as Washington is."""
    namesakes = [place for place in known_cities if place.name == draft.criteria.city]
    state = _state_among(namesakes, name.state)
    cities = [place for place in name.places if place.kind == "city"]
    if state and not name.with_state and (not cities or (len(namesakes) > 1 and not draft.criteria.state)):
        draft.set("state", state)
    elif cities:
        draft.set("city", max(cities, key=lambda place: place.listings).name)
        draft.unknown_place = None
        if name.with_state and any(place.state for place in cities):
            draft.set("state", _state_among(cities, name.state) or name.state)
    elif name.elsewhere:
        draft.set("city", name.elsewhere)
        draft.unknown_place = name.elsewhere
    elif name.state:
        if len(namesakes) < 2 or draft.criteria.state:
            draft.clear("city")
        draft.set("state", _state_among(known_cities, name.state) or name.state)


def _state_among(places: Sequence[Place], code: str | None) -> str | None:
    return next((place.state for place in places if code and state_code(place.state) == code), None)


def _read_area(token: Token, clause: Clause, draft: Draft, *, swaps: bool, adds: bool) -> None:
    """If the message `swaps` one of the standing areas for another, the rest of them stay."""
    found = [place for place in token.value.places if place.kind != "city"]
    local = [place for place in found if place.city == draft.criteria.city]
    is_minor = all(place.kind != "district" for place in found)
    may_move = not (draft.has_set("city") or token.value.doubtful or (is_minor and clause.has(Kind.UNKNOWN)))
    if not local and draft.criteria.city and not may_move:
        draft.unused.append(token)
        return
    widest = min(AREA_KINDS.index(place.kind) for place in local or found)
    meant = [place for place in local or found if AREA_KINDS.index(place.kind) == widest]
    cities = {place.city for place in meant}
    if not local and len(cities) == 1 and meant[0].city and (token.stance == "wanted" or not draft.criteria.city):
        draft.set("city", meant[0].city)
    is_only_dropped = swaps or token.stance == "waived" or len(draft.criteria.areas) > 1
    for name in dict.fromkeys(place.name for place in meant):
        if token.stance == "wanted" and name in draft.criteria.not_areas and _only_lets_back(clause, meant, draft):
            draft.remove("not_areas", name)
        elif token.stance == "wanted":
            draft.choose("areas", name, soft=token.soft, also=adds)
        elif name in draft.criteria.areas and any(word.value == "too" for word in clause.of(Kind.ALSO)):
            draft.clear("areas")  # "Outside Soho is fine too"
        elif token.stance == "faulted" or (name in draft.criteria.areas and is_only_dropped):
            draft.remove("areas", name)
        else:
            is_a_wish = token.soft and (not draft.criteria.not_areas or "not_areas" in draft.criteria.soft)
            draft.add("not_areas", name, soft=is_a_wish)


def _only_lets_back(clause: Clause, meant: Sequence[Place], draft: Draft) -> bool:
    """To say that an area which was ruled out is fine after all does not narrow the search to it."""
    is_chosen = clause.has(Kind.WANT, Kind.SEEK, Kind.SEE, Kind.AMOUNT) or clause.tokens[0].kind is Kind.INSTEAD
    return (clause.concedes or not is_chosen) and not (draft.criteria.areas and meant[0].kind == "district")


def _lists_them_all(clause: Clause) -> bool:
    """朝阳海淀都行 and 要么朝阳要么海淀 name every area that will do, where 海淀也行 and "or Soho" add one.

    Neighbourhoods are added to standing neighbourhoods even so, since a renter lists those a few at a time.
    """
    ways, places = {word.value for word in clause.of(Kind.ALSO)}, clause.of(Kind.PLACE)
    return ways == {"all"} if "or" not in clause.tokens[0].links else not ways and len(places) > 1
