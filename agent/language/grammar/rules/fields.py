"""The rules that tell what a number is of by the words around it, which keeps most numbers out of the budget."""

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.measures import LARGEST_M2
from agent.language.grammar.rules.engine import Rule, becomes, keeps, swapped
from agent.language.grammar.rules.quantities import BARE, FEW, LEADING, amended, of_no_interest, with_bound, with_period
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context

_UNIT_OF_FIELD = {"rent": "money", "size_m2": "m2", "floor": "floor", "description": "year_built"}
_NO_FLAT_M2 = 1000
_LONGEST_WALK_M = 1000
_AFTER_INCOME = "BREAK|WANT|SEEK|PLACE|KEYWORD|MOVE_IN|UNKNOWN|NOT|for+FIELD|and+AMOUNT"


def _of_field(_context: Context, field: Token, number: Token) -> Meaning | None:
    """A number beside "deposit" or "zip code" is of that, and so no budget."""
    unit = field.value if field.kind is Kind.UNIT else _UNIT_OF_FIELD.get(field.value, "other")
    if unit == "m2" and number.value.number > LARGEST_M2 and field.text.isascii():
        unit = "sqft"
    is_out_of_scale = unit in FEW if number.value.is_sum else unit == "money"
    is_out_of_scale |= unit == "m2" and number.value.number >= _NO_FLAT_M2
    is_apart = ("any" in field.links and not (unit == "floor" and number.value.bound)) or "so" in number.links
    return None if is_out_of_scale or is_apart else amended(number, unit=unit, is_named=True)


def _of_heading(context: Context, field: Token, _comma: Token, number: Token) -> Meaning | None:
    return _of_field(context, field, number)


def _before_field(context: Context, number: Token, field: Token) -> Meaning | None:
    is_after_a_gap = not field.text.isascii() and field.start > number.end and not field.links  # 房租2k 押金别超4k
    is_apart = is_after_a_gap or field.links - {
        "for",
        "the",
        "of",
        "in",
        "nominal",
    }
    return None if is_apart else _of_field(context, field, number)


def _straight_after_field(context: Context, field: Token, number: Token) -> Meaning | None:
    """The budget of 工资8000预算3000 is the second sum."""
    return _of_field(context, field, number) if field.end == number.start and not field.text.isascii() else None


def _larger_size(_context: Context, low: Token, high: Token) -> Meaning | None:
    """The 120 of 面积90到120 was too like a sum for the rules of ranges."""
    return amended(low, upto=high.value.number) if low.value.number < high.value.number <= LARGEST_M2 else None


def _how_many_flats(_context: Context, count: Token) -> Meaning | None:
    return None if count.value.is_sum or count.value.bound or count.links else amended(count, unit="flats")


def _counted(_context: Context, count: Token, things: Token) -> Meaning | None:
    """Two cats ask no more of a flat than one does."""
    return None if count.value.is_sum or things.links else Meaning(things.kind, things.value)


def _metres_to_the_metro(_context: Context, number: Token) -> Meaning | None:
    """地铁800 is a walk, and 近地铁3000 a rent."""
    is_a_walk = number.value.is_sum and number.value.number <= _LONGEST_WALK_M and not number.links
    return amended(number, unit="metres") if is_a_walk else None


def _year_or_postcode(_context: Context, number: Token) -> Meaning | None:
    """Neither "in 2027" nor "in 78704" is a budget, though a round sum may be."""
    is_odd_figure = number.text.isdigit() and number.value.is_sum and number.value.number % 50
    return amended(number, unit="other") if is_odd_figure else None


def _postcode(context: Context, number: Token) -> Meaning | None:
    return _year_or_postcode(context, number) if len(number.text) == 5 else None


def _street_address(_context: Context, number: Token, name: Token, _street: Token) -> Meaning | None:
    return Meaning(Kind.UNKNOWN) if name.start == number.end + 1 and not number.value.bound else None


def _lower_bound(_context: Context, price: Token) -> Meaning | None:
    return None if price.value.upto or price.value.bound else amended(price, bound="min")


FIELD_RULES = (
    Rule("my+UNIT:other|my+UNKNOWN < cost|costs > SUM", becomes(Kind.ASIDE, "money")),  # "My car cost 4000"
    Rule(f"SEEK < {BARE} > BREAK", _how_many_flats),
    Rule(f"FIELD|{LEADING} VERB|MUST > {BARE}", keeps(0)),
    Rule(f"SUM ASIDE:money|i_paid|i_pay > {_AFTER_INCOME}", of_no_interest),  # "A 28k stipend"
    Rule("SUM < FIELD:rent SUM", _straight_after_field),
    Rule("SUM FIELD:rent", _before_field),
    Rule(f"FIELD:rent|FIELD:size_m2|FIELD:floor|FIELD:description|UNIT:sqft|{LEADING} {BARE}", _of_field),
    Rule(f"AMOUNT:m2 to+{BARE}", _larger_size),
    Rule(f"{LEADING}|FIELD:size_m2 BREAK:pause {BARE} > BREAK", _of_heading),  # "Bathrooms, at least two"
    Rule("FIELD:deposit|FIELD:fees|FIELD:address|FIELD:contact SUM", _of_field),
    Rule("SUM FIELD:deposit|FIELD:fees", _before_field),
    Rule("BOUND_EITHER AMOUNT:money", swapped(with_bound)),  # "Min rent 800"
    Rule("SUM PERIOD", with_period),  # Again, for "1800 max a month".
    Rule("PERIOD SUM", swapped(with_period)),
    Rule("AMOUNT BOUND_AFTER|BOUND_EITHER", with_bound),
    Rule(f"{BARE} FEATURE|HINT", _counted),
    Rule(f"in+{BARE}|from+{BARE}", _year_or_postcode),
    Rule(f"地铁 < {BARE}", _metres_to_the_metro),
    Rule(f"credit {BARE}", lambda context, _, score: of_no_interest(context, score)),
    Rule(f"MOVE_IN < {BARE}", _year_or_postcode),
    Rule(BARE, _postcode),
    Rule(f"{BARE} UNKNOWN street|st|avenue|ave", _street_address),
    Rule("from+SUM", _lower_bound),
)
