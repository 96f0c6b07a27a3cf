"""From the clauses that wish for something to operations on the criteria."""

from collections.abc import Sequence

from agent.language.grammar.amounts import read_amount
from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.features import read_feature, read_need
from agent.language.grammar.keywords import as_an_area, read_keyword
from agent.language.grammar.locations import read_places
from agent.language.grammar.measures import KEYS_OF_FIELD
from agent.language.grammar.relatives import read_complaint, read_relative
from agent.language.grammar.revisions import read_both, read_keeping, read_undoing
from agent.language.grammar.tokens import CONDITIONS, Kind, Token
from agent.language.grammar.topics import AGENCY_FEE
from agent.language.reading import Context
from agent.listings.criteria import NEAR_METRO_M
from agent.listings.places import Place

_ASKING = (Kind.WANT, Kind.MUST, Kind.SEEK, Kind.INSTEAD, Kind.CHANGE, Kind.FIELD, Kind.ALSO, Kind.SOFT)
_INSISTING = (Kind.WANT, Kind.MUST)
_FLOOR_LEVELS = ("low", "middle", "high")


def read_conditions(clauses: Sequence[Clause], regions: Sequence[Place], context: Context) -> Draft:
    draft = Draft(context.criteria)
    resets = [at for at, clause in enumerate(clauses) for token in clause.of(Kind.RESET) if token.stance != "refused"]
    if resets and not _only_searches_again(clauses, resets[0]):
        draft.start_over()
        clauses = clauses[resets[0] :]
    read_places(clauses, regions, draft)
    for clause in (clause for clause in clauses if clause.mood == "wish"):
        for token in clause.tokens:
            if token.kind is Kind.KEYWORD and (alone := as_an_area(token, clause, regions, draft)):
                read_places([alone], regions, draft)
            elif token.stance != "faulted":
                _read_token(token, clause, clauses, context, draft)
    read_keeping(clauses, draft, context.criteria)
    read_both(clauses, context.past, draft)
    read_undoing(clauses, context, draft)
    read_complaint(clauses, context, draft)
    return draft


def _only_searches_again(clauses: Sequence[Clause], reset: int) -> bool:
    """预算改成六千，重新找一下 asks for the same search at the new budget."""
    amounts = (token for clause in clauses[:reset] if clause.mood == "wish" for token in clause.of(Kind.AMOUNT))
    is_last = not any(clause.has(*CONDITIONS) for clause in clauses[reset:])
    is_again = clauses[reset].of(Kind.RESET)[0].value == "again"
    return is_again and is_last and any(token.stance == "wanted" for token in amounts)


def _read_token(token: Token, clause: Clause, clauses: Sequence[Clause], context: Context, draft: Draft) -> None:
    match token.kind:
        case Kind.AMOUNT if context.shown and _is_a_size_in_passing(token, clause):
            draft.unused.append(token)
        case Kind.AMOUNT:
            read_amount(token, clause, clauses, draft)
        case Kind.FEATURE | Kind.HINT | Kind.LACK:
            read_feature(token, clause, clauses, draft)
        case Kind.NEED:
            read_need(token, clause, clauses, draft)
        case Kind.COMPARATIVE | Kind.CHANGE:
            read_relative(token, clause, clauses, context, draft)
        case Kind.RENTAL_TYPE if _only_names_company(token, clauses):
            pass
        case kind if kind in _READERS:
            _READERS[kind](token, clause, draft)


def _is_a_size_in_passing(figure: Token, clause: Clause) -> bool:
    """Once there is a list to talk about, a plain size among unknown words is more likely talk of it."""
    is_plain = figure.value.is_a_size and figure.value.bound in (None, "about") and not figure.value.upto
    return is_plain and clause.has(Kind.UNKNOWN) and not clause.has(*_ASKING)


def _read_layout(token: Token, _clause: Clause, draft: Draft) -> None:
    bedrooms, bathrooms = token.value
    draft.set("bedrooms_min", bedrooms)
    draft.set("bedrooms_max", bedrooms)
    draft.set("bathrooms_min", bathrooms)


