"""What place names do to the criteria."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent.language.grammar.amounts import DISTANCES
from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.gazetteer import state_code
from agent.language.grammar.tokens import Kind, Name, Token
from agent.listings.places import AREA_KINDS, Place

_Named = tuple[Token, Clause]
_OF_A_SEARCH = (Kind.AMOUNT, Kind.HOME, Kind.SEEK, Kind.INSTEAD, Kind.WANT, Kind.ALSO, Kind.FEATURE, Kind.MOVE_IN)


def read_places(clauses: Sequence[Clause], known_cities: Sequence[Place], draft: Draft) -> None:
    """The city comes first wherever it stands in the message, because a new city clears the areas."""
    wishes = [clause for clause in clauses if clause.mood == "wish"]
    named = [(token, clause) for clause in wishes for token in _places_in(clause, draft)]
    named = _without_background(named, draft)
    if not any(token.stance == "wanted" for token, _ in named) and not draft.criteria.areas:
        # With nothing else to go on, flats near the renter's work rank first.
        named += [(replace(token, soft=True), clause) for clause in wishes for token in clause.of(Kind.WORKPLACE)]
    if not named and not draft.criteria.city and any(clause.has(Kind.WANT, Kind.SEEK) for clause in wishes):
        # "My sister lives in Denver. Got anything there?"
        asides = (clause for clause in clauses if clause.mood == "aside")
        named += [(token, clause) for clause in asides for token in _places_in(clause, draft) if _is_city(token.value)]
    areas = []
    for token, clause in _corrected(named, wishes):
        if _is_area(token.value, draft):
            areas.append((token, clause))
        elif "or" in token.links and draft.has_set("city"):
            draft.unused.append(token)  # A search has one city.
        elif token.stance == "wanted":
            _read_city(token.value, known_cities, draft)
    if not draft.has_set("city"):
        draft.unused += [token for token, _ in named if token.stance != "wanted" and not _is_area(token.value, draft)]
    stances = {token.stance for token, _ in areas}
    swaps = "wanted" in stances and any(token.stance != "wanted" and _stands(token, draft) for token, _ in areas)
    for token, clause in areas:
        _read_area(token, clause, draft, swaps=swaps)


def _stands(area: Token, draft: Draft) -> bool:
    return any(place.name in draft.criteria.areas for place in area.value.places)


def _without_background(named: list[_Named], draft: Draft) -> list[_Named]:
    """In 我在南山，想住福田, the area that is asked for outweighs those that came up on the way to it."""
    sought = [token for token, clause in named if _is_sought(token, clause) and _is_area(token.value, draft)]
    return [
        (token, clause)
        for token, clause in named
        if not sought
        or clause.tokens[-1].end > sought[0].start
        or token.stance != "wanted"
        or not _is_area(token.value, draft)
    ]


def _is_sought(place: Token, clause: Clause) -> bool:
    is_after_wish = any(word.start < place.start for word in clause.of(Kind.WANT, Kind.SEEK))
    return place.stance == "wanted" and is_after_wish and not (clause.widens or _opens_with_more(clause) or place.soft)


def _corrected(named: list[_Named], wishes: Sequence[Clause]) -> Iterator[_Named]:
    """In 朝阳换成海淀 or "Soho, no wait, Chelsea", the earlier area is given up."""
    turns = [token.start for clause in wishes for token in clause.of(Kind.INSTEAD) if token.value != "fallback"]
    later = [token.start for token, clause in named if token.stance == "wanted" and not clause.widens]
    cut = max((turn for turn in turns if later and turn < later[-1]), default=0)
    for token, clause in named:
        is_given_up = token.start < cut and token.stance == "wanted" and not _is_city(token.value)
        yield replace(token, stance="faulted") if is_given_up else token, clause


def _is_city(name: Name) -> bool:
    return any(place.kind == "city" for place in name.places)


def _places_in(clause: Clause, draft: Draft) -> list[Token]:
    """Without the place that the renter comes from, or a doubtful name with nothing around it to vouch for it."""
    places = []
    for token in clause.of(Kind.PLACE):
        if token.stance == "faulted":
            continue
        if (token.value.doubtful and not _is_vouched_for(token, clause)) or _is_in_passing(token, clause, draft):
            draft.unused.append(token)
        elif "from" not in token.links or clause.has(Kind.METRO) or _is_distance_from(token, clause):
            places.append(token)
    return places


def _is_vouched_for(place: Token, clause: Clause) -> bool:
    cities = {found.city for found in place.value.places if found.kind != "city"}
    sure = (other.value.places for other in clause.of(Kind.PLACE) if not other.value.doubtful)
    has_neighbour = any(found.city in cities for places in sure for found in places)
    opens_a_search = place is clause.tokens[0] and any(one.value.unit == "bedrooms" for one in clause.of(Kind.AMOUNT))
    if has_neighbour or opens_a_search or ("in" in place.links and place.text.isascii()):
        return True
    if _is_city(place.value) and any(
        _is_city(other.value) and not other.value.doubtful for other in clause.of(Kind.PLACE)
    ):
        return False
    is_search = len(clause.tokens) == 1 or clause.has(*_OF_A_SEARCH)
    return is_search and not clause.has(Kind.UNKNOWN) and not place.links & {"subject", "the", "with", "for"}


def _is_in_passing(place: Token, clause: Clause, draft: Draft) -> bool:
    """A standing search does not move to a city that comes up in talk of something else."""
    if not clause.has(Kind.UNKNOWN) or place.links & {"in", "to"}:
        return False
    if place.value.elsewhere and not place.text.isascii():  # 每天过关去香港
        return not clause.has(Kind.WANT, Kind.SEEK, Kind.HOME)
    is_elsewhere = draft.criteria.city is not None and bool(_is_city(place.value) or place.value.elsewhere)
    return is_elsewhere and not clause.has(*_OF_A_SEARCH)


def _is_distance_from(place: Token, clause: Clause) -> bool:
    return any(token.end < place.start and token.value.unit in DISTANCES for token in clause.of(Kind.AMOUNT))


def _is_area(name: Name, draft: Draft) -> bool:
    cities = {place.city for place in name.places if place.kind != "city"}
    return bool(cities) and (draft.criteria.city in cities or not _is_city(name))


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


def _read_area(token: Token, clause: Clause, draft: Draft, *, swaps: bool) -> None:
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
    for name in dict.fromkeys(place.name for place in meant):
        if token.stance == "wanted":
            adds = swaps or (clause.widens and not _lists_them_all(clause)) or _opens_with_more(clause)
            draft.choose("areas", name, soft=token.soft, also=adds)
        elif name in draft.criteria.areas and any(word.value == "too" for word in clause.of(Kind.ALSO)):
            draft.clear("areas")  # "Outside Soho is fine too"
        elif token.stance == "faulted" or (
            name in draft.criteria.areas and (swaps or token.stance == "waived" or len(draft.criteria.areas) > 1)
        ):
            draft.remove("areas", name)
        else:
            draft.add("not_areas", name)


def _lists_them_all(clause: Clause) -> bool:
    """朝阳海淀都行 names every area that will do, where 海淀也行 adds one."""
    return {word.value for word in clause.of(Kind.ALSO)} == {"all"} and "or" not in clause.tokens[0].links


def _opens_with_more(clause: Clause) -> bool:
    """As in "add Soho" and 还有海淀."""
    first = clause.tokens[0]
    return first.means(Kind.CHANGE, "up") or (first.kind is Kind.PLACE and first.links == {"and"})
