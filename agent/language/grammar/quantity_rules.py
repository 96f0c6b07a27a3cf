"""The rules that give a number its unit, its range and its bound."""

from dataclasses import replace
from operator import truediv

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.measures import LARGEST_M2, MOST_ROOMS
from agent.language.grammar.rewriting import Rule, becomes, keeps, swapped
from agent.language.grammar.tokens import SMALLEST_RENT, Amount, Kind, Token
from agent.language.reading import Context

_UNIT_OF_FIELD = {"rent": "money", "size_m2": "m2", "floor": "floor", "description": "year_built"}
_FEW = ("bedrooms", "bathrooms", "halls", "floor", "flats", "position", "line")
_LARGE_SQFT = 1200
_NO_FLAT_M2 = 1000


def _amount(amount: Amount) -> Meaning:
    return Meaning(Kind.AMOUNT, amount)


def _as_money(_context: Context, number: Token) -> Meaning | None:
    return _amount(replace(number.value, unit="money")) if number.value.is_sum else None


def _as_a_size(_context: Context, number: Token) -> Meaning | None:
    return _amount(replace(number.value, unit="sqft")) if number.value.number > LARGEST_M2 else None


def _with_unit(_context: Context, number: Token, unit: Token) -> Meaning | None:
    amount = number.value if number.kind is Kind.AMOUNT else Amount(number.value)
    follows = max(number, unit, key=lambda token: token.start)
    is_too_many = amount.is_sum or (
        unit.value in ("bedrooms", "bathrooms") and amount.number > MOST_ROOMS and follows is number
    )
    skips_a_word = unit.value == "other" and not unit.text.isascii() and unit.start > number.end + 1  # 3000 有只猫
    is_apart = skips_a_word or (unit.is_spaced and follows is unit)
    if follows.links - {"of"} or is_apart or (is_too_many and unit.value in _FEW):
        return None
    return _amount(replace(amount, unit=unit.value))


def _of_field(_context: Context, field: Token, number: Token) -> Meaning | None:
    """A number beside "deposit" or "zip code" is of that, and so no budget."""
    unit = field.value if field.kind is Kind.UNIT else _UNIT_OF_FIELD.get(field.value, "other")
    if unit == "m2" and number.value.number > LARGEST_M2 and field.text.isascii():
        unit = "sqft"
    is_out_of_scale = unit in _FEW if number.value.is_sum else unit == "money"
    is_out_of_scale |= unit == "m2" and number.value.number >= _NO_FLAT_M2
    is_apart = ("any" in field.links and not (unit == "floor" and number.value.bound)) or "so" in number.links
    return None if is_out_of_scale or is_apart else _amount(replace(number.value, unit=unit))


def _of_heading(context: Context, field: Token, _comma: Token, number: Token) -> Meaning | None:
    return _of_field(context, field, number)


def _before_field(context: Context, number: Token, field: Token) -> Meaning | None:
    is_apart = field.is_spaced or field.links - {"for", "the", "of", "in", "nominal"}
    return None if is_apart else _of_field(context, field, number)


def _with_period(_context: Context, price: Token, period: Token) -> Meaning | None:
    return None if price.value.per else _amount(replace(price.value, unit="money", per=period.value))


def _with_bound(_context: Context, number: Token, bound: Token) -> Meaning | None:
    """A firm bound beats a vague one: "about 3000 at most" is no more than 3000."""
    if "and" in number.links and bound.kind is Kind.BOUND_EITHER and bound.start < number.start:
        return None  # "4th floor minimum and 2000"
    if number.value.bound in (None, "about"):
        return _amount(replace(number.value, bound=bound.value))
    return _amount(number.value) if bound.value in ("about", number.value.bound) else None


