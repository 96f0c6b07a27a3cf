"""A whole message in clauses, and the particulars in it that are no conditions."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, time
from functools import cached_property
from itertools import pairwise
from typing import Any

from dateutil.relativedelta import relativedelta

from agent.language.grammar.clauses import Clause
from agent.language.grammar.pointing import FlatsMeant, flats_meant
from agent.language.grammar.tokens import Day, Kind, Token
from agent.language.grammar.topics import topics_of
from agent.language.reading import Cancelled, Context, Intent, Need

_HOURS = {"morning": (time.min, time(12)), "afternoon": (time(12), time(18)), "evening": (time(17), time.max)}
_NEEDS: dict[str, Need] = {
    "service_animal": "service_animal",
    "voucher": "voucher",
    **dict.fromkeys(("accessibility", "mobility", "step_free"), "accessibility"),
}


@dataclass(frozen=True)
class Message:
    clauses: list[Clause]
    context: Context
    is_hedged: bool  # It has an "if" or a "might".

    def has(self, *kinds: Kind) -> bool:
        return any(clause.has(*kinds) for clause in self.clauses)

    def of(self, *kinds: Kind) -> list[Token]:
        """The tokens of these kinds that are not negated."""
        return [token for clause in self.clauses for token in clause.of(*kinds) if token.stance == "wanted"]

    def last(self, kind: Kind) -> Any:
        """A later value corrects an earlier one."""
        tokens = self.of(kind)
        return tokens[-1].value if tokens else None

    def says(self, intent: Intent) -> bool:
        return any(token.value == intent for token in self.of(Kind.INTENT))

    @cached_property
    def period(self) -> tuple[date, date] | None:
        """The first and last day of "from 1 September to 28 February"."""
        for clause in self.clauses:
            for first, last in pairwise(clause.of(Kind.DAY)):
                if "to" in last.links and first.value.exact:
                    starts, ends = first.value.date, last.value.date
                    return starts, ends if ends > starts else ends + relativedelta(years=1)
        return None

    @cached_property
    def day(self) -> Day | None:
        offered = [(day, clause) for clause in self.clauses for day in clause.of(Kind.DAY) if _is_offered(day, clause)]
        others = [day for day, clause in offered if not _is_of_moving_in(day, clause)]
        is_to_view = others and (self.has(Kind.TIME, Kind.SEE) or self.says(Intent.VIEWING))
        days: list[Day] = [day.value for day in (others if is_to_view else (day for day, _ in offered))]
        if not days and self.has(Kind.TIME) and not self.context.planned_day:  # "I work on Monday, so at 6?"
            days = [day.value for day in self.of(Kind.DAY)]
        return next((day for day in reversed(days) if day.exact), days[-1] if days else None)

    @property
    def at(self) -> time | None:
        """One who can come "before 11" is offered the day's times."""
        times: list[time] = [token.value for token in self.of(Kind.TIME) if "by" not in token.links]
        return times[-1] if times else None

    @property
    def hours(self) -> tuple[time, time] | None:
        if deadlines := [token.value for token in self.of(Kind.TIME) if "by" in token.links]:
            return time.min, deadlines[-1]
        return _HOURS.get(self.last(Kind.DAYPART))

    @property
    def is_day_unclear(self) -> bool:
        """A holiday that only comes up in passing, as in "3pm, I move in at Easter", is not offered."""
        offering = (
            one for one in self.clauses if len(one.tokens) == 1 or one.books or one.has(Kind.TIME, Kind.FLAT, Kind.SEE)
        )
        return self.day is None and any(word.value == "day" for clause in offering for word in clause.of(Kind.UNKNOWN))

    @cached_property
    def months(self) -> int | None:
        for token in reversed(self.of(Kind.AMOUNT)):
            if token.value.unit in ("months", "years") and token.value.number > 0:
                return int(token.value.number * (12 if token.value.unit == "years" else 1))
        return None

    @property
    def cancels(self) -> Cancelled | None:
        return next((token.value for token in self.of(Kind.CANCEL) if token.value != "any"), None)

    @property
    def needs(self) -> tuple[Need, ...]:
        """The renter's own, which those of "no wheelchairs in my building" are not."""
        own = (token for clause in self.clauses if not clause.has(Kind.PROTECTED) for token in clause.tokens)
        return _needs_in(token for token in own if token.stance == "wanted" and token.kind is not Kind.LAPSED)

    @property
    def lapsed_needs(self) -> tuple[Need, ...]:
        return _needs_in(self.of(Kind.LAPSED))

    @cached_property
    def flats(self) -> FlatsMeant:
        return flats_meant(self.clauses, self.context, asks=bool(self.topics))

    @cached_property
    def topics(self) -> tuple[str, ...]:
        return topics_of(self.clauses, self.context)


def _needs_in(tokens: Iterable[Token]) -> tuple[Need, ...]:
    named = (token.value for token in tokens if token.kind in (Kind.NEED, Kind.LAPSED, Kind.FEATURE))
    return tuple(dict.fromkeys(_NEEDS[name] for name in named if name in _NEEDS))


def _is_of_moving_in(day: Token, clause: Clause) -> bool:
    verb = clause.beside(day, -1 if day.text.isascii() else 1)
    return verb is not None and verb.kind is Kind.MOVE_IN


def _is_offered(day: Token, clause: Clause) -> bool:
    """No day is offered in "cheers, enough for today", nor in "I have to work on Friday"."""
    said = {token.value for token in clause.of(Kind.INTENT)}
    is_background = clause.has(Kind.WORK) or any(token.value == "past" for token in clause.of(Kind.ASIDE))
    is_in_passing = is_background or (Intent.THANKS in said and day.text in ("today", "今 天"))
    return day.stance == "wanted" and (not is_in_passing or bool(said & {Intent.VIEWING, Intent.LEASE}))
