"""The names by which a renter may call the flats on show."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from agent.language.grammar.lexicon import Lexicon, Meaning, common_lexicon
from agent.language.grammar.tokens import Fitting, Kind, Token
from agent.language.grammar.words import key_of
from agent.listings.listing import Listing

_SHORTEST_NAME = 5  # In letters.
_LONGEST_PART = 3  # In words.


def flat_names(flats: Sequence[Listing], places: Lexicon, typed_ids: Sequence[str] = ()) -> Lexicon:
    """A flat's id, title or address, or a part of one that no other flat has and that is not just a place."""
    ids = {name: flat.id for flat in reversed(flats) for name in (flat.address, flat.title, flat.id) if name}
    parts = {(part, flat_id) for name, flat_id in ids.items() for part in _parts(name) if not _is_a_place(part, places)}
    parts |= {(name, flat.id) for flat in flats for name in _short_names(flat.compound or "") if name not in places}
    uses = Counter(part for part, _ in parts)
    names = {part: flat_id for part, flat_id in parts if uses[part] == 1}
    names |= {key: flat_id for name, flat_id in ids.items() if (key := _in_full(name))}
    names |= {key_of(flat_id): flat_id for flat_id in typed_ids}
    return Lexicon({key: Meaning(Kind.FLAT, (flat_id,)) for key, flat_id in names.items()})


def flats_in(compound: Token, flats: Sequence[Listing]) -> Fitting:
    """Those of 青禾苑2区 are in 青禾苑 too. Any other token has none."""
    names = tuple(place.name for place in compound.value.places) if compound.is_a_compound else ()
    return Fitting(flat.id for flat in flats if (flat.compound or "").startswith(names))


@lru_cache(maxsize=4096)
def _in_full(name: str) -> str | None:
    key = key_of(name)
    return None if key.isdigit() or all(word in common_lexicon() for word in key.split()) else key


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, ...]:
    """Of "Two BR Maple Court Apartments": "Maple Court", "Maple one" and "Court one"."""
    words = key_of(name).split()
    rare = [at for at, word in enumerate(words) if _is_rare(word)]
    runs = (words[first : last + 1] for first in rare for last in rare if 0 < last - first < _LONGEST_PART)
    return (*map(" ".join, runs), *(f"{words[at]} one" for at in rare if len(words[at]) > 3))


@lru_cache(maxsize=4096)
def _short_names(compound: str) -> tuple[str, ...]:
    """Such as "Heronbrook" for Heronbrook Lofts, and 漱桐那套 for 漱桐家园."""
    words = key_of(compound).split()
    if compound.isascii():
        return tuple(word for word in words[:1] if _is_rare(word) and len(word) >= _SHORTEST_NAME)
    return tuple(" ".join([*words[:2], "那", flat]) for flat in "套个") if len(words) > 2 else ()


def _is_a_place(part: str, places: Lexicon) -> bool:
    """As "Austin TX" and "the Austin one" are."""
    return all(word in places or word == "one" or len(word) == 2 for word in part.split())


def _is_rare(word: str) -> bool:
    return word.isascii() and word.isalpha() and word not in common_lexicon()
