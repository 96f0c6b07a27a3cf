"""Changes that are worded by what the search was or is: "back to the old budget", "only keep the laundry"."""

from collections.abc import Sequence

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.measures import KEYS_OF_FIELD
from agent.language.grammar.tokens import CONDITIONS, Kind, Token
from agent.language.reading import Context
from agent.listings.criteria import Criteria

# In both, the city comes first, so that it clears no area that was put back.
_WHERE = ("city", "state", "areas", "not_areas")
_EVERYTHING = tuple(Criteria.model_fields)
_BESIDE_A_PLAIN_UNDO = {
    *(Kind.UNDO, Kind.POINTER, Kind.INSTEAD, Kind.WANT, Kind.INTENT, Kind.VERB, Kind.WAIVE, Kind.CANCEL, Kind.ASK),
}
_LISTS = ("areas", "features")


def read_undoing(clauses: Sequence[Clause], context: Context, draft: Draft) -> None:
    """Put back the fields that are named or, with none, all of them. A new value says all that is needed."""
    past, is_asked = context.past, context.awaiting not in (None, "city")  # "Go back" may be out of a booking.
    undoing = [clause for clause in clauses if clause.mood == "wish" and _is_undoing(clause)]
    named = [(field, clause) for clause in undoing for field in clause.of(Kind.FIELD) if field.value in KEYS_OF_FIELD]
    for field, clause in named:
        keys = _WHERE if field.value in ("city", "district") else KEYS_OF_FIELD[field.value]
        if not any(operation.key in keys for operation in draft.operations):
            _restore(keys, clause.of(Kind.UNDO)[0], past, draft)
    if undoing and not named and not draft.operations and undoing[0].kinds <= _BESIDE_A_PLAIN_UNDO and not is_asked:
        _restore(_EVERYTHING, undoing[0].of(Kind.UNDO)[0], past, draft)


def _is_undoing(clause: Clause) -> bool:
    return (
        clause.has(Kind.UNDO) and not clause.has(Kind.NOT) and (clause.has(Kind.FIELD) or not clause.has(*CONDITIONS))
    )


def _restore(keys: Sequence[str], undo: Token, past: Sequence[Criteria], draft: Draft) -> None:
    def values(criteria: Criteria) -> list[object]:
        return [getattr(criteria, key) for key in keys]

    others = [criteria for criteria in past if values(criteria) != values(draft.criteria)]
    with_values = [criteria for criteria in others if any(values(criteria)) and keys != _EVERYTHING]
    others = with_values[:1] if undo.value == "first" else with_values or others
    if not others:
        draft.unused.append(undo)
        return
    for key, value in zip(keys, values(others[-1]), strict=True):
        if value != getattr(draft.criteria, key):
            draft.restore(key, value)


def read_keeping(clauses: Sequence[Clause], draft: Draft, standing: Criteria) -> None:
    """Of several features that stand, drop all but those that are kept."""
    words = [token for clause in clauses if clause.mood == "wish" for token in clause.of(Kind.ONLY)]
    named = [token for clause in clauses for token in clause.of(Kind.FEATURE) if token.stance == "wanted"]
    kept = {token.value for token in named}
    if words and kept and kept < set(standing.features):
        for feature in set(standing.features) - kept:
            draft.remove("features", feature)
    elif not draft.operations:
        draft.unused += words


def read_both(clauses: Sequence[Clause], past: Sequence[Criteria], draft: Draft) -> None:
    """After one area or feature took the place of another, "I want both" brings that back."""
    words = [token for clause in clauses for token in clause.of(Kind.ALSO) if token.value == "both"]
    if not words or any(operation.key in _LISTS for operation in draft.operations):
        return
    for then in reversed(past[-2:]):
        gone = [
            (key, item) for key in _LISTS for item in getattr(then, key) if item not in getattr(draft.criteria, key)
        ]
        if gone and then.city == draft.criteria.city:
            for key, item in gone:
                draft.add(key, item)
            return
    draft.unused += words
