"""The listings' place names, under every spelling that renters use for them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from pypinyin import lazy_pinyin
from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.language.grammar.lexicon import Lexicon, Meaning
from agent.language.grammar.tokens import Kind, Name
from agent.language.grammar.vocabulary import phrases_in, read_table
from agent.language.grammar.words import key_of, normalise
from agent.listings.places import Place, PlaceKind

_SHORTEST_GUESS = 5  # In letters. Shorter words are a slip away from too many others.
_TWO_SLIPS_FROM = 10
_SHORTEST_WITH_SIDES = 3  # In characters. 珠江新城东 is a part of 珠江新城, but 新塘南 may be no side.
_WELL_KNOWN = 3  # In listings.


class Gazetteer:
    def __init__(self, places: Sequence[Place]) -> None:
        self._names = _names(places)
        self.lexicon = Lexicon({key: Meaning(Kind.PLACE, name) for key, name in self._names.items() if key})
        major = [key for key, name in self._names.items() if any(_is_major(place) for place in name.places)]
        major.sort(key=lambda key: -_size(self._names[key]))  # Of two guesses, the bigger place is the likelier.
        self._latin = [key for key in major if key.isascii() and len(key) >= _SHORTEST_GUESS]
        self._by_sound = {sound_of(key): key for key in reversed(major) if not key.isascii()}

    def guess(self, key: str) -> Name | None:
        """The place that a misspelt name means: a slip of the finger, or a character that sounds the same."""
        if key.isascii():
            slips = 2 if len(key) >= _TWO_SLIPS_FROM else 1
            found = process.extractOne(key, self._latin, scorer=OSA.distance, score_cutoff=slips)
            meant = found[0] if found and len(key) >= _SHORTEST_GUESS and found[0][0] == key[0] else None
        else:
            meant = self._by_sound.get(sound_of(key))
            meant = meant if meant and OSA.distance(meant, key) == 1 else None
        return replace(self._names[meant], doubtful=True) if meant else None


def state_code(state: str | None) -> str | None:
    """The two letters of a US state, however it is spelt."""
    return state and _states().get(key_of(state), state.upper())


def _is_major(place: Place) -> bool:
    """Whether a misspelling of it is worth guessing at. Two characters sound like too many other words."""
    return place.kind in ("city", "district") or (place.kind == "neighbourhood" and len(place.name) > 2)


def _size(name: Name) -> int:
    return sum(place.listings for place in name.places)


@cache
def _states() -> dict[str, str]:
    return {key_of(name): code for code, names in read_table("places")["states"].items() for name in phrases_in(names)}


@cache
def _endings(kind: PlaceKind) -> tuple[str, ...]:
    return tuple(phrases_in(read_table("places")["endings"][kind]))


@cache
def _sides() -> list[str]:
    return phrases_in(read_table("places")["sides"])


def _names(places: Sequence[Place]) -> dict[str, Name]:
    spelt: defaultdict[str, list[Place]] = defaultdict(list)
    derived: defaultdict[str, list[Place]] = defaultdict(list)
    for place in (*places, *_districts_without_listings(places)):
        spelt[key_of(place.name)].append(place)
        for variant in _variants(place):
            derived[key_of(variant)].append(place)
    names = {key: Name(tuple(found)) for key, found in derived.items()}
    for key, found in spelt.items():
        # 南山 is a compound's own name in one city, and short for 南山区 in another.
        cities = {place.city for place in found}
        short_for = [
            place
            for place in derived.get(key, ())
            if place.kind in ("city", "district") or (place.kind == "neighbourhood" and place.city not in cities)
        ]
        names[key] = Name((*found, *short_for))
    _add_other_names(names)
    for key, code in _states().items():
        names[key] = replace(names.get(key, Name()), state=code)
    ordinary = set(map(key_of, phrases_in(read_table("places")["ordinary_words"])))
    for key, name in names.items():
        if key in ordinary or (name.places and all(map(_is_obscure, name.places))):
            names[key] = replace(name, doubtful=True)
    return names


def _districts_without_listings(places: Sequence[Place]) -> Iterator[Place]:
    named = {(place.city, _stem(place.name, "district")) for place in places}
    cities = {_stem(place.name, "city"): place.name for place in places if place.kind == "city"}
    for usual, districts in read_table("places")["districts"].items():
        city = cities.get(usual)
        missing = [district for district in phrases_in(districts) if city and (city, district) not in named]
        yield from (Place(district, "district", city, None, 0) for district in missing)


def _is_obscure(place: Place) -> bool:
    """A short name that few listings use may well be a word that the vocabulary lacks."""
    if place.name.isascii():
        return place.name.isalpha() and place.listings < _WELL_KNOWN
    return place.kind == "compound" and len(place.name) <= 2


def _add_other_names(names: dict[str, Name]) -> None:
    """Nicknames and translations, which also make a city known when it has no listings."""
    for table in ("cities", "areas"):
        for usual, others in read_table("places")[table].items():
            keys = [key_of(name) for name in (usual, *phrases_in(others))]
            known = next((names[key] for key in keys if key in names), None)
            if known or table == "cities":
                free = (key for key in keys if key not in names or _is_stray(names[key], known))
                names.update({key: _in_its_state(known, key) if known else Name(elsewhere=usual) for key in free})
    for city in phrases_in(read_table("places")["other_cities"]):
        names.setdefault(key_of(city), Name(elsewhere=city))


def _in_its_state(name: Name, key: str) -> Name:
    """As "Washington DC" is, and "Washington" need not be."""
    code = key.rpartition(" ")[2].upper()
    is_there = any(state_code(place.state) == code for place in name.places)
    return replace(name, state=code, with_state=True) if is_there else name


def _is_stray(name: Name, known: Name | None) -> bool:
    """A listing or two that give their city as "Slc" don't take that name from Salt Lake City."""
    return known is not None and _size(name) < _WELL_KNOWN <= _size(known)


