"""Telling when the name of a compound stands for the flat on show there, as in 约青禾苑看房."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.clauses import Clause
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Intent
from agent.listings.listing import Listing


def with_flats_for_compounds(clauses: Sequence[Clause], shown: Sequence[Listing]) -> list[Clause]:
    """It does in a question or a booking, if only one of the flats is there. In a search, it is an area."""
    kinds = {kind for clause in clauses for kind in clause.kinds}
    books = any(map(_books, clauses)) or (Kind.SEE in kinds and not kinds.isdisjoint((Kind.DAY, Kind.TIME)))
    asks_which = any(token.value != "closed" for clause in clauses[1:2] for token in clause.of(Kind.ASK, Kind.WHICH))

    def resolved(clause: Clause) -> Clause:
        if asks_which and len(clause.tokens) > 1 and all(token.is_a_compound for token in clause.tokens):
            clause = replace(clause, mood="question")  # 青禾苑和云龙家园，哪套更安静
        if clause.has(Kind.SEEK) or not (books or clause.mood == "question"):
            return clause
        return replace(clause, tokens=tuple(_as_flat(token, shown, books=books) for token in clause.tokens))

    return [resolved(clause) if clause.has(Kind.PLACE) else clause for clause in clauses]


def _books(clause: Clause) -> bool:
    has_term = any(token.value.unit in ("months", "years") for token in clause.of(Kind.AMOUNT))
    says_so = any(token.value in (Intent.VIEWING, Intent.LEASE) for token in clause.of(Kind.INTENT))
    return has_term or says_so


def _as_flat(token: Token, shown: Sequence[Listing], *, books: bool) -> Token:
    """A booking leaves a standing search as it is, even for a flat that the search would not find."""
    if not token.is_a_compound:
        return token
    ids = tuple(flat.id for flat in shown if any(place.name == flat.compound for place in token.value.places))
    if len(ids) == 1:
        return replace(token, kind=Kind.FLAT, value=ids)
    names = tuple(dict.fromkeys(place.name for place in token.value.places))
    return replace(token, kind=Kind.COMPOUND, value=names) if books and shown else token
