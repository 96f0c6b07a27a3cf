"""The rules that join two numbers into a range, or into a choice of metro lines."""

from dataclasses import replace

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rules.engine import Rule, keeps
from agent.language.grammar.rules.quantities import amended
from agent.language.grammar.tokens import SMALLEST_RENT, Amount, Kind, Token
from agent.language.reading import Context


def _range(context: Context, first: Token, second: Token) -> Meaning | None:
    low, high = first.value, second.value
    is_list = "and" in second.links and "between" not in first.links and not (low.unit and low.unit == high.unit)
    if is_list or (low.bound and high.unit and not low.unit) or not _are_of_one_kind(low, high):
        return None
    end = high.upto or high.number
    start = _scaled(low.number, end) if high.is_sum else low.number
    is_hyphenated = low.is_sum and second.start == first.end + 1 and start <= 2 * end  # "5000-3000"
    is_a_slip = is_hyphenated and "from" not in first.links and context.criteria.rent_max is None
    is_backwards = start >= end and not second.links & {"or", "and"} and not is_a_slip
    if is_backwards or (high.is_sum and start < SMALLEST_RENT):
        return None
    start, end = min(start, end), max(low.upto or start, end)
    if high.is_sum and "or" in second.links and second.text.isascii():  # Whoever would pay "900 or 1000" would pay 800.
        return Meaning(Kind.AMOUNT, replace(high, number=end, upto=None, unit=high.unit or low.unit))
    return Meaning(Kind.AMOUNT, Amount(start, end, unit=high.unit or low.unit, per=high.per or low.per))


def between(context: Context, first: Token, second: Token, _between: Token) -> Meaning | None:
    """As in 六千和八千之间."""
    return _range(context, replace(first, links=frozenset({"between"})), second)


def _are_of_one_kind(low: Amount, high: Amount) -> bool:
    if low.unit and high.unit:
        return low.unit == high.unit
    if low.unit:
        return (low.unit == "money") == high.is_sum
    return not low.is_sum or high.number >= SMALLEST_RENT


def _scaled(start: float, end: float) -> float:
    """The 3 of "3-5k" shares the scale of the 5."""
    shared = (start * scale for scale in (10_000, 1000, 100) if end / 10 <= start * scale <= end)
    return next(shared, start) if start < SMALLEST_RENT else start


def _rooms_side_by_side(context: Context, first: Token, second: Token) -> Meaning | None:
    """一居两居都行 needs no word for "or"."""
    return _range(context, first, replace(second, links=frozenset({"or"}))) if first.end == second.start else None


def _sums_side_by_side(context: Context, first: Token, second: Token) -> Meaning | None:
    """As in "between 900 1200". But "make the 900 1200" only corrects a sum that stands."""
    low, high = first.value, second.value
    if second.links or low.bound or low.upto or high.bound or high.upto or second.start > first.end + 1:
        return None
    if low.number == context.criteria.rent_min:
        return amended(second, bound="min")
    is_a_range = low.number != context.criteria.rent_max and low.number < high.number <= 2 * low.number
    return _range(context, first, second) if is_a_range else None


def _lines(_context: Context, line: Token) -> Meaning:
    return Meaning(Kind.LINE, tuple(f"{number:g}" for number in (line.value.number, line.value.upto) if number))


def _new_budget(context: Context, old: Token, new: Token) -> Meaning | None:
    """To "change it from 2000 to 2500" is to ask for no range."""
    return amended(new, bound="max") if old.value.number == context.criteria.rent_max else None


RANGE_RULES = (
    Rule("INSTEAD|CHANGE FIELD:rent < from+SUM to+SUM", _new_budget),
    Rule("change|raise|increase|bump < from+SUM to+SUM", _new_budget),
    Rule("from+AMOUNT:bedrooms to+AMOUNT:bare", lambda _, old, new: amended(new, unit=old.value.unit)),
    Rule("AMOUNT to+AMOUNT|tilde+AMOUNT|or+AMOUNT|and+AMOUNT", _range),
    Rule("AMOUNT:bedrooms AMOUNT:bedrooms", _rooms_side_by_side),
    Rule("SUM SUM > BREAK|SEEK|PLACE|AMOUNT:bedrooms|BOUND_AFTER", _sums_side_by_side),
    Rule("AMOUNT:line", _lines),
    Rule("METRO LINE", keeps(1)),
    Rule("LINE METRO", keeps(0)),
)
