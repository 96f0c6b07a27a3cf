"""Money, dates and lists, as each language writes them."""

from collections.abc import Iterable
from datetime import date, datetime, tzinfo

from agent.wording import Wording

# Only the signs that nobody mistakes at home. Other currencies are written with their code.
SIGNS = {"CNY": "¥", "USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}
DOT = " · "


def number(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def money(amount: float, currency: str | None) -> str:
    figure = f"{amount:,.2f}".removesuffix(".00")
    if currency in SIGNS:
        return f"{SIGNS[currency]}{figure}"
    return f"{figure} {currency}" if currency else figure


def day(say: Wording, value: date, *, short: bool = False) -> str:
    return say(
        "common.short_day" if short else "common.day",
        year=value.year,
        month=say("common.months").split()[value.month - 1],
        day=value.day,
        weekday=say("common.weekdays").split()[value.weekday()],
    )


def moment(say: Wording, value: datetime, zone: tzinfo) -> str:
    """A time as it is in the zone, and with the zone's name."""
    local = value.astimezone(zone)
    return say("common.moment", day=day(say, local), time=f"{local:%H:%M}", zone=zone)


def short_moment(say: Wording, value: datetime, zone: tzinfo) -> str:
    local = value.astimezone(zone)
    return f"{day(say, local, short=True)} {local:%H:%M}"


def listed(say: Wording, items: Iterable[str]) -> str:
    return say("common.comma").join(items)


def dotted(*items: str | None) -> str:
    return DOT.join(filter(None, items))


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
