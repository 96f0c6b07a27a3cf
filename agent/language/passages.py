"""What a listing's own words say on a topic, where no column answers."""

import re
from collections.abc import Iterator

from agent.language.grammar.lexicon import common_lexicon
from agent.language.grammar.tokens import PETS, Kind
from agent.language.grammar.words import normalise, split_words
from agent.listings import describe
from agent.listings.listing import Feature, Listing

_SENTENCE_END = re.compile(r"(?<=[.!?;]) |(?<=[。！？；\n])")
_OF_A_TOPIC = (Kind.FEATURE, Kind.LACK, Kind.KEYWORD, Kind.NEED)
_DENIALS = (Kind.NOT, Kind.LACK)
# Besides its own name, what else answers a question on each.
_AKIN = {
    "pets": PETS,
    "cats": ("pets",),
    "dogs": ("pets",),
    "smoking": ("not smoking",),
    "step_free": ("mobility",),
    "fees": ("utilities included", "民水民电"),
}
_OTHER_NAMES = {"no_fee": "broker|agency|中介|佣金"}
IN_PROSE = ("fees", "deposit")  # The words for other fields, such as "size" and "area", turn up everywhere.


def passages_on(flat: Listing, topic: str, *, denying: bool = False) -> list[str]:
    """The tags and sentences that use any word for it. With `denying`, only those that also have a "no"."""
    tags = [tag for tag in describe.telling_features(flat) if tag not in set(Feature)]
    prose = "\n".join([describe.name(flat) if flat.title else "", describe.description(flat), flat.fees or ""])
    passages = dict.fromkeys(filter(None, map(str.strip, (*tags, *_SENTENCE_END.split(prose)))))
    # "Alder Terrace" has no terrace.
    return [one for one in passages if _speaks_of(one.replace(flat.compound or "\n", " "), topic, denying=denying)]


def _speaks_of(passage: str, topic: str, *, denying: bool) -> bool:
    topics, is_denied = {topic, *_AKIN.get(topic, ())}, False
    for kind, value in _meanings(passage):
        is_on_topic = value in topics and (kind in _OF_A_TOPIC or (kind is Kind.FIELD and value in IN_PROSE))
        if is_on_topic and (not denying or is_denied or kind is Kind.LACK):
            return True
        is_denied = kind in _DENIALS or (is_denied and kind in (Kind.FILLER, Kind.LINK, Kind.FEATURE))
    by_name = rf"(?<![a-z])(?:{_OTHER_NAMES.get(topic) or re.escape(topic)})s?(?![a-z])"  # A park is no parking.
    return not denying and bool(re.search(by_name, passage, re.IGNORECASE))


def _meanings(passage: str) -> Iterator[tuple[Kind, object]]:
    words, at = split_words(normalise(passage)), 0
    while at < len(words):
        match = common_lexicon().longest(words, at)
        yield match.meaning if match else (Kind.UNKNOWN, None)
        at += match.length if match else 1
