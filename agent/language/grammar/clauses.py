"""Cutting tokens into clauses."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from agent.language.grammar.flat_names import flats_in
from agent.language.grammar.measures import DIRECTIONS
from agent.language.grammar.moods import Mood, mood_of
from agent.language.grammar.runs import Run
from agent.language.grammar.scope import mark_scopes
from agent.language.grammar.tokens import CONDITIONS, Kind, Token
from agent.language.grammar.words import is_chinese, normalise
from agent.language.reading import Context, Intent

_NEVER_LAST = (Kind.NOT, Kind.WAIVE, Kind.SOFT, Kind.FLAT, Kind.DAY)  # A space after one of these is only a space.


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    mood: Mood
    is_nominal: bool = False  # It ends in 的, and so describes the flat that is sought.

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

    @property
    def concedes(self) -> bool:
        """As in "unfurnished is fine", which allows and does not ask."""
        return self.widens or self.tokens[-1].means(Kind.INTENT, Intent.YES)

    @property
    def books(self) -> bool:
        intents = (token.value for token in self.of(Kind.INTENT) if token.stance == "wanted")
        return any(intent in (Intent.VIEWING, Intent.LEASE) for intent in intents)

    @property
    def direction(self) -> int:
        """1 if it asks for more of something, -1 for less, and otherwise 0."""
        words = (word.value for word in self.of(Kind.CHANGE, Kind.COMPARATIVE) if word.stance == "wanted")
        return next((DIRECTIONS[word] for word in words if word in DIRECTIONS), 0)

    def widens_to(self, token: Token) -> bool:
        """In 整租 4000以内 30平也行, it is only the size that is an alternative."""
        later = [other for other in self.of(*CONDITIONS, Kind.ALSO) if other.start > token.start]
        is_cut_off = any(other.kind is Kind.ALSO for other in later) and later[0].kind not in (Kind.ALSO, token.kind)
        return self.widens and not is_cut_off

    @cached_property
    def kinds(self) -> frozenset[Kind]:
        return frozenset(token.kind for token in self.tokens)


def cut_clauses(tokens: Sequence[Token], text: str, context: Context) -> list[Clause]:
    clauses: list[Clause] = []
    earlier: frozenset[Kind] = frozenset()
    end = 0
    for run, ending in _runs(tokens, text):
        lead, end = normalise(text[end : run[0].start]).strip(" ,.!?"), run[-1].end
        is_of_a_flat = any(clause.has(Kind.FLAT, Kind.POINTER) for clause in clauses)
        read = _as_question_on_a_flat(Run(run, lead, ending, earlier, is_of_a_flat, context))
        clauses.append(Clause(tuple(mark_scopes(read.tokens)), mood_of(read), "nominal" in ending.links))
        earlier = frozenset() if ending.means(Kind.BREAK, "stop", "question") else clauses[-1].kinds
    return clauses


def _as_question_on_a_flat(run: Run) -> Run:
    """In "does Alder House have parking?", the building stands for its flats on show, and is no area to search."""
    if not run.has(Kind.PLACE) or run.has(Kind.SEEK, Kind.HOME, Kind.AMOUNT):
        return run
    shown = run.context.shown
    named = (replace(one, kind=Kind.FLAT, value=ids) if (ids := flats_in(one, shown)) else one for one in run.tokens)
    of_flats = replace(run, tokens=list(named))
    return of_flats if not of_flats.has(Kind.PLACE) and mood_of(of_flats) == "question" else run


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


def _opens_clause(token: Token, run: list[Token], following: Token) -> bool:
    """Where the subject changes with no punctuation."""
    if token.means(Kind.ASK, "closed") and run[-1].kind is Kind.COMPARATIVE and following.kind is not Kind.BREAK:
        return True  # 第一套太小了有没有大点的
    if _opens_wish(token):
        return _closes_background(token, run) or (token.kind is Kind.WANT and "and" in token.links)
    if _opens_question(token, following):
        return bool(token.links) or run[-1].kind not in (Kind.FIELD, Kind.ASK)  # "How much is it" is one clause.
    if token.kind is Kind.ASIDE:
        if token.value == "past" and token.links & {"at", "in"}:  # "There was a pool at my last place"
            return False
        return run[-1].kind is not Kind.AMOUNT or run[-1].end < token.start  # In 五万存款, the sum comes first.
    if token.means(Kind.POINTER, "strong") and "and" in token.links:  # "I said 1100 and that one is 1095"
        return following.kind is Kind.VERB and token.text.endswith("one")
    if token.kind is Kind.RESET:
        is_sought = "in" in run[-1].links or (run[-1].end == token.start and run[0].kind is Kind.WANT)
        is_refused = run[-1].kind is Kind.NOT and "to" in token.links
        return not (is_sought or is_refused)  # The place of 在海淀重新找 belongs to the new search.
    return token.kind is Kind.NOTE or token.means(Kind.ASK, "opening")


def _opens_wish(token: Token) -> bool:
    is_budget = token.kind is Kind.AMOUNT and token.value.is_sum and _is_a_limit(token)
    is_wishing = token.kind in (Kind.WANT, Kind.SEEK, Kind.INSTEAD) or token.means(Kind.FIELD, "rent")
    is_refusing = token.kind is Kind.NOT and "and" in token.links
    return is_budget or is_wishing or is_refusing or "so" in token.links


def _is_a_limit(price: Token) -> bool:
    return price.value.bound in ("max", "below") or price.text.startswith(("预 算", "budget", "spend", "afford"))


def _closes_background(token: Token, run: list[Token]) -> bool:
    background = (Kind.ASIDE, Kind.WORK, Kind.ALSO) if "so" in token.links else (Kind.ASIDE,)
    return any(earlier.kind in background for earlier in run)


def _opens_question(token: Token, following: Token) -> bool:
    if token.kind is Kind.VERB:
        is_its_subject = following.kind in (Kind.POINTER, Kind.FLAT) and following.text != "in there"
        return is_its_subject and not following.links - {"the"}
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
    is_typography = previous.kind is Kind.FLAT and not token.is_spaced and between[0] in "有是能"  # 第一套有 80 平
    has_particle = (is_chinese(between[0]) and not is_typography) or previous.text.endswith("了")  # As 不限了 has.
    has_trailed = len(run) > 1 and not previous.is_spaced and previous.value in ("either", "after")  # 电梯无所谓
    is_a_new_sum = token.kind is Kind.AMOUNT and token.value.is_sum and not token.value.bound
    return has_particle or (has_trailed and (token.is_spaced or is_a_new_sum))
