"""Cutting tokens into clauses."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from agent.language.grammar.moods import Mood, Run, mood_of
from agent.language.grammar.scope import mark_scopes
from agent.language.grammar.tokens import Kind, Token
from agent.language.grammar.words import is_chinese
from agent.language.reading import Context

_NEVER_LAST = (Kind.NOT, Kind.WAIVE, Kind.SOFT, Kind.FLAT, Kind.DAY)  # A space after one of these is only a space.
_NAMELESS = {Kind.ALSO, Kind.SEE, Kind.SEEK, Kind.WANT, Kind.CHANGE, Kind.INTENT}


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    mood: Mood

    def has(self, *kinds: Kind) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def of(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds] if self.has(*kinds) else []

    def beside(self, token: Token, step: int) -> Token | None:
        at = bisect_left(self.tokens, token.start, key=lambda other: other.start) + step
        return self.tokens[at] if 0 <= at < len(self.tokens) else None

    @property
    def widens(self) -> bool:
        """Whether it offers an alternative to what stands, as "or 3 bedrooms" and 海淀也行 do."""
        return self.has(Kind.ALSO) or "or" in self.tokens[0].links

    @cached_property
    def kinds(self) -> frozenset[Kind]:
        return frozenset(token.kind for token in self.tokens)


def cut_clauses(tokens: Sequence[Token], text: str, context: Context) -> list[Clause]:
    clauses: list[Clause] = []
    earlier: frozenset[Kind] = frozenset()
    for run, ending in _with_afterthoughts(_runs(tokens, text)):
        clauses.append(Clause(tuple(mark_scopes(run)), mood_of(Run(run, ending, earlier, context))))
        earlier = frozenset() if ending.means(Kind.BREAK, "stop", "question") else clauses[-1].kinds
    return clauses


def _runs(tokens: Sequence[Token], text: str) -> Iterator[tuple[list[Token], Token]]:
    """Each run of tokens, with the token that ends it."""
    run: list[Token] = []
    for token, following in zip_longest(tokens, tokens[1:]):
        is_break = token.kind is Kind.BREAK
        if run and (is_break or _opens_clause(token, run, following) or _is_after_gap(token, run, text)):
            yield run, token
            run = []
        if not is_break:
            run.append(token)


def _with_afterthoughts(runs: Iterable[tuple[list[Token], Token]]) -> list[tuple[list[Token], Token]]:
    """A "there too" or an "I need that" names nothing. It belongs to the run before, which is then no question."""
    joined: list[tuple[list[Token], Token]] = []
    for run, ending in runs:
        if joined and _is_afterthought(run, joined[-1][0]):
            kept = [token for token in joined.pop()[0] if token.kind not in (Kind.ASK, Kind.VERB, Kind.POINTER)]
            joined.append(([*kept, *run], Token(Kind.BREAK, "stop", "", ending.start, ending.end)))
        else:
            joined.append((run, ending))
    return joined


def _is_afterthought(run: list[Token], before: list[Token]) -> bool:
    kinds, earlier = {token.kind for token in run}, {token.kind for token in before}
    if any(token.means(Kind.ALSO, "too") for token in run):
        return Kind.PLACE in earlier and kinds <= _NAMELESS
    if Kind.PLACE in earlier and len(run) == 1 and run[0].value == "either":  # 海淀太贵，不看
        return True
    is_of_a_feature = Kind.FEATURE in earlier and earlier.isdisjoint((Kind.SOFT, Kind.FLAT, Kind.ASIDE))
    points_back = [one.text for one in run[1:]] in ([], ["it"], ["one"])
    return is_of_a_feature and points_back and run[0].kind in (Kind.WANT, Kind.MUST, Kind.WAIVE)


def _opens_clause(token: Token, run: list[Token], following: Token) -> bool:
    """Where the subject changes with no punctuation."""
    if _opens_wish(token):
        return _closes_background(token, run) or (token.kind is Kind.WANT and "and" in token.links)
    if _opens_question(token, following):
        return bool(token.links) or run[-1].kind not in (Kind.FIELD, Kind.ASK)  # "How much is it" is one clause.
    if token.kind is Kind.ASIDE:
        if token.value == "past" and token.links & {"at", "in"}:  # "There was a pool at my last place"
            return False
        return run[-1].kind is not Kind.AMOUNT or run[-1].end < token.start  # In 五万存款, the sum comes first.
    if token.kind is Kind.RESET:
        return "in" not in run[-1].links  # The place of 在海淀重新找 belongs to the new search.
    return token.kind is Kind.NOTE or token.means(Kind.ASK, "opening")


def _opens_wish(token: Token) -> bool:
    is_budget = token.kind is Kind.AMOUNT and token.value.is_sum and token.value.bound in ("max", "below")
    is_wishing = token.kind in (Kind.WANT, Kind.SEEK, Kind.INSTEAD) or token.means(Kind.FIELD, "rent")
    is_refusing = token.kind is Kind.NOT and token.links >= {"and", "subject"}
    return is_budget or is_wishing or is_refusing or "so" in token.links


def _closes_background(token: Token, run: list[Token]) -> bool:
    background = (Kind.ASIDE, Kind.WORK, Kind.ALSO) if "so" in token.links else (Kind.ASIDE,)
    return any(earlier.kind in background for earlier in run)


def _opens_question(token: Token, following: Token) -> bool:
    if token.kind is Kind.VERB:
        return following.kind in (Kind.POINTER, Kind.FLAT) and not following.links - {"the"}
    return token.means(Kind.POINTER, "asked")


def _is_after_gap(token: Token, run: list[Token], text: str) -> bool:
    """Chinese is often typed with a space for a comma."""
    previous, between = run[-1], text[run[-1].end : token.start]
    looks_back = token.value == "after" and previous.kind is not Kind.NOT
    is_listed = previous.kind is Kind.PLACE and (token.kind is Kind.PLACE or "all" in token.links)
    if " " not in between or looks_back or is_listed:
        return False
    if previous.kind not in _NEVER_LAST:
        ends_story = "了" in between or (previous.kind is Kind.AMOUNT and is_chinese(text[token.start]))
        return token.is_spaced or (ends_story and any(one.kind is Kind.ASIDE for one in run))
    has_particle = is_chinese(between[0]) or previous.text.endswith("了")  # The 了 of 不限了 ends it.
    has_trailed = len(run) > 1 and not previous.is_spaced and previous.value in ("either", "after")  # 电梯无所谓
    is_a_new_sum = token.kind is Kind.AMOUNT and token.value.is_sum and not token.value.bound
    return has_particle or (has_trailed and (token.is_spaced or is_a_new_sum))
