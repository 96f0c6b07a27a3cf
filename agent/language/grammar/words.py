"""Normalising text and cutting it into words. Each Chinese character counts as a word."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from agent.language.grammar.vocabulary import read_table


class Word(NamedTuple):
    text: str
    start: int
    end: int


def is_chinese(character: str) -> bool:
    return "一" <= character <= "鿿"


def normalise(text: str) -> str:
    """Fold case, width, accents and variant characters. The length is kept, so a span fits both texts."""
    return "".join(map(_fold, text))


def split_words(text: str) -> list[Word]:
    """Cut normalised text. Apostrophes, pictures and the hyphen of "2-bed" or "pet-friendly" are left out."""
    words: list[Word] = []
    start = 0
    for shape, characters in groupby(text, _shape):
        run = "".join(characters)
        if shape == "single":
            words += [Word(one, at, at + 1) for at, one in enumerate(run, start) if not _is_joining_hyphen(text, at)]
        elif shape != "blank" and (word := run.replace("'", "")):
            words.append(Word(word, start, start + len(run)))
        start += len(run)
    return words


def key_of(phrase: str) -> str:
    """The form in which a phrase is looked up."""
    return " ".join(word.text for word in split_words(normalise(phrase)))


@lru_cache(maxsize=8192)
def _fold(character: str) -> str:
    if variant := read_table("characters").get(character):
        return str(variant)
    parts = unicodedata.normalize("NFKD", character.lower())
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain.lower() if len(plain) == 1 else character


@lru_cache(maxsize=8192)
def _shape(character: str) -> str:
    if "0" <= character <= "9":
        return "digits"
    if is_chinese(character) or character in "\n㎡":
        return "single"
    if character.isalpha() or character == "'":
        return "letters"
    category = unicodedata.category(character)
    return "blank" if category[0] in "ZCM" or category in ("So", "Sk") else "single"


def _is_joining_hyphen(text: str, at: int) -> bool:
    return text[at] == "-" and "a" <= text[at + 1 : at + 2] <= "z"
