"""The words that offices use. They live in this folder's TOML files, each list as one comma-separated string."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

HAN = "\u3400-\u9fff"
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(rf"\d+(?:[.,]\d+)?|[{HAN}]|[^\W\d_{HAN}]+")


@lru_cache(maxsize=1024)  # Several readers look at the same cell in turn.
def words(text: str) -> tuple[str, ...]:
    """Numbers, words and single Chinese characters, without case or accents."""
    plain = text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return tuple(_WORD.findall(_CAMEL_HUMP.sub(" ", plain).casefold()))


def key(text: str) -> str:
    """The same for `Square Feet`, `square_feet` and `SQUAREFEET`. Text with no word in it is its own key."""
    return "".join(words(text)) or text.strip()


def split(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split(",") if phrase.strip()]


class Lexicon:
    """Phrases and what they mean. Of two meanings for one phrase, the first holds."""

    def __init__(self, phrases_by_meaning: Mapping[str, str]) -> None:
        self._meanings: dict[str, str] = {}
        for meaning, phrases in phrases_by_meaning.items():
            for phrase in split(phrases):
                self._meanings.setdefault(key(phrase), meaning)
        self._beginnings = {phrase[:end] for phrase in self._meanings for end in range(1, len(phrase) + 1)}

    def __contains__(self, text: str) -> bool:
        return key(text) in self._meanings

    def get(self, text: str) -> str | None:
        """The meaning of the whole text."""
        return self._meanings.get(key(text))

    def at(self, tokens: Sequence[str], start: int) -> tuple[str | None, int]:
        """The meaning of the longest phrase that starts at a word, and where the next one may start."""
        meaning, end, phrase = None, start + 1, ""
        for index in range(start, len(tokens)):
            phrase += tokens[index]
            if phrase not in self._beginnings:
                break
            if phrase in self._meanings:
                meaning, end = self._meanings[phrase], index + 1
        return meaning, end

    def find(self, text: str) -> list[str]:
        """The meanings of the phrases within a text, in order."""
        tokens = words(text)
        if self._beginnings.isdisjoint(tokens):
            return []
        return [meaning for meaning, _ in self._scan(tokens) if meaning]

    def first(self, text: str) -> str | None:
        return next(iter(self.find(text)), None)

    def strip(self, text: str) -> list[str]:
        """The words of a text that belong to no phrase."""
        return [word for meaning, word in self._scan(words(text)) if not meaning]

    def _scan(self, tokens: Sequence[str]) -> Iterator[tuple[str | None, str]]:
        start = 0
        while start < len(tokens):
            meaning, end = self.at(tokens, start)
            yield meaning, tokens[start]
            start = end


@cache
def load(file: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{file}.toml").read_text(encoding="utf-8"))


@cache
def lexicon(path: str) -> Lexicon:
    """One entry of one file, such as `values.status`. A plain list's phrases all mean the entry's name."""
    file, name = path.split(".")
    entry = load(file)[name]
    return Lexicon(entry if isinstance(entry, dict) else {name: entry})