def _range(_context: Context, first: Token, second: Token) -> Meaning | None:
    low, high = first.value, second.value
    is_list = "and" in second.links and "between" not in first.links and not (low.unit and low.unit == high.unit)
    if is_list or not _are_of_one_kind(low, high):
        return None
    end = high.upto or high.number
    start = _scaled(low.number, end) if high.is_sum else low.number
    is_backwards = start >= end and not second.links & {"or", "and"}
    if is_backwards or (high.is_sum and start < SMALLEST_RENT):
        return None
    start, end = min(start, end), max(low.upto or start, end)
    return _amount(Amount(start, end, unit=high.unit or low.unit, per=high.per or low.per))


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


def _rooms(_context: Context, count: Token, _unit: Token) -> Meaning | None:
    """两间 counts bedrooms, but 一间 is only "a"."""
    return _amount(replace(count.value, unit="bedrooms")) if 1 < count.value.number < 10 else None


def _rooms_side_by_side(context: Context, first: Token, second: Token) -> Meaning | None:
    """一居两居都行 needs no word for "or"."""
    return _range(context, first, replace(second, links=frozenset({"or"}))) if first.end == second.start else None


def _as_many_bathrooms(_context: Context, bedrooms: Token, _unit: Token) -> Meaning:
    return Meaning(Kind.LAYOUT, (bedrooms.value.number, bedrooms.value.number))


def _of_no_interest(_context: Context, number: Token, *_what: Token) -> Meaning | None:
    is_apart = number.links - {"and", "with", "for", "subject", "the", "my"}
    return None if is_apart else _amount(replace(number.value, unit="other"))


def _counted(_context: Context, count: Token, things: Token) -> Meaning | None:
    """Two cats ask no more of a flat than one does."""
    return None if count.value.is_sum or things.links else Meaning(things.kind, things.value)


def _lower_bound(_context: Context, price: Token) -> Meaning | None:
    return None if price.value.upto or price.value.bound else _amount(replace(price.value, bound="min"))


def _raised_to(_context: Context, _old: Token, _change: Token, new: Token) -> Meaning:
    return _amount(replace(new.value, bound="max"))


def _how_many_flats(_context: Context, count: Token) -> Meaning | None:
    return None if count.value.is_sum or count.links else _amount(replace(count.value, unit="flats"))


def _lines(_context: Context, line: Token) -> Meaning:
    return Meaning(Kind.LINE, tuple(f"{number:g}" for number in (line.value.number, line.value.upto) if number))


def _in_square_feet(context: Context, number: Token, sf: Token) -> Meaning | None:
    """With no city yet, "3000 sf" is as likely a rent in San Francisco."""
    is_size = number.value.is_sum and (context.criteria.city or number.value.number < _LARGE_SQFT or number.value.bound)
    return _amount(replace(number.value, unit="sqft")) if is_size and not sf.links else None


def _year_or_postcode(_context: Context, number: Token) -> Meaning | None:
    """Neither "in 2027" nor "in 78704" is a budget, though a round sum may be."""
    is_odd_figure = number.text.isdigit() and number.value.is_sum and number.value.number % 50
    return _amount(replace(number.value, unit="other")) if is_odd_figure else None


def _in_thousands(context: Context, price: Token) -> Meaning | None:
    """The "k" of "under 1.8k" is often left off. A half may be a bathroom, unless it is a maximum."""
    is_of_rent = price.value.bound or context.criteria.rent_max
    half = 1 if price.value.bound in ("max", "below") else 0.5
    is_short = is_of_rent and not price.value.upto and price.value.number < 10 and price.value.number % half
    return _amount(replace(price.value, number=round(price.value.number * 1000))) if is_short else None


_BARE = "AMOUNT:bare"
_LEADING = "UNIT:floor|UNIT:bedrooms|UNIT:bathrooms"

