"""What the rules for numbers have in common."""

from dataclasses import replace
from typing import Any

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context

BARE = "AMOUNT:bare"
LEADING = "UNIT:floor|UNIT:bedrooms|UNIT:bathrooms"  # Units that may come before their number.
FEW = ("bedrooms", "bathrooms", "halls", "floor", "flats", "position", "line")  # Units that no large number has.


def amended(token: Token, /, **changes: Any) -> Meaning:
    return Meaning(Kind.AMOUNT, replace(token.value, **changes))


def with_bound(_context: Context, number: Token, bound: Token) -> Meaning | None:
    """A firm bound beats a vague one: "about 3000 at most" is no more than 3000."""
    if "and" in number.links and bound.kind is Kind.BOUND_EITHER and bound.start < number.start:
        return None  # "4th floor minimum and 2000"
    if bound.links == {"the"} and bound.start > number.start:
        return None  # "1 bed near the MAX line"
    if "nominal" in number.links and bound.start < number.start:
        return None  # 最高的四居
    if number.value.bound in (None, "about"):
        return amended(number, bound=bound.value)
    return Meaning(Kind.AMOUNT, number.value) if bound.value in ("about", number.value.bound) else None


def with_period(_context: Context, price: Token, period: Token) -> Meaning | None:
    return None if price.value.per else amended(price, unit="money", per=period.value)


def of_no_interest(_context: Context, number: Token, *_what: Token) -> Meaning | None:
    is_apart = number.links - {"and", "with", "for", "subject", "the", "my"}
    return None if is_apart else amended(number, unit="other")


def whole(token: Token) -> int:
    if token.kind is Kind.ORDINAL:
        return int(token.value)
    if token.value.upto or token.value.number % 1:
        raise ValueError(token.text)
    return int(token.value.number)
