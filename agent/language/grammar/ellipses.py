"""What a fragment leaves to the message before it: the unit of "600 actually", or the verb of "and the parking"."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.antecedents import LastMessage
from agent.language.grammar.clauses import Clause
from agent.language.grammar.measures import COUNTED, LARGEST_M2, M2_IN_SQFT, MOST_ROOMS
from agent.language.grammar.mentions import is_city
from agent.language.grammar.tokens import CONDITIONS, Amount, Kind, Token
from agent.language.grammar.words import is_chinese
from agent.language.reading import Context
from agent.listings.criteria import Criteria

_SIZES = {"m2": 1, "sqft": M2_IN_SQFT}
_ADJUSTMENT = 0.35  # By what share a number may differ from the size that it adjusts.


def with_ellipses_filled(clauses: Sequence[Clause], last_message: LastMessage, context: Context) -> list[Clause]:
    def filled(clause: Clause) -> Clause:
        if clause.mood != "wish" or clause.has(Kind.UNKNOWN):
            return clause
        tokens = tuple(_filled(token, clause, clauses, last_message, context) for token in clause.tokens)
        return clause if tokens == clause.tokens else replace(clause, tokens=tokens)

    if not context.recent:
        return list(clauses)
    return [*map(filled, clauses), *_city_asked_about(clauses, last_message, context)]


def _city_asked_about(clauses: Sequence[Clause], last: LastMessage, context: Context) -> list[Clause]:
    """After "is Austin expensive?", a search that has no place is in Austin."""
    searches = any(clause.mood == "wish" and clause.has(*CONDITIONS) for clause in clauses)
    if context.criteria.city or not searches or any(clause.has(Kind.PLACE, Kind.RESET) for clause in clauses):
        return []
    places = [token for clause in last() if clause.mood == "question" for token in clause.of(Kind.PLACE)]
    if len(places) != 1 or not is_city(places[0].value) or places[0].value.doubtful:
        return []
    end = clauses[-1].tokens[-1].end
    return [Clause((replace(places[0], start=end, end=end),), "wish")]


def _filled(token: Token, clause: Clause, clauses: Sequence[Clause], last: LastMessage, context: Context) -> Token:
    match token.kind:
        case Kind.AMOUNT if token.value.unit is None and _corrects_the_walk(token, clauses, context):
            return replace(token, value=replace(token.value, unit="metres"))
        case Kind.AMOUNT if token.value.unit is None and _is_the_only_quantity(token, clauses):
            return replace(token, value=replace(token.value, unit=_unit_carried_on(token, last(), context)))
        case Kind.CHANGE if token.value == "again" and len(clauses) == 1 and len(clause.tokens) == 2:
            return replace(token, value="down") if any(earlier.direction < 0 for earlier in last()) else token
        case Kind.FIELD if token.value == "rent_max" and context.criteria.size_max:
            is_of_size = any(word.value == "bigger" for one in clauses for word in one.of(Kind.COMPARATIVE))
            return replace(token, value="size_max") if is_of_size or _last_unit(last()) in _SIZES else token
        case Kind.FEATURE if _is_dropped_as_well(token, clause, context):
            return replace(token, stance="waived")
        case Kind.PLACE if clause.has(Kind.DITTO) and _has_just_ruled_out(context):
            return replace(token, stance="refused")
    return token


def _corrects_the_walk(number: Token, clauses: Sequence[Clause], context: Context) -> bool:
    """With 600 m to the metro standing, 600改1000 is not of the rent."""
    criteria, first = context.criteria, next(token for clause in clauses for token in clause.of(Kind.AMOUNT))
    is_too_low = criteria.rent_max is not None and number.value.number <= criteria.rent_max / 3
    return is_too_low and first.value.unit is None and first.value.number == criteria.metro_max_m


def _is_the_only_quantity(number: Token, clauses: Sequence[Clause]) -> bool:
    others = (Kind.AMOUNT, Kind.FIELD, Kind.PLACE, Kind.FLAT, Kind.PERIOD, Kind.INTENT, Kind.HOME, Kind.SORT, Kind.SEEK)
    return all(token is number or token.value == "yes" for clause in clauses for token in clause.of(*others))


def _last_unit(clauses: Sequence[Clause]) -> str | None:
    """Of the one measure that a message states or asks about."""
    tokens = [token for clause in clauses for token in clause.of(Kind.AMOUNT, Kind.FIELD)]
    units = {token.value.unit if token.kind is Kind.AMOUNT else token.value for token in tokens}
    if len(units) > 1:
        units.discard("size_m2")
    return {"size_m2": "m2"}.get(unit := units.pop(), unit) if len(units) == 1 else None


def _unit_carried_on(number: Token, last_message: Sequence[Clause], context: Context) -> str | None:
    """That of the last message, if a number of this size could be of it."""
    unit, amount = _last_unit(last_message), number.value
    if unit in COUNTED and amount.number % 1 == 0:
        standing = getattr(context.criteria, f"{unit}_min")
        is_near = amount.bound or standing is None or abs(amount.number - standing) <= 2
        return unit if is_near and amount.number <= MOST_ROOMS and not context.awaiting else None
    if unit not in _SIZES or amount.number <= MOST_ROOMS:
        return None
    if amount.number <= LARGEST_M2:
        return "m2"
    writes_chinese = any(map(is_chinese, context.recent[-1]))  # And so means no square feet.
    is_a_size = number.stance == "wanted" and not writes_chinese and _is_a_size(amount, _SIZES[unit], context.criteria)
    return "sqft" if is_a_size else None


def _is_a_size(amount: Amount, m2_in_unit: float, criteria: Criteria) -> bool:
    """After a size, "at least 900" is one and "under 900" a rent. A plain 900 is whichever it comes close to."""
    if amount.bound or amount.upto:
        return not amount.upto and amount.bound not in ("max", "below")
    if not criteria.size_min:
        return False
    growth = amount.number * m2_in_unit / criteria.size_min - 1
    may_be_budget = criteria.rent_max is None or abs(amount.number / criteria.rent_max - 1) < _ADJUSTMENT / 2
    return abs(growth) < _ADJUSTMENT and (growth < 0 or not may_be_budget)


def _is_dropped_as_well(feature: Token, clause: Clause, context: Context) -> bool:
    """Asking for a feature that stands says nothing, so after dropping one, "laundry too" drops another."""
    is_fragment = clause.kinds <= {Kind.FEATURE, Kind.ALSO, Kind.DITTO}
    carries_on = clause.has(Kind.ALSO, Kind.DITTO) or "and" in clause.tokens[0].links
    if not (is_fragment and carries_on and context.past and feature.value in context.criteria.features):
        return False
    before, now = context.past[-1].stated(), context.criteria.stated()
    return bool(before.keys() - now.keys() or set(before.get("features", ())) - set(now["features"]))


def _has_just_ruled_out(context: Context) -> bool:
    return bool(context.past) and len(context.criteria.not_areas) > len(context.past[-1].not_areas)
