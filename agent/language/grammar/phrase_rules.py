"""The rules that join tokens into amounts, places and references to flats. Their order matters."""

from dataclasses import replace

from agent.language.grammar.calendar_rules import CALENDAR_RULES
from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rewriting import Build, Rule
from agent.language.grammar.tokens import Amount, Kind, Name, Token
from agent.language.reading import Context

_UNIT_OF_FIELD = {"rent": "money", "size_m2": "m2", "floor": "floor", "bedrooms": "bedrooms", "bathrooms": "bathrooms"}


def _becomes(kind: Kind, value: object = None) -> Build:
    return lambda *_: Meaning(kind, value)


def _keeps(index: int) -> Build:
    return lambda _, *tokens: Meaning(tokens[index].kind, tokens[index].value)


def _swapped(build: Build) -> Build:
    return lambda context, first, second: build(context, second, first)


def _amount(amount: Amount) -> Meaning:
    return Meaning(Kind.AMOUNT, amount)


def _with_unit(_context: Context, number: Token, unit: Token) -> Meaning | None:
    amount = number.value if number.kind is Kind.AMOUNT else Amount(number.value)
    if unit.links - {"of"} or (amount.is_sum and unit.value in ("bedrooms", "bathrooms", "floor", "flats")):
        return None
    return _amount(replace(amount, unit=unit.value))


def _named_by_field(_context: Context, field: Token, number: Token) -> Meaning | None:
    unit = _UNIT_OF_FIELD.get(field.value, field.value if field.kind is Kind.UNIT else "other")
    if (unit == "money") != number.value.is_sum and unit not in ("m2", "other"):
        return None
    return _amount(replace(number.value, unit=unit))


def _with_period(_context: Context, price: Token, period: Token) -> Meaning | None:
    return None if price.value.per else _amount(replace(price.value, unit="money", per=period.value))


def _with_bound(_context: Context, number: Token, bound: Token) -> Meaning | None:
    """A firm bound beats a vague one: "about 3000 at most" is no more than 3000."""
    if number.value.bound not in (None, "about") and bound.value not in ("about", number.value.bound):
        return None
    return _amount(
        replace(number.value, bound=bound.value if number.value.bound in (None, "about") else number.value.bound)
    )


def _range(_context: Context, first: Token, second: Token) -> Meaning | None:
    low, high = first.value, second.value
    if "and" in second.links and "between" not in first.links and not (low.unit and low.unit == high.unit):
        return None
    if (low.unit and high.unit and low.unit != high.unit) or (low.unit and low.unit != "money" and high.is_sum):
        return None
    start = low.number
    for scale in (10_000, 1000, 100):  # "3-5k" shares its scale.
        if start < 100 and high.is_sum and high.number / 10 <= start * scale <= high.number:
            start *= scale
    if start >= high.number:
        return None
    return _amount(Amount(start, high.upto or high.number, high.unit or low.unit, None, high.per or low.per))


def _rooms_side_by_side(context: Context, first: Token, second: Token) -> Meaning | None:
    """一居两居都行, but not "2 bedrooms no 3 bedrooms"."""
    return _range(context, first, second) if not (first.value.bound or second.value.bound) else None


def _position(_context: Context, *tokens: Token) -> Meaning:
    number = next(token for token in tokens if token.kind in (Kind.ORDINAL, Kind.AMOUNT))
    return Meaning(Kind.FLAT, number.value if number.kind is Kind.ORDINAL else int(number.value.number))


def _position_in_answer(context: Context, number: Token) -> Meaning | None:
    return _position(context, number) if context.awaiting == "flat" and not number.value.is_sum else None


def _another_position(context: Context, _word: Token, number: Token) -> Meaning | None:
    return None if number.value.is_sum else _position(context, number)


def _flat_at(context: Context, place: Token, pointer: Token) -> Meaning | None:
    """建清园那套: the flat shown there. If there is none, it still asks about a flat and is no wish."""
    if pointer.links or pointer.value == "weak":
        return None
    names = {found.name for found in place.value.places}
    for flat in (*filter(None, [context.focus]), *context.shown):
        if names & {flat.compound, flat.neighbourhood, flat.station, flat.district, flat.city}:
            return Meaning(Kind.FLAT, flat.id)
    return Meaning(Kind.POINTER, "strong")


def _in_state(_context: Context, city: Token, *rest: Token) -> Meaning | None:
    state: Name = rest[-1].value
    if not state.state or rest[-1].links - {"in"} or not (city.value.places or city.value.elsewhere):
        return None
    return Meaning(Kind.PLACE, replace(city.value, state=state.state, doubtful=False, with_state=True))


