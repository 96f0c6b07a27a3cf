"""The rules that join tokens into days and times."""

from datetime import date, time, timedelta

from agent.language.grammar.dates import month_end, next_date, next_weekday
from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.numerals import clock_time
from agent.language.grammar.rewriting import Rule
from agent.language.grammar.tokens import Day, Kind, Token
from agent.language.reading import Context

_SUNDAY = 6


def _whole(token: Token) -> int:
    if token.kind is Kind.ORDINAL:
        return int(token.value)
    if token.value.upto or token.value.number % 1:
        raise ValueError(token.text)
    return int(token.value.number)


def _day(day: date, *, exact: bool = True) -> Meaning:
    return Meaning(Kind.DAY, Day(day, exact))


def _end_of(context: Context, month: Token) -> date:
    today = context.now.date()
    return month_end(today, month.value if month.kind is Kind.MONTHS_AHEAD else (month.value - today.month) % 12)


def _month_and_day(context: Context, month: Token, day: Token) -> Meaning:
    if month.kind is Kind.MONTHS_AHEAD:
        return _day(_end_of(context, month).replace(day=_whole(day)))
    return _day(next_date(context.now.date(), _whole(day), month.value))


def _part_of_month(context: Context, month: Token, part: Token) -> Meaning:
    end = _end_of(context, month)
    return _day(end.replace(day=min(part.value, end.day)), exact=False)


def _with_year(context: Context, day: Token, *rest: Token) -> Meaning | None:
    """Years look like rents, so only this one and the next two count."""
    year = _whole(rest[-1])
    if rest[-1].links or rest[-1].value.bound or not 0 <= year - context.now.year <= 2:
        return None
    return _day(day.value.date.replace(year=year), exact=day.value.exact)


def _day_of_month(context: Context, day: Token) -> Meaning | None:
    """ "The 2nd" is a day and "the second" a flat, unless the bot has just asked for the other."""
    asked_for_day = context.awaiting in ("viewing_time", "lease_terms")
    looks_like_day = day.text[0].isdigit() or "on" in day.links or _whole(day) > max(len(context.shown), 5)
    if day.text.startswith("第") or context.awaiting == "flat" or not (asked_for_day or looks_like_day):
        return None
    return _day(next_date(context.now.date(), _whole(day)))


def _weekday(context: Context, weekday: Token, week: Token | None = None) -> Meaning:
    return _day(next_weekday(context.now.date(), weekday.value, week.value if week else None))


def _week(context: Context, week: Token) -> Meaning | None:
    if week.text in ("next", "coming"):
        return None
    return _day(next_weekday(context.now.date(), _SUNDAY, week.value), exact=False)


def _time_from_now(context: Context, span: Token, *_later: Token) -> Meaning:
    days = {"days": 1, "weeks": 7, "months": 30}[span.value.unit] * _whole(span)
    return _day(context.now.date() + timedelta(days), exact=span.value.unit != "months")


def _hour(_context: Context, hour: Token) -> Meaning:
    return Meaning(Kind.TIME, clock_time(_whole(hour)))


def _in_daypart(_context: Context, part: Token, clock: Token) -> Meaning:
    at = clock.value if clock.kind is Kind.TIME else clock_time(_whole(clock))
    return Meaning(Kind.TIME, time(at.hour % 12 + (0 if part.value == "morning" else 12), at.minute))


def _hour_in_answer(context: Context, hour: Token) -> Meaning | None:
    return _hour(context, hour) if context.awaiting == "viewing_time" else None


_MONTH = "MONTH|MONTHS_AHEAD"
_NUMBER = "ORDINAL|AMOUNT:bare|AMOUNT:date"
_SPAN = "AMOUNT:days|AMOUNT:weeks|AMOUNT:months"

CALENDAR_RULES = (
    Rule(f"ORDINAL {_MONTH}", lambda context, day, month: _month_and_day(context, month, day)),
    Rule(f"{_MONTH} {_NUMBER}", _month_and_day),
    Rule(f"{_NUMBER} {_MONTH}", lambda context, day, month: _month_and_day(context, month, day)),
    Rule(f"{_MONTH} MONTH_PART", _part_of_month),
    Rule(f"MONTH_PART {_MONTH}", lambda context, part, month: _part_of_month(context, month, part)),
    Rule("may", lambda _, may: None if may.links else Meaning(Kind.VERB)),
    Rule(_MONTH, lambda context, month: _day(_end_of(context, month), exact=False)),
    Rule("DAY AMOUNT:bare", _with_year),
    Rule("DAY BREAK:pause AMOUNT:bare", _with_year),
    Rule("ORDINAL|AMOUNT:date", _day_of_month),
    Rule("WEEKDAY DAY", lambda _, _weekday, day: Meaning(Kind.DAY, day.value)),
    Rule("WEEK WEEKDAY", lambda context, week, weekday: _weekday(context, weekday, week)),
    Rule("WEEKDAY WEEK", _weekday),
    Rule("WEEKDAY", _weekday),
    Rule("WEEK", _week),
    Rule("DAYS_AHEAD", lambda context, days: _day(context.now.date() + timedelta(days.value))),
    Rule(f"{_SPAN} DAYPART:later", _time_from_now),
    Rule(_SPAN, lambda context, span: _time_from_now(context, span) if "in" in span.links else None),
    Rule("DAYPART:morning|DAYPART:afternoon TIME|AMOUNT:bare", _in_daypart),
    Rule(
        "TIME|AMOUNT:bare DAYPART:morning|DAYPART:afternoon", lambda context, at, part: _in_daypart(context, part, at)
    ),
    Rule("DAYPART:noon", lambda *_: Meaning(Kind.TIME, time(12))),
    Rule("AMOUNT:bare", lambda context, hour: _hour(context, hour) if "at" in hour.links else None),
    Rule("AMOUNT:bare", _hour_in_answer),
)
