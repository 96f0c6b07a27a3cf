"""The engine that joins neighbouring tokens by a table of rules.

A pattern is a row of labels, with `|` between alternatives. A token answers to its kind (`UNIT`), its kind and value
(`UNIT:money`), its own text (`or_not`), and any of those after a link (`to+AMOUNT`). An amount's value is its unit, or
`bare`, and one that could be money also answers to `SUM`. A place within a city answers to `AREA`, and a token
after a space in Chinese to `GAP`. What precedes a `<` or follows a `>` must be there, but is not joined.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context

Build = Callable[..., Meaning | None]
"""Takes the context and the matched tokens. Returns their joint meaning, or None to leave them as they are."""


class Rule:
    def __init__(self, pattern: str, build: Build) -> None:
        behind, _, rest = pattern.rpartition("<")
        joined, _, ahead = rest.partition(">")
        self.slots = [frozenset(slot.split("|")) for slot in (behind + joined + ahead).split()]
        self.offset, self.width = len(behind.split()), len(joined.split())
        self.build = build


def becomes(kind: Kind, value: object = None) -> Build:
    return lambda *_: Meaning(kind, value)


def keeps(index: int) -> Build:
    return lambda _, *tokens: Meaning(tokens[index].kind, tokens[index].value)


def swapped(build: Build) -> Build:
    return lambda context, first, second: build(context, second, first)


def rewrite(tokens: Sequence[Token], rules: Sequence[Rule], context: Context) -> list[Token]:
    """Apply each rule in turn, from left to right. What a rule makes a filler is left out."""
    row, labels = list(tokens), [_labels(token) for token in tokens]
    present = set().union(*labels)
    for rule in rules:
        if any(map(present.isdisjoint, rule.slots)):
            continue
        at = 0
        while at + len(rule.slots) <= len(row):
            span = slice(at + rule.offset, at + rule.offset + rule.width)
            fits = not any(map(frozenset.isdisjoint, rule.slots, labels[at : at + len(rule.slots)]))
            joined = _join(row[span], rule, context) if fits else None
            if joined and joined.kind is Kind.FILLER:
                row[span.start : span.stop + 1] = [_with_links_of(joined, row[span.stop])]
                labels[span.start : span.stop + 1] = [_labels(row[span.start])]
                continue
            if joined:
                row[span], labels[span] = [joined], [_labels(joined)]
                present |= labels[span.start]
                if rule.width > 1:
                    continue  # What was joined may join again.
            at += 1
    return row


def _join(tokens: list[Token], rule: Rule, context: Context) -> Token | None:
    try:
        meaning = rule.build(context, *tokens)
    except (ValueError, ArithmeticError):  # A date, time or fraction that does not exist stays unread.
        return None
    text = " ".join(token.text for token in tokens)
    return meaning and replace(tokens[0], kind=meaning.kind, value=meaning.value, text=text, end=tokens[-1].end)


def _with_links_of(filler: Token, following: Token) -> Token:
    return replace(following, links=following.links | filler.links, is_spaced=following.is_spaced or filler.is_spaced)


def _labels(token: Token) -> set[str]:
    kind = token.kind.name
    labels = {kind, token.text.replace(" ", "_" if token.text.isascii() else "")}
    if token.kind is Kind.AMOUNT:
        labels.add(f"{kind}:{token.value.unit or 'bare'}")
        if token.value.is_sum:
            labels.add("SUM")
    elif token.kind is Kind.PLACE and token.value.places and all(place.kind != "city" for place in token.value.places):
        labels.add("AREA")
    elif isinstance(token.value, str):
        labels.add(f"{kind}:{token.value}")
    if token.is_spaced:
        labels.add("GAP")
    return labels | {f"{link}+{label}" for link in token.links for label in labels}
