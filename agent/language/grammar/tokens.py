"""The typed tokens that the stages of the grammar pass on."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from typing import Any, Literal

from agent.listings.places import Place

# No rent is lower than this in any currency, and no count of rooms, floors or people is as high.
SMALLEST_RENT = 100
PETS = ("pets", "cats", "dogs")


class Kind(StrEnum):
    """A kind is also the name of its table in the vocabulary files."""

    # Quantities.
    AMOUNT = auto()
    ORDINAL = auto()
    LAYOUT = auto()  # "2/1": bedrooms and bathrooms
    UNIT = auto()
    PERIOD = auto()  # "a week"
    BOUND = auto()  # "under"
    BOUND_AFTER = auto()  # "or less"
    BOUND_EITHER = auto()  # "max", on either side of its number
    CHANGE = auto()  # "raise", 翻倍
    COMPARATIVE = auto()  # "cheaper"
    FIELD = auto()  # "budget", "deposit"

    # Dates and times.
    DAY = auto()
    DAYS_AHEAD = auto()  # "tomorrow"
    WEEKDAY = auto()
    WEEK = auto()  # "next week"
    MONTH = auto()
    MONTHS_AHEAD = auto()  # "next month"
    MONTH_PART = auto()  # "mid", 月底
    TIME = auto()
    DAYPART = auto()
    MINUTES_LATER = auto()  # "an hour earlier"
    PHONE = auto()

    # Conditions.
    PLACE = auto()
    FEATURE = auto()
    HINT = auto()  # "a corgi": it implies a feature
    LACK = auto()  # "unfurnished"
    RENTAL_TYPE = auto()
    ORIENTATION = auto()
    FLOOR_LEVEL = auto()
    METRO = auto()
    FAR = auto()
    LINE = auto()
    KEYWORD = auto()
    SORT = auto()
    PROTECTED = auto()
    NEED = auto()
    LAPSED = auto()  # A need that the renter no longer has.

    # What the renter is doing.
    INTENT = auto()
    CANCEL = auto()  # Its value is what is cancelled.
    RESET = auto()
    QUIT = auto()  # "Stop searching": it ends the alerts, unless the message goes on to something else.
    UNDO = auto()  # Its value is how far back: to the last value, or to the first.
    ONLY = auto()  # "only keep"
    ECHO = auto()  # "one that does": it asks for what was just spoken of
    DITTO = auto()  # 也一样
    WANT = auto()
    SEEK = auto()  # "find", "anything"
    HOME = auto()  # "an apartment"
    SEE = auto()  # A viewing if it comes with a time.
    MOVE_IN = auto()
    POINTER = auto()  # "that one"
    FLAT = auto()  # Positions in the list, or the ids of flats that were named.
    COMPOUND = auto()  # Where a flat that is to be booked is, when that does not tell which one on show it is.
    ASK = auto()
    WHICH = auto()  # "which is cheaper": its value is the order that decides
    VERB = auto()  # "is", "can": a question if it comes first
    ASIDE = auto()  # "I earn": its clause is no wish
    WORK = auto()
    WORKPLACE = auto()
    NOTE = auto()

    # How they stand to a condition.
    NOT = auto()
    WAIVE = auto()  # "don't need", 无所谓
    SOFT = auto()
    MUST = auto()
    ALSO = auto()
    INSTEAD = auto()

    # Structure.
    LINK = auto()
    FILLER = auto()
    PARTICLE = auto()  # 也: a filler, unless a rule makes more of it
    HEDGE = auto()  # "if", "might": a filler, except that nothing is cancelled or deleted on its strength
    BREAK = auto()
    UNKNOWN = auto()


CONDITIONS = (
    *(Kind.PLACE, Kind.AMOUNT, Kind.LAYOUT, Kind.FEATURE, Kind.HINT, Kind.LACK, Kind.RENTAL_TYPE, Kind.ORIENTATION),
    *(Kind.FLOOR_LEVEL, Kind.METRO, Kind.LINE),
)

Stance = Literal["wanted", "refused", "waived", "faulted"]  # What is faulted was named only as "too dear" or the like.
Bound = Literal["max", "min", "below", "above", "about", "exact"]


@dataclass(frozen=True, slots=True)
class Amount:
    number: float
    upto: float | None = None
    unit: str | None = None
    bound: Bound | None = None
    per: str | None = None  # The period of a rent.
    is_named: bool = False  # It came with the name of its field, as in "my budget is 1295".

    @property
    def is_a_size(self) -> bool:
        return self.unit in ("m2", "sqft")

    @property
    def is_sum(self) -> bool:
        """Whether it could be money."""
        return self.unit == "money" or (self.unit is None and (self.upto or self.number) >= SMALLEST_RENT)


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    exact: bool = True  # "March" and "next week" are not, and `date` is then their last day.


@dataclass(frozen=True, slots=True)
class Name:
    """What a place name may mean."""

    places: tuple[Place, ...] = ()
    state: str | None = None  # The state that it names, or that came with it.
    with_state: bool = False  # "Portland, Maine", and not a name that is both a city and a state.
    elsewhere: str | None = None  # A well-known city that has no listings.
    doubtful: bool = False  # It could be an ordinary word, or was guessed from a typo.


class Fitting(tuple[str, ...]):
    """The ids of the flats on show that a description fits. Unless there is just one, it picks none to book."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    value: Any
    text: str  # As it was looked up.
    start: int
    end: int
    links: frozenset[str] = frozenset()  # The little words just before it: "to", "or", "in".
    is_spaced: bool = False  # A space parts it from the Chinese before it, as a comma would.
    stands_alone: bool = False  # Chinese that has a space, or an end of the message, on each side.
    stance: Stance = "wanted"
    soft: bool = False

    @property
    def points_firmly(self) -> bool:
        """As "that flat" and "these" do, and "it" doesn't."""
        return self.means(Kind.POINTER, "strong", "several")

    @property
    def is_a_compound(self) -> bool:
        return self.kind is Kind.PLACE and {place.kind for place in self.value.places} == {"compound"}

    def means(self, kind: Kind, *values: object) -> bool:
        return self.kind is kind and self.value in values
