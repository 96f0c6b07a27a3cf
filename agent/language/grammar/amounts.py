"""What an amount is: a measure, a count of results, or a share of the budget."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.bounds import read_measure
from agent.language.grammar.budgets import as_rent
from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.measures import measure
from agent.language.grammar.tokens import Amount, Kind, Token
from agent.language.grammar.units import implied_unit, people_in

_MOST_RESULTS = 20
_LONGEST_TERM = 1000  # In years. Anything more is a year of the calendar.


def read_amount(token: Token, clause: Clause, clauses: Sequence[Clause], draft: Draft) -> None:
    amount: Amount = token.value
    if amount.unit is None and _counts_flats(token, clause):
        amount = replace(amount, unit="flats")
    elif amount.unit in (None, "things"):
        amount = replace(amount, unit=implied_unit(token, clause, clauses, draft.criteria))
    if amount.unit == "room_each":
        amount = _bedrooms_for_all(clauses)
    if amount.per == "head" and draft.has_set("rent_max"):
        return  # 总共一万二，每人四千 only divides the budget.
    if amount.is_sum:
        amount = as_rent(amount, clause, clauses, draft.criteria)
    if amount.unit in ("flats", "things"):
        _read_count(amount, clause, draft)
    elif amount.unit == "percent":
        _read_percentage(token, clause, draft)
    elif measured := measure(amount):
        read_measure(replace(token, value=amount), *measured, clause, clauses, draft)
    elif (
        amount.unit in (None, "year_built")
        or _limits_a_fee(amount)
        or (amount.unit == "years" and amount.number > _LONGEST_TERM)
    ):
        draft.unused.append(token)


def _limits_a_fee(amount: Amount) -> bool:
    """The criteria have no condition for "deposit under 500", and the renter must be told so."""
    return amount.unit == "other" and amount.is_named and amount.bound in ("max", "below")


def _bedrooms_for_all(clauses: Sequence[Clause]) -> Amount:
    """What "a bedroom each" comes to. It stays unread if the renter counts neither the people nor the rooms."""
    if any(token.value.unit == "bedrooms" for clause in clauses for token in clause.of(Kind.AMOUNT)):
        return Amount(1, unit="other")
    people = people_in(clauses)
    return Amount(people, unit="bedrooms") if people else Amount(1)


def _counts_flats(token: Token, clause: Clause) -> bool:
    """As in "the 3 cheapest" and "find me 10 flats"."""
    following = clause.beside(token, 1)
    is_plain = not (token.value.is_sum or token.value.bound or token.links - {"the"})
    return is_plain and following is not None and following.kind in (Kind.SORT, Kind.HOME) and not following.links


def _read_percentage(token: Token, clause: Clause, draft: Draft) -> None:
    sign = clause.direction
    if sign and draft.criteria.rent_max and not clause.has(Kind.UNKNOWN):
        draft.set("rent_max", round(draft.criteria.rent_max * (1 + sign * min(token.value.number, 99) / 100)))
    else:
        draft.unused.append(token)


def _read_count(amount: Amount, clause: Clause, draft: Draft) -> None:
    """找一套 is "find a flat", and no wish for a list of one."""
    if 1 < amount.number <= _MOST_RESULTS and (amount.unit != "things" or clause.has(Kind.SEEK, Kind.SORT)):
        draft.set("count", int(amount.upto or amount.number))
