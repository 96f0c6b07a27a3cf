"""The rules that join tokens into days."""

from dataclasses import replace
from datetime import date, timedelta

from agent.language.grammar.dates import month_end, next_date, next_weekday
from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rules.engine import Rule, becomes, keeps, swapped
from agent.language.grammar.rules.quantities import whole
from agent.language.grammar.tokens import Amount, Day, Kind, Token
from agent.language.reading import Context, Intent
from agent.listings.criteria import DEFAULT_COUNT

_SUNDAY = 6


def _day(day: date, *, exact: bool = True) -> Meaning:
    return Meaning(Kind.DAY, Day(day, exact))


def _end_of(context: Context, month: Token) -> date:
    today = context.now.date()
    return month_end(today, month.value if month.kind is Kind.MONTHS_AHEAD else (month.value - today.month) % 12)


def _month_and_day(context: Context, month: Token, day: Token) -> Meaning:
    if month.kind is Kind.MONTHS_AHEAD:
        return _day(_end_of(context, month).replace(day=whole(day)))
    return _day(next_date(context.now.date(), whole(day), month.value))


def _day_and_month(context: Context, day: Token, month: Token) -> Meaning | None:
    """In "the first on March 3", the first is a flat. Nor is the 1st of "April 1st to June" in June."""
    return None if month.links & {"on", "to", "or", "and"} else _month_and_day(context, month, day)


def _part_of_month(context: Context, month: Token, part: Token) -> Meaning:
    end = _end_of(context, month)
    return _day(end.replace(day=min(part.value, end.day)), exact=False)


def _part_of_this_month(context: Context, part: Token) -> Meaning:
    today = context.now.date()
    end = month_end(today, 0 if part.value >= today.day else 1)
    return _day(end.replace(day=min(part.value, end.day)), exact=False)


def _with_year(context: Context, day: Token, *rest: Token) -> Meaning | None:
    """Years look like rents, so only this one and the next two count."""
    year = whole(rest[-1])
    if rest[-1].links or rest[-1].value.bound or not 0 <= year - context.now.year <= 2:
        return None
    return _day(day.value.date.replace(year=year), exact=day.value.exact)


def _day_of_month(context: Context, day: Token) -> Meaning | None:
    """Read "the 2nd" as a day and "the second" as a flat, unless the bot has just asked for the other."""
    if day.text.startswith("第") or (day.text == "first" and "the" not in day.links):  # "I'll talk to Sam first"
        return None
    is_surely_day = (
        day.kind is Kind.AMOUNT or day.links & {"on", "to"} or whole(day) > max(len(context.shown), DEFAULT_COUNT)
    )
    is_likely_day = context.awaiting in ("viewing_time", "lease_terms") or day.text[0].isdigit()
    if is_surely_day or (is_likely_day and (context.awaiting != "flat" or not context.shown)):
        month_planned = context.planned_day.replace(day=1) if context.planned_day else date.min
        return _day(next_date(max(context.now.date(), month_planned), whole(day)))
    return None


def _corrected_day(context: Context, day: Token) -> Meaning | None:
    """While the bot still asks which flat, "I meant the 3rd" can only correct the day."""
    is_a_day = context.awaiting == "flat" and day.text[0].isdigit()
    return _day(next_date(context.now.date(), whole(day))) if is_a_day else None


def _position_after_all(context: Context, ordinal: Token) -> Meaning | None:
    """There is no day in "the deposit on the 2nd", nor in "the 2nd tomorrow"."""
    is_listed = ordinal.value <= len(context.shown) and context.awaiting != "viewing_time"
    return Meaning(Kind.FLAT, (ordinal.value,)) if is_listed else None


def _weekday(context: Context, weekday: Token, week: Token | None = None) -> Meaning:
    """While a booking is being arranged, "make it Wednesday" stays in its week."""
    weeks_ahead, day = divmod(weekday.value, 7)
    if context.planned_day and not (week or weeks_ahead or weekday.text.startswith(("this", "这", "本"))):
        in_that_week = context.planned_day + timedelta(day - context.planned_day.weekday())
        if in_that_week >= context.now.date():
            return _day(in_that_week)
    return _day(next_weekday(context.now.date(), day, week.value if week else weeks_ahead))


def _later_choice(_context: Context, first: Token, second: Token) -> Meaning | None:
    """The Sunday of 下周六或者周日 is not this week's."""
    return Meaning(first.kind, first.value) if second.value.date < first.value.date else None


def _week(context: Context, week: Token) -> Meaning | None:
    if week.text in ("next", "coming"):
        return Meaning(Kind.INTENT, Intent.MORE) if week.text == "next" else None
    return _day(next_weekday(context.now.date(), _SUNDAY, week.value), exact=False)


