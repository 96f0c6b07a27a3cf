"""The home itself: its layout, size, floor and orientation."""

import re
from typing import Any

from agent.listings.importing.values.numbers import parse_count, plain, quantities, to_number
from agent.listings.importing.vocabulary import lexicon, words

SQUARE_METRES = {"m2": 1, "sqft": 0.09290304, "sqyd": 0.83612736, "ping": 3.305785, "marla": 20.9, "kanal": 418}
_MOST_ROOMS = 30
_MOST_FLOORS = 200
_MOST_M2 = 1e6
_RANGE = re.compile(r"(?<![\d-])(\d)[-–~](\d)(?!\d)")
_SHORTHAND = re.compile(r"(\d)\s*(?:[x/]|b\s*/?)\s*(\d(?:\.\d\d?)?)\s*b?", re.IGNORECASE)
_COUNT_LAST = re.compile(r"^(bhk|rk|br|beds?|bedrooms?)[ _:]*(\d)(?:plus)?$", re.IGNORECASE)
_LOCAL_ROOMS = re.compile(r"\b[TF](\d)(?:bis)?\b|\b(\d)(?:[.,]5)?[ -]?(?i:rooms?)\b|^(\d) ?\+ ?(?:\d|kk)\b")
_TOTAL_FLOORS = re.compile(r"(?:共|总|/|\bout of|\bof|\bvon|\bde|\bsur|из)\D{0,3}(\d+)|\((\d+)层\)", re.IGNORECASE)
_BELOW_GROUND = re.compile(r"(?:\bB|负|地下)(\d)\b")


def parse_layout(text: str, *, shorthand: bool = False) -> dict[str, Any]:
    """The counts of rooms that a text names. `shorthand` allows "2/1" and "2x2", which only a layout means so."""
    text = plain(text)
    if match := _COUNT_LAST.match(text):
        text = f"{match[2]} {match[1]}"
    if shorthand and (match := _SHORTHAND.fullmatch(text)):
        return {"bedrooms": float(match[1]), "bathrooms": float(match[2])}
    counts, _ = _scan_layout(text)
    if "rooms" in counts:
        counts.setdefault("bedrooms", bedrooms_among(counts["rooms"]))
    if "studio" in counts:
        counts["bedrooms"] = 0.0
    elif "bedrooms" not in counts and (named := lexicon("values.named_layouts").first(text)):
        counts["bedrooms"] = float(named)
    layout: dict[str, Any] = {name: counts[name] for name in ("bedrooms", "bathrooms") if name in counts}
    return layout | ({"living_rooms": int(counts["living_rooms"])} if "living_rooms" in counts else {})


def is_only_a_layout(text: str) -> bool:
    return "bedrooms" in parse_layout(text) and _scan_layout(plain(text))[1] <= 1


def parse_local_rooms(text: str) -> float | None:
    """The count in T3, "3 rooms", 3+1 or 3+kk, which takes in the living room in some countries only."""
    match = _LOCAL_ROOMS.search(text)
    return float(match[match.lastindex or 0]) if match and "bedrooms" not in parse_layout(text) else None


def bedrooms_among(rooms: float) -> float:
    """A German or French count of rooms includes the living room, and a half room is no bedroom."""
    return float(max(int(rooms) - 1, 0))


def _scan_layout(text: str) -> tuple[dict[str, float], int]:
    """What each number counts, and how many words were about something else."""
    tokens = words(_RANGE.sub(lambda match: min(match[1], match[2]), text))
    counts: dict[str, float] = {}
    index = others = 0
    while index < len(tokens):
        counted, end = lexicon("values.layout").at(tokens, index + 1)
        count = counted and _count(tokens[index])
        if counted and isinstance(count, float) and count <= _MOST_ROOMS:
            counts.setdefault(counted, count)
            index = end
        else:
            index, others = index + 1, others + 1
    return counts, others


def _count(token: str) -> float | None:
    return to_number(token) if token[0].isdecimal() else parse_count(token)


def parse_bedrooms(text: str) -> float | None:
    bedrooms: float | None = parse_layout(text).get("bedrooms")
    return parse_count(text) if bedrooms is None else bedrooms


def size_unit_in(text: str) -> str | None:
    return lexicon("values.size_units").first(text)


def parse_size(text: str, decimal: str | None = None) -> tuple[float, str | None] | None:
    """A size, and its unit if the text has one."""
    found = [one for one in quantities(text, decimal) if 0 <= one.value < _MOST_M2]
    for value, _, _, after in found:
        if unit := lexicon("values.size_units").at(words(after), 0)[0]:
            return value, unit
    if len(found) == 1 and words(found[0].after) in ((), ("m",)) and len(words(found[0].before)) <= 1:
        return found[0].value, "m2" if words(found[0].after) else None
    return None


def parse_floor(text: str) -> dict[str, Any]:
    """The floor, its level and the building's height, as far as given: 3/18, 高楼层(共6层), "Ground out of 2"."""
    text = _BELOW_GROUND.sub(r"-\1", plain(text))
    facts: dict[str, Any] = {}
    if total := _TOTAL_FLOORS.search(text):
        facts["total_floors"] = int((total[1] or total[2])[:9])
        text = text[: total.start()] + " " + text[total.end() :]
    named = lexicon("values.floors").first(text)
    found = quantities(text, ".")
    if named in ("low", "middle", "high"):
        facts["floor_level"] = named
    if found:
        facts["floor"] = int(found[0].value)
    elif named in ("ground", "basement"):
        facts["floor"] = -1 if named == "basement" else 1 if "底" in text else 0
    elif count := parse_count(text):
        facts["floor"] = int(count)
    return {} if any(isinstance(value, int) and abs(value) > _MOST_FLOORS for value in facts.values()) else facts


def parse_orientation(text: str) -> tuple[str, ...] | None:
    compass = lexicon("values.orientations")
    if compass.strip(text):
        return None
    # 东 南 is two directions, and 东南 and "South - East" are one.
    parts = re.split(r"[,/;、|&]|(?<![a-zA-Z-])\s+(?![a-zA-Z-])", plain(text))
    return tuple(dict.fromkeys(point for part in parts for point in compass.find(part) if point != "filler")) or None


def parse_rental_type(text: str) -> str | None:
    types = lexicon("values.rental_types")
    return types.get(text) or rental_type_in(text) or types.get("".join(lexicon("columns.noise").strip(text)[:1]))


def rental_type_in(prose: str) -> str | None:
    named = lexicon("values.rental_phrases").find(prose)
    return next((kind for kind in ("whole", "shared") if kind in named), None)
