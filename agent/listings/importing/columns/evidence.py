"""What a column's values suggest."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from agent.listings.importing.columns.names import FEATURE, MAYBE, PLAIN, WITHIN
from agent.listings.importing.values import dates, homes, metro, money, people, places, privacy, summaries, tags
from agent.listings.importing.values.numbers import parse_count, quantities
from agent.listings.importing.vocabulary import lexicon, words

Test = Callable[[str], object]

_TELLING_SHARE = 0.6
_BEATS_ANY_NAME = PLAIN + 5
_NUMERIC = re.compile(r"[\W\d]*\d[\W\d]*")
_LINK = re.compile(r"(?:https?:)?//|www\.", re.IGNORECASE)
_PICTURE = re.compile(r"\.(?:jpe?g|png|webp|gif)\b", re.IGNORECASE)
_STREET_NUMBER = re.compile(r"^\d+\w?,?\s|\d号|\d{5}")
_COMPOUND = re.compile(r"\S{1,12}(?:[园苑里府湾城庭居院村寓区期楼厦]|胡同|中心|国际|广场)")


def share(test: Test, cells: Sequence[str]) -> float:
    return sum(bool(test(cell)) for cell in cells) / len(cells)


def is_link(cell: str) -> bool:
    return _LINK.match(cell.lstrip("['\" ")) is not None


def _is_page(cell: str) -> bool:
    return is_link(cell) and not _PICTURE.search(cell)


def _is_answer(cell: str) -> bool:
    return tags.parse_yes_no(cell) is not None


def _is_text(cell: str) -> bool:
    return not (_NUMERIC.fullmatch(cell) or is_link(cell) or _is_answer(cell) or privacy.EMAIL.fullmatch(cell))


def _is_name(cell: str) -> bool:
    return len(cell) <= 80 and _is_text(cell) and not _is_size(cell)


def _is_area(cell: str) -> bool:
    return _is_name(cell) and not _STREET_NUMBER.search(cell)


def _is_count(cell: str) -> bool:
    return len(cell) < 30 and parse_count(cell) is not None


def _is_size(cell: str) -> bool:
    return len(cell) < 25 and (homes.parse_size(cell) or (0, None))[1] is not None and cell[:1].isdigit()


def _is_rent(cell: str) -> bool:
    is_other = is_link(cell) or re.match(r"\d+[-/.]\d\d?[-/.]\d", cell) or _is_answer(cell)
    return len(cell) < 100 and not is_other and money.parse_money(cell) is not None


def _is_priced(cell: str) -> bool:
    price = money.parse_money(cell) if len(cell) < 30 else None
    return price is not None and bool(price.currencies or (price.period and "/" in cell))


def _is_period(cell: str) -> bool:
    """Not "1~2年", which is how long a lease runs."""
    return money.parse_period(cell) is not None and len(words(cell)) <= 4 and not quantities(cell)


def _is_date(cell: str) -> bool:
    return cell in lexicon("values.now") or any(dates.parse_date(cell, way, date(2000, 6, 1)) for way in ("dmy", "mdy"))


def is_summary(cell: str) -> bool:
    facts = summaries.parse_summary(cell) if len(cell) < 200 else {}
    return "size_m2" in facts and len(facts) > 1 and len(words(cell)) < 12 * len(facts)


def is_compound(cell: str) -> bool:
    return _COMPOUND.fullmatch(cell) is not None


def is_title(cell: str) -> bool:
    return 8 < len(cell) < 120 and _is_text(cell) and bool(summaries.parse_title(cell))


def _is_floor(cell: str) -> bool:
    return (
        len(cell) < 20
        and re.search(r"楼层|\d层|\d out of \d|floor$", cell) is not None
        and bool(homes.parse_floor(cell))
    )


@dataclass(frozen=True)
class Evidence:
    fits: Test = _is_text  # A column of this role mostly passes.
    least: float = 0.5  # How much of it must.
    tells: Test | None = None  # Columns of other roles mostly fail.
    weight: float = 0  # What that is worth, on the scale of names.
    needs_name: bool = False


EVIDENCE = {
    "id": Evidence(lambda cell: not is_link(cell) and len(cell) < 200),
    "rent": Evidence(_is_rent, 0.2, _is_priced, MAYBE + 5),
    "rent_period": Evidence(_is_period, 0.6, lambda cell: _is_period(cell) and money.currencies_in(cell), WITHIN),
    "currency": Evidence(money.currencies_in),
    "state": Evidence(lambda cell: _is_name(cell) and cell not in lexicon("values.status")),
    "city": Evidence(_is_name, tells=places.currency_of_city, weight=FEATURE - 5),
    "district": Evidence(_is_area, 0.5, places.city_of_district, _BEATS_ANY_NAME),
    "neighbourhood": Evidence(
        _is_area,
        tells=lambda cell: cell.endswith("租房") and len(cell) < 10,
        weight=PLAIN + 1,
    ),
    "compound": Evidence(_is_area, tells=is_compound, weight=PLAIN + 1, needs_name=True),
    "location": Evidence(
        tells=lambda cell: len(cell) < 40 and "district" in places.places_within(cell) and not is_summary(cell),
        weight=_BEATS_ANY_NAME,
    ),
    "summary": Evidence(tells=is_summary, weight=FEATURE - 5),
    "unit": Evidence(lambda cell: len(cell) < 30 and not _is_size(cell) and (re.search(r"\d", cell) or len(cell) < 3)),
    "layout": Evidence(
        lambda cell: "bedrooms" in homes.parse_layout(cell, shorthand=True) or homes.parse_local_rooms(cell),
        tells=lambda cell: len(cell) < 40 and homes.is_only_a_layout(cell),
        weight=_BEATS_ANY_NAME,
    ),
    "bedrooms": Evidence(lambda cell: len(cell) < 40 and homes.parse_bedrooms(cell) is not None, 0.3),
    "rooms": Evidence(_is_count),
    "living_rooms": Evidence(_is_count),
    "bathrooms": Evidence(_is_count),
    "size_m2": Evidence(homes.parse_size, tells=_is_size, weight=WITHIN + 10),
    "size_unit": Evidence(lambda cell: cell in lexicon("values.size_units")),
    "rental_type": Evidence(
        homes.parse_rental_type, 0.3, lambda cell: cell[:2] in ("整租", "合租") and len(cell) < 4, PLAIN + 1
    ),
    "purpose": Evidence(lexicon("values.purposes").get, 0.8),
    "orientation": Evidence(
        homes.parse_orientation,
        tells=lambda cell: not (cell.isascii() and len(cell) < 4) and homes.parse_orientation(cell),
        weight=WITHIN + 10,
    ),
    "floor": Evidence(homes.parse_floor, tells=_is_floor, weight=WITHIN + 10),
    "floor_level": Evidence(lambda cell: "floor_level" in homes.parse_floor(cell)),
    "total_floors": Evidence(lambda cell: parse_count(cell, 200)),
    "station": Evidence(lambda cell: _is_name(cell) and metro.parse_distance(cell, None) is None),
    "metro_lines": Evidence(lambda cell: len(cell) < 60 and metro.parse_distance(cell, None) is None),
    "metro_m": Evidence(
        lambda cell: metro.parse_distance(cell, "m") is not None and not metro.parse_metro(cell).get("station")
    ),
    "metro": Evidence(metro.parse_metro, 0.3, lambda cell: "号线" in cell and len(cell) < 40, WITHIN + 5),
    "features": Evidence(
        lambda cell: _is_text(cell) and all(len(tag) < 60 for tag in tags.parse_tags(cell)),
        tells=lambda cell: len(cell) < 200 and sum(map(bool, map(tags.feature_named, tags.parse_tags(cell)))) > 1,
        weight=MAYBE - 5,
    ),
    "amenity": Evidence(lambda cell: len(cell) < 80 and not is_link(cell)),
    "photo_url": Evidence(is_link, tells=lambda cell: is_link(cell) and _PICTURE.search(cell), weight=WITHIN + 10),
    "url": Evidence(_is_page, tells=_is_page, weight=MAYBE),
    "latitude": Evidence(lambda cell: places.parse_degrees(cell, 10**18) is not None),
    "longitude": Evidence(lambda cell: places.parse_degrees(cell, 10**18) is not None),
    "coordinates": Evidence(
        lambda cell: places.parse_coordinates(cell, longitude_first=False),
        tells=lambda cell: places.parse_coordinates(cell, longitude_first=False),
        weight=_BEATS_ANY_NAME,
    ),
    "available_from": Evidence(_is_date, 0.3),
    "deposit": Evidence(lambda cell: len(cell) < 200),
    "fees": Evidence(lambda cell: len(cell) < 200),
    "status": Evidence(lambda cell: (len(cell) < 40 and lexicon("values.status").first(cell)) or _is_answer(cell), 0.2),
    "taken": Evidence(_is_answer),
    "owner_name": Evidence(tells=people.is_titled_name, weight=_BEATS_ANY_NAME),
    "owner_phone": Evidence(lambda cell: len(cell) < 200, tells=privacy.is_phone, weight=PLAIN - 5),
    "owner_email": Evidence(lambda cell: "@" in cell, tells=privacy.EMAIL.fullmatch, weight=_BEATS_ANY_NAME),
}


def judge(role: str, name: str, named: float, cells: Sequence[str]) -> float:
    """A name's score for a role, raised or struck out by a sample of the column's values."""
    if not cells:
        return named / 4 if named > FEATURE else 0  # An emptied column clears its field, but yields to a filled one.
    evidence = EVIDENCE.get(role, Evidence())
    can_tell = evidence.tells and evidence.weight > named and (named or not evidence.needs_name)
    if can_tell and evidence.tells and _mostly(evidence.tells, cells):
        return evidence.weight + named / 10
    if not named or not _suits_as_a_whole(role, name, named, cells):
        return 0
    fit = share(evidence.fits, cells)
    # "Available" heads both dates and states, and the better fit decides.
    return 0 if fit < evidence.least else named + fit * (role in ("status", "available_from"))


def _mostly(test: Test, cells: Sequence[str]) -> bool:
    """Most columns fail most tests, so a few values are tried first."""
    return share(test, cells[:: len(cells) // 12 + 1]) > 0.2 and share(test, cells) >= _TELLING_SHARE


def _suits_as_a_whole(role: str, name: str, named: float, cells: Sequence[str]) -> bool:
    match role:
        case "id":
            return len(set(cells)) / len(cells) >= (0.3 if named > FEATURE else 0.95)
        case "amenity":
            return (named == FEATURE and tags.feature_named(name) is not None) or share(_is_answer, cells) > 0.9
        case "unit":
            # A "room num" that is always one digit counts rooms.
            counts = set("0123456789" if named <= MAYBE else "01")
            return not set(cells) <= counts or len(cells) == 1
        case "metro_m":
            # A bare "distance" is to the metro only if it is a walk in metres.
            walks = share(lambda cell: 30 <= (metro.parse_distance(cell, "m") or 0) <= 3000, cells)
            return share(_is_answer, cells) < 1 and (named > MAYBE or walks > 0.5)
        case _:
            return True