def _narrower_place(_context: Context, wide: Token, narrow: Token) -> Meaning | None:
    """朝阳望京 means 望京, not the whole of 朝阳."""
    kinds = [{place.kind for place in token.value.places} for token in (wide, narrow)]
    if narrow.links or "district" not in kinds[0] or not kinds[1] or kinds[1] & {"city", "district"}:
        return None
    return Meaning(Kind.PLACE, narrow.value)


def _line(_context: Context, *tokens: Token) -> Meaning:
    amount = next(token.value for token in tokens if token.kind is Kind.AMOUNT)
    return Meaning(Kind.LINE, f"{amount.number:g}")


_BARE = "AMOUNT:bare"
_BEFORE, _AFTER = "BOUND|BOUND_EITHER", "BOUND_AFTER|BOUND_EITHER"

_UNITS = (
    Rule(
        f"UNIT:money {_BARE}",
        lambda context, sign, number: _with_unit(context, number, replace(sign, links=frozenset())),
    ),
    Rule(f"{_BARE} BOUND_AFTER", _with_bound),  # "3+ bedrooms", "2 or more baths"
    Rule(f"{_BARE}|AMOUNT:money UNIT:money", _with_unit),
    Rule(f"{_BARE} UNIT", _with_unit),
    Rule("ORDINAL UNIT:floor", _with_unit),
    Rule(f"UNIT:floor|UNIT:bedrooms|UNIT:bathrooms|UNIT:line {_BARE}", _named_by_field),
    Rule("AMOUNT:line", _line),
    Rule("METRO LINE", _keeps(1)),
    Rule("LINE METRO", _keeps(0)),
    Rule("AMOUNT:bedrooms AMOUNT:halls", _keeps(0)),
)

_FLATS = (
    Rule("ORDINAL one|UNIT:flats|UNIT:things|HOME", _position),
    Rule(f"#|number|option|listing {_BARE}", _another_position),
    Rule("PLACE POINTER", _flat_at),
    Rule("FLAT POINTER:strong", _keeps(0)),
    Rule("one", lambda _, one: None if one.links & {"at", "between"} else Meaning(Kind.HOME)),
)

_RANGES = (
    Rule("SUM PERIOD", _with_period),
    Rule("AMOUNT to+AMOUNT|or+AMOUNT|and+AMOUNT", _range),
    Rule("AMOUNT:bedrooms AMOUNT:bedrooms", _rooms_side_by_side),
)

_BOUNDS = (
    Rule("AMOUNT BOUND_AFTER", _with_bound),
    Rule("BOUND_EITHER SUM", _swapped(_with_bound)),  # In "2 bed max 1800", it is the rent that has a maximum.
    Rule("SUM BOUND_EITHER", _with_bound),
    Rule(f"{_BEFORE} AMOUNT", _swapped(_with_bound)),
    Rule(f"{_BEFORE} AMOUNT", _swapped(_with_bound)),  # "At most about 3000"
    Rule(f"AMOUNT {_AFTER}", _with_bound),
    Rule(f"FIELD|UNIT:floor|UNIT:bedrooms|UNIT:bathrooms {_BARE}", _named_by_field),
    Rule("BOUND_EITHER AMOUNT:money", _swapped(_with_bound)),  # "Max rent 1800"
    Rule("SUM PERIOD", _with_period),
    Rule("PERIOD SUM", _swapped(_with_period)),
    Rule("AMOUNT BOUND_AFTER", _with_bound),
)

_LEFTOVERS = (
    Rule(_BARE, _position_in_answer),
    Rule(
        "ORDINAL",
        lambda context, ordinal: (
            _position(context, ordinal)
            if "the" in ordinal.links or ordinal.text.startswith("第") or context.awaiting == "flat"
            else None
        ),
    ),
    Rule("PLACE PLACE", _in_state),
    Rule("PLACE BREAK:pause PLACE", _in_state),
    Rule("PLACE PLACE", _narrower_place),
    Rule("UNIT:bedrooms|UNIT:bathrooms|UNIT:floor", lambda _, unit: Meaning(Kind.FIELD, unit.value)),
    Rule("UNIT:m2|UNIT:sqft", _becomes(Kind.FIELD, "size_m2")),
    Rule("NOT:plain WANT", _keeps(0)),
)

RULES = (*_UNITS, *_RANGES, *_FLATS, *_BOUNDS, *CALENDAR_RULES, *_LEFTOVERS)
