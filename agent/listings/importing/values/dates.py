"""Dates, in local spellings."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cache

from babel.dates import get_month_names

from agent.listings.importing.options import DateOrder
from agent.listings.importing.values.numbers import plain
from agent.listings.importing.vocabulary import Lexicon, lexicon

_LANGUAGES = ("en", "en_GB", "de", "es", "pt", "fr", "it", "nl", "pl", "sv", "tr", "id", "ru")
_YEAR_FIRST = re.compile(
    r"(?<!\d)(\d{4})\s*[-/.年년]\s*(\d\d?)(?:\s*[-/.月월]\s*(\d\d?))?(?!\d)|^(20\d\d)(\d\d)(\d\d)$"
)
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/.]) ?(\d\d?)(?:\2 ?(\d{4}|\d\d))?(?![\d:])")
_CHINESE = re.compile(r"(\d\d?)月(?:(\d\d?)[日号]?)?")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?")
_EXCEL_EPOCH = date(1899, 12, 30)
_EXCEL_DAYS = range(36526, 73051)  # The years 2000 to 2099.


def date_order(cells: Iterable[str]) -> DateOrder | None:
    """The order of day and month, if some date in a column shows it. Full dates with dots have the day first."""
    for cell in cells:
        if not _YEAR_FIRST.search(cell) and (match := _day_and_month(plain(cell))):
            if int(match[3]) > 12 >= int(match[1]):
                return "mdy"
            if int(match[1]) > 12 >= int(match[3]) or (match[2] == "." and match[4]):
                return "dmy"
    return None


def parse_date(text: str, order: DateOrder | None, today: date) -> date | None:
    """Without an order, 03/04/2027 is not read. A date with no year is the nearest such day, leaning to the future."""
    text = plain(text)
    if re.fullmatch(r"\d{5}(\.\d+)?", text) and int(float(text)) in _EXCEL_DAYS:
        return _EXCEL_EPOCH + timedelta(days=int(float(text)))
    if re.fullmatch(r"1\d{9}(\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC).date()
    parts = _parts(text, order)
    if parts is None:
        return None
    year, month, day = parts
    try:
        if year is not None:
            return date(year + 2000 if year < 100 else year, month, day)
        earliest = today - timedelta(days=90)
        return date(earliest.year + ((month, day) < (earliest.month, earliest.day)), month, day)
    except ValueError:
        return None


def is_date_word(word: str) -> bool:
    """Whether a word could be part of a date or of a wait, as in "March 3" or "2 weeks"."""
    return word[0].isdigit() or word in _months() or word in lexicon("values.durations")


def _parts(text: str, order: DateOrder | None) -> tuple[int | None, int, int] | None:
    if match := _YEAR_FIRST.search(text):
        year, month, day = [*map(int, filter(None, match.groups())), 1][:3]
        return year, month, day
    if match := _CHINESE.search(text):
        return None, int(match[1]), int(match[2] or 1)
    if named := _months().find(text):
        numbers = [int(digits) for digits in re.findall(r"\d{1,4}", _TIME.sub("", text))]
        days = [number for number in numbers if number <= 31]
        years = [number for number in numbers if number > 1900] or days[1:]
        # The last, because a weekday such as the Spanish "mar." may come first.
        return years[0] if years else None, int(named[-1]), days[0] if days else 1
    if match := _day_and_month(text):
        first, second = int(match[1]), int(match[3])
        order = order or date_order([text]) or ("dmy" if first == second or match[2] == "." else None)
        month, day = (second, first) if order == "dmy" else (first, second)
        return (int(match[4]) if match[4] else None, month, day) if order else None
    return None


def _day_and_month(text: str) -> re.Match[str] | None:
    """The figures of "1.5 months" and "in 2-3 weeks" are neither."""
    match = _YEAR_LAST.search(text)
    if match is None or match[4]:
        return match
    unit = re.split(r"[\d,;(]", text[match.end() :])[0]
    return None if lexicon("values.durations").first(unit) and unit not in lexicon("values.weekdays") else match


@cache
def _months() -> Lexicon:
    names = [get_month_names("wide", locale=language) for language in _LANGUAGES]
    names += [get_month_names("abbreviated", locale=language) for language in _LANGUAGES]
    return Lexicon({str(month): ",".join(table[month] for table in names) for month in range(1, 13)})
