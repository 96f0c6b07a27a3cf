"""Answering "which is cheaper?" from the flats on show."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.antecedents import LastMessage
from agent.language.grammar.clauses import Clause
from agent.language.grammar.tokens import Fitting, Kind, Token
from agent.language.reading import Context
from agent.listings.listing import Listing
from agent.listings.orders import field_of, leading


def with_choice_made(clauses: Sequence[Clause], last_message: LastMessage, context: Context) -> list[Clause]:
    """The question becomes one about the rent, size or metro of the flat that wins, or those that tie.

    The choice is among the flats that the message names, else those that the last one named, else those being
    compared, else all on show. With none on show, or a place in the message, it stays a question about the listings
    at large. Where no winner can be told, it is asked of each.
    """
    shown = context.shown
    which = next((token for clause in clauses for token in clause.of(Kind.WHICH)), None)
    if which is None or not shown or any(clause.has(Kind.PLACE, Kind.AMOUNT, Kind.RENTAL_TYPE) for clause in clauses):
        return list(clauses)
    named = _several_named(clauses, shown)
    among = named or _several_named(last_message(), shown) or rivals(which, context)
    is_of_some = any("两" in token.text for clause in clauses for token in clause.of(Kind.POINTER))  # 这两个
    winners = [] if is_of_some and not among else leading(among or shown, which.value)
    flat = replace(which, kind=Kind.FLAT, value=Fitting(one.id for one in winners or among or shown))
    topic = replace(which, kind=Kind.FIELD, value=field_of(which.value))

    def answered(token: Token) -> tuple[Token, ...]:
        return (flat, topic) if token is which else () if named and token.kind is Kind.FLAT else (token,)

    rows = ((tuple(new for token in clause.tokens for new in answered(token)), clause) for clause in clauses)
    return [replace(clause, tokens=tokens) for tokens, clause in rows if tokens]


def rivals(order: Token, context: Context) -> Sequence[Listing]:
    """The flats being compared. A superlative, as in "the cheapest", is of the whole list."""
    is_superlative = any(word.endswith("est") or word in ("most", "least", "最") for word in order.text.split())
    return () if is_superlative else context.compared


def _several_named(clauses: Sequence[Clause], shown: Sequence[Listing]) -> list[Listing]:
    named = {flat for clause in clauses for token in clause.of(Kind.FLAT) for flat in token.value}
    flats = [flat for at, flat in enumerate(shown) if named & {flat.id, at + 1, at - len(shown)}]
    return flats if len(flats) > 1 else []
