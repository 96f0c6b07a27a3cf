"""A clause before its mood is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context, Intent


@dataclass(frozen=True)
class Run:
    """The tokens of a clause, and what is around them."""

    tokens: Sequence[Token]
    lead: str  # The fillers and links that it opens with.
    ending: Token
    earlier: frozenset[Kind]  # The kinds in the clause before, if that is of the same sentence.
    follows_a_flat: bool  # An earlier clause of the message points at one.
    context: Context

    @cached_property
    def kinds(self) -> set[Kind]:
        return {token.kind for token in self.tokens}

    def has(self, *kinds: Kind) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def says(self, kind: Kind, value: object) -> bool:
        return any(token.means(kind, value) for token in self.tokens)

    @property
    def subject(self) -> Token | None:
        """The first word for a flat, whether a particular one or any."""
        return next((token for token in self.tokens if token.kind in (Kind.POINTER, Kind.FLAT, Kind.HOME)), None)

    @property
    def is_statement(self) -> bool:
        """The question mark of "can you find one, with a gym?" belongs to its first clause."""
        first = self.tokens[0]
        if first.means(Kind.INTENT, Intent.YES) and len(self.tokens) > 1 and "and" in self.tokens[1].links:
            first = self.tokens[1]  # "Ok and can I…"
        is_inverted = first.kind is Kind.VERB and not first.links & {"subject", "the", "my"}
        is_inverted |= first.text == "how much" and self.has(Kind.VERB)
        has_own_mark = self.ending.means(Kind.BREAK, "question") and (
            Kind.SEEK not in self.earlier or self.has(Kind.POINTER)
        )
        return not (is_inverted or self.has(Kind.ASK) or has_own_mark)
