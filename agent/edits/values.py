"""New values, made into ones that a `Listing` accepts and that MySQL's columns hold."""

import math
import re
from collections.abc import Mapping
from datetime import date
from typing import Any, get_args

from pydantic import ValidationError
from sqlalchemy import Date, Double, Integer

from agent.listings.importing.values.privacy import mask
from agent.listings.importing.values.tags import feature_named
from agent.listings.listing import Feature, FloorLevel, Listing, Orientation, RentalType, Status
from agent.listings.tables import listings
from agent.sql.running import Value
from agent.sql.verdicts import Refusal
from agent.storage.schema import Tags

# Bookings keep `let_until`, and point at `id`.
EDITABLE = tuple(name for name in Listing.model_fields if name not in ("id", "let_until"))

TEXT_BYTES = 65_535
LARGEST = 2**31 - 1
RANGES = {"rent": (0.01, LARGEST), "floor": (-20, 300), "latitude": (-90, 90), "longitude": (-180, 180)}
CHOICES = {"status": Status, "rental_type": RentalType, "floor_level": FloorLevel, "orientation": Orientation}
FORMS = {"currency": r"[A-Z]{3}", "url": r"https?://\S+", "photo_url": r"https?://\S+"}
# Renters read these, so phone numbers and e-mail addresses are masked in them, as in an import.
PROSE = ("title", "description", "address", "compound", "neighbourhood", "deposit", "fees")


def stored(row: Mapping[str, Value]) -> Listing:
    """From a row as the driver gives it."""
    tags = {name: _tags(str(row[name] or "")) for name in row if isinstance(listings.c[name].type, Tags)}
    return Listing.model_validate({**row, **tags})


def with_values(listing: Listing | None, values: Mapping[str, Value]) -> Listing:
    """The listing with these values, or a new one of them. Raises `Refusal` for one that it can't have."""
    fields = listing.model_dump() if listing else {}
    for name, value in values.items():
        if name not in EDITABLE and (listing or name != "id"):
            raise Refusal("edit.fixed_field", field=name)
        try:
            fields[name] = _converted(name, value)
        except ValueError:
            raise _unfit(name, value) from None
    try:
        return Listing.model_validate(fields)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise _unfit(name, values.get(name)) from None


def _converted(name: str, value: Value) -> Any:
    kind, text = listings.c[name].type, "" if value is None else str(value).strip()
    if isinstance(kind, Tags):
        return _fitting_tags(name, text)
    if not text:
        return None
    if isinstance(kind, Double | Integer):
        return _number(name, text)
    if isinstance(kind, Date):
        return date.fromisoformat(text)
    if name in CHOICES:
        return re.sub(r"[ -]", "_", text.lower())
    text = text.upper() if name == "currency" else mask(text) if name in PROSE else text
    if "\0" in text or not re.fullmatch(FORMS.get(name, ".*"), text, re.DOTALL):
        raise ValueError(name)
    return _fitting(name, text)


def _number(name: str, text: str) -> float:
    number, (low, high) = float(re.sub(r",(?=\d{3}\b)", "", text)), RANGES.get(name, (0, LARGEST))
    if not (math.isfinite(number) and low <= number <= high):
        raise ValueError(name)
    return round(number, 2 if name == "rent" else 8)  # 1500 * 1.1 is 1650.0000000000002.


def _fitting_tags(name: str, text: str) -> tuple[str, ...]:
    tags = _tags(re.sub(r"\s*[,，、]\s*", ",", mask(text)))
    if name == "orientation":
        tags = tuple(re.sub(r"[ -]", "", tag.lower()) for tag in tags)
    elif name == "features":
        tags = tuple(feature_named(tag) or tag for tag in tags)
        if {Feature.CATS, Feature.DOGS}.intersection(tags):
            tags = (*tags, Feature.PETS.value)
    tags = tuple(dict.fromkeys(tags))
    _fitting(name, Tags.stored(tags))
    return tags


def _tags(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split(",")))


def _fitting(name: str, text: str) -> str:
    if len(text.encode()) > TEXT_BYTES or len(text) > (getattr(listings.c[name].type, "length", None) or TEXT_BYTES):
        raise ValueError(name)
    return text


def _unfit(name: str, value: Value) -> Refusal:
    if name in CHOICES:
        return Refusal("edit.not_a_choice", field=name, choices=", ".join(get_args(CHOICES[name])))
    return Refusal("edit.needs_value" if value in (None, "") else "edit.bad_value", field=name, value=str(value)[:40])
