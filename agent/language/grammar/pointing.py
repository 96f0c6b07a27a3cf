"""Which flats a message is about."""

from collections.abc import Sequence
from typing import NamedTuple

from agent.language.grammar.clauses import Clause
from agent.language.grammar.tokens import Fitting, Kind, Token
from agent.language.reading import Context, Intent


class FlatsMeant(NamedTuple):
    ids: tuple[str, ...] = ()
    missing_position: int | None = None  # One that the list does not have.
    is_unclear: bool = False  # Some one flat is meant, and it need not be the one in focus.


def flats_meant(clauses: Sequence[Clause], context: Context, *, asks: bool) -> FlatsMeant:
    """Those that it names or, failing that, points at. If it `asks` about a flat, it need not even point."""
    booking = [clause for clause in clauses if clause.books]
    if named := _flats_in(booking) or _flats_in(clauses):  # One that is only mentioned is not booked.
        return _resolved(named, context)
    if any(clause.has(Kind.COMPOUND) for clause in clauses):
        return FlatsMeant()
    if context.compared and _is_of_the_pair(clauses):
        return FlatsMeant(tuple(flat.id for flat in context.compared))
    if asks and any(map(_is_of_them_all, clauses)):
        return FlatsMeant(tuple(flat.id for flat in context.shown))
    points = any(token.stance == "wanted" for clause in clauses for token in clause.of(Kind.POINTER))
    if context.focus and (points or asks):
        return FlatsMeant((context.focus.id,))
    may_name_another = len(context.shown) > 1 and any(clause.has(Kind.UNKNOWN) for clause in booking)
    return FlatsMeant(is_unclear=may_name_another)


def _is_of_the_pair(clauses: Sequence[Clause]) -> bool:
    """As in "compare these two", but not in "I don't like these two, show more"."""
    tokens = [token for clause in clauses for token in clause.tokens]
    several = (token.text.split() for token in tokens if token.means(Kind.POINTER, "several"))
    moves_on = any(token.kind is Kind.NOT or token.means(Kind.INTENT, Intent.MORE) for token in tokens)
    return not moves_on and any(not {"two", "both", "两", "俩"}.isdisjoint(words) for words in several)


def _flats_in(clauses: Sequence[Clause]) -> list[Token]:
    return [token for clause in clauses for token in clause.of(Kind.FLAT) if token.stance == "wanted"]


def _resolved(named: Sequence[Token], context: Context) -> FlatsMeant:
    shown, ids, missing = context.shown, [], None
    for flat in (flat for token in named for flat in token.value):
        if isinstance(flat, str):
            ids.append(flat)
        elif 0 < abs(flat) <= len(shown):
            ids.append(shown[flat - 1 if flat > 0 else flat].id)
        else:
            missing = abs(flat)
    is_described = any(isinstance(token.value, Fitting) for token in named)
    return FlatsMeant(tuple(dict.fromkeys(ids)), missing, is_unclear=is_described and len(set(ids)) != 1)


def _is_of_them_all(clause: Clause) -> bool:
    """As in "which has a lift?" and 这些都是整租吗. "Which district…?" is of no flat."""
    asks_which = any(
        token.text.startswith(("which o", "哪 个", "哪 套", "哪 一", "哪 几")) for token in clause.of(Kind.ASK)
    )
    is_of_a_trait = clause.has(Kind.FEATURE, Kind.AMOUNT) and not clause.has(Kind.PLACE, Kind.FIELD, Kind.UNKNOWN)
    ranks_them = any(token.text.startswith("which has") for token in clause.of(Kind.ASK))
    return (
        ranks_them
        or (asks_which and is_of_a_trait)
        or any(token.value == "several" for token in clause.of(Kind.POINTER))
    )
