"""What a word that the vocabulary lacks was meant to be."""

from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.language.grammar.gazetteer import sound_of
from agent.language.grammar.vocabulary import phrases_in, read_table
from agent.language.grammar.words import key_of


@lru_cache(maxsize=4096)
def respell(word: str) -> str:
    """An English word with a slip of the finger, or with its vowels left out. Any other comes back as it is."""
    targets, left_alone = _english()
    if len(word) >= 4 and set(word).isdisjoint("aeiou"):  # "prkg"
        return next((target for target in targets if _abbreviates(word, target)), word)
    if len(word) < 5 or word in left_alone:
        return word
    found = process.extractOne(word, targets, scorer=OSA.distance, score_cutoff=2 if len(word) > 8 else 1)
    return found[0] if found else word


def same_sounding(key: str) -> str | None:
    """The Chinese word for which a keyboard offered the wrong character: 电梯 for 电提."""
    meant = _chinese().get(sound_of(key))
    return meant if meant and OSA.distance(meant, key) == 1 else None


def _abbreviates(short: str, word: str) -> bool:
    letters = iter(word)
    return short[0] == word[0] and all(letter in letters for letter in short)


@cache
def _english() -> tuple[list[str], frozenset[str]]:
    table = read_table("en/spelling")
    return phrases_in(table["corrected"]), frozenset(phrases_in(table["left_alone"]))


@cache
def _chinese() -> dict[tuple[str, ...], str]:
    return {sound_of(key): key for key in map(key_of, phrases_in(read_table("zh/spelling")["corrected"]))}
