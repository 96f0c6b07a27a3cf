"""A small map of places, and a renter who talks to a reader."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from agent.language.grammar.reader import GrammarReader
from agent.language.reading import Context
from agent.language.reducer import apply_operations
from agent.listings.criteria import Criteria
from agent.listings.listing import Listing
from agent.listings.places import Place

NOW = datetime(2027, 1, 13, 10, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Wednesday.

PLACES = [
    *(Place(city, "city", city, None, 50) for city in ("北京", "上海", "深圳")),
    *(Place(district, "district", "北京", None, 20) for district in ("朝阳", "海淀", "丰台")),
    *(Place(district, "district", "上海", None, 20) for district in ("徐汇", "静安")),
    Place("南山区", "district", "深圳", None, 20),
    Place("望京", "neighbourhood", "北京", None, 5),
    Place("青禾苑(北区)", "compound", "北京", None, 2),
    Place("知春路站", "station", "北京", None, 5),
    Place("Austin", "city", "Austin", "TX", 50),
    Place("Hyde Park", "district", "Austin", "TX", 10),
    Place("Denver", "city", "Denver", "CO", 50),
    Place("Portland", "city", "Portland", "OR", 30),
    Place("Portland", "city", "Portland", "ME", 10),
    Place("San Francisco", "city", "San Francisco", "CA", 30),
    Place("Mountain View", "city", "Mountain View", "CA", 10),
    Place("Saint Paul", "city", "Saint Paul", "MN", 10),
    Place("Normal", "city", "Normal", "IL", 10),
]

SHOWN = (
    Listing(id="A-1", rent=1500, title="Alder Grove Apartments", size_m2=50),
    Listing(id="A-2", rent=1200, compound="青禾苑(北区)", size_m2=70),
    Listing(id="A-3", rent=1800, size_m2=60),
)

GRAMMAR = GrammarReader(PLACES)


class Renter:
    """Sees the flats of `SHOWN` once a city is known, as the conversation would show them."""

    def __init__(self, *earlier, reader=GRAMMAR):
        self.reader = reader
        self.criteria, self.past, self.recent = Criteria(), (), ()
        for text in earlier:
            self.say(text)

    def say(self, text, **context):
        usual = Context(NOW, self.criteria, SHOWN if self.criteria.city else (), recent=self.recent, past=self.past)
        reading = self.reader.read(text, replace(usual, **context))
        if (criteria := apply_operations(self.criteria, reading.operations)) != self.criteria:
            self.criteria, self.past = criteria, (*self.past, self.criteria)
        self.recent += (text,)
        return reading

    def changes(self, text):
        """What a message that the grammar reads whole does to the criteria. None is a dropped condition."""
        before = self.criteria.stated()
        assert self.say(text).unread == ()
        after = self.criteria.stated()
        return {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}


def bedrooms(low, high=None):
    return {"bedrooms_min": low, "bedrooms_max": low if high is None else high}