UNIT_RULES = (
    Rule("one > UNIT:floor", becomes(Kind.HOME)),  # "One that's level 5" is not on level one.
    Rule(f"{_LEADING} VERB > one", keeps(0)),
    Rule(f"{_LEADING} one > BREAK", swapped(_with_unit)),
    Rule("最小 > AMOUNT", becomes(Kind.BOUND, "min")),
    Rule("最大 > AMOUNT", becomes(Kind.BOUND, "max")),
    Rule(f"{_BARE} grand", lambda _, count, grand: _amount(replace(grand.value, number=count.value.number * 1000))),
    Rule("drop > BOUND_EITHER|FIELD to+AMOUNT", becomes(Kind.CHANGE, "down")),
    Rule("drop|dropped > to+AMOUNT", becomes(Kind.INSTEAD)),
    Rule("another > SUM CHANGE|COMPARATIVE", becomes(Kind.FILLER)),
    Rule("CHANGE < another > SUM", becomes(Kind.FILLER)),
    Rule("another > SUM", becomes(Kind.CHANGE, "again")),
    Rule("NOT|SEEK < more|past > SUM", becomes(Kind.BOUND, "above")),
    Rule(f"{_BARE} double_bedroom", lambda _, count, rooms: _amount(replace(rooms.value, number=count.value.number))),
    Rule("LAYOUT UNIT:miles|UNIT:km", lambda _, part, unit: _amount(Amount(truediv(*part.value), unit=unit.value))),
    Rule(f"cheaper_than|pricier_than|more_expensive_than < {_BARE}", _as_money),
    Rule(f"百分之 {_BARE}", lambda _, _of, share: _amount(replace(share.value, unit="percent"))),
    Rule("can|could|can_go > to+SUM", becomes(Kind.BOUND, "max")),
    Rule("约 > SUM", becomes(Kind.BOUND, "about")),
    Rule(f"$|¥|£|€|usd|rmb|cny|UNIT:position {_BARE}", swapped(_with_unit)),
    Rule(f"{_BARE} BOUND_AFTER", _with_bound),  # "3+ bedrooms", "2 or more baths"
    Rule(f"{_BARE} sf", _in_square_feet),
    Rule("+ > FEATURE|KEYWORD|METRO|UNKNOWN|PLACE", becomes(Kind.FILLER)),  # "2 bed + parking"
    Rule("AMOUNT|UNIT|PLACE|FEATURE < + > AMOUNT", becomes(Kind.FILLER)),
    Rule("+ > AMOUNT", becomes(Kind.CHANGE, "up")),
    Rule(f"{_BARE}|AMOUNT:money UNIT:money", _with_unit),
    Rule(f"{_BARE} 间", _rooms),
    Rule(f"{_BARE} UNIT", _with_unit),
    Rule(f"smaller_than|bigger_than|larger_than < {_BARE}", _as_a_size),
    Rule(f"{_BARE} roommates|flatmates|housemates", _of_no_interest),
    Rule(f"{_BARE} room", lambda context, count, room: _with_unit(context, count, replace(room, value="bedrooms"))),
    Rule("AMOUNT:km 半", lambda _, whole, _half: _amount(replace(whole.value, number=whole.value.number + 0.5))),
    Rule("AMOUNT:years > FIELD:rent", lambda _, term: Meaning(Kind.PERIOD, "year") if term.value.number == 1 else None),
    Rule("AMOUNT:people > SUM|BOUND", lambda _, who: Meaning(Kind.PERIOD, "head") if who.value.number == 1 else None),
    Rule("ORDINAL UNIT:floor|UNIT:bathrooms|UNIT:bedrooms", _with_unit),
    Rule(f"{_LEADING}|UNIT:line {_BARE}", swapped(_with_unit)),
    Rule("AMOUNT:bedrooms AMOUNT:halls", keeps(0)),
    Rule("AMOUNT:bedrooms and+UNIT:bathrooms", _as_many_bathrooms),
    Rule("SUM PERIOD", _with_period),
    Rule("from+AMOUNT:bedrooms to+AMOUNT:bare", lambda _, old, new: _amount(replace(new.value, unit=old.value.unit))),
    Rule("AMOUNT to+AMOUNT|tilde+AMOUNT|or+AMOUNT|and+AMOUNT", _range),
    Rule("AMOUNT:bedrooms AMOUNT:bedrooms", _rooms_side_by_side),
    Rule("AMOUNT:line", _lines),
    Rule(f"unit|suite|apt < {_BARE}", _of_no_interest),
    Rule("METRO LINE", keeps(1)),
    Rule("LINE METRO", keeps(0)),
)

