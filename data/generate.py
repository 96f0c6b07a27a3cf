"""Writes the sample listings again: `python -m data.generate`."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import BinaryIO, Literal

from pydantic import BaseModel

from agent.exporting import write_rows
from agent.listings.listing import Feature, FloorLevel, Listing, Orientation
from data import SAMPLE_FILE

SEED = 412
# No photo, link, street address or coordinates: any we made up would point at something real.
COLUMNS = (
    *("id", "title", "city", "state", "district", "neighbourhood", "compound", "rent", "currency"),
    *("bedrooms", "living_rooms", "bathrooms", "size_m2", "rental_type", "orientation"),
    *("floor", "floor_level", "total_floors", "station", "metro_lines", "metro_m"),
    *("features", "description", "deposit", "fees", "status", "source"),
)
BUILDINGS_PER_AREA = 5
TYPICAL_SIZE_M2 = 70
# Rent grows more slowly than size, so a small flat costs more by the square metre.
SIZE_EXPONENT = 0.8
PREMIUMS = {Feature.RENOVATED: 1.08, Feature.FURNISHED: 1.03, Feature.PRIVATE_BATH: 1.15, Feature.NEAR_METRO: 1.04}
FLOOR_LEVELS: tuple[FloorLevel, ...] = ("low", "middle", "high")


class Layout(BaseModel):
    bedrooms: int
    living_rooms: int
    bathrooms: float
    sizes: tuple[int, int]
    weight: int


class Market(BaseModel):
    currency: str
    rent_step: int
    shared_share: float
    name_starts: list[str]
    name_middles: list[str]
    name_ends: list[str]
    heights: list[int]
    orientations: list[tuple[Orientation, ...]]
    layouts: list[Layout]
    deposits: list[str]
    fees: list[str]
    remarks: list[str]
    features: dict[Feature, float]


class Area(BaseModel):
    district: str
    name: str
    station: str | None = None
    lines: tuple[str, ...] = ()
    rate: float


class City(BaseModel):
    name: str
    state: str | None = None
    prefix: str
    market: Literal["china", "us"]
    flats: int
    features: list[Feature] = []
    areas: list[Area]


class Places(BaseModel):
    markets: dict[str, Market]
    cities: list[City]


@dataclass(frozen=True)
class Building:
    name: str
    area: Area
    floors: int
    metro_m: int | None


def sample_listings() -> Iterator[Listing]:
    places = Places(**tomllib.loads(Path(__file__).with_name("places.toml").read_text(encoding="utf-8")))
    random = Random(SEED)  # noqa: S311
    for city in places.cities:
        market = places.markets[city.market]
        buildings = _buildings(random, city, market)
        for number in range(1, city.flats + 1):
            yield _listing(random, f"{city.prefix}-{number:04}", city, market, random.choice(buildings))


def write_sample(out: BinaryIO) -> None:
    write_rows((listing.model_dump(mode="json") for listing in sample_listings()), COLUMNS, "csv", out)


def _buildings(random: Random, city: City, market: Market) -> list[Building]:
    stems = [start + middle for start in market.name_starts for middle in market.name_middles]
    areas = city.areas * BUILDINGS_PER_AREA
    return [
        Building(
            name=stem + random.choice(market.name_ends),
            area=area,
            floors=random.choice(market.heights),
            metro_m=random.randrange(120, 1500, 10) if area.station else None,
        )
        for area, stem in zip(areas, random.sample(stems, len(areas)), strict=True)
    ]


def _listing(random: Random, listing_id: str, city: City, market: Market, building: Building) -> Listing:
    shared = random.random() < market.shared_share
    layouts = [layout for layout in market.layouts if not shared or layout.bedrooms >= 3]
    [layout] = random.choices(layouts, [layout.weight for layout in layouts])
    size = random.randint(11, 24) if shared else random.randint(*layout.sizes)
    floor = random.randint(1, building.floors)
    features = _features(random, city, market, building, shared=shared)
    rent = building.area.rate * TYPICAL_SIZE_M2 * (size / TYPICAL_SIZE_M2) ** SIZE_EXPONENT * random.uniform(0.9, 1.1)
    for feature in features:
        rent *= PREMIUMS.get(feature, 1)
    if shared:
        rent *= 1.3  # The tenant also has a share of the kitchen and the living room.
    words = _chinese if city.market == "china" else _english
    title, description = words(building, layout, random.choice(market.remarks), shared=shared)
    return Listing(
        id=listing_id,
        title=title,
        city=city.name,
        state=city.state,
        district=building.area.district,
        neighbourhood=building.area.name,
        compound=building.name,
        rent=round(rent / market.rent_step) * market.rent_step,
        currency=market.currency,
        bedrooms=layout.bedrooms,
        living_rooms=layout.living_rooms,
        bathrooms=layout.bathrooms,
        size_m2=size,
        rental_type="shared" if shared else "whole",
        orientation=random.choice(market.orientations),
        floor=floor,
        floor_level=FLOOR_LEVELS[(floor - 1) * 3 // building.floors],
        total_floors=building.floors,
        station=building.area.station,
        metro_lines=building.area.lines,
        metro_m=building.metro_m,
        features=tuple(features),
        description=description,
        deposit=random.choice(market.deposits),
        fees=None if Feature.NO_FEE in features else random.choice(market.fees),
        source="sample",
    )


def _features(random: Random, city: City, market: Market, building: Building, *, shared: bool) -> list[Feature]:
    has = {feature for feature, share in market.features.items() if random.random() < share} | set(city.features)
    follows = {
        Feature.PETS: bool(has & {Feature.CATS, Feature.DOGS}),
        Feature.ELEVATOR: building.floors > 6,
        Feature.STEP_FREE: building.floors > 11,
        Feature.PRIVATE_BATH: shared and random.random() < 0.35,
        Feature.NEAR_METRO: building.metro_m is not None and building.metro_m <= 800,
    }
    return [feature for feature in Feature if feature in has or follows.get(feature)]


def _chinese(building: Building, layout: Layout, remark: str, *, shared: bool) -> tuple[str, str]:
    rooms = f"{layout.bedrooms}室{layout.living_rooms}厅" if layout.bedrooms else "开间"
    title = f"合租 · {building.name} {layout.bedrooms}居室中的一间" if shared else f"整租 · {building.name} {rooms}"
    return title, f"位于{building.area.district}{building.area.name}。{remark}（虚构的示例房源）"


def _english(building: Building, layout: Layout, remark: str, *, shared: bool) -> tuple[str, str]:
    rooms = f"{layout.bedrooms}-bedroom" if layout.bedrooms else "Studio"
    title = f"Room in a shared {rooms} at {building.name}" if shared else f"{rooms} at {building.name}"
    return title, f"In {building.area.name}, {building.area.district}. {remark} (A made-up sample listing.)"


if __name__ == "__main__":
    with SAMPLE_FILE.open("wb") as file:
        write_sample(file)
