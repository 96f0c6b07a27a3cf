"""What "cheaper", "bigger" or "one more bedroom" does to the criteria, when it comes with no number."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from statistics import median

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.measures import DIRECTIONS, DISTANCES
from agent.language.grammar.pointing import flats_meant
from agent.language.grammar.tokens import CONDITIONS, Kind, Token
from agent.language.reading import Context, Intent
from agent.listings.criteria import NEAR_METRO_M

# The bound that a word moves, by what factor, and the order that serves where there is no bound to move.
_STEPS = {
    "cheaper": ("rent_max", 0.9, "rent_asc"),
    "dearer": ("rent_max", 1.1, None),
    "double": ("rent_max", 2, None),
    "half": ("rent_max", 0.5, None),
    "bigger": ("size_min", 1.1, "size_desc"),
    "smaller": ("size_max", 0.9, "size_asc"),
}
_OTHER_END = {"cheaper": "rent_min", "bigger": "size_max"}
_OTHER_THINGS = (Kind.UNKNOWN, Kind.KEYWORD, Kind.FEATURE, Kind.WORK)
_REMEDIES = {"too_dear": "cheaper", "too_small": "bigger", "too_big": "smaller"}


def read_relative(token: Token, clause: Clause, clauses: Sequence[Clause], context: Context, draft: Draft) -> None:
    later_sums = [
        one for other in clauses for one in other.of(Kind.AMOUNT) if one.start > token.start and one.value.is_sum
    ]
    distances = (one for other in clauses for one in other.of(Kind.AMOUNT) if one.value.unit in DISTANCES)
    if token.value in ("double", "half") and not clause.has(Kind.FIELD) and any(distances):
        return  # 翻一倍，六百米
    is_vague_step = token.kind is Kind.CHANGE or token.value in ("cheaper", "dearer")
    numbers = clause.of(Kind.AMOUNT) + (later_sums if is_vague_step else [])  # 预算再加点，加三千
    if token.stance == "waived" and token.value in _OTHER_END:  # 大点也没关系
        draft.clear(_OTHER_END[token.value])
    is_refused = any(word.stance != "wanted" for word in (token, *clause.of(Kind.FIELD)))  # "Can't do fewer bedrooms"
    if is_refused or any(_is_its_number(token, number) for number in numbers if number.stance != "faulted"):
        return
    if token.value == "closer":
        _come_closer(clause, draft)
    elif _is_of_something_else(token, clause):
        draft.unused.append(token)
    elif not _is_only_remarked(token, clause):
        _move(token, clause, clauses, context, draft)


def _move(token: Token, clause: Clause, clauses: Sequence[Clause], context: Context, draft: Draft) -> None:
    fields = {field.value for field in clause.of(Kind.FIELD)}
    sign = DIRECTIONS.get(token.value, 0) if token.kind is Kind.CHANGE else 0
    if "the" in token.links and token.value in ("bigger", "smaller"):
        _pick_bedrooms(token, draft)
    elif sign and fields & {"bedrooms", "bathrooms"}:
        _count_rooms("bedrooms" if "bedrooms" in fields else "bathrooms", sign, draft)
    elif sign and "rent" in fields and not clause.has(Kind.FEATURE):
        _step("dearer" if sign > 0 else "cheaper", draft)
    elif token.value == "cheaper" and (yardstick := _yardstick(clauses, context, draft)):
        _undercut(yardstick, draft)
    elif token.value in _STEPS:
        _step(token.value, draft)


def read_complaint(clauses: Sequence[Clause], context: Context, draft: Draft) -> None:
    """Take "too dear" for "cheaper" only where the renter offers no remedy of their own."""
    for at, clause in enumerate(clauses):
        token = next((word for word in clause.of(Kind.COMPARATIVE) if word.value in _REMEDIES), None)
        if token is None or draft.operations or not all(map(_may_complain, clauses[: at + 1])):
            continue
        if any(word.value in (Intent.THANKS, Intent.NO) for later in clauses[at:] for word in later.of(Kind.INTENT)):
            return  # "Too dear, thanks anyway" is a goodbye.
        if token.value == "too_dear" and token.stance == "wanted" and _is_met_by_sorting(token, clause, draft):
            draft.set("sort", "rent_asc")
        else:
            read_relative(replace(token, value=_REMEDIES[token.value]), clause, clauses, context, draft)


def _is_met_by_sorting(complaint: Token, clause: Clause, draft: Draft) -> bool:
    """None of "the first is too dear", "1467 is too dear" and "that's over my budget" finds fault with the budget."""
    budget = draft.criteria.rent_max
    is_of_a_rent = any(token.value.is_sum and token.value.number != budget for token in clause.of(Kind.AMOUNT))
    if clause.has(Kind.FLAT) or is_of_a_rent or complaint.text.endswith(("budget", "range", "预 算")):
        return True
    return budget is None and draft.criteria.sort != "rent_asc"


def _may_complain(clause: Clause) -> bool:
    """A complaint changes nothing in a question, or after a story: "you said 1900, and that's too much"."""
    is_of_a_flat = clause.mood == "aside" and clause.has(Kind.FLAT, Kind.POINTER) and not clause.has(Kind.ASIDE)
    return clause.mood == "wish" or is_of_a_flat


def _is_its_number(word: Token, number: Token) -> bool:
    """In "a cheaper 2 bed", the 2 does not say how much cheaper."""
    if word.value in ("cheaper", "dearer", "double", "half"):
        return bool(number.value.is_sum or number.value.unit == "percent")
    return word.kind is Kind.CHANGE or number.value.unit != "money"


def _is_of_something_else(word: Token, clause: Clause) -> bool:
    """A bigger kitchen is no bigger flat, and 物业费便宜点 no lower rent."""
    is_english = word.text.isascii()
    thing = clause.beside(word, 1 if is_english else -1)
    if not thing or (is_english and thing.links):
        return False
    return thing.kind in _OTHER_THINGS or thing.value in ("fees", "deposit", "halls", "room")


def _is_only_remarked(word: Token, clause: Clause) -> bool:
    """Neither "would a studio be cheaper?" nor 田林便宜点吧 asks for a lower budget."""
    before, after = clause.beside(word, -1), clause.beside(word, 1)
    if word.kind is not Kind.COMPARATIVE or not before or word.links - {"copula", "any", "subject"}:
        return False
    if clause.has(Kind.WANT, Kind.SEEK):
        return False
    if word.text.isascii():
        has_verb = clause.has(Kind.VERB) or before.text == "its" or before.kind in (Kind.PLACE, Kind.RENTAL_TYPE)
        return before.kind in (*CONDITIONS, Kind.POINTER) and has_verb
    return before.kind is Kind.PLACE and not (clause.is_nominal or after or word.is_spaced)


def _pick_bedrooms(word: Token, draft: Draft) -> None:
    """After "2 or 3 bedrooms", "the larger" is 3."""
    fewest, most = draft.criteria.bedrooms_min, draft.criteria.bedrooms_max
    if fewest is None or most is None or fewest == most:
        draft.unused.append(word)
    elif word.value == "bigger":
        draft.set("bedrooms_min", most)
    else:
        draft.set("bedrooms_max", fewest)


def _come_closer(clause: Clause, draft: Draft) -> None:
    if clause.has(Kind.METRO) and not draft.has_set("metro_max_m"):
        standing = draft.criteria.metro_max_m
        draft.set("metro_max_m", min(standing // 2, NEAR_METRO_M) if standing else NEAR_METRO_M)


def _count_rooms(name: str, sign: int, draft: Draft) -> None:
    standing = {key: getattr(draft.criteria, key, None) for key in (f"{name}_min", f"{name}_max")}
    if name == "bathrooms" and sign > 0:
        standing["bathrooms_min"] = standing["bathrooms_min"] or 1
    for key, number in standing.items():
        if number is not None:
            draft.set(key, max(number + sign, 0))


def _yardstick(clauses: Sequence[Clause], context: Context, draft: Draft) -> float | None:
    """The rent that "cheaper" is to beat: that of the flats which the message names, or else of those on show."""
    named = flats_meant(clauses, context, asks=False).ids if any(one.has(Kind.FLAT) for one in clauses) else ()
    here = [flat for flat in context.shown if flat.city is None or draft.criteria.city in (None, flat.city)]
    rents = [flat.rent for flat in here if flat.id in named or not named]
    return median(rents) if rents else None


def _undercut(rent: float, draft: Draft) -> None:
    """A tenth off the budget would often leave the same flats on top, so it is also put below theirs."""
    key, factor, _ = _STEPS["cheaper"]
    if not draft.has_set(key):
        budget = draft.criteria.rent_max
        draft.set(key, min(round(budget * factor), ceil(rent) - 1) if budget else round(rent * factor))


def _step(word: str, draft: Draft) -> None:
    key, factor, sort = _STEPS[word]
    base = getattr(draft.criteria, key)
    if base and not draft.has_set(key):
        draft.set(key, round(base * factor))
    elif sort and not base:
        draft.set("sort", sort)
