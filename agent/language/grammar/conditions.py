"""From the clauses that wish for something to operations on the criteria."""

from collections.abc import Sequence
from itertools import pairwise

from agent.language.grammar.amounts import read_amount
from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.locations import read_places
from agent.language.grammar.measures import KEYS_OF_FIELD
from agent.language.grammar.relatives import read_complaint, read_relative
from agent.language.grammar.revisions import read_both, read_keeping, read_undoing
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context
from agent.listings.criteria import NEAR_METRO_M
from agent.listings.places import Place

_PETS = ("pets", "cats", "dogs")
_OF_A_FLAT = (Kind.POINTER, Kind.FLAT, Kind.INTENT, Kind.HOME, Kind.FIELD)
_CAN_BE_UNWANTED = ("furnished",)  # "No parking" only means that none is needed.
_FLOOR_LEVELS = ("low", "middle", "high")


def read_conditions(clauses: Sequence[Clause], regions: Sequence[Place], context: Context) -> Draft:
    draft = Draft(context.criteria)
    resets = [at for at, clause in enumerate(clauses) for token in clause.of(Kind.RESET) if token.stance != "refused"]
    if resets:
        draft.start_over()
        clauses = clauses[resets[0] :]
    read_places(clauses, regions, draft)
    asked = _features_asked_about(clauses)
    for clause in (clause for clause in clauses if clause.mood == "wish"):
        insists = clause.has(Kind.WANT, Kind.MUST, Kind.SEEK, Kind.ECHO)
        for token in clause.tokens:
            # In "there's my cat, does it take pets?", the cat only explains the question.
            explains = not insists and token.kind in (Kind.FEATURE, Kind.HINT) and token.value in asked
            if token.stance != "faulted" and not explains and not _is_the_service_animal(token, clauses):
                _read_token(token, clause, clauses, context, draft)
    read_keeping(clauses, draft, context.criteria)
    read_both(clauses, context.past, draft)
    read_undoing(clauses, context.past, draft)
    read_complaint(clauses, context, draft)
    return draft


def _features_asked_about(clauses: Sequence[Clause]) -> set[str]:
    """Of a flat. A bare "pet friendly?" beside "I have a dog" is as much a wish."""
    questions = [clause for clause in clauses if clause.mood == "question" and _is_of_a_flat(clause)]
    asked = {token.value for clause in questions for token in clause.of(Kind.FEATURE, Kind.HINT, Kind.FIELD)}
    return asked if asked.isdisjoint(_PETS) else asked | set(_PETS)


def _is_of_a_flat(question: Clause) -> bool:
    """As "are pets allowed?" is, and "are we allowed pets?" is not."""
    is_of_the_renter = any(token.links & {"subject", "my"} for token in question.tokens)
    return question.has(*_OF_A_FLAT) or (question.has(Kind.VERB) and not is_of_the_renter)


def _is_the_service_animal(token: Token, clauses: Sequence[Clause]) -> bool:
    """The dog of "my dog is a service animal" is no pet. The cat of "a guide dog and a cat" is one."""
    if token.kind not in (Kind.FEATURE, Kind.HINT) or token.value not in _PETS or token.stance != "wanted":
        return False
    needs = (need for clause in clauses for need in clause.of(Kind.NEED) if need.value == "service_animal")
    return any("and" not in (need if need.start > token.start else token).links for need in needs)


def _read_token(token: Token, clause: Clause, clauses: Sequence[Clause], context: Context, draft: Draft) -> None:
    match token.kind:
        case Kind.AMOUNT:
            read_amount(token, clause, clauses, draft)
        case Kind.COMPARATIVE | Kind.CHANGE:
            read_relative(token, clause, clauses, context, draft)
        case kind if kind in _READERS:
            _READERS[kind](token, clause, draft)


def _read_layout(token: Token, _clause: Clause, draft: Draft) -> None:
    bedrooms, bathrooms = token.value
    draft.set("bedrooms_min", bedrooms)
    draft.set("bedrooms_max", bedrooms)
    draft.set("bathrooms_min", bathrooms)


def _read_feature(token: Token, clause: Clause, draft: Draft) -> None:
    feature, stance = token.value, token.stance
    if token.kind is Kind.LACK and stance != "waived":
        stance = "refused" if stance == "wanted" else "wanted"
    if stance == "wanted" and not _is_take_it_or_leave_it(feature, clause):
        draft.add("features", feature, soft=token.soft or _is_one_of_several(token, clause))
    elif stance == "refused" and feature in _CAN_BE_UNWANTED and _insists_on_lack(feature, clause):
        draft.add("not_features", feature, soft=token.soft)
    else:
        draft.remove("not_features", feature)
        for dropped in _PETS if feature in _PETS else (feature,):
            draft.remove("features", dropped)


def _is_one_of_several(feature: Token, clause: Clause) -> bool:
    """Every feature that filters must hold, so those of "a pool or a gym" only rank."""
    pairs = (pair for pair in pairwise(clause.of(Kind.FEATURE)) if feature in pair and "or" in pair[1].links)
    return feature.value not in _PETS and any(one.value != other.value and one.text.isascii() for one, other in pairs)


