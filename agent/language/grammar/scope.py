"""What a "not", a "doesn't matter" or an "ideally" applies to within its clause."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.tokens import Kind, Stance, Token

_TARGETS = {
    *(Kind.AMOUNT, Kind.FIELD, Kind.COMPARATIVE, Kind.PLACE, Kind.FEATURE, Kind.HINT, Kind.LACK, Kind.RENTAL_TYPE),
    *(Kind.ORIENTATION, Kind.FLOOR_LEVEL, Kind.METRO, Kind.LINE, Kind.KEYWORD, Kind.PROTECTED),
    *(Kind.DAY, Kind.TIME, Kind.INTENT, Kind.CANCEL, Kind.FLAT, Kind.RESET, Kind.QUIT),
}
_TRAITS = (Kind.FLOOR_LEVEL, Kind.RENTAL_TYPE, Kind.KEYWORD, Kind.ORIENTATION, Kind.FEATURE, Kind.METRO, Kind.FIELD)
_TURNS = (Kind.NOT, Kind.WAIVE, Kind.INSTEAD, Kind.ASK)
_AFTER_AN_ANSWER = (
    Kind.DAY,
    Kind.TIME,
    Kind.INTENT,
    Kind.CANCEL,
    Kind.FLAT,
    Kind.RESET,
    Kind.POINTER,
    Kind.UNDO,
    Kind.QUIT,
)
_FAULTABLE = (Kind.AMOUNT, Kind.PLACE, Kind.FEATURE, Kind.RENTAL_TYPE, Kind.KEYWORD)
_COMPLAINTS = ("too_dear", "too_small", "too_big", "too_bad")
_BEFORE_A_COMPLAINT = (Kind.VERB, Kind.KEYWORD, Kind.INSTEAD)  # "2000 is too dear", 四千还是太贵
_HAVING_NONE = ("no", "dont", "do not", "without", "neither", "没", "没 有", "无", "不 要", "不 看", "不 考 虑")
_REACH = 3  # How many unknown words a negation reaches over. Beyond that, it is probably about them.


def mark_scopes(run: Sequence[Token]) -> list[Token]:
    """Set each target's stance and softness. A negation that found its target is left out; any other stays."""
    tokens = list(run)
    used = set()
    for at, token in enumerate(run):
        if token.kind is Kind.COMPARATIVE and token.value in _COMPLAINTS:
            for target in _faulted(tokens, at):
                tokens[target] = replace(tokens[target], stance="faulted")
        if token.kind not in (Kind.NOT, Kind.WAIVE):
            continue
        for target in _targets_of(tokens, at):
            tokens[target] = replace(tokens[target], stance=_stance(token, tokens[target]))
            used.add(at)
    for at in _softened(tokens):
        tokens[at] = replace(tokens[at], soft=True)
    return [token for at, token in enumerate(tokens) if at not in used]


def _faulted(tokens: list[Token], complaint: int) -> list[int]:
    """Both amounts of "2000 is too dear for a studio", or the places of 东城西城太贵."""
    at = complaint - (2 if complaint > 1 and tokens[complaint - 1].kind in _BEFORE_A_COMPLAINT else 1)
    if at > 0 and tokens[0].kind is Kind.AMOUNT and _are_chinese_asides(tokens[1:complaint]):
        at = 0  # 开间做饭味太大
    if at > 0 and "nominal" in tokens[at].links and tokens[at - 1].kind is Kind.PLACE:
        at -= 1  # 徐汇的一居太贵 finds fault with 徐汇.
    is_named = at >= 0 and tokens[at].kind in _FAULTABLE and not tokens[complaint].links - {"all", "copula", "nominal"}
    offered = [later for later in range(complaint + 1, len(tokens))[:1] if "for" in tokens[later].links]
    return [*_reach(tokens, range(at, -1, -1), is_of_all=True), *offered] if is_named else []


def _are_chinese_asides(tokens: list[Token]) -> bool:
    return all(token.kind in (Kind.UNKNOWN, Kind.KEYWORD, Kind.UNIT) and not token.text.isascii() for token in tokens)


def _stance(negation: Token, target: Token) -> Stance:
    if negation.kind is Kind.WAIVE:
        return "waived"
    if target.kind is Kind.FIELD and (negation.text not in _HAVING_NONE or negation.start > target.start):
        return "faulted"  # "No budget" drops one, but "I can't swing it" doesn't.
    # 没电梯不行 wants a lift, but 不要惠南，太远了 only refuses the place twice.
    return "wanted" if target.stance == "refused" and target.kind is not Kind.PLACE else "refused"


def _targets_of(tokens: list[Token], at: int) -> list[int]:
    negation = tokens[at]
    ahead = [] if negation.value == "after" else _reach(tokens, range(at + 1, len(tokens)))
    if negation.value == "answer" and ahead and not _follows_no(tokens[at + 1]):
        return []
    is_last = at + 1 == len(tokens) or (negation.kind is Kind.WAIVE and _is_before_its_verb(tokens, at))
    can_look_back = negation.value == "after" or (is_last and _may_trail(negation))
    if ahead or not can_look_back:
        return ahead
    faulted = [earlier for earlier in range(at) if tokens[earlier].stance == "faulted"]  # 东城太贵不考虑
    return faulted or _reach(tokens, range(at - 1, -1, -1), is_of_all="all" in negation.links or negation.is_spaced)


