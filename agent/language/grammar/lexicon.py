"""Phrases and their meanings, looked up by longest match."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from agent.language.grammar.tokens import Amount, Kind
from agent.language.grammar.vocabulary import phrases_in, read_table
from agent.language.grammar.words import Word, is_chinese, key_of

_FILES = [f"{language}/{topic}" for language in ("en", "zh") for topic in ("quantities", "conditions", "talk")]
PUNCTUATION = dict.fromkeys(",;()", "pause") | dict.fromkeys(".!…\n", "stop") | {"?": "question"}


class Meaning(NamedTuple):
    kind: Kind
    value: Any = None


class Match(NamedTuple):
    length: int  # In words.
    meaning: Meaning


class Lexicon:
    def __init__(self, meanings: Mapping[str, Meaning], *, stops_at_gaps: bool = False) -> None:
        """With `stops_at_gaps`, no phrase spans a space in Chinese: 不要 太吵 is not 不要太吵."""
        self._stops_at_gaps = stops_at_gaps
        self._meanings = meanings
        self._beginnings = {key[:at] for key in meanings for at, character in enumerate(key) if character == " "}

    def __contains__(self, key: str) -> bool:
        return key in self._meanings

    def begins_with(self, key: str) -> bool:
        """Whether it is a phrase, or the first words of one."""
        return key in self._meanings or key in self._beginnings

    def longest(self, words: Sequence[Word], start: int) -> Match | None:
        match, key = None, ""
        for end in range(start, len(words)):
            if key and self._stops_at_gaps and _is_gap(words[end - 1], words[end]):
                break
            key = f"{key} {words[end].text}" if key else words[end].text
            if meaning := self._meanings.get(key):
                match = Match(end - start + 1, meaning)
            if key not in self._beginnings:
                break
        return match


def _is_gap(before: Word, after: Word) -> bool:
    return before.end < after.start and is_chinese(before.text) and is_chinese(after.text)


@cache
def common_lexicon() -> Lexicon:
    """Everything but place names."""
    breaks = {mark: Meaning(Kind.BREAK, value) for mark, value in PUNCTUATION.items()}
    return Lexicon(dict(entries()) | breaks, stops_at_gaps=True)


def entries() -> Iterator[tuple[str, Meaning]]:
    for file in _FILES:
        for table, content in read_table(file).items():
            kind = Kind(table)
            for label, entry in content.items() if isinstance(content, dict) else [(None, content)]:
                meaning = Meaning(kind, label and _value(kind, label))
                yield from ((key_of(phrase), meaning) for phrase in phrases_in(entry))


def _value(kind: Kind, label: str) -> Any:
    if kind is Kind.AMOUNT:
        number, unit = label.split()
        return Amount(float(number), unit=unit)
    if kind is Kind.LINE:
        return (label,)
    if kind is Kind.FLAT:
        return tuple(map(int, label.split()))
    return int(label) if label.lstrip("-").isdigit() else label
