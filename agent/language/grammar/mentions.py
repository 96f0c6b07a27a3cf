"""Which of the places that a message mentions bear on the search."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.gazetteer import state_code
from agent.language.grammar.measures import DISTANCES
from agent.language.grammar.tokens import Kind, Name, Token

Named = tuple[Token, Clause]
_OF_A_SEARCH = (Kind.AMOUNT, Kind.HOME, Kind.SEEK, Kind.INSTEAD, Kind.WANT, Kind.ALSO, Kind.FEATURE, Kind.MOVE_IN)


def places_meant(clauses: Sequence[Clause], draft: Draft) -> list[Named]:
    """Those that the renter wants or rules out, each with its clause."""
    wishes = [clause for clause in clauses if clause.mood == "wish"]
    named = [(token, clause) for clause in wishes for token in _places_in(clause, draft)]
    named = _without_background(_without_guessed_cities(named, wishes, draft), draft)
    named = _where_they_are_going(named, wishes)
    if not named and not draft.criteria.areas:
        # With nothing else to go on, flats near the renter's work rank first.
        named += [(replace(token, soft=True), clause) for clause in wishes for token in clause.of(Kind.WORKPLACE)]
    if not named and not draft.criteria.city and any(clause.has(Kind.WANT, Kind.SEEK) for clause in wishes):
        # "My sister lives in Denver. Got anything there?"
        asides = (clause for clause in clauses if clause.mood == "aside")
        named += [(token, clause) for clause in asides for token in _places_in(clause, draft) if is_city(token.value)]
    return list(_corrected(named, wishes))


def is_city(name: Name) -> bool:
    return any(place.kind == "city" for place in name.places)


def is_area(name: Name, draft: Draft) -> bool:
    cities = {place.city for place in name.places if place.kind != "city"}
    return bool(cities) and (draft.criteria.city in cities or not is_city(name) or _is_mostly_a_district(name))


def _is_mostly_a_district(name: Name) -> bool:
    """A few listings give "Brooklyn" as their city, where most give it as a district of New York."""
    here = [place for place in name.places if not name.with_state or state_code(place.state) in (None, name.state)]
    as_city, as_district = (sum(one.listings for one in here if one.kind == kind) for kind in ("city", "district"))
    return as_district > as_city


def opens_with_more(clause: Clause) -> bool:
    """As in "add Soho" and 还有海淀."""
    first = clause.tokens[0]
    return first.means(Kind.CHANGE, "up") or (first.kind is Kind.PLACE and first.links == {"and"})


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
    sure = [other.value for other in clause.of(Kind.PLACE) if not other.value.doubtful]
    has_neighbour = any(found.city in cities for name in sure for found in name.places)
    opens_a_search = place is clause.tokens[0] and any(one.value.unit == "bedrooms" for one in clause.of(Kind.AMOUNT))
    following = clause.beside(place, 1)
    is_marked = "in" in place.links or (
        following is not None and following.text in ("area", "neighborhood", "or thereabouts")
    )
    if has_neighbour or opens_a_search or (is_marked and place.text.isascii()):
        return True
    if is_city(place.value) and any(is_city(name) for name in sure):
        return False
    is_search = len(clause.tokens) == 1 or clause.has(*_OF_A_SEARCH)
    return is_search and not clause.has(Kind.UNKNOWN) and not place.links & {"subject", "the", "with", "for"}


def _is_in_passing(place: Token, clause: Clause, draft: Draft) -> bool:
    """A standing search does not move to a city that comes up in talk of something else."""
    if not clause.has(Kind.UNKNOWN) or place.links & {"in", "to"}:
        return False
    if place.value.elsewhere and not place.text.isascii():  # 每天要过关去香港
        opens_a_search = place is clause.tokens[0] and clause.has(Kind.AMOUNT)
        return not (
            opens_a_search or clause.has(Kind.SEEK, Kind.HOME) or (clause.has(Kind.WANT) and not draft.criteria.city)
        )
    is_elsewhere = draft.criteria.city is not None and bool(is_city(place.value) or place.value.elsewhere)
    return is_elsewhere and not clause.has(*_OF_A_SEARCH)


def _is_distance_from(place: Token, clause: Clause) -> bool:
    return any(token.end < place.start and token.value.unit in DISTANCES for token in clause.of(Kind.AMOUNT))


def _without_guessed_cities(named: list[Named], wishes: Sequence[Clause], draft: Draft) -> list[Named]:
    """Where there is a city already, "a normal 1 bed" is not in Normal, nor 深圳 方便去香港 in Hong Kong."""
    is_certain = any(is_city(token.value) and not token.value.doubtful for token, _ in named)
    has_an_area = any(is_area(token.value, draft) for token, _ in named)

    def is_guess(token: Token, clause: Clause) -> bool:
        is_tacked_on = draft.criteria.city and len(clause.tokens) == 1 and clause is not wishes[0]
        is_a_change = any(one.has(Kind.INSTEAD, Kind.RESET) for one in wishes)
        is_doubtful = token.value.doubtful and is_city(token.value) and bool(is_certain or is_tacked_on)
        return (is_doubtful or bool(token.value.elsewhere and is_certain and has_an_area)) and not is_a_change

    draft.unused += [token for token, clause in named if is_guess(token, clause)]
    return [(token, clause) for token, clause in named if not is_guess(token, clause)]


def _without_background(named: list[Named], draft: Draft) -> list[Named]:
    """In 我在南山，想住福田, the area that is asked for outweighs those that came up on the way to it."""
    areas = [(token, clause) for token, clause in named if token.stance == "wanted" and is_area(token.value, draft)]
    sought = next((token.start for token, clause in areas if _is_sought(token, clause)), 0)
    background = {token.start for token, clause in areas if clause.tokens[-1].end <= sought}
    return [(token, clause) for token, clause in named if token.start not in background]


def _where_they_are_going(named: list[Named], wishes: Sequence[Clause]) -> list[Named]:
    """One who says 人在北京，要去上海工作 needs a flat in 上海."""
    jobs = ((token, clause) for clause in wishes for token in clause.of(Kind.WORKPLACE) if not token.links)
    moves = [(token, clause) for token, clause in jobs if is_city(token.value) and not token.text.isascii()]
    are_origins = all(
        is_city(token.value) and "in" in token.links and not clause.has(*_OF_A_SEARCH) for token, clause in named
    )
    return moves[-1:] if moves and named and are_origins and named[-1][0].start < moves[-1][0].start else named


def _is_sought(place: Token, clause: Clause) -> bool:
    is_after_wish = any(word.start < place.start for word in clause.of(Kind.WANT, Kind.SEEK, Kind.SEE, Kind.ONLY))
    return is_after_wish and not (clause.widens or opens_with_more(clause) or place.soft)


def _corrected(named: list[Named], wishes: Sequence[Clause]) -> Iterator[Named]:
    """In 朝阳换成海淀 or "Soho, no wait, Chelsea", the earlier area is given up."""
    turns = [token.start for clause in wishes for token in clause.of(Kind.INSTEAD) if token.value != "fallback"]
    later = [token.start for token, clause in named if token.stance == "wanted" and not clause.widens]
    cut = max((turn for turn in turns if later and turn < later[-1]), default=0)
    for token, clause in named:
        is_given_up = token.start < cut and token.stance == "wanted" and not is_city(token.value)
        yield replace(token, stance="faulted") if is_given_up else token, clause
