"""Stations, lines, and how far away they are."""

import re
from typing import Any

from agent.listings.importing.values.numbers import plain, quantities
from agent.listings.importing.vocabulary import HAN, lexicon, words

# A minute's walk is 80 metres, as estate agents reckon it.
METRES = {"m": 1, "km": 1000, "mile": 1609.344, "foot": 0.3048, "minute": 80}
_FARTHEST = 200_000
_NUMBERED_LINE = re.compile(r"([A-Z]?\d+)\s*号线(?:\([^)]*\))?|\b(?:line|l[ií]nea|linha|ligne)\s*(\d+)", re.IGNORECASE)
_NAMED_LINE = re.compile(rf"(?!距|离|近|地铁|铁)[{HAN}]{{2,4}}?(?<!号)线")
_CHINESE_STATION = re.compile(rf"(?:距离?|临?近|地铁|^|[^{HAN}])+([{HAN}]{{2,10}}?)(?:地铁)?(?:站|(?=\s*约?\d))")
_ENGLISH_STATION = re.compile(
    r"(?:\bto|\bfrom|^)\s*((?:[A-Z][\w'.-]*\s)+?)(?i:(?:metro |subway |tube |mrt |lrt )?station)"
)


def distance_unit_in(text: str) -> str | None:
    return lexicon("values.distance_units").first(text)


def parse_distance(text: str, unit: str | None, decimal: str | None = None) -> int | None:
    """Metres. A bare number is in `unit`, if one is given."""
    for value, _, before, after in quantities(text, decimal):
        stated = lexicon("values.distance_units").at(words(after), 0)[0]
        if measure := stated or (unit if not words(before + after) else None):
            return round(value * METRES[measure]) if 0 <= value * METRES[measure] < _FARTHEST else None
    return None


def parse_lines(text: str) -> tuple[str, ...]:
    lines = (part.strip(" '\"[]").removeprefix("地铁") for part in re.split(r"[,/;、|]|(?<=线)(?!\()", plain(text)))
    numbered = ((match[1] or match[2]) if (match := _NUMBERED_LINE.fullmatch(line)) else line for line in lines)
    return tuple(dict.fromkeys(line.removesuffix("号") for line in numbered if line))


def parse_station(text: str) -> str:
    name = text.removesuffix("地铁站")
    return name if name.endswith(("车站", "客运站")) else name.rstrip("站") or text


def parse_metro(prose: str) -> dict[str, Any]:
    """What a sentence such as 距10号线国贸站350米 or "5 min walk to Union Station" says."""
    prose = plain(prose)
    lines = [chinese or other for chinese, other in _NUMBERED_LINE.findall(prose)]
    rest = _NUMBERED_LINE.sub(" ", prose)
    lines += _NAMED_LINE.findall(rest)
    rest = _NAMED_LINE.sub(" ", rest)
    station = _CHINESE_STATION.search(re.sub("步行|小区(?=距)", " ", rest)) or _ENGLISH_STATION.search(rest)
    facts = {
        "metro_lines": tuple(dict.fromkeys(lines)),
        "station": station[1].strip() if station and station[1] not in ("地铁", "距离", "距地铁", "距离地铁") else None,
        "metro_m": parse_distance(rest, None),
    }
    return {name: value for name, value in facts.items() if value}
