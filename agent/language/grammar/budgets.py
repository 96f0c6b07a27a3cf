"""Whether a sum of money is the renter's budget, or only a part of their story."""

from agent.language.grammar.clauses import Clause
from agent.language.grammar.tokens import Kind, Token
from agent.listings.criteria import Criteria

_SIGNS = (Kind.PLACE, Kind.FIELD, Kind.CHANGE, Kind.WANT, Kind.SEEK, Kind.INSTEAD)
_NO_LIKELY_RENT = 50_000  # In dollars or yuan, this is a salary or the price of a house.


def is_the_budget(price: Token, clause: Clause, criteria: Criteria) -> bool:
    """A sum among unknown words may be anything, so it needs other signs of a search around it."""
    if price.value.per == "head" and (criteria.bedrooms_min or 0) > 1 and criteria.rental_type != "shared":
        return False  # Nothing says how many will share the rent.
    if price.value.number >= _NO_LIKELY_RENT and any(one.value.unit == "years" for one in clause.of(Kind.AMOUNT)):
        return False  # 一年12万 may be a rent, but not a month's.
    unknown = clause.of(Kind.UNKNOWN)
    if price.value.bound or not unknown:
        return True
    if price.value.number >= _NO_LIKELY_RENT:
        return False
    has_other_amounts = len(clause.of(Kind.AMOUNT, Kind.LAYOUT)) > 1
    if not price.value.unit and any(word.start - price.end in (0, 1) for word in unknown):  # That may be its unit.
        return has_other_amounts and clause.has(Kind.PLACE)
    if has_other_amounts or clause.has(*_SIGNS) or _is_offered(price, clause):
        return True
    before = clause.beside(price, -1)
    is_of_something = before is not None and before.kind is Kind.VERB  # "My annuity is $900"
    return criteria.rent_max is None and not is_of_something and bool(price.value.unit or clause.has(Kind.HOME))


def _is_offered(price: Token, clause: Clause) -> bool:
    """As in "I can scrape together 900", "I'm skint so 900" and "900 and that's final"."""
    is_able = any(verb.text in ("can", "could") and "subject" in verb.links for verb in clause.of(Kind.VERB))
    stands_alone = price is clause.tokens[0] and "and" in clause.tokens[1].links
    return is_able or stands_alone or "so" in price.links


def is_a_fee(price: Token, clause: Clause) -> bool:
    """The fee is named first in 物业费每月200, and only afterwards in "1500 with utilities"."""
    named = [field.value for field in clause.of(Kind.FIELD) if field.start < price.start]
    return bool(named) and named[-1] in ("fees", "deposit")
