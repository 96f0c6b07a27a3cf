"""The rules that join tokens into times of day, and take a bare number for the hour or term that was asked for."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.numerals import clock_time
from agent.language.grammar.rules.engine import Rule, becomes, keeps, swapped
from agent.language.grammar.rules.quantities import whole
from agent.language.grammar.tokens import Amount, Kind, Token
from agent.language.reading import Context

_SURELY_A_RENT = 500  # Even in answer to "for how many months?"


def _strange_day(_context: Context, word: Token) -> Meaning | None:
    return Meaning(Kind.UNKNOWN, "day") if word.text.endswith("day") or word.text.startswith("tom") else None


def _start_of_window(_context: Context, start: Token, end: Token) -> Meaning | None:
    """Whoever is free "2-4pm" or "between 2 and 4pm" is leaving at its end."""
    if "and" in end.links and "between" not in start.links:
        return None
    return Meaning(Kind.TIME, start.value if start.kind is Kind.TIME else clock_time(whole(start)))


def _new_time(context: Context, old: Token, new: Token) -> Meaning | None:
    return Meaning(Kind.TIME, new.value) if old.value == context.planned_at else None


def _hour_and_minutes(_context: Context, hour: Token, minutes: Token) -> Meaning | None:
    return None if minutes.links else Meaning(Kind.TIME, clock_time(whole(hour), whole(minutes)))


def _first_of_two_hours(_context: Context, hours: Token) -> Meaning | None:
    return Meaning(Kind.TIME, clock_time(hours.value.number)) if hours.value.upto and not hours.value.is_sum else None


def _hour_for_the_draft(context: Context, hour: Token) -> Meaning | None:
    return _hour(context, hour) if context.planned_at else None


def _hour(_context: Context, hour: Token) -> Meaning:
    return Meaning(Kind.TIME, clock_time(whole(hour)))


def _in_daypart(_context: Context, part: Token, clock: Token) -> Meaning:
    at = clock.value if clock.kind is Kind.TIME else clock_time(whole(clock))
    return Meaning(Kind.TIME, time(at.hour % 12 + (0 if part.value == "morning" else 12), at.minute))


def _in_the_evening(context: Context, clock: Token) -> Meaning:
    return _in_daypart(context, replace(clock, value="evening"), clock)


def _hour_after_day(context: Context, hour: Token) -> Meaning | None:
    is_hour = not hour.links and hour.value.bound in (None, "about") and context.awaiting != "lease_terms"
    return _hour(context, hour) if is_hour else None


def _term_in_answer(context: Context, term: Token) -> Meaning | None:
    is_term = context.awaiting == "lease_terms" and term.value.number < _SURELY_A_RENT
    return Meaning(Kind.AMOUNT, replace(term.value, unit="months")) if is_term else None


def _year_in_answer(context: Context, _year: Token) -> Meaning | None:
    return Meaning(Kind.AMOUNT, Amount(1, unit="years")) if context.awaiting == "lease_terms" else None


def _shifted(context: Context, minutes: Token) -> Meaning:
    if context.planned_at is None:
        return Meaning(Kind.UNKNOWN)
    at = datetime.combine(context.now.date(), context.planned_at) + timedelta(minutes=minutes.value)
    return Meaning(Kind.TIME, at.time())


def _hour_in_answer(context: Context, hour: Token) -> Meaning | None:
    return _hour(context, hour) if context.awaiting == "viewing_time" else None


_DAYPART = "DAYPART:morning|DAYPART:afternoon|DAYPART:evening"

CLOCK_RULES = (
    Rule("今晚|明晚|tonight|this_evening < TIME|at+AMOUNT:bare", _in_the_evening),
    Rule(f"{_DAYPART} TIME|AMOUNT:bare", _in_daypart),
    Rule(f"TIME|AMOUNT:bare {_DAYPART}", swapped(_in_daypart)),
    Rule("DAYPART:noon TIME", keeps(1)),
    Rule("DAYPART:noon", becomes(Kind.TIME, time(12))),
    Rule("at+AMOUNT:bare fifteen|thirty|forty_five", _hour_and_minutes),
    Rule("at+AMOUNT:bare", _hour),
    Rule("FLAT|POINTER < UNKNOWN > TIME", _strange_day),
    Rule("DAY < AMOUNT:bare > BREAK|SEE|INTENT|FLAT|WANT|VERB|ALSO", _hour_after_day),
    Rule("DAY < between+AMOUNT:bare|from+AMOUNT:bare", _first_of_two_hours),
    Rule("DAY|DAYPART BREAK:pause < AMOUNT:bare > BREAK", _hour_after_day),
    Rule("INSTEAD|POINTER|INTENT:move_viewing < from+TIME to+TIME", _new_time),
    Rule("TIME|AMOUNT:bare to+TIME|and+TIME", _start_of_window),
    Rule("INSTEAD < AMOUNT:bare > BREAK", _hour_for_the_draft),
    Rule("AMOUNT:bare > instead BREAK", _hour_for_the_draft),
    Rule("AMOUNT:bare > BREAK|INTENT|DAY", _hour_in_answer),
    Rule("AMOUNT:bare", _term_in_answer),
    Rule("a_year", _year_in_answer),
    Rule("MINUTES_LATER", _shifted),
)
