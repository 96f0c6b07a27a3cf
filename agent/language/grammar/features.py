"""What the name of a feature does to the criteria."""

from collections.abc import Sequence
from itertools import pairwise

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.tokens import PETS, Kind, Token
from agent.language.reading import Operation
from agent.listings.listing import OTHER_PET

_OF_A_FLAT = (Kind.POINTER, Kind.FLAT, Kind.INTENT, Kind.HOME, Kind.FIELD)
_CAN_BE_UNWANTED = ("furnished",)  # "No parking" only means that none is needed.


def read_feature(token: Token, clause: Clause, clauses: Sequence[Clause], draft: Draft) -> None:
    if _explains_a_question(token, clause, clauses) or _is_the_service_animal(token, clauses):
        return
    if token.stance == "refused" and _is_part_of_a_phrase(token, clause):
        draft.unused.append(token)
        return
    feature, stance = token.value, token.stance
    if token.kind is Kind.LACK and stance != "waived":
        stance = "refused" if stance == "wanted" else "wanted"
    if stance == "wanted" and not _is_take_it_or_leave_it(feature, clause):
        draft.add("features", feature, soft=token.soft or _is_one_of_several(token, clause))
        if feature in OTHER_PET and _corrects(clause) and not _is_wished(OTHER_PET[feature], draft):
            draft.remove("features", OTHER_PET[feature].value)
    elif stance == "refused" and feature in _CAN_BE_UNWANTED and _insists_on_lack(feature, clause):
        draft.add("not_features", feature, soft=token.soft)
    else:
        draft.remove("not_features", feature)
        for dropped in PETS if feature in PETS else (feature,):
            if dropped == feature or not _is_wished(dropped, draft):  # "A cat, not a dog"
                draft.remove("features", dropped)


def _corrects(clause: Clause) -> bool:
    """As in "I meant a cat", which has nothing more to say of it."""
    first, *rest = clause.tokens
    return first.means(Kind.INSTEAD, "correction") and len(rest) == 1 and not rest[0].links


def _is_wished(feature: str, draft: Draft) -> bool:
    """By this message."""
    return Operation("add", "features", feature) in draft.operations


def read_need(token: Token, clause: Clause, clauses: Sequence[Clause], draft: Draft) -> None:
    """After "I have a dog", "it's a service dog" lifts the pet filter, which would only hide flats.

    A wheelchair puts the step-free flats first. Without a "must" it hides none, since few listings record their steps.
    """
    is_a_wish = not (clause.has(Kind.PROTECTED, Kind.NOT) or _features_asked_about(clauses))
    if token.value == "mobility" and is_a_wish and "step_free" not in draft.criteria.features:
        draft.add("features", "step_free", soft=not clause.has(Kind.MUST))
    is_said_of_it = clause.has(Kind.POINTER, Kind.INSTEAD) or "copula" in token.links
    is_said_of_it |= any(verb.text == "is" for verb in clause.of(Kind.VERB))
    is_the_same_animal = token.value == "service_animal" and is_said_of_it and not clause.widens
    kind = "cats" if token.text.endswith(("cat", "猫")) else "dogs"
    is_news = not any(operation.key == "features" for operation in draft.operations)
    if is_the_same_animal and is_news and token.stance == "wanted" and kind in draft.criteria.features:
        draft.remove("features", kind)


def _is_part_of_a_phrase(feature: Token, clause: Clause) -> bool:
    """The cat is not given up in "no cat smell" or 怕猫掉下去."""
    following = clause.beside(feature, 1)
    return following is not None and following.kind is Kind.UNKNOWN and following.start <= feature.end + 1


def _is_one_of_several(feature: Token, clause: Clause) -> bool:
    """Every feature that filters must hold, so those of "a pool or a gym" only rank."""
    pairs = (pair for pair in pairwise(clause.of(Kind.FEATURE)) if feature in pair and "or" in pair[1].links)
    return feature.value not in PETS and any(one.value != other.value and one.text.isascii() for one, other in pairs)


def _is_take_it_or_leave_it(feature: str, clause: Clause) -> bool:
    """As in 有没有电梯都行 and "furnished or unfurnished"."""
    offered = {word.kind for word in clause.tokens if word.value == feature and word.stance == "wanted"}
    return offered >= {Kind.FEATURE, Kind.LACK} or (clause.has(Kind.ASK) and clause.has(Kind.ALSO))


def _insists_on_lack(feature: str, clause: Clause) -> bool:
    return not (clause.concedes or clause.has(Kind.UNKNOWN) or _is_take_it_or_leave_it(feature, clause))


def _explains_a_question(token: Token, clause: Clause, clauses: Sequence[Clause]) -> bool:
    """As the cat does in "there's my cat, does it take pets?"."""
    insists = clause.has(Kind.WANT, Kind.MUST, Kind.SEEK, Kind.ECHO) or token.kind is Kind.LACK
    return not insists and token.value in _features_asked_about(clauses)


def _features_asked_about(clauses: Sequence[Clause]) -> set[str]:
    """Of a flat. A bare "pet friendly?" beside "I have a dog" is as much a wish."""
    questions = [clause for clause in clauses if clause.mood == "question" and _is_of_a_flat(clause)]
    asked = {token.value for clause in questions for token in clause.of(Kind.FEATURE, Kind.HINT, Kind.FIELD)}
    return asked if asked.isdisjoint(PETS) else asked | set(PETS)


def _is_of_a_flat(question: Clause) -> bool:
    """As "are pets allowed?" is, and "are we allowed pets?" is not."""
    is_of_the_renter = any(token.links & {"subject", "my"} for token in question.tokens)
    return question.has(*_OF_A_FLAT) or (question.has(Kind.VERB) and not is_of_the_renter)


def _is_the_service_animal(token: Token, clauses: Sequence[Clause]) -> bool:
    """The dog of "my dog is a service animal" is no pet. The cat of "a guide dog and a cat" is one."""
    if token.value not in PETS or token.stance != "wanted":
        return False
    needs = (need for clause in clauses for need in clause.of(Kind.NEED) if need.value == "service_animal")
    return any("and" not in (need if need.start > token.start else token).links for need in needs)