def _is_take_it_or_leave_it(feature: str, clause: Clause) -> bool:
    """As in 有没有电梯都行 and "furnished or unfurnished"."""
    offered = {word.kind for word in clause.tokens if word.value == feature and word.stance == "wanted"}
    return offered >= {Kind.FEATURE, Kind.LACK} or (clause.has(Kind.ASK) and clause.has(Kind.ALSO))


def _insists_on_lack(feature: str, clause: Clause) -> bool:
    return not (clause.concedes or clause.has(Kind.UNKNOWN) or _is_take_it_or_leave_it(feature, clause))


def _read_rental_type(token: Token, clause: Clause, draft: Draft) -> None:
    if token.value == "room" and draft.criteria.bedrooms_min and not clause.has(Kind.SEEK, Kind.INSTEAD):
        draft.unused.append(token)  # The 主卧 of the flat that is sought, and not one to rent by itself.
        return
    named, other = ("whole", "shared") if token.value == "whole" else ("shared", "whole")
    names_both = any(word.value == other and word.stance == "wanted" for word in clause.of(Kind.RENTAL_TYPE))
    allows_too = clause.widens_to(token) and draft.criteria.rental_type != named
    if token.stance == "refused":
        draft.set("rental_type", other, soft=token.soft)
    elif token.stance == "waived" and (draft.has_set("rental_type") or token.text.endswith("mates")):
        return  # "A room; I don't mind flatmates"
    elif token.stance == "waived" or allows_too or (names_both and not clause.has(Kind.INSTEAD)):
        draft.clear("rental_type")
    else:
        draft.set("rental_type", named, soft=token.soft)


def _read_orientation(token: Token, clause: Clause, draft: Draft) -> None:
    if token.stance == "wanted":
        draft.choose("orientation", token.value, soft=token.soft, also=clause.widens)
    elif token.stance == "refused":
        draft.add("not_orientation", token.value, soft=token.soft)
    else:
        draft.clear("orientation", "not_orientation")


def _read_floor_level(token: Token, clause: Clause, draft: Draft) -> None:
    if token.stance == "wanted":
        draft.choose("floor_levels", token.value, soft=token.soft, also=clause.widens)
    elif token.stance == "refused":
        levels = draft.criteria.floor_levels or _FLOOR_LEVELS
        draft.set("floor_levels", tuple(level for level in levels if level != token.value), soft=token.soft)
    else:
        draft.clear("floor_levels")


def _read_metro(token: Token, clause: Clause, draft: Draft) -> None:
    """Being far from it is a complaint, unless the renter waves it away or gives in to it."""
    is_far = token.value == "far"
    if token.stance == "waived" or (clause.concedes if is_far else token.stance == "refused"):
        draft.clear("metro_max_m")
    elif not draft.has_set("metro_max_m") and not any(word.value == "closer" for word in clause.of(Kind.COMPARATIVE)):
        draft.set("metro_max_m", min(draft.criteria.metro_max_m or NEAR_METRO_M, NEAR_METRO_M), soft=token.soft)


def _read_line(token: Token, clause: Clause, draft: Draft) -> None:
    for line in token.value or [token.text.replace(" ", "")]:
        if token.stance == "wanted":
            draft.choose("metro_lines", line, soft=token.soft, also=clause.widens)
        else:
            draft.remove("metro_lines", line)


def _read_keyword(token: Token, _clause: Clause, draft: Draft) -> None:
    if token.stance == "wanted":
        draft.add("keywords", token.value)
    elif token.value in draft.criteria.keywords:
        draft.remove("keywords", token.value)


def _read_field(token: Token, clause: Clause, draft: Draft) -> None:
    """A field with no value matters when it is waved away: "any floor", "no budget", 区域不限."""
    takes_any = (
        "any" in token.links
        or token.value == "anywhere"
        or (len(clause.tokens) == 2 and clause.tokens[1].means(Kind.ALSO, "all"))
    )
    if token.stance == "wanted" and not takes_any:
        return
    if token.stance == "refused" and ("the" in token.links or clause.has(Kind.UNKNOWN, Kind.BOUND, Kind.CHANGE)):
        return  # "You didn't tell me the price", "I can't pay any more"
    if token.value == "renovated":
        draft.remove("features", token.value)
    has_size = draft.criteria.size_min or draft.criteria.size_max
    field = "bedrooms" if token.text == "size" and not has_size else token.value
    said = {operation.key for operation in draft.operations}
    draft.clear(*(key for key in KEYS_OF_FIELD.get(field, ()) if key not in said))


def _read_sort(token: Token, _clause: Clause, draft: Draft) -> None:
    draft.set("sort", token.value)


_READERS = {
    Kind.LAYOUT: _read_layout,
    Kind.FEATURE: _read_feature,
    Kind.HINT: _read_feature,
    Kind.LACK: _read_feature,
    Kind.RENTAL_TYPE: _read_rental_type,
    Kind.ORIENTATION: _read_orientation,
    Kind.FLOOR_LEVEL: _read_floor_level,
    Kind.METRO: _read_metro,
    Kind.LINE: _read_line,
    Kind.KEYWORD: _read_keyword,
    Kind.FIELD: _read_field,
    Kind.SORT: _read_sort,
}
