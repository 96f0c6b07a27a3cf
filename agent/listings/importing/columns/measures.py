"""Readers that must first learn a unit or a convention from the whole column, and say so where they infer one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median, mode
from typing import Any

from agent.listings.importing.columns import customs
from agent.listings.importing.columns.column import Column, having
from agent.listings.importing.options import ImportOptions
from agent.listings.importing.reading.table import Table
from agent.listings.importing.report import Remark, remark
from agent.listings.importing.values import dates, homes, metro, money, places
from agent.listings.importing.values.numbers import decimal_mark, quantities
from agent.listings.importing.vocabulary import lexicon, words

Facts = dict[str, Any]
Reader = Callable[[str], Facts | None]

# Few homes are this large in square metres, and few are smaller in square feet.
_SQFT_FROM = 280
# Distances that are typically below this are not in metres.
_METRES_FROM = 40


@dataclass(frozen=True)
class Context:
    table: Table
    columns: list[Column]
    options: ImportOptions
    is_own_format: bool
    notes: list[Remark]


def rent(column: Column, _: Context) -> Reader:
    decimal = decimal_mark(column.sample)
    scale = money.scale_in(column.name)
    period = money.parse_period(re.sub(r"\d+\s*[年月]", "", column.name))
    currencies = money.currencies_in(column.name)

    def read(text: str) -> Facts | None:
        price = money.parse_money(text, decimal)
        if price is None:
            return None
        amount = money.scaled(price.amount, scale)
        return {"price": money.Money(amount, price.currencies or currencies, price.period), "column_period": period}

    return read


def size(column: Column, context: Context) -> Reader:
    decimal = decimal_mark(column.sample)
    unit = homes.size_unit_in(column.name) or context.options.size_unit or _usual_size_unit(column, context, decimal)

    def read(text: str) -> Facts | None:
        found = homes.parse_size(text, decimal)
        return found and {"size": found, "column_size_unit": unit}

    return read


def _usual_size_unit(column: Column, context: Context, decimal: str | None) -> str:
    sizes = [found for cell in column.sample if (found := homes.parse_size(cell, decimal)) and found[0]]
    if stated := [unit for _, unit in sizes if unit]:
        return mode(stated)
    if not sizes or having(context.columns, "size_unit"):
        return "m2"
    unit = "sqft" if median(value for value, _ in sizes) >= _SQFT_FROM else "m2"
    context.notes.append(remark(f"size_in_{unit}", column=column.name))
    return unit


def local_layout(column: Column, context: Context) -> Callable[[str], Facts]:
    """T3 is two bedrooms in Lyon, and three in Lisbon."""
    example = next((cell for cell in column.sample if homes.parse_local_rooms(cell)), None)
    if example is None:
        return lambda _: {}
    less_one = customs.counts_living_room(context.columns, context.options) or any(
        re.fullmatch(r"F\d", cell) for cell in column.sample
    )
    if not having(context.columns, "bedrooms"):
        context.notes.append(remark("rooms_less_one" if less_one else "rooms_as_bedrooms", column=column.name))

    def read(text: str) -> Facts:
        rooms = homes.parse_local_rooms(text)
        return {} if rooms is None else {"bedrooms": homes.bedrooms_among(rooms) if less_one else rooms}

    return read


def metro_distance(column: Column, context: Context) -> Reader:
    decimal = decimal_mark(column.sample)
    unit = metro.distance_unit_in(column.name)
    bare = [found[0].value for cell in column.sample if len(words(cell)) == 1 and (found := quantities(cell, decimal))]
    if unit is None and any(bare):
        is_short = median(filter(None, bare)) < _METRES_FROM
        unit = "m" if not is_short else "km" if any(value % 1 for value in bare) else "minute"
        context.notes.append(remark(f"distance_in_{unit}", column=column.name))

    def read(text: str) -> Facts | None:
        metres = metro.parse_distance(text, unit or "m", decimal)
        if metres == 0 and unit != "minute" and not context.is_own_format:
            return {}  # What scrapers write for "no station nearby".
        return None if metres is None else metro.parse_metro(text) | {"metro_m": metres}

    return read


def degrees(column: Column, context: Context) -> Reader:
    role = str(column.role)
    limit = 90 if role == "latitude" else 180
    values = [abs(value) for cell in column.sample if (value := places.parse_degrees(cell, 10**18))]
    decimals = 0
    if values and median(values) > 1000:
        # The fewest decimals that put the bulk of the column on the globe.
        decimals = next(count for count in range(20) if sorted(values)[len(values) * 9 // 10] / 10**count <= limit)
        context.notes.append(remark("decimal_point", column=column.name, decimals=decimals))

    def read(text: str) -> Facts | None:
        value = places.parse_degrees(text, limit, decimals)
        # Trailing zeros went with the point, which leaves such a value ten or a hundred times too small.
        while decimals and value and abs(value) * 10 <= limit and abs(value) * 5 < typical:
            value = round(value * 10, decimals)
        return None if value is None else {role: value} if value else {}

    typical = median(values) / 10**decimals if values else 0
    return read


def available_from(column: Column, context: Context) -> Reader:
    cells = {row.cells[column.index]: None for row in context.table.rows if column.index < len(row.cells)}
    order = context.options.date_order or dates.date_order(cells)
    today = context.options.today
    unclear = (
        cell for cell in cells if not dates.parse_date(cell, None, today) and dates.parse_date(cell, "dmy", today)
    )
    if order is None and (example := next(unclear, None)):
        order = customs.date_order(context.columns, context.options)
        context.notes.append(remark(f"dates_{order or 'unclear'}", column=column.name, value=example[:40]))

    def read(text: str) -> Facts | None:
        if text in lexicon("values.now"):
            return {"available_from": today}
        if day := dates.parse_date(text, order, today):
            return {"available_from": day}
        status = lexicon("values.status").get(text)
        return {"status": status} if status else None

    return read