def _only_names_company(word: Token, clauses: Sequence[Clause]) -> bool:
    """One who asks for two bedrooms "with a roommate" wants both of them."""
    amounts = (token.value for clause in clauses for token in clause.of(Kind.AMOUNT) if "in" not in token.links)
    is_of_people = word.text.endswith(("mate", "mates", "share", "sharing", "a room", "spare room"))
    has_several = any(amount.unit in ("bedrooms", "bathrooms") and amount.number > 1 for amount in amounts)
    return is_of_people and (has_several or any(clause.has(Kind.LAYOUT) for clause in clauses))


def _read_rental_type(token: Token, clause: Clause, draft: Draft) -> None:
    if token.value == "room" and draft.criteria.bedrooms_min and not clause.has(Kind.SEEK, Kind.INSTEAD):
        draft.unused.append(token)  # The 主卧 of the flat that is sought, and not one to rent by itself.
        return
    named, other = ("whole", "shared") if token.value == "whole" else ("shared", "whole")
    names_both = any(word.value == other and word.stance == "wanted" for word in clause.of(Kind.RENTAL_TYPE))
    allows_too = clause.widens_to(token) and draft.criteria.rental_type != named
    if token.stance == "refused":
        draft.set("rental_type", other, soft=token.soft)
    elif token.stance == "waived" and (draft.has_set("rental_type") or token.text.endswith(("mates", "卧"))):
        return  # "A room; I don't mind flatmates", 不用主卧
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
    named, standing = token.value.split(), draft.criteria.floor_levels
    if token.stance == "waived":
        draft.clear("floor_levels")
    elif token.stance == "refused":
        draft.set("floor_levels", _levels_without(named, standing), soft=token.soft)
    elif _only_allows(clause) and set(standing) <= {"not_top"}:  # It adds to the floors asked for, and none was.
        draft.remove("floor_levels", "not_top" if "top" in named else token.value)
    else:
        for level in named:
            draft.choose("floor_levels", level, soft=token.soft, also=clause.widens)


def _levels_without(refused: Sequence[str], standing: Sequence[str]) -> Sequence[str]:
    """The levels are alternatives, so beside another refusal "not the top" can only rule out the high floors."""
    if "top" in refused and set(standing) <= {"not_top"}:
        return ("not_top",)
    barred = {*refused, *(["high"] if "top" in refused or "not_top" in standing else [])}
    allowed = [level for level in standing if level != "not_top"] or _FLOOR_LEVELS
    return tuple(level for level in allowed if level not in barred)


def _only_allows(clause: Clause) -> bool:
    """As 低楼层也行 and "a low floor is fine too" do, and "a high floor too" does not."""
    too = next((word for word in clause.of(Kind.ALSO) if word.value == "too"), None)
    return too is not None and (not too.text.isascii() or clause.has(Kind.INTENT)) and not clause.has(*_INSISTING)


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
        elif token.stance == "refused" and line not in draft.criteria.metro_lines:
            draft.add("not_metro_lines", line, soft=token.soft)
        else:
            draft.remove("metro_lines", line)


def _read_field(token: Token, clause: Clause, draft: Draft) -> None:
    """A field with no value matters when it is waved away: "any floor", "no budget", 区域不限."""
    takes_any = (
        "any" in token.links
        or token.value == "anywhere"
        or (len(clause.tokens) == 2 and clause.tokens[1].means(Kind.ALSO, "all"))
    )
    if token.value == "terms" and token.stance == "wanted" and not clause.concedes:
        draft.add("keywords", token.text.replace(" ", ""))  # 押一付一
    if token.text in ("fee", *AGENCY_FEE) and "no_fee" in draft.criteria.features and _puts_up_with(token, clause):
        draft.remove("features", "no_fee")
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


def _puts_up_with(field: Token, clause: Clause) -> bool:
    return field.stance == "waived" or (field.stance == "wanted" and (clause.concedes or "with" in field.links))


def _read_sort(token: Token, _clause: Clause, draft: Draft) -> None:
    draft.set("sort", token.value)


_READERS = {
    Kind.LAYOUT: _read_layout,
    Kind.RENTAL_TYPE: _read_rental_type,
    Kind.ORIENTATION: _read_orientation,
    Kind.FLOOR_LEVEL: _read_floor_level,
    Kind.METRO: _read_metro,
    Kind.LINE: _read_line,
    Kind.KEYWORD: read_keyword,
    Kind.FIELD: _read_field,
    Kind.SORT: _read_sort,
}
