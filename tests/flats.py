"""A small inventory that tests know by heart, and a clock that they move."""

from datetime import UTC, date, datetime, timedelta

from sqlalchemy import insert, update

from agent.listings.listing import Listing
from agent.listings.store import mark_changed
from agent.listings.tables import listings


def beijing(number, rent, **fields):
    usual = {"title": f"青禾苑{number}号", "city": "北京", "district": "朝阳", "bedrooms": 2, "size_m2": 60}
    return Listing(id=f"BJ-{number}", rent=rent, currency="CNY", **usual | fields)


def austin(number, rent, **fields):
    name = ["Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Ginkgo", "Hazel", "Ivy"][(number - 1) % 9]
    usual = {"title": f"{name} Court", "city": "Austin", "state": "TX", "district": "Hyde Park", "bedrooms": 2}
    return Listing(id=f"AU-{number}", rent=rent, currency="USD", **usual | {"bathrooms": 1} | fields)


FLATS = [
    beijing(1, 3000, orientation=("south", "north"), features=("elevator",), metro_m=300, living_rooms=1),
    beijing(2, 3600, orientation=("east",), district="海淀", metro_m=1500),
    beijing(3, 4200, orientation=("south",), features=("balcony", "elevator"), neighbourhood="望京"),
    beijing(4, 5000, features=("pets", "dogs")),
    beijing(5, 5300, orientation=("west",)),
    beijing(6, 4000, bedrooms=1),
    beijing(7, 4100, status="off_market"),
    austin(1, 1500, features=("pets", "cats"), deposit="$500", fees="$40 a month for water", address="1 Alder St"),
    austin(2, 1400, features=("parking",), description="A quiet top floor."),
    austin(3, 1750, features=("pets", "balcony")),
    austin(4, 1800, district="Zilker"),
    austin(5, 1200),
    austin(6, 1650, available_from=date(2027, 6, 1)),
    austin(7, 1100),
    austin(8, 2100),
    austin(9, 900, bedrooms=0),
]

AUSTIN_SEARCH = "2 bedroom in Austin under $1,800"
BEIJING_SEARCH = "帮我推荐北京 3000-5000 的两室一厅"
VIEWING = "book a viewing of the first one tomorrow at 3pm"
LEASE = "I'll take the first one from 2027-03-01 for 12 months"


def stock(database, flats=FLATS):
    with database.write() as tx:
        tx.execute(insert(listings), [flat.model_dump() for flat in flats])
        mark_changed(tx)


def change(database, listing_id, **values):
    with database.write() as tx:
        tx.execute(update(listings).where(listings.c.id == listing_id).values(values))
        mark_changed(tx)


class Clock:
    """Starts on Monday 4 January 2027, at 10:00 in Shanghai."""

    def __init__(self):
        self.now = datetime(2027, 1, 4, 2, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **duration):
        self.now += timedelta(**duration)