def time_from_now(context: Context, span: Token, *_later: Token) -> Meaning:
    days = {"days": 1, "weeks": 7, "months": 30}[span.value.unit] * whole(span)
    return _day(context.now.date() + timedelta(days), exact=span.value.unit != "months")


def _within(context: Context, span: Token, *_bound: Token) -> Meaning | None:
    """Of moving in: "within two weeks", 一个月内."""
    if span.kind is Kind.PERIOD:
        span = replace(span, value=Amount(1, unit=f"{span.value}s", bound="max"))
    return time_from_now(context, span) if span.value.bound == "max" else None


def _span_after(_context: Context, span: Token, day: Token) -> Meaning:
    """As in "two weeks from tomorrow" and "a week on Monday"."""
    days = 7 if span.kind is Kind.PERIOD else whole(span) * (7 if span.value.unit == "weeks" else 1)
    return _day(day.value.date + timedelta(days))


_MONTH = "MONTH|MONTHS_AHEAD"
_NUMBER = "ORDINAL|AMOUNT:bare|AMOUNT:date"
_SPAN = "AMOUNT:days|AMOUNT:weeks|AMOUNT:months"

CALENDAR_RULES = (
    Rule(f"ORDINAL day > {_MONTH}", keeps(0)),
    Rule(f"ORDINAL {_MONTH}", _day_and_month),
    Rule(f"{_MONTH} {_NUMBER}", _month_and_day),
    Rule(f"{_NUMBER} {_MONTH}", _day_and_month),
    Rule(f"{_MONTH} ORDINAL|AMOUNT:date|29|30|31", becomes(Kind.UNKNOWN, "day")),  # There is no such day.
    Rule(f"{_MONTH} MONTH_PART", _part_of_month),
    Rule(f"MONTH_PART {_MONTH}", swapped(_part_of_month)),
    Rule("MOVE_IN < may > BREAK|AMOUNT|FEATURE|PLACE", lambda context, may: _day(_end_of(context, may), exact=False)),
    Rule("may", lambda _, may: None if may.links or may.kind is Kind.DAY else Meaning(Kind.VERB)),
    Rule(_MONTH, lambda context, month: _day(_end_of(context, month), exact=False)),
    Rule("MONTH_PART", lambda context, part: _part_of_this_month(context, part) if part.text[0] == "月" else None),
    Rule("DAY AMOUNT:bare", _with_year),
    Rule("DAY BREAK:pause AMOUNT:bare", _with_year),
    Rule("FIELD|FEATURE|INTENT:ask_about_flat|does|has < the+ORDINAL", _position_after_all),
    Rule("the+ORDINAL > DAYS_AHEAD|WEEKDAY|DAY|FEATURE", _position_after_all),
    Rule("of+ORDINAL", _position_after_all),
    Rule("i_meant|i_mean|make_it|make_that|actually|can_it_be|up_to < ORDINAL", _corrected_day),
    Rule("no_wait|wait|actually BREAK < ORDINAL", _corrected_day),
    Rule("ORDINAL|AMOUNT:date", _day_of_month),
    Rule("sun > TIME|at+AMOUNT|DAYPART", becomes(Kind.WEEKDAY, _SUNDAY)),
    Rule("WEEKDAY DAY", keeps(1)),
    Rule("WEEK WEEKDAY", lambda context, week, weekday: _weekday(context, weekday, week)),
    Rule("WEEKDAY WEEK", _weekday),
    Rule("WEEKDAY", _weekday),
    Rule("WEEK", _week),
    Rule("DAYS_AHEAD", lambda context, days: _day(context.now.date() + timedelta(days.value))),
    Rule("DAY or+DAY|and+DAY", _later_choice),
    Rule("AMOUNT:weeks|AMOUNT:days|a_week from+DAY", _span_after),
    Rule("a_week on+DAY", _span_after),
    Rule(f"{_SPAN} DAYPART:later", time_from_now),
    Rule("in+AMOUNT:days|in+AMOUNT:weeks|in+AMOUNT:months", time_from_now),
    Rule("move_in|moving_in|available_in < AMOUNT:days|AMOUNT:weeks", time_from_now),
    Rule(f"MOVE_IN < {_SPAN}", _within),
    Rule(f"{_SPAN} > MOVE_IN", _within),
    Rule("MOVE_IN < within PERIOD:week|PERIOD:month", swapped(_within)),
    Rule("PERIOD:week|PERIOD:month BOUND_AFTER:max > MOVE_IN", _within),
    Rule("FIELD:available_from > DAY", becomes(Kind.MOVE_IN)),
    Rule("DAY ASIDE:earlier", keeps(0)),
)
