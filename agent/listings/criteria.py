"""What a renter is looking for."""

from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from agent.listings.listing import FloorLevel, Number, Orientation, RentalType

Sort = Literal["rent_asc", "rent_desc", "size_asc", "size_desc", "metro_asc"]

NEAR_METRO_M = 800
DEFAULT_COUNT = 5


class Criteria(BaseModel):
    """The standing search. A field at its default is no condition, and bounds are inclusive."""

    model_config = ConfigDict(frozen=True)

    city: str | None = None  # As the listings spell it.
    state: str | None = None  # Only to tell cities of one name apart.
    areas: tuple[str, ...] = ()  # Districts, neighbourhoods, compounds or stations: any one matches.
    not_areas: tuple[str, ...] = ()
    rent_min: Number | None = None
    rent_max: Number | None = None
    bedrooms_min: Number | None = None
    bedrooms_max: Number | None = None
    bathrooms_min: Number | None = None
    size_min: Number | None = None
    size_max: Number | None = None
    rental_type: RentalType | None = None
    orientation: tuple[Orientation, ...] = ()  # Any one matches.
    not_orientation: tuple[Orientation, ...] = ()
    metro_max_m: int | None = None
    metro_lines: tuple[str, ...] = ()  # Any one matches.
    not_metro_lines: tuple[str, ...] = ()
    floor_min: int | None = None
    floor_max: int | None = None
    floor_levels: tuple[FloorLevel | Literal["top", "not_top"], ...] = ()  # Any one matches.
    move_in_by: date | None = None
    features: tuple[str, ...] = ()  # All must hold.
    not_features: tuple[str, ...] = ()  # "Unfurnished": none may hold.
    keywords: tuple[str, ...] = ()  # Other wishes, which rank on a listing's text.
    not_keywords: tuple[str, ...] = ()  # "No basement": a listing whose text has one ranks lower.
    soft: tuple[str, ...] = ()  # Names of fields, or features, that rank and don't filter.
    sort: Sort | None = None
    count: int | None = None

    def stated(self) -> dict[str, Any]:
        """The conditions that are set, as JSON."""
        return self.model_dump(mode="json", exclude_defaults=True)
