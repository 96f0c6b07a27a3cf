"""What a column's name suggests."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from agent.listings.importing.values.money import currencies_in, currency_codes, parse_period
from agent.listings.importing.values.numbers import plain
from agent.listings.importing.values.tags import feature_named, without_filler
from agent.listings.importing.vocabulary import Lexicon, key, lexicon, load, split, words

PLAIN, FEATURE, WITHIN, MAYBE, QUESTION = 100, 85, 60, 40, 30
PRIVATE_ROLES = ("owner_name", "owner_phone", "owner_email")
_MEASURED_ROLES = ("rent", "size_m2", "metro_m", "deposit", "fees")
_BRACKETS = re.compile(r"[(\[【].*?[)\]】]")


@dataclass(frozen=True)
class _Names:
    ranks: dict[str, int]
    within: Lexicon
    maybe: frozenset[str]
    unless: Lexicon


@cache
def roles() -> dict[str, _Names]:
    return {
        role: _Names(
            ranks={key(name): rank for rank, name in reversed(list(enumerate(split(entry.get("names", "")))))},
            within=Lexicon({role: entry.get("within", "")}),
            maybe=frozenset(map(key, split(entry.get("maybe", "")))),
            unless=Lexicon({role: entry.get("unless", "")}),
        )
        for role, entry in load("columns")["roles"].items()
    }


@lru_cache(maxsize=4096)
def name_scores(name: str) -> Mapping[str, float]:
    """How strongly a name suggests each role that it could mean."""
    return _scores(name) or _scores(" ".join(map(_parted, words(name))))


def _scores(name: str) -> dict[str, float]:
    scores = {role: score for role in roles() if (score := _score(name, role))}
    if "size_m2" not in scores and lexicon("values.size_units").first(name) and allows(name, "size_m2"):
        scores["size_m2"] = WITHIN
    if not scores and currencies_in(name) and parse_period(name) and allows(name, "rent"):
        scores["rent"] = WITHIN
    bare = _BRACKETS.sub("", plain(name))
    if feature_named(bare) or bare in lexicon("features.other") or without_filler(bare) in lexicon("features.other"):
        scores["amenity"] = FEATURE
    elif lexicon("features.asking").at(words(name), 0)[0] and allows(name, "amenity"):
        scores["amenity"] = QUESTION
    return scores


def allows(name: str, role: str) -> bool:
    """Whether nothing in a name rules a role out."""
    if name in lexicon("columns.ignored") or (lexicon("columns.internal").first(name) and role != "id"):
        return False
    if lexicon("columns.people").first(name) and role not in (*PRIVATE_ROLES, "fees"):
        return False
    return not roles()[role].unless.first(_without_asides(name))


def _score(name: str, role: str) -> float:
    names = roles()[role]
    if key(name) in names.ranks:
        return PLAIN - names.ranks[key(name)] / 100
    score = _loose_score(name, role)
    return score if score and allows(name, role) else 0


def _loose_score(name: str, role: str) -> float:
    names = roles()[role]
    forms = _shorter_forms(name, measured=role in _MEASURED_ROLES)
    for form in forms:
        if form in names.ranks:
            # Just behind the same name with nothing added, unless what was added is in brackets or a unit.
            return PLAIN - names.ranks[form] / 100 - (0 if form in forms[:2] else 0.005)
    if names.within.first(name):
        return WITHIN
    return MAYBE if names.maybe.intersection([key(name), *forms]) else 0


@lru_cache(maxsize=4096)
def _shorter_forms(name: str, *, measured: bool) -> tuple[str, ...]:
    """The name without remarks and units, then without noise, then only the last of a nested JSON name."""
    bare = _without_asides(_BRACKETS.sub(" ", plain(name)))
    forms = [key(bare)]
    if measured:
        bare = " ".join(_units().strip(bare))
    noise = lexicon("columns.noise")
    tokens = words(bare)
    forms += [
        "".join(tokens),
        "".join(tokens[noise.at(tokens, 0)[1] :] if tokens and noise.at(tokens, 0)[0] else tokens),
        "".join(noise.strip(bare)),
    ]
    last = name.rpartition(".")[2]
    if last != name and noise.strip(last):
        forms += [key(last), "".join(noise.strip(last))]
    return tuple(forms)


def _without_asides(name: str) -> str:
    tokens = words(name)
    asides = (index for index in range(1, len(tokens)) if lexicon("columns.asides").at(tokens, index)[0])
    return " ".join(tokens[: next(asides, None)])


def _parted(word: str) -> str:
    """Two known words that were run together, as in `cityname`, apart."""
    known = _known_words()
    cuts = (cut for cut in range(3, len(word) - 1) if word[:cut] in known and word[cut:] in known)
    cut = None if word in known else next(cuts, None)
    return word if cut is None else f"{word[:cut]} {word[cut:]}"


@cache
def _known_words() -> frozenset[str]:
    columns, values = load("columns"), load("values")
    tables = (*columns["roles"].values(), values["periods"], values["size_units"])
    lists = [columns["noise"], columns["people"], *(phrases for table in tables for phrases in table.values())]
    return frozenset(word for phrases in lists for word in words(phrases))


@cache
def _units() -> Lexicon:
    values = load("values")
    tables = (values[name].values() for name in ("periods", "size_units", "distance_units", "currency_words"))
    return Lexicon({"unit": ",".join([*(phrases for table in tables for phrases in table), *currency_codes()])})
