"""When a flat can be viewed."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby, islice

from sqlalchemy import Connection

from agent.approvals.request import Obstacle
from agent.bookings import store
from agent.office import Office
from agent.wording import Wording
from agent.wording.formats import listed

SEARCH_DAYS = 21
NEAREST = 6
IN_A_DAY = 8
DAYS_OFFERED = 3

Hours = tuple[time, time]


class Diary:
    """One flat's viewings. `ignoring` names a booking that is being moved, and so is not in its own way."""

    def __init__(self, connection: Connection, office: Office, listing_id: str, ignoring: str | None = None) -> None:
        self._office = office
        self._now = office.now()
        self._booked = [b for b in store.of_flat(connection, listing_id, "viewing", self._now) if b.id != ignoring]

    def check(self, starts: datetime, ends: datetime) -> None:
        """Raise `Obstacle` unless a viewing can take place then."""
        office, local = self._office, starts.astimezone(self._office.zone)
        if starts <= self._now:
            raise Obstacle(lambda say: say("booking.past"))
        closes = datetime.combine(local.date(), office.closes, office.zone)
        if local.weekday() not in office.weekdays or local.time() < office.opens or ends > closes:
            raise Obstacle(self._hours)
        if self._is_taken(starts, ends):
            raise Obstacle(lambda say: say("booking.slot_taken"))

    def nearest(self, wish: datetime) -> list[datetime]:
        wish = max(wish, self._now)
        around = self._free(wish.astimezone(self._office.zone).date() - timedelta(days=1))
        return sorted(sorted(around, key=lambda slot: abs(slot - wish))[:NEAREST])

    def on(self, day: date, hours: Hours | None = None) -> list[datetime]:
        return _spread(_within(hours, self._free(day, days=1)), IN_A_DAY)

    def soon(self, hours: Hours | None = None) -> list[datetime]:
        """A few times on each of the next open days."""
        days = groupby(_within(hours, self._free(self._now.date())), key=datetime.date)
        return [slot for _, slots in islice(days, DAYS_OFFERED) for slot in _spread(list(slots), 3)]

    def _free(self, first_day: date, days: int = SEARCH_DAYS) -> Iterator[datetime]:
        office, length = self._office, self._office.viewing_length
        for day in (first_day + timedelta(days=n) for n in range(days)):
            slot, closes = (datetime.combine(day, hour, office.zone) for hour in (office.opens, office.closes))
            while day.weekday() in office.weekdays and slot + length <= closes:
                if slot > self._now and not self._is_taken(slot, slot + length):
                    yield slot
                slot += length

    def _is_taken(self, starts: datetime, ends: datetime) -> bool:
        return any(booking.starts < ends and starts < booking.ends for booking in self._booked)

    def _hours(self, say: Wording) -> str:
        office, names = self._office, say("common.weekdays").split()
        every_day = len(office.weekdays) == len(names)
        days = say("booking.every_day") if every_day else listed(say, (names[n] for n in sorted(office.weekdays)))
        return say(
            "booking.closed",
            opens=f"{office.opens:%H:%M}",
            closes=f"{office.closes:%H:%M}",
            days=days,
            zone=office.zone,
        )


def viewing_period(office: Office, starts: datetime) -> dict[str, datetime]:
    starts = starts.astimezone(UTC)
    return {"starts": starts, "ends": starts + office.viewing_length}


def _within(hours: Hours | None, slots: Iterable[datetime]) -> list[datetime]:
    """Those that start in the hours, or all of them if none does."""
    free = list(slots)
    return [slot for slot in free if hours and hours[0] <= slot.time() < hours[1]] or free


def _spread(slots: Sequence[datetime], count: int) -> list[datetime]:
    """Up to `count` of them, evenly apart."""
    if len(slots) <= count:
        return list(slots)
    return [slots[(2 * n + 1) * len(slots) // (2 * count)] for n in range(count)]
