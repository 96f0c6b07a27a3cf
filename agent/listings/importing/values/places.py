"""Place names and coordinates."""

import re
from functools import cache

from babel import Locale
from babel.numbers import get_territory_currencies

from agent.listings.importing.values.numbers import plain
from agent.listings.importing.values.text import one_line
from agent.listings.importing.vocabulary import HAN, key, lexicon, load, split

_CHINESE_PATH = re.compile(rf"(?<=[{HAN}])\s*[-–—/>·]\s*|\s+(?=[{HAN}])")
_US_ENDING = re.compile(r"(?:^|,)\s*([A-Za-z][A-Za-z .'-]+),\s*([A-Z]{2})(?:\s+\d{5}(?:-\d{4})?)?(?:,\s*USA?)?$")
_POSTCODE = re.compile(r"\b\w*\d[\w-]*\b|\b[A-Z]{2,3}$")
_DEGREES = re.compile(r"(-?\d+(?:[.,]\d+)*)\s*°?\s*([NSEW])?")
_PAIR = re.compile(r"[\[( ]*(-?\d{1,3}\.\d{2,})[,; ]+(-?\d{1,3}\.\d{2,})[\]) ]*")


def parse_place(text: str) -> str:
    name = one_line(text)
    if name.startswith("(") and name.endswith(")") and name.count("(") == 1:
        name = name[1:-1].strip() or name
    for noise in split(load("values")["place_noise"]):
        name = name.removesuffix(noise).rstrip() or name
    return name


def parse_state(text: str) -> str:
    return lexicon("places.us_states").get(text) or parse_place(text)


def currency_of_city(name: str) -> str | None:
    """Only for the well-known cities, so it also tells whether a name is one."""
    return lexicon("places.cities").get(name.removesuffix("市"))


def city_of_district(name: str) -> str | None:
    districts = lexicon("places.districts")
    return districts.get(name) or districts.get(re.sub("新?区$|县$", "", parse_place(name)))


def currency_of_place(city: str | None, state: str | None, country: str | None) -> str | None:
    of_city = currency_of_city(city or "")
    if country and (code := _countries().get(key(country))):
        return next(iter(get_territory_currencies(code)), None)
    if state and (of_state := lexicon("places.other_states").get(state)) and of_city != "BRL":
        return of_state
    # Paris, TX is in the US. But WA is also in Australia, and Brazil shares several codes.
    if state and state in lexicon("places.us_states") and of_city != "BRL" and (state, of_city) != ("WA", "AUD"):
        return "USD"
    return of_city or ("CNY" if re.fullmatch(f"[{HAN}]+", city or "") else None)


def places_within(text: str) -> dict[str, str]:
    """The places that an address or a path names: "12 Elm St, Austin, TX 78701", 朝阳-望京-望京花园."""
    parts = [part for part in _CHINESE_PATH.split(text) if part]
    found = {"city": parts.pop(0)} if len(parts) > 1 and currency_of_city(parts[0]) == "CNY" else {}
    if len(parts) > 1 and (city_of_district(parts[0]) or parts[0].endswith("区")) and not re.search(r"\d号", text):
        return found | dict(zip(("district", "neighbourhood", "compound"), map(parse_place, parts), strict=False))
    if (match := _US_ENDING.search(text)) and match[2] in lexicon("places.us_states"):
        return {"city": match[1].strip(), "state": match[2]}
    names = (_POSTCODE.sub("", part).strip() for part in reversed(re.split(r"[,/]|\s-\s", text)))
    city = next((name for name in names if currency_of_city(name)), None)
    if city is None and (match := re.match(f"[{HAN}]{{2,4}}?市", text)) and currency_of_city(match[0]):
        city = match[0].removesuffix("市")
    return {"city": city} if city else found


def parse_degrees(text: str, limit: int, decimals: int = 0) -> float | None:
    """`decimals` restores a point that a spreadsheet in another locale took for a thousands mark and dropped."""
    match = _DEGREES.fullmatch(plain(text))
    if not match or len(match[1]) > 30:
        return None
    digits = match[1].replace(",", ".")
    value = float(digits) if digits.count(".") <= 1 else float(digits.replace(".", ""))
    if decimals and value % 1 == 0:
        value /= 10**decimals
    return (-value if match[2] in ("S", "W") else value) if abs(value) <= limit else None


def parse_coordinates(text: str, *, longitude_first: bool) -> dict[str, float]:
    if not (match := _PAIR.fullmatch(plain(text))):
        return {}
    latitude, longitude = float(match[1]), float(match[2])
    if abs(latitude) > 90 or (longitude_first and abs(longitude) <= 90):
        latitude, longitude = longitude, latitude
    return {"latitude": latitude, "longitude": longitude} if abs(latitude) <= 90 and abs(longitude) <= 180 else {}


@cache
def _countries() -> dict[str, str]:
    codes = {"uk": "GB", "usa": "US", "uae": "AE"}
    for language in ("en", "zh", "de", "es", "pt", "fr"):
        for code, name in Locale(language).territories.items():
            codes |= {key(name): code, key(code): code}
    return codes
