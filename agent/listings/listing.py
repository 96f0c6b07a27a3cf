"""A listing, and the closed vocabularies of its fields."""

from datetime import date
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, PlainSerializer

Number = Annotated[float, PlainSerializer(lambda value: int(value) if value % 1 == 0 else value)]
"""A number that is written without `.0` when it is whole."""

Orientation = Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
RentalType = Literal["whole", "shared"]
FloorLevel = Literal["low", "middle", "high"]
Status = Literal["available", "let", "off_market"]


class Feature(StrEnum):
    """The features that renters can ask for. A listing may also carry other tags, in its office's own words."""

    PETS = "pets"  # A listing that has `cats` or `dogs` has this too.
    CATS = "cats"
    DOGS = "dogs"
    FURNISHED = "furnished"
    RENOVATED = "renovated"
    ELEVATOR = "elevator"
    STEP_FREE = "step_free"
    BALCONY = "balcony"
    GARDEN = "garden"
    PARKING = "parking"
    LAUNDRY = "laundry"
    PRIVATE_BATH = "private_bath"
    AIR_CONDITIONING = "air_conditioning"
    HEATING = "heating"
    INTERNET = "internet"
    DISHWASHER = "dishwasher"
    GYM = "gym"
    POOL = "pool"
    DOORMAN = "doorman"
    NO_FEE = "no_fee"
    NEAR_METRO = "near_metro"  # Shown only: a renter's "near the metro" is `metro_max_m`.


OTHER_PET = {Feature.CATS.value: Feature.DOGS, Feature.DOGS.value: Feature.CATS}


class Listing(BaseModel):
    """The public side of one flat. `None`, or an empty tuple, means unknown."""

    model_config = ConfigDict(frozen=True)

    id: str
    title: str | None = None
    city: str | None = None
    state: str | None = None
    district: str | None = None
    neighbourhood: str | None = None
    compound: str | None = None
    address: str | None = None
    rent: Number  # Per month.
    currency: str | None = None
    bedrooms: Number | None = None  # A studio has 0, and New York has halves.
    living_rooms: int | None = None
    bathrooms: Number | None = None
    size_m2: Number | None = None
    rental_type: RentalType | None = None
    orientation: tuple[Orientation, ...] = ()
    floor: int | None = None
    floor_level: FloorLevel | None = None
    total_floors: int | None = None
    station: str | None = None
    metro_lines: tuple[str, ...] = ()  # "10" for 10号线 and Line 10; other lines by name, such as "燕房线".
    metro_m: int | None = None
    features: tuple[str, ...] = ()
    description: str | None = None
    photo_url: str | None = None
    url: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    available_from: date | None = None
    deposit: str | None = None  # As the office wrote it: "$500", 押一付三.
    fees: str | None = None
    status: Status = "available"
    source: str | None = None
    let_until: date | None = None

    @property
    def name(self) -> str:
        return self.title or self.compound or self.address or self.neighbourhood or self.id

    def is_on_offer(self, today: date) -> bool:
        return self.status == "available" and (self.let_until is None or self.let_until <= today)
