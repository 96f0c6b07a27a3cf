"""The rules that give a number the unit beside it."""

from dataclasses import replace
from operator import truediv

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.measures import LARGEST_M2, LEAST_YEARLY_RENT, MOST_ROOMS
from agent.language.grammar.rules.engine import Build, Rule, becomes, keeps, swapped
from agent.language.grammar.rules.quantities import BARE, FEW, LEADING, amended, of_no_interest, with_bound, with_period
from agent.language.grammar.tokens import Amount, Kind, Token
from agent.language.reading import Context

_LARGE_SQFT = 1200


def _with_unit(_context: Context, number: Token, unit: Token) -> Meaning | None:
    amount = number.value if number.kind is Kind.AMOUNT else Amount(number.value)
    follows = max(number, unit, key=lambda token: token.start)
    is_too_many = amount.is_sum or (
        unit.value in ("bedrooms", "bathrooms") and amount.number > MOST_ROOMS and follows is number
    )
    skips_a_word = unit.value == "other" and not unit.text.isascii() and unit.start > number.end + 1  # 3000 有只猫
    is_apart = skips_a_word or (unit.is_spaced and follows is unit)
    if follows.links - {"of"} or is_apart or (is_too_many and unit.value in FEW):
        return None
    return Meaning(Kind.AMOUNT, replace(amount, unit=unit.value))


def _as_money(_context: Context, number: Token) -> Meaning | None:
    return amended(number, unit="money") if number.value.is_sum else None


def _as_a_size(_context: Context, number: Token) -> Meaning | None:
    return amended(number, unit="sqft") if number.value.number > LARGEST_M2 else None


def _in_square_feet(context: Context, number: Token, sf: Token) -> Meaning | None:
    """With no city yet, "3000 sf" is as likely a rent in San Francisco."""
    is_marked = context.criteria.city or number.value.bound or number.end == sf.start
    is_size = number.value.is_sum and (is_marked or number.value.number < _LARGE_SQFT)
    return amended(number, unit="sqft") if is_size and not sf.links else None


def _door_number(context: Context, number: Token) -> Meaning | None:
    return None if number.value.is_sum and not number.value.number % 50 else of_no_interest(context, number)


def _numbered_hospital(_context: Context, number: Token, hospital: Token) -> Meaning | None:
    is_its_name = number.end == hospital.start and number.value.number % 50
    return Meaning(hospital.kind, hospital.value) if is_its_name else None


def _numbered_line(context: Context, line: Token, number: Token) -> Meaning | None:
    return _with_unit(context, number, replace(line, value="line"))


def _a_year(period: str) -> Build:
    return lambda _, term: Meaning(Kind.PERIOD, period) if term.value.number == 1 else None


def _for_the_term(_context: Context, term: Token, price: Token) -> Meaning | None:
    """一年六万 and 半年三万 are the rent of the whole term, and 租一年5000 that of a month."""
    period = {(1, "years"): "year", (6, "months"): "half"}.get((term.value.number, term.value.unit))
    is_whole = period and term.end == price.start and price.value.number >= LEAST_YEARLY_RENT
    return amended(price, unit="money", per=period) if is_whole else None


def _a_head(_context: Context, who: Token) -> Meaning | None:
    """一人两千"""
    return Meaning(Kind.PERIOD, "head") if who.value.number == 1 and not who.text.isascii() else None


def _rooms(_context: Context, count: Token, _unit: Token) -> Meaning | None:
    """两间 counts bedrooms, but 一间 is only "a"."""
    return amended(count, unit="bedrooms") if 1 < count.value.number < 10 else None


def _as_many_bathrooms(_context: Context, bedrooms: Token, _unit: Token) -> Meaning:
    return Meaning(Kind.LAYOUT, (bedrooms.value.number, bedrooms.value.number))


UNIT_RULES = (
    Rule(f"{LEADING} VERB > one", keeps(0)),
    Rule(f"metro_line|subway_line|train_line|tube_line {BARE}", _numbered_line),
    Rule(f"{BARE} 医院", _numbered_hospital),
    Rule(f"{BARE} grand", lambda _, count, grand: amended(grand, number=count.value.number * 1000)),
    Rule(f"{BARE} double_bedroom", lambda _, count, rooms: amended(rooms, number=count.value.number)),
    Rule(
        "LAYOUT UNIT:miles|UNIT:km",
        lambda _, part, unit: Meaning(Kind.AMOUNT, Amount(truediv(*part.value), unit=unit.value)),
    ),
    Rule(f"cheaper_than|pricier_than|more_expensive_than < {BARE}", _as_money),
    Rule(f"百分之 {BARE}", lambda _, _of, share: amended(share, unit="percent")),
    Rule(f"$|¥|£|€|usd|rmb|cny|UNIT:position {BARE}", swapped(_with_unit)),
    Rule(f"{BARE} BOUND_AFTER", with_bound),  # "3+ bedrooms", "2 or more baths"
    Rule(f"{BARE} sf", _in_square_feet),
    Rule("+ > FEATURE|KEYWORD|METRO|UNKNOWN|PLACE", becomes(Kind.FILLER)),  # "2 bed + parking"
    Rule("AMOUNT|UNIT|PLACE|FEATURE < + > AMOUNT", becomes(Kind.FILLER)),
    Rule("+ > AMOUNT", becomes(Kind.CHANGE, "up")),
    Rule(f"{BARE} 间", _rooms),
    Rule("AMOUNT:money UNIT:money", _with_unit),
    Rule(f"unit|suite|apt|flat {BARE} b", becomes(Kind.UNKNOWN)),
    Rule(f"{BARE} car|cars", becomes(Kind.HINT, "parking")),
    Rule(f"{BARE} UNIT", _with_unit),
    Rule(f"smaller_than|bigger_than|larger_than < {BARE}", _as_a_size),
    Rule(f"{BARE} roommates|flatmates|housemates", of_no_interest),
    Rule(f"{BARE} room", lambda context, count, room: _with_unit(context, count, replace(room, value="bedrooms"))),
    Rule("AMOUNT:km 半", lambda _, whole, _half: amended(whole, number=whole.value.number + 0.5)),
    Rule("AMOUNT:years > FIELD:rent", _a_year("term")),  # 一年房租六万, but 租一年预算5000
    Rule("FIELD:rent < AMOUNT:years > SUM", _a_year("year")),  # 预算一年六万
    Rule("AMOUNT:years|AMOUNT:months SUM", _for_the_term),
    Rule("AMOUNT:people > SUM|BOUND", _a_head),
    Rule("ORDINAL < 个房间", becomes(Kind.UNIT, "things")),
    Rule("ORDINAL UNIT:floor|UNIT:bathrooms|UNIT:bedrooms", _with_unit),
    Rule(f"{LEADING}|UNIT:line {BARE}", swapped(_with_unit)),
    Rule("AMOUNT:bedrooms AMOUNT:halls", keeps(0)),
    Rule("AMOUNT:bedrooms and+UNIT:bathrooms", _as_many_bathrooms),
    Rule("SUM PERIOD", with_period),
    Rule("AMOUNT:days|AMOUNT:other PERIOD", keeps(0)),  # "4 days a week"
    Rule(f"{BARE} 升", of_no_interest),
    Rule(f"unit|suite|apt < {BARE}", _door_number),
)
