"""For each role, how a cell becomes facts about a listing."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from agent.listings.importing.columns import measures
from agent.listings.importing.columns.column import Column
from agent.listings.importing.columns.evidence import is_link, is_summary, share
from agent.listings.importing.columns.measures import Context, Facts, Reader
from agent.listings.importing.values import dates, homes, metro, money, places, summaries, tags
from agent.listings.importing.values.numbers import parse_count
from agent.listings.importing.values.text import one_line, without_html
from agent.listings.importing.vocabulary import key, lexicon

_URL = re.compile(r"(?:https?:)?//.+?(?=[,;|]\s*(?:https?:)?//|['\"][,\]]|[\s\"]|$)|www\.\S+", re.IGNORECASE)


def reader_for(column: Column, context: Context) -> Reader:
    """A function of a cell that isn't blank. It gives `None` for one that it can't read."""
    role = column.role or ""
    if make := _MAKERS.get(role):
        return make(column, context)
    if read := _READERS.get(role):
        return read
    return _Field(role, _PARSERS.get(role, one_line))


@dataclass(frozen=True)
class _Field:
    """Reads one value for one field."""

    name: str
    parse: Callable[[str], Any]

    def __call__(self, text: str) -> Facts | None:
        value = self.parse(text)
        return None if value is None else {self.name: value}


def _whole(number: float | None) -> int | None:
    return None if number is None else int(number)


def _link(text: str) -> str | None:
    match = _URL.search(text) if is_link(text) else None
    if match is None:
        return None
    return match[0] if match[0][:4].lower() == "http" else f"https://{match[0].removeprefix('//')}"


def _rent_unit(text: str) -> Facts:
    """Such as 元/月, 万/年 or "EUR per week"."""
    period, currencies = money.parse_period(text), money.currencies_in(text)
    return {"rent_period": period, "period_currency": currencies, "rent_scale": money.scale_in(text)}


def _city(text: str) -> Facts:
    found = places.places_within(text)
    return found if "state" in found else {"city": places.parse_place(text)}


def _state(text: str) -> Facts:
    """Berlin and Madrid are also states. New York is the one that says nothing of the city."""
    is_city = places.currency_of_city(text) not in (None, "USD")
    return {"state": places.parse_state(text), "guesses": {"city": text if is_city else None}}


def _area(field: str, text: str) -> Facts:
    """Of "Dubai Marina, Dubai", the city is only a guess: the file may have a column that knows better."""
    parts = [part.strip() for part in re.split("[,/]| - ", text)]
    around = places.places_within(text) if parts[1:] else {}
    name = ", ".join(part for part in parts if part not in around.values()) if around else text
    return {"guesses": around} | ({field: places.parse_place(name)} if name else {})


def _bedrooms(text: str) -> Facts | None:
    count = homes.parse_bedrooms(text)
    if count is None and homes.parse_rental_type(text) == "shared":
        return {"bedrooms": 1.0, "rental_type": "shared"}
    return None if count is None else {"bedrooms": count}


def _rooms(text: str) -> Facts | None:
    count = parse_count(text)
    return None if count is None else {"bedrooms": homes.bedrooms_among(count)}


def _layout(column: Column, context: Context) -> Reader:
    local_layout = measures.local_layout(column, context)

    def read(text: str) -> Facts | None:
        facts = summaries.parse_summary(text) | local_layout(text)
        if kind := homes.parse_rental_type(text):
            facts["rental_type"] = kind
        return facts or (_bedrooms(text) if len(text) < 4 else None)

    return read


def _kind(column: Column, context: Context) -> Reader:
    local_layout = measures.local_layout(column, context)
    # Only in a list that has rooms does "flat" or "house" say that the home is let whole.
    otherwise = "whole" if any(homes.parse_rental_type(cell) == "shared" for cell in column.sample) else None

    def read(text: str) -> Facts:
        layout, kind = homes.parse_layout(text) or local_layout(text), homes.parse_rental_type(text)
        says_nothing = text in lexicon("values.ordinary_homes") or (text.isascii() and len(text) < 3)
        said = () if layout or kind or says_nothing else tags.parse_tags(text)
        # A column that says "room" speaks for the field, though its answer yields to a title or a better column.
        cleared = {"rental_type": None} if kind else {}
        return layout | cleared | {"features": said, "guesses": {"rental_type": kind or otherwise}}

    return read


def _title(column: Column, context: Context) -> Reader:
    has_counts = any(other.role in ("bedrooms", "layout", "rooms") for other in context.columns)
    if has_counts or not column.sample or share(homes.parse_local_rooms, column.sample) < 0.3:
        return _Field("title", one_line)
    local_layout = measures.local_layout(column, context)
    return lambda text: {"title": one_line(text), "guesses": local_layout(text)}


def _status(text: str) -> Facts:
    answer = tags.parse_yes_no(text)
    states = lexicon("values.status")
    if status := states.get(text) or {True: "available", False: "off_market", None: None}[answer]:
        return {"status": status}
    # "Let until March" is plain enough. But to offer a flat that isn't free is worse than to hide one that is.
    named = [] if tags.is_negated(text) else states.find(text)
    if status := next((status for status in named if status != "available"), None):
        return {"status": status}
    if named and _says_only_when(" ".join(states.strip(text))):
        return {"status": "available"}
    return {"status": "off_market", "doubt": "unknown_status"}


def _says_only_when(text: str) -> bool:
    rest = lexicon("values.when").strip(" ".join(lexicon("values.now").strip(text)))
    return all(map(dates.is_date_word, rest))


def _taken(text: str) -> Facts | None:
    answer = tags.parse_yes_no(text)
    return None if answer is None else {"status": "let" if answer else "available"}


def _fees(column: Column, _: Context) -> Reader:
    is_general = key(column.name) in ("fee", "fees")

    def read(text: str) -> Facts:
        if column.name != "fees" and tags.parse_yes_no(text) is False:
            waived = is_general or tags.feature_named(f"no {column.name}") or tags.feature_named(f"无{column.name}")
            return {"features": ("no_fee",)} if waived else {}
        return {"fees": one_line(text if is_general else f"{column.name}: {text}")}

    return read


def _description(column: Column, context: Context) -> Reader:
    if context.is_own_format:
        return _Field("description", lambda text: text.replace("\r\n", "\n"))
    packs_facts = bool(column.sample) and share(is_summary, column.sample[:20]) > 0.5

    def read(text: str) -> Facts:
        prose = without_html(text) or None
        return {"description": prose, "guesses": summaries.parse_summary(text) if packs_facts else {}}

    return read


def _amenity(column: Column, _: Context) -> Reader:
    return lambda text: {"features": tags.parse_amenity(text, column.name)}


def _coordinates(column: Column, _: Context) -> Reader:
    longitude_first = key(column.name).startswith(("lng", "lon", "经")) or column.name.endswith(".coordinates")
    return lambda text: places.parse_coordinates(text, longitude_first=longitude_first) or None


_PARSERS: dict[str, Callable[[str], Any]] = {
    "id": str,
    "compound": places.parse_place,
    "currency": lambda text: money.currencies_in(text) or ((text,) if re.fullmatch("[A-Z]{3}", text) else None),
    "size_unit": homes.size_unit_in,
    "purpose": lexicon("values.purposes").get,
    "living_rooms": lambda text: _whole(parse_count(text)),
    "bathrooms": parse_count,
    "total_floors": lambda text: _whole(parse_count(text, 200)),
    "rental_type": homes.parse_rental_type,
    "orientation": homes.parse_orientation,
    "station": lambda text: metro.parse_station(one_line(text)),
    "metro_lines": metro.parse_lines,
    "features": tags.parse_tags,
    "photo_url": _link,
    "url": _link,
}
_READERS: dict[str, Reader] = {
    "rent_period": _rent_unit,
    "city": _city,
    "state": _state,
    "district": partial(_area, "district"),
    "neighbourhood": partial(_area, "neighbourhood"),
    "address": lambda text: {"address": one_line(text), "guesses": places.places_within(text)},
    "location": lambda text: dict(places.places_within(text)) or {"neighbourhood": places.parse_place(text)},
    "summary": lambda text: summaries.parse_summary(text) or None,
    "bedrooms": _bedrooms,
    "rooms": _rooms,
    "floor": lambda text: homes.parse_floor(text) or None,
    "floor_level": lambda text: homes.parse_floor(text) or None,
    "metro": lambda text: metro.parse_metro(text) or None,
    "status": _status,
    "taken": _taken,
}
_MAKERS: dict[str, Callable[[Column, Context], Reader]] = {
    "rent": measures.rent,
    "size_m2": measures.size,
    "metro_m": measures.metro_distance,
    "latitude": measures.degrees,
    "longitude": measures.degrees,
    "available_from": measures.available_from,
    "title": _title,
    "layout": _layout,
    "kind": _kind,
    "fees": _fees,
    "description": _description,
    "amenity": _amenity,
    "coordinates": _coordinates,
}
