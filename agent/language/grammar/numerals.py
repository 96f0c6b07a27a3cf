"""Numbers, clock times, numeric dates and phone numbers: the only regular expressions of the grammar."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, time
from functools import cache, lru_cache

import cn2an  # type: ignore[import-untyped]

from agent.language.grammar.dates import month_end, next_date
from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.tokens import Amount, Day, Kind
from agent.language.grammar.vocabulary import read_table

_WORDS: dict[str, int] = read_table("numerals")["cardinal"]
_ORDINALS: dict[str, int] = read_table("numerals")["ordinal"]
_SCALES = {"k": 1e3, "grand": 1e3, "thousand": 1e3, "hundred": 100, "w": 1e4, "万": 1e4, "千": 1e3, "百": 100}

_DECIMAL = r"(?:\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,9})(?:\.\d{1,2})?"
_DIGIT = "[一二两三四五六七八九]"
_SMALL = rf"(?:\d{{1,2}}|{_DIGIT}?十{_DIGIT}?|{_DIGIT})"
# The last digit of 五千三居 counts rooms, and that of 三千一个月 counts months.
_NOT_COUNTING = r"(?![\d居室厅卫个间套号楼层月周人天年定起点下]|房(?![子租源])| ?(?:b|室|居))"
_WORD = "(?:" + "|".join(sorted(_WORDS, key=len, reverse=True)) + r")(?![a-z])"
_ORDINAL = "(?:" + "|".join(_ORDINALS) + r")(?![a-z])"
_TELEPHONING = re.compile(r"(?:call|phone|text|number|cell|电话)\D{0,12}$")

_Read = Callable[[re.Match[str], date], Meaning]
_PATTERNS: list[tuple[re.Pattern[str], _Read]] = []


def read_numerals(text: str, start: int, today: date) -> Iterator[tuple[int, Meaning]]:
    """Each way to read what begins at `start`, with its end."""
    if not _any_pattern().match(text, start):  # As for most words.
        return
    for pattern, read in _PATTERNS:
        if match := pattern.match(text, start):
            with suppress(ValueError, KeyError):  # The 31st of February, 25 o'clock, or no number at all.
                yield match.end(), read(match, today)


@cache
def _any_pattern() -> re.Pattern[str]:
    return re.compile("|".join(pattern.pattern for pattern, _ in _PATTERNS), re.ASCII)


def _reads(pattern: str) -> Callable[[_Read], _Read]:
    def register(read: _Read) -> _Read:
        _PATTERNS.append((re.compile(pattern, re.ASCII), read))
        return read

    return register


@lru_cache(maxsize=1024)
def _number(text: str) -> float:
    if "点" in text and text[-1] in _SCALES:
        return _number(text[:-1]) * _SCALES[text[-1]]
    return float(text.replace(",", "")) if text[0].isascii() else float(cn2an.cn2an(text, "smart"))


@_reads(
    r"\+\d[\d ()-]{7,16}\d|1\d\d[ -]?\d{4}[ -]?\d{4}(?!\d)|\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}(?!\d)|0\d{2,3}-?\d{7,8}"
)
def _phone(match: re.Match[str], _today: date) -> Meaning:
    return Meaning(Kind.PHONE, match[0])


@_reads(r"\d{3}-\d{4}(?!\d)|\d{7,9}(?![\d.])|0\d{2,4} \d{3} ?\d{3,4}(?!\d)")
def _local_phone(match: re.Match[str], today: date) -> Meaning:
    """A sum is round, and 899-1199 is a range unless it follows a word for telephoning."""
    is_a_range = "-" in match[0] and not _TELEPHONING.search(match.string, 0, match.start())
    if is_a_range or (match[0].endswith("00") and not match[0].startswith("0")):
        raise ValueError(match[0])
    return _phone(match, today)


@_reads(r"(?<!\d)(?<!\d )(?:[a-z]{1,2}-\d{3,}|[a-z]+_\d+)")
def _reference(_match: re.Match[str], _today: date) -> Meaning:
    """The id of a flat that is not on show. BJ-0412 is no budget in Beijing."""
    return Meaning(Kind.UNKNOWN)


@_reads(r"(20\d\d) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)(?: ?[日号]|t(?=\d))?")
def _full_date(match: re.Match[str], _today: date) -> Meaning:
    return Meaning(Kind.DAY, Day(date(*map(int, match.groups()))))


@_reads(r"([1-4]) ?(?:b/|/|x|b) ?([1-4](?:\.5)?)(?![\d/kw千万]|\.\d)(?:b(?![a-z]))?")
def _bedrooms_and_bathrooms(match: re.Match[str], today: date) -> Meaning:
    """Americans write "2/1" for a layout, unless a word before it calls for a date."""
    before = match.string[: match.start()].split()
    is_a_move = match.string[match.end() :].lstrip().startswith(("move", "入住", "at ", "@")) and "/" in match[0]
    if is_a_move or (before and before[-1] in ("on", "from", "by", "starting", "before")):
        return Meaning(Kind.DAY, Day(next_date(today, int(match[2]), int(match[1]))))
    return Meaning(Kind.LAYOUT, (int(match[1]), float(match[2])))


@_reads(r"(\d\d?)/(\d\d?)(?:/(?:20)?(\d\d))?(?!\d)")
def _slashed_date(match: re.Match[str], today: date) -> Meaning:
    month, day = int(match[1]), int(match[2])
    if month > 12:
        month, day = day, month
    return Meaning(Kind.DAY, Day(date(2000 + int(match[3]), month, day) if match[3] else next_date(today, day, month)))


@_reads(rf"({_SMALL}) ?(?:月|\.(?=\d\d? ?(?:[日号看]|[上下]午|入住))) ?({_SMALL})(?: ?[日号]|(?![\d千万百室居点]))")
def _chinese_date(match: re.Match[str], today: date) -> Meaning:
    return Meaning(Kind.DAY, Day(next_date(today, int(_number(match[2])), int(_number(match[1])))))


@_reads(rf"({_SMALL}) ?月份?(?![租付])")
def _chinese_month(match: re.Match[str], today: date) -> Meaning:
    return Meaning(Kind.MONTH, today.replace(day=1, month=int(_number(match[1]))).month)


@_reads(rf"({_SMALL}) ?月份?[之以]?前")
def _before_a_month(match: re.Match[str], today: date) -> Meaning:
    month = int(_number(match[1]))
    return Meaning(
        Kind.DAY, Day(month_end(today, 0) if month == today.month else next_date(today, 1, month), exact=False)
    )


@_reads(r"(\d\d?)(?:[:.]?(\d\d))? ?([ap])\.?m(?![a-z])")
def _twelve_hour_time(match: re.Match[str], _today: date) -> Meaning:
    hour = time(int(match[1])).hour % 12 + (12 if match[3] == "p" else 0)
    return Meaning(Kind.TIME, time(hour, int(match[2] or 0)))


@_reads(r"(\d\d?)(?::(\d\d)(?::\d\d)?| ?o'? ?clock)")
@_reads(rf"(?!(?<!午)一点(?![半钟]))({_SMALL}) ?[点时](?:钟|整| ?(半|一刻|三刻|\d\d|{_DIGIT}?十{_DIGIT}?)分?)?")
def _clock_time(match: re.Match[str], _today: date) -> Meaning:
    minute = {None: 0, "半": 30, "一刻": 15, "三刻": 45}.get(match[2])
    return Meaning(Kind.TIME, clock_time(_number(match[1]), _number(match[2]) if minute is None else minute))


@_reads(rf"(half|quarter) (past|to) (\d\d?|{_WORD})")
def _time_in_words(match: re.Match[str], _today: date) -> Meaning:
    hour, minute = _WORDS.get(match[3]) or int(match[3]), 30 if match[1] == "half" else 15
    at = clock_time(hour, minute)
    return Meaning(Kind.TIME, at if match[2] == "past" else time(at.hour - 1, 60 - minute))


def clock_time(hour: float, minute: float = 0) -> time:
    """A time with no "am" or "pm". Nobody views a flat before eight in the morning."""
    return time(int(hour) + (12 if 1 <= hour < 8 else 0), int(minute))


@_reads(rf"(\d{{1,3}}) ?(?:st|nd|rd|th)(?![a-z])|第 ?({_SMALL})")
def _ordinal(match: re.Match[str], _today: date) -> Meaning:
    return Meaning(Kind.ORDINAL, int(_number(match[1] or match[2])))


@_reads(rf"(?:(twenty|thirty)[ -])?({_ORDINAL})")
def _ordinal_word(match: re.Match[str], _today: date) -> Meaning:
    return Meaning(Kind.ORDINAL, _WORDS.get(match[1], 0) + _ORDINALS[match[2]])


@_reads(rf"({_DECIMAL})(?: ?(k|grand|thousand|hundred|万|千|百|(?<! )w(?!/))(?![a-z米克瓦])"
        rf"(?:(\d{{1,4}}|{_DIGIT})([千百k])?{_NOT_COUNTING})?)?")  # fmt: skip
def _figures(match: re.Match[str], _today: date) -> Meaning:
    """Reads 1,800 and 1.8k, and 1万2, whose last digit counts in the next scale down."""
    scale = _SCALES.get(match[2], 1)
    rest = _number(match[3]) if match[3] else 0
    if rest < 10:
        rest *= _SCALES.get(match[4], scale / 10)
    elif rest < 100:  # 1w35
        rest *= scale / 100
    return Meaning(Kind.AMOUNT, Amount(round(_number(match[1]) * scale + rest, 3)))


@_reads(r"\d[\d,]*o[\do]*(?![a-z'])")
def _figures_with_letter_os(match: re.Match[str], _today: date) -> Meaning:
    return Meaning(Kind.AMOUNT, Amount(_number(match[0].replace("o", "0"))))


@_reads(r"(\d\d?)\.(\d{3})(?!\d)")
def _thousands_with_a_point(match: re.Match[str], _today: date) -> Meaning:
    return Meaning(Kind.AMOUNT, Amount(float(match[1] + match[2])))


@_reads(r"(\d\d?00)'?s(?![a-z])")
def _hundreds(match: re.Match[str], _today: date) -> Meaning:
    """Whoever looks "in the 800s" would also take 790."""
    return Meaning(Kind.AMOUNT, Amount(int(match[1]) + 99, bound="max"))


@_reads(rf"({_WORD}(?:(?<=ty)[ -]{_WORD})?)[ -](fifty|twenty[ -]five|seventy[ -]five)(?![a-z])")
def _spoken_price(match: re.Match[str], _today: date) -> Meaning:
    """As in "twelve fifty"."""
    hundreds, rest = (sum(_WORDS[word] for word in part.replace("-", " ").split()) for part in match.groups())
    return Meaning(Kind.AMOUNT, Amount(hundreds * 100 + rest))


@_reads(rf"({_DIGIT})({_DIGIT})([十百千万]?)")
def _neighbouring_digits(match: re.Match[str], _today: date) -> Meaning:
    """三四千 is three to four thousand."""
    low, high = _number(match[1] + match[3]), _number(match[2] + match[3])
    if _number(match[2]) - _number(match[1]) != 1 and match[1] + match[2] != "三五":
        raise ValueError(match[0])
    return Meaning(Kind.AMOUNT, Amount(low, high))


@_reads(rf"{_DIGIT}点{_DIGIT}(?=公里|千米)|{_DIGIT}点{_DIGIT}[万千]")
@_reads(rf"(?:{_DIGIT}?十{_DIGIT}?万|{_DIGIT}[万千百]零?)+(?:{_DIGIT}?十)?(?:{_DIGIT}{_NOT_COUNTING})?")
@_reads(rf"{_DIGIT}?十{_DIGIT}?|{_DIGIT}")
def _chinese_number(match: re.Match[str], _today: date) -> Meaning:
    return Meaning(Kind.AMOUNT, Amount(_number(match[0])))


@_reads(rf"({_DIGIT})([千万])(\d){_NOT_COUNTING}")
@_reads(rf"(\d) ([万千]) (\d)(?= ?{_NOT_COUNTING}\S|$)")
def _mixed_figures(match: re.Match[str], _today: date) -> Meaning:
    """As in 六千3, and 1 万 2 from those who put a space around every figure."""
    return Meaning(Kind.AMOUNT, Amount((_number(match[1]) * 10 + int(match[3])) * _SCALES[match[2]] / 10))


@_reads(rf"[千万]{_DIGIT}{_NOT_COUNTING}|(?<![几数上])[千万](?=元?以[内下])")
def _chinese_number_without_its_one(match: re.Match[str], _today: date) -> Meaning:
    """千五 is 1500."""
    return Meaning(Kind.AMOUNT, Amount(_number(f"一{match[0]}")))


@_reads(rf"(?:(?:a|{_WORD}(?:(?<=ty)[ -]{_WORD})?)[ -](?:hundred|thousand|grand)(?![a-z])(?: and(?= {_WORD}))? ?)+"
        rf"(?:{_WORD}(?<=ty)(?:[ -]{_WORD})?)?")  # fmt: skip
@_reads(rf"{_WORD}(?:(?<=ty)[ -]{_WORD})?(?: and a half)?")
def _english_number(match: re.Match[str], _today: date) -> Meaning:
    total = group = 0.0
    for word in match[0].replace("-", " ").split():
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += 0.5 if word == "half" else _WORDS.get(word, 0)
    return Meaning(Kind.AMOUNT, Amount(total + group))