def _is_before_its_verb(tokens: list[Token], at: int) -> bool:
    """Chinese names the thing first: 家具不用留."""
    is_of_a_feature = at > 0 and tokens[at - 1].kind is Kind.FEATURE and tokens[at - 1].end == tokens[at].start
    return is_of_a_feature and [token.kind for token in tokens[at + 1 :]] == [Kind.UNKNOWN]


def _may_trail(negation: Token) -> bool:
    """Both "a lift isn't" and 合租不要 negate what went before. 朝阳没有 only says that there is nothing there."""
    is_english = negation.value != "answer" and negation.text.isascii() and not negation.text.endswith((" of", "than"))
    return negation.value == "either" or (is_english and "so" not in negation.links and negation.text != "cant")


def _follows_no(token: Token) -> bool:
    """The "no" of "no pets" negates. That of "no I want pets" or "no 3 bedrooms" is an answer."""
    if token.kind is Kind.AMOUNT:
        is_comparison = token.value.bound in ("above", "below") and not token.text.startswith("under")
        return is_comparison or token.value.number == 0 or token.value.unit == "floor"
    if token.kind is Kind.PLACE:  # Nobody rules out a city that they have not asked for.
        return not token.links and any(place.kind == "district" for place in token.value.places)
    return not token.links and token.kind not in _AFTER_AN_ANSWER


def _reach(tokens: list[Token], order: range, *, is_of_all: bool = False) -> list[int]:
    """The nearest target, and those that are listed with it."""
    found: list[int] = []
    skipped = 0
    for at in order:
        token = tokens[at]
        if found:
            if not _is_listed_with(tokens[min(at, found[-1])], tokens[max(at, found[-1])], is_of_all=is_of_all):
                break
            found.append(at)
        elif order.step > 0 and "so" in token.links:
            break
        elif token.means(Kind.FIELD, "rent") and any(_is_a_sum(other) for other in tokens[at:]):
            continue  # "Don't want to pay more than 2000"
        elif token.kind in _TARGETS:
            found.append(at)
        else:
            skipped += token.kind in (Kind.UNKNOWN, Kind.UNIT)
            starts_anew = (skipped or token.is_spaced) and token.kind in (Kind.WANT, Kind.SEEK, Kind.MUST, Kind.HOME)
            ends_scope = token.kind in _TURNS or token.means(Kind.ALSO, "too") or starts_anew
            if skipped >= _REACH or (order.step > 0 and ends_scope):
                break
    return found


def _is_a_sum(token: Token) -> bool:
    return token.kind is Kind.AMOUNT and token.value.is_sum


def _is_listed_with(first: Token, second: Token, *, is_of_all: bool) -> bool:
    if first.kind not in _TARGETS or second.kind not in _TARGETS or second.links & {"with", "in", "subject"}:
        return False
    if "or" in second.links:
        return first.kind is second.kind or first.kind is not Kind.AMOUNT or not first.value.bound
    if "and" in second.links and not second.text.isascii() and all(map(_is_a_trait, (first, second))):
        return True  # 不要顶楼和一楼
    are_requirements = {first.kind, second.kind} <= {Kind.FIELD, Kind.FEATURE, Kind.METRO}
    is_joined = "and" in second.links and (is_of_all or "the" in second.links)
    if are_requirements and (is_joined or (is_of_all and first.end == second.start)):
        return True
    same_kind = first.kind is second.kind and first.kind not in (Kind.AMOUNT, Kind.DAY, Kind.TIME, Kind.INTENT)
    return same_kind and (is_of_all or "and" in second.links or first.end == second.start)


def _is_a_trait(token: Token) -> bool:
    is_a_floor = token.kind is Kind.AMOUNT and token.value.unit == "floor" and not token.value.bound
    return is_a_floor or token.kind in _TRAITS


def _softened(tokens: list[Token]) -> list[int]:
    """What follows an "ideally", or comes just before an "if possible"."""
    covered: list[int] = []
    for at, token in enumerate(tokens):
        if token.kind is not Kind.SOFT:
            continue
        end = next((later for later in range(at, len(tokens)) if tokens[later].kind is Kind.MUST), len(tokens))
        ahead = [later for later in range(at, end) if tokens[later].kind in _TARGETS and token.value != "after"]
        covered += _up_to_a_limit(tokens, ahead) or _reach(tokens, range(at - 1, -1, -1))
    return covered


def _up_to_a_limit(tokens: list[Token], wished: list[int]) -> list[int]:
    """In "ideally with a balcony under 1400", the budget and what follows it are no longer only wishes."""
    things = [at for at in wished if tokens[at].kind is not Kind.FIELD]
    limit = next((at for at in things[1:] if _is_a_sum(tokens[at]) or _is_of_bedrooms(tokens[at])), len(tokens))
    return [at for at in wished if at < limit]


def _is_of_bedrooms(token: Token) -> bool:
    return token.kind is Kind.AMOUNT and token.value.unit == "bedrooms"
