"""Numbers, as they are written anywhere."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import cn2an  # type: ignore[import-untyped, unused-ignore]

from agent.listings.importing.vocabulary import HAN, lexicon, words

NUMBER = re.compile(
    r"\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*(?:[eE][+-]?\d\d?(?!\d))?|(?<![\w.])\.\d+"
)
_RANGE = re.compile(r"\s*[万千kK元€]{0,2}\s*(?:[-–—~至到]|to|bis)\s*[^\w\s]?\s*")
_ONE_GROUP = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPS = re.compile(r"\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}")
_CHINESE = re.compile(
    r"[一二两三四五六七八九十][零一二两三四五六七八九十百千万]*[十百千万][一二三四五六七八九]?|十[一二三四五六七八九]?|\d+[万千]\d(?!\d)千?"
)
# The w of "w/ parking", "w/o" and "w parking". That of "$450/w" is a week, and that of 1.2w/月 is 万.
WITH = re.compile(rf"(?<![a-z/.])w(?:/(?! ?[{HAN}])|[ ._]+(?=[a-z]))", re.IGNORECASE)
_LONGEST = 200


class Quantity(NamedTuple):
    """A number, or the low end of a range, with the text around it up to the numbers on either side."""

    value: float
    scale: int
    before: str
    after: str


def plain(text: str) -> str:
    """With ordinary digits, spaces and punctuation."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.replace("½", ".5")).replace("−", "-")


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that a column uses for decimals, if it does so often enough that 1.250 is not 1250."""
    numbers = [match[0] for cell in cells if (match := NUMBER.search(plain(cell)))]
    for mark in ".,":
        marked = [number for number in numbers if number.count(mark) == 1 and number.replace(mark, "").isdigit()]
        if sum(not _ONE_GROUP.fullmatch(number) for number in marked) > len(marked) / 2:
            return mark
    return None


def to_number(digits: str, decimal: str | None = None) -> float | None:
    digits = re.sub("[ '’]", "", digits)
    marks = re.findall("[.,]", digits)
    if len(set(marks)) == 2:
        whole, _, fraction = digits.rpartition(marks[-1])
        return float(f"{re.sub('[.,]', '', whole)}.{fraction}") if _GROUPS.fullmatch(whole) else None
    if len(marks) > 1:
        return float(digits.replace(marks[0], "")) if _GROUPS.fullmatch(digits) else None
    if _ONE_GROUP.fullmatch(digits) and marks[0] != decimal:
        return float(digits.replace(marks[0], ""))
    return float(digits.replace(",", "."))


def quantities(text: str, decimal: str | None = None) -> list[Quantity]:
    text = _CHINESE.sub(_in_digits, plain(text[:_LONGEST]))
    # The 2 of m2 is part of a unit.
    matches = [match for match in NUMBER.finditer(text) if not _is_exponent(text, match)]
    edges = [0, *(edge for match in matches for edge in match.span()), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    found = []
    index = 0
    while index < len(matches):
        is_range = index + 1 < len(matches) and _RANGE.fullmatch(gaps[index + 1]) is not None
        before, after = gaps[index], gaps[index + 1 + is_range]
        value = to_number(matches[index][0], decimal)
        if value is not None:
            scale = _scale_of(value, gaps[index + 1])
            # The 万 of 1.2-1.5万 is both ends', and that of 8000-1.2万 only the high one's.
            if is_range and scale == 1 and value <= (to_number(matches[index + 1][0], decimal) or 0):
                scale = _scale_of(value, after)
            is_negative = index == 0 and before.strip("$€£¥ ") == "-"
            found.append(Quantity(-value if is_negative else value, scale, before, after))
        index += 1 + is_range
    return found


def _scale_of(value: float, text: str) -> int:
    """The multiplier that a text starts with, such as the 万 of 1.2万."""
    tokens = words(text)
    is_abridged = value < 100 and text[:1].isalpha()  # As in 1.2w/month.
    if not tokens or not text.lstrip()[:1].isalpha() or (WITH.match(text.lstrip()) and not is_abridged):
        return 1
    return int(lexicon("values.scales").at(tokens, 0)[0] or 1)


def parse_count(text: str, limit: int = 100) -> float | None:
    """How many of something: 2, "1,5", "3+", "two" or 两."""
    if found := quantities(text, "."):
        return found[0].value if 0 <= found[0].value <= limit else None
    tokens = words(text)
    numeral = lexicon("values.numerals").get(tokens[0]) if 0 < len(tokens) <= 2 else None
    return float(numeral) if numeral else None


def _is_exponent(text: str, match: re.Match[str]) -> bool:
    return match[0] == "2" and text[: match.start()].lower().endswith(("m", "ft", "mt", "м", "^"))


def _in_digits(match: re.Match[str]) -> str:
    spelled = re.sub(r"\d+", lambda digits: cn2an.an2cn(digits[0]), match[0][:12])
    try:
        return str(int(cn2an.cn2an(spelled, "normal")))
    except ValueError:
        return match[0]
