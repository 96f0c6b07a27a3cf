"""Blanks, yes and no, and features."""

import re
from functools import lru_cache

from agent.listings.importing.values.numbers import parse_count
from agent.listings.importing.vocabulary import HAN, lexicon, words

_BLANK = re.compile(r"[\s\-–—_.?？/\\*\[\]{}()'\"]*|\\N")
_SEPARATOR = re.compile(r"[,，;；|、\r\n\t•·]")
# A slash parts "Patio/Deck" but not "W/D" or "24/7". A space parts only Chinese tags.
_WEAK_SEPARATOR = re.compile(rf"(?<=[^\W\d]{{2}})\s*/\s*(?=[^\W\d])|(?<=[{HAN}])[\s/]+|[\s/]+(?=[{HAN}])")
_LONGEST_NULL = 20


def is_null(text: str) -> bool:
    if len(text) > _LONGEST_NULL:
        return False
    return _BLANK.fullmatch(text) is not None or text in lexicon("values.null")


def parse_yes_no(text: str) -> bool | None:
    if text in lexicon("values.yes"):
        return True
    return False if text in lexicon("values.no") else None


def is_negated(text: str) -> bool:
    return lexicon("values.negation").first(text) is not None


@lru_cache(maxsize=4096)
def feature_named(text: str) -> str | None:
    """The feature that a whole tag means. "No pets" and "pool table" mean none."""
    features = lexicon("features.features")
    return features.get(text) or features.get(without_filler(text))


def without_filler(text: str) -> str:
    return re.sub(rf"(?<=[{HAN}]) (?=[{HAN}])", "", " ".join(lexicon("features.filler").strip(text)))


def parse_tags(text: str) -> tuple[str, ...]:
    """Features by their names here, and other tags as the office wrote them."""
    pieces = (piece for part in _SEPARATOR.split(text) for piece in _WEAK_SEPARATOR.split(part))
    tags = (" ".join(piece.strip(" '\"[]{}").split()) for piece in pieces)
    return tuple(feature_named(tag) or tag for tag in tags if not is_null(tag))


def parse_amenity(text: str, column: str) -> tuple[str, ...]:
    """What a cell says under a heading such as "Parking": yes, 2, "carport", "no parking"."""
    feature = feature_named(column)
    answer = parse_yes_no(text)
    if answer is None and re.fullmatch(r"[\d.,]+", text):
        answer = bool(parse_count(text))
    if answer is not None:
        return ((feature,) if feature else parse_tags(_own_words(column))) if answer else ()
    tags = parse_tags(text)
    named = tuple(tag for tag in tags if feature_named(tag))
    if named or is_negated(text):
        return named
    if feature and not lexicon("values.qualifiers").first(text) and _affirms(text, feature):
        return (feature,)
    # "Semi-furnished" and "parking: waitlist" promise less than the feature, so they stay in the office's words.
    return tags if lexicon("features.features").first(text) else parse_tags(f"{_own_words(column)}: {text}")


@lru_cache(maxsize=4096)
def is_answer_to(tag: str, column: str) -> bool:
    """Whether a stored tag is on the subject of a heading, so that the column's new answer replaces it."""
    feature, own = feature_named(column), _own_words(column)
    named = lexicon("features.features").find(tag)
    if tag == feature or feature in named or tag in parse_tags(own) or tag.startswith(f"{own}:"):
        return True
    return {feature, tag} in ({"pets", "cats"}, {"pets", "dogs"})


def _affirms(text: str, feature: str) -> bool:
    """Whether an answer starts with a yes, or does nothing but describe the feature: "2 covered spaces"."""
    if parse_yes_no(re.split(r"[,;:(，（]|\s[-–]", text)[0]):
        return True
    rest = " ".join(lexicon("features.features").strip(text))
    if not set(lexicon("features.kinds").find(rest)) <= {feature, "any"}:
        return False
    for entry in ("features.kinds", "features.filler", "values.yes"):
        rest = " ".join(lexicon(entry).strip(rest))
    return bool(words(text)) and all(map(parse_count, rest.split()))


def _own_words(column: str) -> str:
    tokens = words(column)
    asks, end = lexicon("features.asking").at(tokens, 0)
    return re.sub(rf"(?<=[{HAN}]) (?=[{HAN}])", "", " ".join(tokens[end if asks else 0 :]))
