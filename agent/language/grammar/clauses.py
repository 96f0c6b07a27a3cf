"""Cutting tokens into clauses, and deciding whether each wishes, asks or only gives background."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from agent.language.grammar.scope import mark_scopes
from agent.language.grammar.tokens import Kind, Token
from agent.language.grammar.words import is_chinese
from agent.language.reading import Context

Mood = Literal["wish", "question", "aside"]


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    mood: Mood

    def has(self, *kinds: Kind) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    def of(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]


def cut_clauses(tokens: Sequence[Token], text: str, context: Context) -> list[Clause]:
    clauses: list[Clause] = []
    for run, ending in _runs(tokens, text):
        mood = _mood(run, ending, context, clauses[-1] if clauses else None)
        clauses.append(Clause(tuple(mark_scopes(run)), mood))
    return clauses


def _runs(tokens: Sequence[Token], text: str) -> Iterator[tuple[list[Token], str]]:
    run: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind is Kind.BREAK:
            if run:
                yield run, token.value
            run = []
            continue
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        if run and (_opens_clause(token, run, following) or _is_after_gap(token, run[-1], text)):
            yield run, "pause"
            run = []
        run.append(token)
    if run:
        yield run, "stop"


def _opens_clause(token: Token, run: list[Token], following: Token | None) -> bool:
    """Where the subject changes with no punctuation."""
    if token.kind in (Kind.WANT, Kind.SEEK) or token.means(Kind.FIELD, "rent") or _is_budget(token):
        has_aside = any(earlier.kind is Kind.ASIDE for earlier in run)
        return has_aside or (token.kind is Kind.WANT and "and" in token.links)
    if token.kind is Kind.VERB:
        return bool(following and following.kind in (Kind.POINTER, Kind.FLAT) and not following.links - {"the"})
    return token.means(Kind.ASK, "opening") or token.means(Kind.ASIDE, "money", "past") or token.kind is Kind.RESET


def _is_budget(token: Token) -> bool:
    return token.kind is Kind.AMOUNT and token.value.is_sum and token.value.bound in ("max", "below")


def _is_after_gap(token: Token, previous: Token, text: str) -> bool:
    """Chinese is often typed with a space for a comma."""
    gap = text[previous.end : token.start]
    spaced = " " in gap and is_chinese(text[previous.end - 1]) and is_chinese(text[token.start])
    return spaced and previous.kind not in (Kind.NOT, Kind.WAIVE, Kind.SOFT, Kind.FLAT) and token.value != "after"


def _mood(run: list[Token], ending: str, context: Context, previous: Clause | None) -> Mood:
    kinds = {token.kind for token in run}
    if Kind.ASIDE in kinds:
        return "aside"
    points = bool(kinds & {Kind.POINTER, Kind.FLAT})
    if Kind.SEEK in kinds and not any(token.means(Kind.ASK, "open") for token in run):
        return "wish"
    if any(token.means(Kind.ASK, "open", "opening") for token in run):
        return "question"
    is_inverted = run[0].kind is Kind.VERB and "subject" not in run[0].links
    if not (Kind.ASK in kinds or is_inverted or ending == "question"):
        return "aside" if _only_describes(run, previous) else "wish"
    if points and not kinds & {Kind.INSTEAD, Kind.CHANGE, Kind.WANT, Kind.WAIVE}:
        return "question"
    return "wish" if _asks_for_flats(kinds, context) else "question"


def _asks_for_flats(kinds: set[Kind], context: Context) -> bool:
    """ "Is there a 2 bed?" is a search, and so is "pets allowed?" before any search has been made."""
    if kinds & {
        Kind.HOME,
        Kind.AMOUNT,
        Kind.LAYOUT,
        Kind.COMPARATIVE,
        Kind.INSTEAD,
        Kind.CHANGE,
        Kind.WAIVE,
        Kind.SORT,
    }:
        return True
    if Kind.PLACE in kinds:
        return not kinds & {Kind.KEYWORD, Kind.FIELD}
    return bool(kinds & {Kind.RENTAL_TYPE, Kind.LINE}) or not (context.shown or context.criteria.stated())


def _only_describes(run: list[Token], previous: Clause | None) -> bool:
    """ "The first one has a balcony" wishes for nothing, nor does a number that runs on from talk of pay."""
    kinds = {token.kind for token in run}
    if kinds & {Kind.WANT, Kind.MUST, Kind.SOFT, Kind.HOME, Kind.COMPARATIVE, Kind.INSTEAD, Kind.CHANGE}:
        return False
    if Kind.FLAT in kinds:
        return True
    runs_on = previous is not None and previous.mood == "aside" and previous.has(Kind.ASIDE)
    return runs_on and any("from" in token.links for token in run if token.kind is Kind.AMOUNT)
