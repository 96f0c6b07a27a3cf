"""Telling when the name of a compound stands for the flat on show there, as in 约青禾苑看房."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.clauses import Clause
from agent.language.grammar.flat_names import flats_in
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context, Intent


def with_flats_for_compounds(clauses: Sequence[Clause], context: Context) -> list[Clause]:
    """It does in a question or a booking, if only one of the flats is there. In a search, it is an area."""
    kinds = {kind for clause in clauses for kind in clause.kinds}
    goes_to_see = Kind.SEE in kinds and not kinds.isdisjoint((Kind.DAY, Kind.TIME))
    rents = any(map(_has_term, clauses)) and any(map(_takes_it, clauses))
    books = goes_to_see or rents or any(clause.books for clause in clauses)
    asks_which = any(token.value != "closed" for clause in clauses[1:2] for token in clause.of(Kind.ASK, Kind.WHICH))

    def resolved(clause: Clause) -> Clause:
        if asks_which and len(clause.tokens) > 1 and all(token.is_a_compound for token in clause.tokens):
            clause = replace(clause, mood="question")  # 青禾苑和云龙家园，哪套更安静
        if clause.has(Kind.SEEK, Kind.ASIDE) or not (books or _asks(clause)):
            return clause
        return replace(clause, tokens=tuple(_as_flat(token, context, books=books) for token in clause.tokens))

    return [resolved(clause) if clause.has(Kind.PLACE) else clause for clause in clauses]


def _has_term(clause: Clause) -> bool:
    return any(token.value.unit in ("months", "years") for token in clause.of(Kind.AMOUNT))


def _takes_it(clause: Clause) -> bool:
    """As in 那就青禾苑 and 租青禾苑."""
    verbs = (token for token in clause.tokens if token.kind is Kind.INSTEAD or token.means(Kind.WANT, "rent"))
    return any((place := clause.beside(verb, 1)) and place.is_a_compound for verb in verbs)


def _asks(clause: Clause) -> bool:
    """Neither 青禾苑多大 nor 青禾苑和康乐苑哪个好 is marked as a question."""
    compares = any(token.value == Intent.COMPARE for token in clause.of(Kind.INTENT))
    return clause.mood == "question" or compares or clause.kinds == {Kind.PLACE, Kind.FIELD}


def _as_flat(token: Token, context: Context, *, books: bool) -> Token:
    """A booking leaves a standing search as it is, even for a flat that the search would not find."""
    if not token.is_a_compound:
        return token
    names = tuple(dict.fromkeys(place.name for place in token.value.places))
    if len(ids := flats_in(token, context.shown)) == 1:
        return replace(token, kind=Kind.FLAT, value=ids)
    return replace(token, kind=Kind.COMPOUND, value=names) if books and context.criteria.stated() else token
