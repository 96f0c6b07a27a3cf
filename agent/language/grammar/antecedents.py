"""What a clause is about when it has a verb and no object: "I need one", "try there", 那个去掉.

It borrows the conditions that were last named, so "is there a lift? I'd want one" is a wish and no longer a question.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from agent.language.grammar.clauses import Clause
from agent.language.grammar.tokens import CONDITIONS, PETS, Kind, Stance, Token
from agent.language.reading import Intent

LastMessage = Callable[[], Sequence[Clause]]
"""The clauses of the renter's message before this one. Few messages need them, so they are read on demand."""

_ASKING = {Kind.ECHO, Kind.WANT, Kind.MUST, Kind.SEEK, Kind.ALSO}
_TRYING = {Kind.INSTEAD, Kind.SEE}  # "Try that" is said of a place or an amount, and not of a feature.
_LIMITS = {Kind.BOUND, Kind.BOUND_AFTER, Kind.BOUND_EITHER, Kind.FIELD}


def with_antecedents(clauses: Sequence[Clause], last_message: LastMessage) -> list[Clause]:
    resolved: list[Clause] = []
    for clause in clauses:
        at = _last_with_objects(resolved)
        if at is not None and (joined := _joined(resolved[at], clause)):
            resolved[at : at + 1] = joined
        elif clause.has(Kind.ECHO) and not any(other.has(*CONDITIONS) for other in clauses):
            resolved.append(_echoed(last_message(), clause))
        else:
            resolved.append(clause)
    return resolved


def _last_with_objects(clauses: Sequence[Clause]) -> int | None:
    return next((at for at in reversed(range(len(clauses))) if _objects_of(clauses[at])), None)


def _objects_of(clause: Clause) -> list[Token]:
    """The place of 马驹桥没地铁 is what the clause is about, and the rest is only said of it."""
    named = [token for token in clause.of(*CONDITIONS) if token.kind is not Kind.AMOUNT or token.value.unit != "other"]
    is_of_a_place = named and named[0].kind is Kind.PLACE and not (named[0].links or clause.has(Kind.AMOUNT, Kind.SEEK))
    return clause.of(Kind.PLACE) if is_of_a_place else named


def _verbs_of(clause: Clause) -> list[Token]:
    """All but its pronouns and auxiliaries."""

    def is_slight(token: Token) -> bool:
        is_pronoun = token.means(Kind.POINTER, "weak") or (token.kind is Kind.HOME and token.text in ("one", "ones"))
        is_pronoun |= token.text == "that one" and clause.has(Kind.WAIVE)
        is_another = token.means(Kind.INTENT, Intent.MORE) and clause.has(Kind.ECHO)
        return is_pronoun or is_another or token.kind in (Kind.VERB, Kind.SOFT) or token.means(Kind.INTENT, Intent.YES)

    return [token for token in clause.tokens if not is_slight(token)] if clause.mood == "wish" else []


def _joined(source: Clause, clause: Clause) -> list[Clause]:
    """What takes the place of both, if the clause speaks of the source's objects."""
    verbs = _verbs_of(clause)
    kinds = {verb.kind for verb in verbs}
    if source.mood == "wish" and Kind.ALSO in kinds and kinds <= _ASKING | _TRYING:  # 海淀，也看看
        return [Clause((*source.tokens, *verbs), "wish")]
    objects = _objects_of(source)
    if sums := [token for token in objects if token.kind is Kind.AMOUNT and token.value.is_sum and kinds & _LIMITS]:
        objects = sums
    if not verbs or not (stance := _stance(verbs, objects, source)):
        return []
    is_softened = stance == "wanted" and Kind.WAIVE in kinds
    rest = tuple(token for token in source.tokens if token not in objects)
    borrowed = (replace(token, stance=stance, soft=clause.has(Kind.SOFT) or is_softened) for token in objects)
    completed = Clause((*borrowed, *(verb for verb in verbs if verb.kind in _ASKING)), "wish")
    return [Clause(rest, "aside"), completed] if rest else [completed]


def _echoed(last_message: Sequence[Clause], clause: Clause) -> Clause:
    """Only an echo reaches into the message before: a plain "I'd like that" may answer the bot instead."""
    if (at := _last_with_objects(last_message)) is None:
        return clause
    echo, source = clause.of(Kind.ECHO)[0], last_message[at]
    moved = tuple(replace(token, start=echo.start, end=echo.end) for token in _objects_of(source))
    return (_joined(Clause(moved, source.mood), clause) or [clause])[-1]


def _stance(verbs: Sequence[Token], objects: Sequence[Token], source: Clause) -> Stance | None:
    """What the verbs make of the objects, if they can be said of them at all."""
    kinds, named = {verb.kind for verb in verbs}, {token.kind for token in objects}
    if kinds == {Kind.WAIVE} and len(named) == 1 and not source.has(Kind.AMOUNT, Kind.SOFT, Kind.FLAT, Kind.ALSO):
        is_wished = source.has(Kind.WANT) and verbs[0].value == "after" and verbs[0].text.isascii()
        return "wanted" if is_wished else "waived"  # "I'd love a balcony, but it's not essential"
    if kinds == {Kind.NOT} and verbs[0].value in ("either", "after"):  # 海淀太贵，不看
        is_at_fault = named == {Kind.PLACE} or all(token.stance == "faulted" for token in objects)
        return "refused" if is_at_fault else None
    return "wanted" if source.mood != "wish" and _asks_for(verbs, objects, source) else None


def _asks_for(verbs: Sequence[Token], objects: Sequence[Token], source: Clause) -> bool:
    kinds = {verb.kind for verb in verbs}
    if any(verb.value == "owned" for verb in verbs):  # To have a dog is to need leave for it. A dishwasher needs none.
        return all(token.value in PETS for token in objects)
    if kinds & _LIMITS:  # "Is 900 realistic? That's my budget"
        is_of_the_rent = all(verb.value == "rent" for verb in verbs if verb.kind is Kind.FIELD)
        are_sums = all(token.kind is Kind.AMOUNT and token.value.is_sum for token in objects)
        return is_of_the_rent and are_sums and kinds <= _LIMITS | _ASKING | {Kind.NOT}
    if any(token.value == "money" for token in source.of(Kind.ASIDE)):
        return False  # "I earn 4200, find me something"
    may_try = source.mood == "question" and all(token.kind in (Kind.PLACE, Kind.AMOUNT) for token in objects)
    return kinds <= (_ASKING | _TRYING if may_try else _ASKING)
