"""Cells that pack several facts together."""

import re
from typing import Any

from agent.listings.importing.values import homes, places
from agent.listings.importing.values.numbers import plain
from agent.listings.importing.vocabulary import HAN

_PARTS = re.compile(rf"[|·•\n]|\s-(?:\s|$)|(?<![\d东南西北])/|/(?![\d东南西北])|(?<=[{HAN}2])/(?=\d+(?![\d层]))")
_FLOOR = re.compile(r"楼层|\d层|\bfloor\b", re.IGNORECASE)
_SIZE = re.compile(r"\d\s?(?:m2|平|sq|sf|ft|qm)", re.IGNORECASE)
_AGENCY_TITLE = re.compile(r"[整合]租\s*·\s*(\S+)\s+\d+(?:室|居|房间)\S*(?:\s+([东南西北/ ]+)$)?")
_LONGEST = 300


def parse_summary(text: str) -> dict[str, Any]:
    """What "朝阳-望京-望京花园 / 89㎡ / 南 北 / 2室1厅 / 高楼层(18层)" or "2br - 900ft2" says."""
    text = plain(text[:_LONGEST])
    facts = homes.parse_layout(text, shorthand=True) | _size_in(text)
    for part in map(str.strip, _PARTS.split(text)):
        if orientation := homes.parse_orientation(part):
            facts["orientation"] = orientation
        elif _FLOOR.search(part) and not homes.parse_layout(part):
            facts |= homes.parse_floor(part)
        elif "district" in (path := places.places_within(part)):
            facts |= path
    return facts


def parse_title(title: str) -> dict[str, Any]:
    """What a title gives away."""
    title = plain(title[:_LONGEST])
    facts = homes.parse_layout(title) | _size_in(title) | {"rental_type": homes.rental_type_in(title)}
    if match := _AGENCY_TITLE.match(title):
        facts |= {"compound": match[1], "orientation": homes.parse_orientation(match[2] or "")}
    return {name: value for name, value in facts.items() if value is not None}


def _size_in(text: str) -> dict[str, Any]:
    size, unit = (homes.parse_size(text) if _SIZE.search(text) else None) or (0, None)
    return {"size_m2": round(size * homes.SQUARE_METRES[unit], 2)} if size and unit else {}