BOUND_RULES = (
    Rule("AMOUNT BOUND_AFTER", _with_bound),
    Rule(
        "AMOUNT BREAK:pause no_less|no_more > BREAK",
        lambda context, number, _, bound: _with_bound(context, number, bound),
    ),
    Rule("SUM BOUND:below|BOUND:above FIELD:rent", _of_no_interest),  # "300 under budget"
    Rule("多|贵 > AMOUNT", becomes(Kind.CHANGE, "up")),
    Rule("BOUND_EITHER|BOUND:min|BOUND:max VERB|INSTEAD > AMOUNT", keeps(0)),
    Rule("AMOUNT BOUND_EITHER > AMOUNT BOUND_EITHER BREAK|in+PLACE", _with_bound),  # "900 min 1300 max"
    Rule("BOUND_EITHER SUM", swapped(_with_bound)),  # In "2 bed max 1800", it is the rent that has a maximum.
    Rule("SUM BOUND_EITHER", _with_bound),
    Rule("BOUND|BOUND_EITHER AMOUNT", swapped(_with_bound)),
    Rule("BOUND|BOUND_EITHER AMOUNT", swapped(_with_bound)),  # "At most about 3000"
    Rule("AMOUNT BOUND_EITHER", _with_bound),
    Rule("tilde+AMOUNT", lambda _, number: _amount(replace(number.value, bound=number.value.bound or "about"))),
    Rule(f"{_BARE} > BREAK", _in_thousands),
    Rule("SUM is SUM", becomes(Kind.UNKNOWN)),  # "1600 is more than 1500"
    Rule("from+SUM CHANGE|INSTEAD SUM", _raised_to),  # 从六千提到七千
    Rule("from+AMOUNT:bare", _year_or_postcode),
    Rule("from+SUM", _lower_bound),
    Rule(f"SEEK < {_BARE} > BREAK", _how_many_flats),
    Rule(f"便宜 > {_BARE}", becomes(Kind.COMPARATIVE, "cheaper")),
    Rule(f"FIELD|{_LEADING} VERB|MUST > {_BARE}", keeps(0)),
    Rule(
        "SUM ASIDE:money|i_paid|i_pay > BREAK|WANT|SEEK|PLACE|KEYWORD|MOVE_IN|UNKNOWN|NOT|for+FIELD|and+AMOUNT",
        _of_no_interest,
    ),  # "A 28k stipend"
    Rule("SUM FIELD:rent", _before_field),
    Rule(f"FIELD:rent|FIELD:size_m2|FIELD:floor|FIELD:description|UNIT:sqft|{_LEADING} {_BARE}", _of_field),
    Rule(f"{_LEADING}|FIELD:size_m2 BREAK:pause {_BARE} > BREAK", _of_heading),  # "Bathrooms, at least two"
    Rule("FIELD:deposit|FIELD:fees|FIELD:address|FIELD:contact SUM", _of_field),
    Rule("SUM FIELD:deposit|FIELD:fees", _before_field),
    Rule("BOUND_EITHER AMOUNT:money", swapped(_with_bound)),  # "Min rent 800"
    Rule("SUM PERIOD", _with_period),  # Again, for "1800 max a month".
    Rule("PERIOD SUM", swapped(_with_period)),
    Rule("AMOUNT BOUND_AFTER|BOUND_EITHER", _with_bound),
    Rule(f"{_BARE} FEATURE|HINT", _counted),
    Rule("in+AMOUNT:bare", _year_or_postcode),
    Rule(
        "PLACE < AMOUNT:bare", lambda context, code: _year_or_postcode(context, code) if len(code.text) == 5 else None
    ),
    Rule("MOVE_IN < AMOUNT:bare", _year_or_postcode),
)
