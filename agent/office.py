"""The office's own rules."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from agent.clock import Clock, system_clock
from agent.wording import Language


@dataclass(frozen=True, kw_only=True)
class Office:
    zone: ZoneInfo
    clock: Clock = system_clock
    card_language: Language = "en"

    opens: time = time(9)
    closes: time = time(20)
    weekdays: frozenset[int] = frozenset(range(7))  # Monday is 0.
    viewing_length: timedelta = timedelta(minutes=30)
    viewing_reminder: timedelta = timedelta(hours=2)

    raise_again_after: timedelta = timedelta(hours=4)
    expire_after: timedelta = timedelta(hours=48)
    may_approve_own_edits: bool = True
    max_pending: int = 10
    messages_a_minute: int = 60

    max_iterations: int = 6  # Model calls for one open question.

    def now(self) -> datetime:
        return self.clock().astimezone(self.zone)
