"""Telling when the name of a compound stands for the flat on show there, as in 约青禾苑看房."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.clauses import Clause
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Intent
from agent.listings.listing import Listing


def with_flats_for_compounds(clauses: Sequence[Clause], shown: Sequence[Listing]) -> list[Clause]:
    """It does in a question or a booking, if only one of the flats is there. In a search, it is an area."""
    books = any(map(_books, clauses))
    return [
        replace(clause, tokens=tuple(_as_flat(token, shown) for token in clause.tokens))
        if clause.has(Kind.PLACE) and (books or clause.mood == "question") and not clause.has(Kind.SEEK)
        else clause
        for clause in clauses
    ]


def _books(clause: Clause) -> bool:
    has_term = any(token.value.unit in ("months", "years") for token in clause.of(Kind.AMOUNT))
    goes_to_see = clause.has(Kind.SEE) and clause.has(Kind.TIME)
    says_so = any(token.value in (Intent.VIEWING, Intent.LEASE) for token in clause.of(Kind.INTENT))
    return has_term or goes_to_see or says_so


def _as_flat(token: Token, shown: Sequence[Listing]) -> Token:
    if token.kind is not Kind.PLACE or any(place.kind != "compound" for place in token.value.places):
        return token
    ids = tuple(flat.id for flat in shown if any(place.name == flat.compound for place in token.value.places))
    return replace(token, kind=Kind.FLAT, value=ids) if len(ids) == 1 else token
