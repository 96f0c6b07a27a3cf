"""Calendar arithmetic for dates that people leave incomplete."""

from calendar import monthrange
from datetime import date, timedelta


def next_date(today: date, day: int, month: int | None = None) -> date:
    """The first such date from today on. Raises ValueError if the coming year has none."""
    for ahead in range(13):
        end = month_end(today, ahead)
        if month in (None, end.month) and 1 <= day <= end.day and end.replace(day=day) >= today:
            return end.replace(day=day)
    raise ValueError(f"no day {day} in month {month}")


def month_end(today: date, months_ahead: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + months_ahead, 12)
    return date(year, month + 1, monthrange(year, month + 1)[1])


def next_weekday(today: date, weekday: int, weeks_ahead: int | None = None) -> date:
    """Monday is 0, and begins the week. With no week named, it is the first such day from today on."""
    days = weekday - today.weekday()
    return today + timedelta(days + 7 * weeks_ahead if weeks_ahead else days % 7)
