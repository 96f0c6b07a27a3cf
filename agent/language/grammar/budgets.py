"""Whether a sum of money is the renter's budget, or only a part of their story."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.measures import LARGEST_M2
from agent.language.grammar.tokens import Amount, Kind, Token
from agent.language.grammar.units import people_in
from agent.language.grammar.vocabulary import phrases_in, read_table
from agent.language.grammar.words import key_of
from agent.listings.criteria import Criteria

_SIGNS = (Kind.PLACE, Kind.FIELD, Kind.CHANGE, Kind.WANT, Kind.SEEK, Kind.INSTEAD)
_NO_LIKELY_RENT = 50_000  # In dollars or yuan, this is a salary or the price of a house.
_LARGEST_FEE = 250
_LEAST_NEW_BUDGET = 1 / 3  # As a share of the standing one.


def as_rent(amount: Amount, clause: Clause, clauses: Sequence[Clause], criteria: Criteria) -> Amount:
    """A sum with what the rest of the message says of it: its period, how many pay it, and which end it is."""
    periods = [word.value for word in clause.of(Kind.PERIOD) if word.value != "day"]  # Not 每天去香港.
    if periods and not (amount.per or clause.has(Kind.NOT)):
        amount = replace(amount, unit="money", per=periods[0])
    fields = {field.value for field in clause.of(Kind.FIELD)}
    is_price_floor = "floor" in fields and (criteria.rent_min or len(clause.tokens) == 2)  # "A floor of 1200"
    if not amount.bound and (is_price_floor or "rent_min" in fields):
        amount = replace(amount, bound="min")
    if amount.per == "head" and (heads := _heads(clauses, criteria)):
        amount = replace(amount, number=amount.number * heads, upto=amount.upto and amount.upto * heads, per=None)
    return amount


def _heads(clauses: Sequence[Clause], criteria: Criteria) -> float | None:
    """How many pay "800 each". Unless the renter says, there is one for each bedroom, and at least two."""
    amounts = [token.value for clause in clauses for token in clause.of(Kind.AMOUNT)]
    kinds = {token.value for clause in clauses for token in clause.of(Kind.RENTAL_TYPE) if token.stance == "wanted"}
    bedrooms = next((amount.number for amount in amounts if amount.unit == "bedrooms"), criteria.bedrooms_min)
    if "shared" in (kinds or {criteria.rental_type}) and not any(amount.unit == "bedrooms" for amount in amounts):
        return 1
    return people_in(clauses) or (None if bedrooms is None else max(bedrooms, 2))


def is_the_budget(price: Token, clause: Clause, draft: Draft) -> bool:
    """A sum among unknown words may be anything, so it needs other signs of a search around it."""
    if price.value.per == "head" or _is_too_small(price.value, clause, draft) or _is_too_large(price, clause):
        return False
    unknown = clause.of(Kind.UNKNOWN)
    if price.value.bound or not unknown or (price.value.is_named and price.start < unknown[0].start):
        return True
    if price.value.number >= _NO_LIKELY_RENT or draft.has_set("rent_max"):
        return False
    has_other_amounts = len(clause.of(Kind.AMOUNT, Kind.LAYOUT)) > 1
    has_rooms = draft.has_set("bedrooms_max") or draft.has_set("rental_type")
    if not price.value.unit and any(word.start - price.end in (0, 1) for word in unknown):  # That may be its unit.
        ends_a_chinese_search = draft.has_set("city") and has_rooms and not unknown[0].text.isascii()
        return ends_a_chinese_search or (has_other_amounts and clause.has(Kind.PLACE))
    if has_other_amounts or has_rooms or clause.has(*_SIGNS) or _is_offered(price, clause):
        return True
    before = clause.beside(price, -1)
    is_of_something = before is not None and before.kind is Kind.VERB  # "My annuity is $900"
    return draft.criteria.rent_max is None and not is_of_something and bool(price.value.unit or clause.has(Kind.HOME))


def _is_too_large(price: Token, clause: Clause) -> bool:
    """A bare "62k" is a salary. 一年12万 may be a rent, but not a month's."""
    is_a_salary = price.text.endswith("k") and not (price.value.bound or price.value.unit)
    is_by_the_year = any(one.value.unit == "years" for one in clause.of(Kind.AMOUNT))
    return price.value.number >= _NO_LIKELY_RENT and (is_a_salary or is_by_the_year)


def _is_too_small(price: Amount, clause: Clause, draft: Draft) -> bool:
    """Far below the standing budget, a sum is more likely a fee or a step, and a small bare one a size."""
    standing = draft.criteria.rent_max
    is_called_rent = any(field.value in ("rent", "rent_min") for field in clause.of(Kind.FIELD))
    is_new_search = any(draft.has_set(key) for key in ("city", "rental_type", "bedrooms_max"))
    if is_called_rent or price.upto or (price.bound in ("min", "above") and price.number > LARGEST_M2):
        return False
    if standing and standing < _NO_LIKELY_RENT and (draft.has_set("rent_max") or not is_new_search):
        return price.number < standing * _LEAST_NEW_BUDGET
    return price.unit is None and price.number <= LARGEST_M2


def _is_offered(price: Token, clause: Clause) -> bool:
    """As in "I can scrape together 900", "I'm skint so 900" and "900 and that's final"."""
    is_able = any(verb.text in ("can", "could") and "subject" in verb.links for verb in clause.of(Kind.VERB))
    stands_alone = price is clause.tokens[0] and "and" in clause.tokens[1].links
    return is_able or stands_alone or "so" in price.links


def is_a_fee(price: Token, clause: Clause) -> bool:
    """The fee is named first in 物业费每月200 and "parking under $100", but last in "1500 with utilities"."""
    before = clause.beside(price, -1)
    if before and before.kind is Kind.FEATURE and price.value.number <= _LARGEST_FEE and price.value.per != "week":
        return not price.value.is_named and not before.links
    named = [field.value for field in clause.of(Kind.FIELD) if field.start < price.start]
    return bool(named) and named[-1] in ("fees", "deposit")


def currencies_named(amounts: Sequence[Token]) -> tuple[str, ...]:
    """A sign or a word may stand for several, as "dollars" does."""
    said = " ".join(f" {amount.text} " for amount in amounts if amount.value.is_sum)
    return next((codes for name, codes in _currencies() if name in said), ())


@cache
def _currencies() -> list[tuple[str, tuple[str, ...]]]:
    table = read_table("currencies").items()
    return [(f" {key_of(name)} ", tuple(codes.split())) for codes, entry in table for name in phrases_in(entry)]
