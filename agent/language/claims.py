"""Checking what a model says a message means. Small models invent budgets, so nothing is taken on trust."""

from dataclasses import replace

from pydantic import BaseModel
from rapidfuzz.fuzz import partial_ratio

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.locations import read_places
from agent.language.grammar.measures import bounds_of, is_plausible, measure
from agent.language.grammar.reader import GrammarReader, Parse
from agent.language.grammar.tokeniser import condense, tokenise
from agent.language.grammar.tokens import Kind, Token
from agent.language.grammar.vocabulary import phrases_in, read_table
from agent.language.grammar.words import key_of, normalise
from agent.language.prompts import FEATURES, NUMBER_KEYS
from agent.language.reading import Context, Operation
from agent.language.reducer import apply_operations

_UNIT_OF_MEASURE = {"rent": "money", "size": "m2", "metro": "metres"}
_ASKING = (Kind.WANT, Kind.SEEK, Kind.SOFT, Kind.MUST, Kind.HOME)
_CHANGING = (Kind.WANT, Kind.CHANGE, Kind.INSTEAD)  # Only these let a model replace a condition that the renter stated.
_LONGEST_KEYWORD = 30
_LIKENESS = 75  # Out of 100.


class Claim(BaseModel):
    quote: str
    verb: str
    key: str
    value: str | float | None = None


class ClaimChecker:
    """Turns the claims about one message into operations, or turns them down."""

    def __init__(self, text: str, parse: Parse, grammar: GrammarReader, context: Context) -> None:
        self._text = normalise(text)
        self._parse = parse
        self._grammar = grammar
        self._context = context
        self._draft = Draft(apply_operations(context.criteria, parse.reading.operations))
        self._accepted: list[str] = []

    @property
    def operations(self) -> list[Operation]:
        return self._draft.operations

    def has_read(self, span: str) -> bool:
        return any(quote in normalise(span) or normalise(span) in quote for quote in self._accepted)

    def may_be_small_talk(self, span: str) -> bool:
        """A model that saw nothing in a question, a number or a request has missed it, and the renter is told."""
        start = self._text.find(normalise(span))
        for clause in self._parse.clauses:
            if clause.tokens[0].start < start + len(span) and start < clause.tokens[-1].end:
                return not (clause.mood == "question" or _asks(clause) or any(map(str.isdigit, span)))
        return False

    def accept(self, claim: Claim) -> bool:
        """A claim must quote words that the grammar left, in a clause that wishes, and those words must bear it out."""
        quote = normalise(claim.quote).strip()
        start = self._text.find(quote)
        loose = [token for token in self._parse.loose if start < token.end and token.start < start + len(quote)]
        clause = next((clause for clause in self._parse.clauses if loose and loose[0] in clause.tokens), None)
        if start < 0 or not clause or clause.mood != "wish" or clause.has(Kind.PROTECTED, Kind.NEED):
            return False
        loose = [token for token in loose if token in clause.tokens]
        before = len(self.operations)
        if not self._is_settled(claim):
            self._read(claim, loose, clause)
        if len(self.operations) > before:
            self._accepted.append(quote)
        return len(self.operations) > before

    def _is_settled(self, claim: Claim) -> bool:
        """Whether the grammar has spoken on this condition."""
        said = self._parse.reading.operations
        if claim.key in ("features", "keywords"):
            return any(operation.value == claim.value for operation in said)
        subject = claim.key.partition("_")[0]
        return any(operation.key and operation.key.partition("_")[0] == subject for operation in said)

    def _read(self, claim: Claim, loose: list[Token], clause: Clause) -> None:
        words = self._text[loose[0].start : loose[-1].end]
        value = str(claim.value)
        if claim.verb in ("remove", "clear"):
            self._drop(claim.key, value, clause)
        elif clause.has(Kind.NOT, Kind.WAIVE) and claim.key != "not_areas":
            return
        elif claim.key in NUMBER_KEYS:
            self._read_number(claim.key, loose, clause)
        elif claim.key in ("city", "areas", "not_areas"):
            self._read_place(claim.key, value, words)
        elif claim.key == "features" and value in FEATURES and _has_cue(words, value):
            self._read_feature(value, clause)
        elif claim.key == "rental_type" and value in ("whole", "shared") and _has_cue(words, value):
            if self._may_set("rental_type", clause):
                self._draft.set("rental_type", value)
        elif claim.key == "keywords" and _is_keyword(value, words, clause):
            self._draft.add("keywords", value)

    def _may_set(self, key: str, clause: Clause) -> bool:
        return getattr(self._draft.criteria, key) is None or clause.has(*_CHANGING)

    def _drop(self, key: str, value: str, clause: Clause) -> None:
        """A mere negation will not do: "I can't stretch any further" keeps its budget."""
        words = self._text[clause.tokens[0].start : clause.tokens[-1].end]
        if not clause.has(Kind.WAIVE):
            return
        if key == "features" and value in self._draft.criteria.features and _has_cue(words, value):
            self._draft.remove("features", value)
        elif key in NUMBER_KEYS and _has_cue(words, key.partition("_")[0]):
            self._draft.clear(key)

    def _read_feature(self, feature: str, clause: Clause) -> None:
        """One that is only hinted at, as by "my knee hurts", ranks and hides no flat."""
        if feature not in self._draft.criteria.features:
            self._draft.add("features", feature, soft=not _asks(clause))

    def _read_number(self, key: str, loose: list[Token], clause: Clause) -> None:
        """The model says what a number is of. The number itself is the one that the grammar parsed."""
        if not self._may_set(key, clause):
            return
        name = key.partition("_")[0]
        for token in loose:
            if token.kind is not Kind.AMOUNT or token.stance != "wanted":
                continue
            unit = token.value.unit or _UNIT_OF_MEASURE.get(name, name)
            measured = measure(replace(token.value, unit=unit))
            words = self._text[loose[0].start : loose[-1].end]
            if not measured or measured[0] != name or not is_plausible(*measured) or not _has_cue(words, name):
                continue
            low, high = bounds_of(*measured)
            if (number := low if key.endswith("_min") else high) is not None:
                self._draft.set(key, round(number) if name in ("floor", "metro") else number)
                return

    def _read_place(self, key: str, value: str, words: str) -> None:
        """The model may spell a name better than the renter did, but it must be recognisably that name."""
        *tokens, _end = condense(tokenise(value, self._grammar.gazetteer, self._context), value)
        if [token.kind for token in tokens] != [Kind.PLACE] or not _resembles(normalise(value), words):
            return
        place = replace(tokens[0], stance="refused" if key == "not_areas" else "wanted")
        if place.value.places:
            read_places([Clause((place,), "wish")], self._grammar.regions, self._draft)


def _has_cue(words: str, subject: str) -> bool:
    """Whether the words have anything to do with the subject."""
    key = f" {key_of(words)} "
    return any(f" {key_of(cue)} " in key for cue in phrases_in(read_table("cues")[subject]))


def _asks(clause: Clause) -> bool:
    return clause.has(*_ASKING) or any("with" in token.links for token in clause.tokens)


def _is_keyword(value: str, words: str, clause: Clause) -> bool:
    """Small models make a keyword of any word at all, so the clause must also ask for something."""
    is_word = 1 < len(value) <= _LONGEST_KEYWORD and not any(map(str.isdigit, value))
    return _asks(clause) and is_word and normalise(value) in words and not _has_cue(value, "protected")


def _resembles(name: str, words: str) -> bool:
    return len(words) >= len(name) / 2 and partial_ratio(name, words) >= _LIKENESS
