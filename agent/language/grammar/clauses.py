"""Cutting tokens into clauses, and deciding whether each wishes, asks or only gives background."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from agent.language.grammar.scope import mark_scopes
from agent.language.grammar.tokens import Kind, Token
from agent.language.grammar.words import is_chinese
from agent.language.reading import Context, Intent

Mood = Literal["wish", "question", "aside"]


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    mood: Mood

    def has(self, *kinds: Kind) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    def of(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    @property
    def widens(self) -> bool:
        """Whether it offers an alternative to what stands, as "or 3 bedrooms" and 海淀也行 do."""
        return self.has(Kind.ALSO) or "or" in self.tokens[0].links


def cut_clauses(tokens: Sequence[Token], text: str, context: Context) -> list[Clause]:
    clauses: list[Clause] = []
    for run, ending in _runs(tokens, text):
        mood = _mood(run, ending, context, after_aside=bool(clauses) and clauses[-1].has(Kind.ASIDE))
        clauses.append(Clause(tuple(mark_scopes(run)), mood))
    return clauses


def _runs(tokens: Sequence[Token], text: str) -> Iterator[tuple[list[Token], Token]]:
    """Each run of tokens, with the token that ends it."""
    run: list[Token] = []
    for token, following in zip_longest(tokens, tokens[1:]):
        is_break = token.kind is Kind.BREAK
        if run and (is_break or _opens_clause(token, run, following) or _is_after_gap(token, run[-1], text)):
            yield run, token
            run = []
        if not is_break:
            run.append(token)


def _opens_clause(token: Token, run: list[Token], following: Token) -> bool:
    """Where the subject changes with no punctuation."""
    if token.kind in (Kind.WANT, Kind.SEEK, Kind.INSTEAD) or token.means(Kind.FIELD, "rent") or _is_budget(token):
        has_aside = any(earlier.kind is Kind.ASIDE for earlier in run)
        return has_aside or (token.kind is Kind.WANT and "and" in token.links)
    if token.kind is Kind.VERB:
        is_answered = run[-1].kind in (Kind.FIELD, Kind.ASK) and not token.links  # "How much is it"
        return following.kind in (Kind.POINTER, Kind.FLAT) and not following.links - {"the"} and not is_answered
    if token.means(Kind.POINTER, "asked"):
        return run[-1].kind not in (Kind.FIELD, Kind.ASK)
    return token.means(Kind.ASK, "opening") or token.kind in (Kind.RESET, Kind.NOTE) or _opens_aside(token, run)


def _opens_aside(token: Token, run: list[Token]) -> bool:
    """In 有五万存款, the word comes after its sum."""
    return token.kind is Kind.ASIDE and (
        token.text.isascii() or run[-1].kind is not Kind.AMOUNT or run[-1].end < token.start
    )


def _is_budget(token: Token) -> bool:
    return token.kind is Kind.AMOUNT and token.value.is_sum and token.value.bound in ("max", "below")


def _is_after_gap(token: Token, previous: Token, text: str) -> bool:
    """Chinese is often typed with a space for a comma."""
    gap = text[previous.end : token.start]
    spaced = " " in gap and is_chinese(text[previous.end - 1]) and is_chinese(text[token.start])
    return (
        spaced
        and previous.kind not in (Kind.NOT, Kind.WAIVE, Kind.SOFT, Kind.FLAT, Kind.DAY)
        and token.value != "after"
    )


def _mood(run: list[Token], ending: Token, context: Context, *, after_aside: bool) -> Mood:
    kinds = {token.kind for token in run}
    asks = {token.value for token in run if token.kind is Kind.ASK}
    if Kind.ASIDE in kinds:
        return "aside"
    if "open" in asks or run[0].means(Kind.POINTER, "asked"):
        return "question"
    if Kind.SEEK in kinds or (
        kinds & {Kind.WAIVE, Kind.ALSO} and ending.value != "question" and not asks & {"opening"}
    ):
        return "wish"
    is_inverted = run[0].kind is Kind.VERB and not run[0].links & {"subject", "the", "my"}
    if not (asks or is_inverted or ending.means(Kind.BREAK, "question")):
        return "aside" if _only_describes(run, after_aside=after_aside) else "wish"
    return "wish" if _asks_for_flats(run, ending, context) else "question"


def _asks_for_flats(run: list[Token], ending: Token, context: Context) -> bool:
    """Whether a question is a search, as "is there a 2 bed?" is, and "pets allowed?" before any search was made."""
    kinds = {token.kind for token in run}
    if run[0].text in ("is", "are") and run[1:] and run[1].kind is Kind.PLACE and not run[1].links:
        return False  # "Is Dallas cheaper?"
    opens = run[0].means(Kind.ASK, "opening")
    if kinds & {Kind.INSTEAD, Kind.CHANGE, Kind.WAIVE} and not opens:
        is_bare_feature = kinds == {Kind.INSTEAD, Kind.FEATURE} and not any(token.links - {"the"} for token in run)
        return Kind.FLAT not in kinds and not (is_bare_feature and context.shown)  # "What about pets?"
    subject = next((token for token in run if token.kind in (Kind.POINTER, Kind.FLAT, Kind.HOME)), None)
    if subject and subject.kind is not Kind.HOME:
        return False
    if opens and Kind.FIELD in kinds:
        return False
    if subject and (subject is not run[0] or not kinds & {Kind.FEATURE, Kind.FIELD}):
        return not opens or not context.shown or bool(kinds & {Kind.PLACE, Kind.AMOUNT}) or _asks_for_others(run)
    if kinds & {Kind.AMOUNT, Kind.LAYOUT, Kind.COMPARATIVE, Kind.SORT, Kind.RENTAL_TYPE, Kind.LINE}:
        return True
    if _asks_whether_any(run, ending) or _asks_for_others(run):
        return True
    if Kind.PLACE in kinds:
        return not kinds & {Kind.KEYWORD, Kind.FIELD}
    return not (context.shown or context.criteria.stated())


def _asks_for_others(run: list[Token]) -> bool:
    return any(
        token.means(Kind.INTENT, Intent.MORE) or (token.kind is Kind.HOME and "any" in token.links) for token in run
    )


def _asks_whether_any(run: list[Token], ending: Token) -> bool:
    """有带阳台的吗 asks for flats with a balcony. 有阳台吗 and 是朝南的吗 ask about one flat."""
    last = run[-1] if run[-1].kind is Kind.ASK else ending
    return "nominal" in last.links and not any("copula" in token.links or token.text == "是 不 是" for token in run)


def _only_describes(run: list[Token], *, after_aside: bool) -> bool:
    """There is no wish in "the first one has a balcony", nor in a "from 4200 to 4800" that follows talk of a rise."""
    kinds = {token.kind for token in run}
    if after_aside and any("from" in token.links for token in run if token.kind is Kind.AMOUNT):
        return True
    wishes = {Kind.WANT, Kind.MUST, Kind.SOFT, Kind.HOME, Kind.COMPARATIVE, Kind.INSTEAD, Kind.CHANGE}
    return Kind.FLAT in kinds and not kinds & wishes
