"""The rules that make a number a maximum, a minimum or a step."""

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rules.engine import Rule, becomes, keeps, swapped
from agent.language.grammar.rules.quantities import BARE, amended, of_no_interest, with_bound
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context


def _with_late_bound(context: Context, number: Token, _comma: Token, bound: Token) -> Meaning | None:
    return with_bound(context, number, bound)


def _off_the_budget(context: Context, gap: Token, *_words: Token) -> Meaning | None:
    """As in "300 under budget"."""
    return None if gap.value.bound else of_no_interest(context, gap)


def _nothing_cheaper(_context: Context, _nothing: Token, price: Token) -> Meaning | None:
    """As a question, "nothing under 900?" asks for just that."""
    return amended(price) if price.value.bound in ("max", "below") else None


def _too_dear_above(_context: Context, price: Token, *_complaint: Token) -> Meaning | None:
    """As in "anything over 6000 is too much"."""
    return amended(price, bound="max") if price.value.bound == "above" else None


def _raised_to(_context: Context, _old: Token, _change: Token, new: Token) -> Meaning:
    return amended(new, bound="max")


def _in_thousands(context: Context, price: Token) -> Meaning | None:
    """The "k" of "under 1.8k" is often left off. A half may be a bathroom, unless it looks like a budget."""
    is_of_rent = price.value.bound or context.criteria.rent_max
    is_near = context.criteria.rent_max and 0.8 < price.value.number * 1000 / context.criteria.rent_max < 1.25
    half = 1 if is_near or price.value.bound in ("max", "below") else 0.5
    is_short = is_of_rent and not price.value.upto and price.value.number < 10 and price.value.number % half
    return amended(price, number=round(price.value.number * 1000)) if is_short else None


# Words that are a bound or a step only before a number.
BEFORE_A_NUMBER = (
    Rule("最小 > AMOUNT", becomes(Kind.BOUND, "min")),
    Rule("最大 > AMOUNT", becomes(Kind.BOUND, "max")),
    Rule("约 > SUM", becomes(Kind.BOUND, "about")),
    Rule("can|could|can_go > to+SUM", becomes(Kind.BOUND, "max")),
    Rule("NOT|SEEK < more|past > SUM", becomes(Kind.BOUND, "above")),
    Rule("drop > BOUND_EITHER|FIELD to+AMOUNT", becomes(Kind.CHANGE, "down")),
    Rule("drop|dropped > to+AMOUNT", becomes(Kind.INSTEAD)),
    Rule("another > SUM CHANGE|COMPARATIVE", becomes(Kind.FILLER)),
    Rule("another > SUM", becomes(Kind.CHANGE, "again")),
    Rule(f"another > {BARE} BREAK", becomes(Kind.CHANGE, "again")),
)

BOUND_RULES = (
    Rule("AMOUNT BOUND_AFTER", with_bound),
    Rule(
        "BOUND_EITHER FIELD:size_m2 > AMOUNT:sqft|AMOUNT:m2", lambda _, bound, _size: Meaning(Kind.BOUND, bound.value)
    ),
    Rule("AMOUNT BREAK:pause no_less|no_more > BREAK", _with_late_bound),
    Rule("SUM BOUND:below|BOUND:above FIELD:rent", _off_the_budget),
    Rule("多|贵 > AMOUNT", becomes(Kind.CHANGE, "up")),
    Rule(f"便宜 > {BARE}", becomes(Kind.COMPARATIVE, "cheaper")),
    Rule("BOUND_EITHER|BOUND:min|BOUND:max VERB|INSTEAD|要|需要|得有 > AMOUNT", keeps(0)),
    Rule("SUM < floor > SUM", becomes(Kind.BOUND, "min")),  # "Cap 1300 floor 900"
    Rule("BOUND_EITHER SUM > BOUND_EITHER SUM", swapped(with_bound)),
    Rule("SUM BOUND_EITHER > SUM BOUND_EITHER", with_bound),  # "900 min 1300 max"
    Rule("AMOUNT BOUND_EITHER > AMOUNT BOUND_EITHER BREAK|in+PLACE", with_bound),
    Rule("AMOUNT:sqft|AMOUNT:m2 min|minimum > AMOUNT:bedrooms", with_bound),
    Rule("BOUND_EITHER SUM", swapped(with_bound)),  # In "2 bed max 1800", it is the rent that has a maximum.
    Rule("SUM BOUND_EITHER", with_bound),
    Rule("BOUND|BOUND_EITHER AMOUNT", swapped(with_bound)),
    Rule("BOUND|BOUND_EITHER AMOUNT", swapped(with_bound)),  # "At most about 3000"
    Rule("AMOUNT BOUND_EITHER", with_bound),
    Rule("tilde+AMOUNT", lambda _, number: amended(number, bound=number.value.bound or "about")),
    Rule(f"{BARE} > BREAK", _in_thousands),
    Rule("nothing SUM > BREAK:question", _nothing_cheaper),
    Rule("没有|没 SUM > nominal+ASK", _nothing_cheaper),
    Rule("SUM is COMPARATIVE:too_dear", _too_dear_above),
    Rule("SUM is SUM", becomes(Kind.UNKNOWN)),  # "1600 is more than 1500"
    Rule("from+SUM CHANGE|INSTEAD SUM", _raised_to),  # 从六千提到七千
)
