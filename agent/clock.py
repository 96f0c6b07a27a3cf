"""The time, as something passed in."""

from collections.abc import Callable
from datetime import UTC, datetime

Clock = Callable[[], datetime]
"""Gives the current moment, with a zone."""


def system_clock() -> datetime:
    return datetime.now(UTC)
