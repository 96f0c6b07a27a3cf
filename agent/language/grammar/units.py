"""What a number counts, when no unit stands beside it."""

from collections.abc import Sequence

from agent.language.grammar.clauses import Clause
from agent.language.grammar.measures import COUNTED, LARGEST_M2, M2_IN_SQFT, MOST_ROOMS
from agent.language.grammar.tokens import Amount, Kind, Token
from agent.listings.criteria import Criteria

_OF_SIZE = ("too_small", "too_big", "bigger", "smaller")
_OUTGROWN = ("sqft", "m2", "bathrooms")
_LARGE_UNITS = ("money", "sqft", "m2", "metres")
_SMALL_UNITS = ("bedrooms", "bathrooms", "floor", "m2", "km", "miles", "minutes")


def implied_unit(token: Token, clause: Clause, clauses: Sequence[Clause], criteria: Criteria) -> str | None:
    """None leaves a large number a sum of money, and a small one unread."""
    if token.value.unit == "things":
        return _unit_of_things(token, clause)
    fields = [field for field in clause.of(Kind.FIELD) if field.stance == "wanted" and "any" not in field.links]
    if fields:
        return _unit_of_field(token, {field.value for field in fields}, clause)
    if corrected := _corrected_unit(token, clause, clauses):
        return corrected
    if clause.has(Kind.UNKNOWN) or token.links & {"of", "the"}:
        return None
    is_of_size = any(word.value in _OF_SIZE for one in clauses for word in one.of(Kind.COMPARATIVE))
    if is_of_size and MOST_ROOMS < token.value.number <= LARGEST_M2 and token.value.bound:  # 别太大，140以内
        return "m2"
    if _corrects_distance(token, clause, criteria):
        return "metres"
    if criteria.size_min and not clause.has(Kind.CHANGE) and _is_near(token, criteria.size_min):  # 160以上就行
        return "m2"
    if token.value.is_sum:
        return "sqft" if _is_near_standing_size(token, criteria) else None
    return _unit_elsewhere(token, clauses) or _standing_unit(token, clause, criteria, is_retort=_is_retort(clauses))


def people_in(clauses: Sequence[Clause]) -> float | None:
    amounts = (token.value for clause in clauses for token in clause.of(Kind.AMOUNT))
    return next((amount.number for amount in amounts if amount.unit == "people" and amount.number > 1), None)


def _unit_of_things(token: Token, clause: Clause) -> str:
    """个 and 间 count flats, except in 少一间, 卫生间至少三个 and 两个以上卫生间."""
    if "间" in token.text and clause.has(Kind.CHANGE):
        return "bedrooms"
    fields = (one for one in clause.of(Kind.FIELD) if one.start <= token.end)
    rooms = [one.value for one in fields if one.value.endswith("rooms")]
    return rooms[0] if rooms and not clause.has(Kind.UNKNOWN) else "things"


def _corrects_distance(token: Token, clause: Clause, criteria: Criteria) -> bool:
    """As in 地铁改成800."""
    is_change = [word.kind for word in clause.tokens[:2]] in ([Kind.METRO, Kind.INSTEAD], [Kind.METRO, Kind.CHANGE])
    return is_change and token.value.is_sum and criteria.metro_max_m is not None


def _is_near(token: Token, size: float) -> bool:
    return bool(MOST_ROOMS < token.value.number <= LARGEST_M2 and 0.6 < token.value.number / size < 1.4)


def _is_near_standing_size(token: Token, criteria: Criteria) -> bool:
    """After "at least 900 sq ft", and with no budget to correct, "800 would do" is a size."""
    if criteria.rent_max or not criteria.size_min or token.value.bound in ("max", "below"):
        return False
    return bool(0.7 < token.value.number * M2_IN_SQFT / criteria.size_min < 1)


def _unit_of_field(token: Token, fields: set[str], clause: Clause) -> str | None:
    """As in 面积放宽到70 and "800 would do for the size"."""
    amount: Amount = token.value
    if len(fields) > 1 or clause.has(Kind.UNKNOWN):
        return None
    if fields == {"size_m2"} and amount.number > LARGEST_M2:
        return "sqft" if clause.of(Kind.FIELD)[0].text.isascii() and not amount.bound else None
    if fields == {"size_m2"}:
        return "m2"
    return fields.pop() if fields <= {"bedrooms", "bathrooms", "floor"} and not amount.is_sum else None


def _corrected_unit(token: Token, clause: Clause, clauses: Sequence[Clause]) -> str | None:
    """A number that corrects another takes its unit: "4 beds, I mean 3"."""
    amounts = (other for one in clauses for other in one.of(Kind.AMOUNT))
    earlier = [one for one in amounts if one.start < token.start and (one.value.unit or one.value.is_sum)]
    if not earlier or clause.has(Kind.UNKNOWN):
        return None
    unit: str | None = earlier[-1].value.unit
    is_larger = 0 < earlier[-1].value.number < token.value.number <= 2 * earlier[-1].value.number
    if is_larger and token.value.bound == "min" and unit in _OUTGROWN and earlier[-1] not in clause.tokens:
        return unit  # "It's only 480 sq ft. I'd want at least 650"
    if token.value.is_sum:
        return unit if earlier[-1].stance == "faulted" and unit in _LARGE_UNITS else None
    is_correction = earlier[-1].stance != "wanted" or any(one.has(Kind.INSTEAD, Kind.NOT) for one in clauses)
    is_other_end = token.value.bound and earlier[-1].value.bound  # "At most 3 bedrooms and at least 2"
    follows_story = clause.has(Kind.WANT) and any(one.has(Kind.ASIDE) for one in clauses)  # "I have 2 beds and need 3"
    return unit if (is_correction or is_other_end or follows_story) and unit in _SMALL_UNITS else None


def _unit_elsewhere(token: Token, clauses: Sequence[Clause]) -> str | None:
    """As in "we need two. Find two bathrooms" and "a low floor, under 5"."""
    others = (other.value for clause in clauses for other in clause.of(Kind.AMOUNT))
    repeated = next((one.unit for one in others if one.number == token.value.number and one.unit in COUNTED), None)
    is_of_floors = token.value.bound and any(clause.has(Kind.FLOOR_LEVEL) for clause in clauses)
    return repeated or ("floor" if is_of_floors else None)


def _is_retort(clauses: Sequence[Clause]) -> bool:
    """As in "no, three"."""
    kinds = [[token.kind for token in clause.tokens] for clause in clauses]
    return kinds == [[Kind.NOT], [Kind.AMOUNT]]


def _standing_unit(token: Token, clause: Clause, criteria: Criteria, *, is_retort: bool) -> str | None:
    """A number such as "make it 3" or "6 or higher" adjusts a condition that stands."""
    if token.value.number > MOST_ROOMS:
        return "money" if clause.has(Kind.CHANGE) and criteria.rent_max else None  # "50 more"
    if clause.has(Kind.DAYPART) or (not token.text.isascii() and len(token.text) == 1):  # 下午三四点, 看一看
        return None
    adjusts = is_retort or clause.widens or token.value.bound or token.value.upto
    if not adjusts and (not clause.has(Kind.INSTEAD, Kind.WANT) or clause.has(Kind.SEEK, Kind.INTENT)):
        return None
    if not {"higher", "lower"}.isdisjoint(token.text.split()) or (
        criteria.floor_min and token.text.endswith(("above", "up"))
    ):
        return "floor"
    standing = criteria.bedrooms_max if criteria.bedrooms_min is None else criteria.bedrooms_min
    return "bedrooms" if standing is not None and abs(token.value.number - standing) <= 2 else None
