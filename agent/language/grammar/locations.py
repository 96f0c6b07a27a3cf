"""What place names do to the criteria."""

from collections.abc import Sequence

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.gazetteer import state_code
from agent.language.grammar.tokens import Kind, Name, Token
from agent.listings.places import AREA_KINDS, Place


def read_places(clauses: Sequence[Clause], known_cities: Sequence[Place], draft: Draft) -> None:
    """The city comes first wherever it stands in the message, because a new city clears the areas."""
    wished = [(token, clause) for clause in clauses if clause.mood == "wish" for token in _places_in(clause, draft)]
    at_work = not any(token.stance == "wanted" for token, _ in wished)
    if at_work and not draft.criteria.areas:
        wished += [
            (token, clause) for clause in clauses if _is_about_work(clause) for token in _places_in(clause, draft)
        ]
    areas = []
    for token, clause in wished:
        if _is_area(token.value, draft):
            areas.append((token, clause))
        elif token.stance == "wanted":
            _read_city(token.value, known_cities, draft)
        else:
            draft.unused.append(token)
    for token, clause in areas:
        _read_area(token, clause, draft)


def _is_about_work(clause: Clause) -> bool:
    return any(token.value == "work" for token in clause.of(Kind.ASIDE))


def _places_in(clause: Clause, draft: Draft) -> list[Token]:
    """Without the place that the renter comes from, or a doubtful name with nothing around it to vouch for it."""
    places = []
    for token in clause.of(Kind.PLACE):
        if token.value.doubtful and "in" not in token.links and clause.has(Kind.UNKNOWN, Kind.VERB):
            draft.unused.append(token)
        elif "from" not in token.links or clause.has(Kind.METRO, Kind.AMOUNT) and _is_area(token.value, draft):
            places.append(token)
    return places


def _is_area(name: Name, draft: Draft) -> bool:
    cities = {place.city for place in name.places if place.kind != "city"}
    return bool(cities) and (draft.criteria.city in cities or all(place.kind != "city" for place in name.places))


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
    elif state := _state_among(known_cities, name.state):
        draft.clear("city")
        draft.set("state", state)


def _state_among(places: Sequence[Place], code: str | None) -> str | None:
    return next((place.state for place in places if code and state_code(place.state) == code), None)


def _read_area(token: Token, clause: Clause, draft: Draft) -> None:
    found = [place for place in token.value.places if place.kind != "city"]
    local = [place for place in found if place.city == draft.criteria.city]
    if not local and (draft.has_set("city") or token.value.doubtful) and draft.criteria.city:
        draft.unused.append(token)
        return
    widest = min(AREA_KINDS.index(place.kind) for place in local or found)
    meant = [place for place in local or found if AREA_KINDS.index(place.kind) == widest]
    cities = {place.city for place in meant}
    if not local and len(cities) == 1 and meant[0].city and (token.stance == "wanted" or not draft.criteria.city):
        draft.set("city", meant[0].city)
    for name in dict.fromkeys(place.name for place in meant):
        if token.stance == "wanted":
            draft.choose("areas", name, soft=token.soft or clause.mood == "aside", also=clause.has(Kind.ALSO))
        elif token.stance == "waived" and name in draft.criteria.areas:
            draft.remove("areas", name)
        else:
            draft.add("not_areas", name)
