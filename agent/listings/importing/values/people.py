"""Finding people's names and chat handles in text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby

from agent.listings.importing.values.privacy import MASK
from agent.listings.importing.vocabulary import HAN, lexicon, load, split

_WORD = r"[A-ZÀ-ÖØ-Þ][a-zß-öø-ž'’]+(?:-?[A-Z][a-z]+)?"
_LATIN_NAME = rf"{_WORD}(?: (?:(?:de|da|del|van|von|der|al|bin) )*{_WORD}){{0,2}}"
_CHINESE = re.compile(f"[{HAN}]")
_LATIN_LETTER = re.compile("[A-Za-zÀ-ž]")
_PARTS = re.compile(r"\s*[;:：/(（)）、&]\s*|\s+(?:and|-)\s+")
_DIGITS_OR_ADDRESS = re.compile(r"\S+@\S+|[+\d][\d ().-]{5,}")
_LONGEST_NAME = 60


def _any_of(entry: str) -> str:
    phrases = sorted(split(load("people")[entry]), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, phrases))})"


def _surname() -> str:
    return f"[{''.join(load('people')['surnames'].split())}]"


@cache
def _titled() -> re.Pattern[str]:
    return re.compile(rf"{_surname()}[{HAN}]??{_any_of('titles_after')}|{_any_of('titles_before')}\.? {_LATIN_NAME}")


@cache
def _cues(*, ascii_only: bool) -> tuple[str, ...]:
    entries = ("titles_before", "titles_after", "introductions", "chinese_introductions", "messengers")
    cues = {cue.lower() for entry in entries for cue in split(load("people")[entry]) if cue.isascii() or not ascii_only}
    return tuple(cue for cue in cues if not any(other != cue and cue.startswith(other) for other in cues))


@cache
def _mentions() -> re.Pattern[str]:
    """A cue, and in a named group, the name or handle that it gives away."""
    latin = rf"(?<![A-Za-z])(?i:{_any_of('introductions')})(?:\s?[:,-]\s?| )(?!{_any_of('titles_before')}\b)"
    chinese = rf"{_any_of('chinese_introductions')}(?:[:：] ?)?"
    return re.compile(
        rf"(?<![A-Za-z])(?i:{_any_of('messengers')})(?:[:： ]+|(?<=[{HAN}]))"
        r"(?P<handle>@?[A-Za-z][A-Za-z.-]*[\d_][\w.-]*|@\w+)"
        rf"|{latin}(?P<introduced>{_LATIN_NAME})"
        rf"|{chinese}(?P<chinese>[小老]?{_surname()}[{HAN}]{{0,2}})(?=$|[^{HAN}]|电话|手机|微信)"
        rf"|(?P<titled>(?<![A-Za-z]){_any_of('titles_before')}\.? {_LATIN_NAME}|{_surname()}{_any_of('titles_after')})",
        re.ASCII,
    )


@cache
def _beside_contact() -> re.Pattern[str]:
    """A name right before a phone number or an e-mail address that is already masked."""
    before_mask = rf"(?=(?: (?:at|on|unter|au|al))?[ :：(（,，-]{{0,3}}(?:电话|手机)?[:： ]?{MASK})"
    return re.compile(
        rf"(?<![A-Za-z])(?P<beside>{_LATIN_NAME}){before_mask}"
        rf"|(?<![{HAN}])(?P<chinese>[小老]?{_surname()}[{HAN}]{{0,2}}?){before_mask}"
    )


def is_titled_name(text: str) -> bool:
    """Whether a cell is surely a person: 王先生, "Mrs Lee"."""
    return _titled().fullmatch(text) is not None


def could_be_name(text: str) -> bool:
    if _CHINESE.match(text):
        return re.fullmatch(rf"{_surname()}[{HAN}]{{1,2}}", text) is not None and not _has_common_word(text)
    return re.fullmatch(_LATIN_NAME, text) is not None and not _has_common_word(text)


def mask_mentions(text: str) -> str:
    """Without the names that a text itself marks as such: "call Sarah Jones", 联系人王先生, "WeChat ann_88"."""
    # The patterns are slow and finding a word is quick, so they are tried only where a cue stands.
    lowered = _lowered(text)
    starts = [start for cue in _cues(ascii_only=text.isascii()) if cue in lowered for start in _starts(cue, lowered)]
    for start in sorted(starts, reverse=True):
        if match := _mentions().match(text, start) or _mentions().match(text, max(start - 1, 0)):
            text = _without_name(match)
    for end in reversed(list(_starts(MASK, text))) if MASK in text else ():
        match = _beside_contact().search(text, max(end - _LONGEST_NAME, 0), end + len(MASK))
        if match and not lexicon("people.streets").first(match[0]):
            text = _without_name(match)
    return text


def _starts(word: str, text: str) -> Iterator[int]:
    start = text.find(word)
    while start >= 0:
        yield start
        start = text.find(word, start + len(word))


def _without_name(match: re.Match[str]) -> str:
    kind = str(match.lastgroup)
    found = match[kind]
    if kind in ("introduced", "beside"):
        # "Call Today" names nobody, and "Call Ann Today" only Ann.
        runs = groupby(found.split(), key=_has_common_word)
        parts = [" ".join(words) if is_common else MASK for is_common, words in runs]
        found = " ".join(parts) if parts[0] == MASK or kind == "beside" else found
    elif kind != "chinese" or not _has_common_word(found):
        found = MASK
    return match.string[: match.start(kind)] + found + match.string[match.end(kind) :]


def _has_common_word(text: str) -> bool:
    return lexicon("people.common_words").first(text) is not None


@lru_cache(maxsize=8192)
def names_in(cell: str) -> tuple[str, ...]:
    """The names in an owner's cell, in each order that a text may use. "Owner" and 个人 are nobody's."""
    names: list[str] = []
    for part in _PARTS.split(_DIGITS_OR_ADDRESS.sub(";", cell)):
        last, _, first = (piece.strip() for piece in part.partition(","))
        names += [f"{first} {last}", f"{last}, {first}"] if first else [last]
        names += last.split() if _CHINESE.match(last) else []
    return tuple(
        name for name in names if 1 < len(name) <= _LONGEST_NAME and lexicon("people.common_words").strip(name)
    )


@lru_cache(maxsize=8192)
def lone_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """The first and last names of those that are a person's and not a firm's."""
    persons = (name for name in names if " " in name and could_be_name(name))
    return tuple(part for name in persons for part in name.split() if part.istitle())


def mask_names(text: str, names: Iterable[str]) -> str:
    """A full name in any case, and a lone one only as it is written, since "Will" is also a word."""
    for name in names:
        is_full = " " in name
        # No pattern is built from a name, since compiling one for each row would be slow.
        haystack, needle = (_lowered(text), _lowered(name)) if is_full else (text, name)
        for start in reversed(list(_starts(needle, haystack))):
            end = start + len(name)
            if not _LATIN_LETTER.search(text[start - 1 : start] + text[end : end + 1]) or _CHINESE.match(name):
                text = text[:start] + MASK + text[end:]
    return text


def _lowered(text: str) -> str:
    return text.replace("İ", "I").lower()  # The one letter that would grow, and move the rest.
