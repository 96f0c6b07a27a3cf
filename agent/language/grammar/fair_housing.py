"""Finding a wish to choose one's neighbours, in whatever order its words come.

"Korean" and "neighbours" are each harmless, so no list of phrases will do. These words have a lexicon of their own,
because most of them mean something else, or nothing, to the rest of the grammar.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from agent.language.grammar.lexicon import PUNCTUATION, Lexicon, Meaning
from agent.language.grammar.tokens import Kind
from agent.language.grammar.vocabulary import phrases_in, read_table
from agent.language.grammar.words import Word, key_of

# What else a clause must have for a group in it to be a choice of neighbours. Any one set is enough.
_EVIDENCE = {
    "origin": ({"neighbours"}, {"people"}, {"place"}, {"exclusion"}),
    "household": ({"neighbours"}, {"place", "exclusion"}),
}
_OF_THE_WISH = ("origin", "household", "neighbours", "people", "place")


class _Cue(NamedTuple):
    role: str
    words: range


class Marked(NamedTuple):
    """Indexes of words."""

    protected: set[int]  # They ask for, or against, people of some kind.
    own: set[int]  # Renters say by them what they are. No search needs them, and no reply should quote them.


def marked_words(words: Sequence[Word], places: Lexicon) -> Marked:
    clauses = list(_cues_by_clause(words, places))
    groups = [(cue, cues) for cues in clauses for cue in cues if cue.role in _EVIDENCE]
    protected = [cue for group, cues in groups if _is_chosen(group, cues) for cue in cues if cue.role in _OF_THE_WISH]
    if any(group.role == "origin" for group, _ in groups):
        protected += [cue for cues in clauses for cue in cues if cue.role == "worry"]
    own = [group for group, cues in groups if "own" in _just_before(group, cues)]
    return Marked(_indexes(protected), _indexes(own))


def _indexes(cues: Sequence[_Cue]) -> set[int]:
    return {at for cue in cues for at in cue.words}


def _just_before(group: _Cue, cues: Sequence[_Cue]) -> set[str]:
    return {cue.role for cue in cues if 0 <= group.words.start - cue.words.stop <= 1}


def _is_chosen(group: _Cue, cues: Sequence[_Cue]) -> bool:
    just_after = {cue.role for cue in cues if cue.words.start == group.words.stop}
    roles = {cue.role for cue in cues if _bears_on(cue, group)}
    is_harmless = (
        "own" in _just_before(group, cues)
        or "thing" in just_after
        or (group.role == "household" and "welcome" in roles)
    )
    return not is_harmless and any(evidence <= roles for evidence in _EVIDENCE[group.role])


def _bears_on(cue: _Cue, group: _Cue) -> bool:
    if cue.role == "exclusion":
        return 0 <= group.words.start - cue.words.stop <= 1
    if cue.role == "place" and group.role == "origin":
        return cue.words.start <= group.words.stop  # Not so "the Indian Trail area".
    return True


def _cues_by_clause(words: Sequence[Word], places: Lexicon) -> Iterator[list[_Cue]]:
    cues: list[_Cue] = []
    at = 0
    while at < len(words):
        match = _lexicon().longest(words, at)
        if match and (place := places.longest(words, at)) and place.length > match.length:
            match = place  # White Plains
        elif match:
            cues.append(_Cue(match.meaning.value, range(at, at + match.length)))
        elif words[at].text in PUNCTUATION:
            yield cues
            cues = []
        at += match.length if match else 1
    yield cues


@cache
def _lexicon() -> Lexicon:
    roles = read_table("fair_housing").items()
    return Lexicon({key_of(word): Meaning(Kind.PROTECTED, role) for role, entry in roles for word in phrases_in(entry)})