def _variants(place: Place) -> Iterator[str]:
    name = place.name
    if name.isascii():
        side, _, rest = name.partition(" ")
        if place.kind == "neighbourhood" and side in _sides() and " " not in rest:
            yield rest  # Harlem is East, West and Central Harlem.
        for short, long in read_table("places")["abbreviations"].items():
            for one, other in ((short, long), (long, short)):
                if name.startswith(f"{one} "):
                    yield other + name.removeprefix(one)
        return
    if place.kind == "compound":
        plain = "".join(filter(str.isalnum, name))
        before_bracket = normalise(name).partition("(")[0]
        yield from {plain, before_bracket, _stem(plain, "compound")} - {name}
        return
    if place.kind == "neighbourhood" and len(name) > _SHORTEST_WITH_SIDES and name[-1] in _sides():
        yield name[:-1]
    stem = _stem(name, place.kind)
    yield from {stem, *(stem + ending for ending in _endings(place.kind))} - {name}
    syllables = lazy_pinyin(stem)
    yield "".join(syllables)
    yield " ".join(syllables)


def _stem(name: str, kind: PlaceKind) -> str:
    """The name without an ending such as 区, unless too little would be left to know it by."""
    if not name.endswith(_endings(kind)):
        return name
    stems = (name.removesuffix(ending) for ending in _endings(kind))
    return min((stem for stem in stems if len(stem) >= (3 if kind == "compound" else 2)), key=len, default=name)


def sound_of(key: str) -> tuple[str, ...]:
    return tuple(map(_syllable, key.split()))


@lru_cache(maxsize=8192)
def _syllable(character: str) -> str:
    """Without the differences that many accents, and so many keyboards, ignore."""
    return "".join(lazy_pinyin(character)).replace("ng", "n").replace("zh", "z").replace("sh", "s").replace("ch", "c")
