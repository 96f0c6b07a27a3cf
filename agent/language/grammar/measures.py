"""The measures that the criteria have, and how an amount converts to them."""

from dataclasses import replace

from agent.language.grammar.tokens import SMALLEST_RENT, Amount
from agent.listings.listing import Listing

MOST_ROOMS = 12
M2_IN_SQFT = 0.09290304
LARGEST_M2 = 300  # A size above this is in square feet.
LEAST_YEARLY_RENT = 20_000  # In yuan. Beside a smaller sum, 一年 is only the term of the lease.
_AROUND = 0.1  # "Around 3000" allows 3300.
_WALKING_M_PER_MINUTE = 80
_PER_MONTH = {"week": 52 / 12, "fortnight": 26 / 12, "day": 365 / 12, "quarter": 1 / 3, "half": 1 / 6, "year": 1 / 12}
_MEASURES: dict[str | None, tuple[str, float]] = {
    "money": ("rent", 1),
    "bedrooms": ("bedrooms", 1),
    "bathrooms": ("bathrooms", 1),
    "m2": ("size", 1),
    "sqft": ("size", M2_IN_SQFT),
    "floor": ("floor", 1),
    "metres": ("metro", 1),
    "km": ("metro", 1000),
    "miles": ("metro", 1609.344),
    "minutes": ("metro", _WALKING_M_PER_MINUTE),
}
DISTANCES = [unit for unit, (name, _) in _MEASURES.items() if name == "metro"]
DIRECTIONS = {
    **dict.fromkeys(("up", "more", "again", "dearer", "bigger"), 1),
    **dict.fromkeys(("down", "cheaper", "too_dear", "smaller"), -1),
}
COUNTED = ("bedrooms", "bathrooms", "floor")


def measure(amount: Amount) -> tuple[str, Amount] | None:
    """The measure that an amount is of, and the amount in the units of the criteria."""
    if not (known := _MEASURES.get("money" if amount.is_sum else amount.unit)):
        return None
    name, factor = known
    is_yearly = amount.per == "term" and amount.number >= LEAST_YEARLY_RENT
    factor *= _PER_MONTH.get("year" if is_yearly else amount.per or "month", 1)
    if factor == 1:
        return name, amount
    return name, replace(amount, number=round(amount.number * factor), upto=amount.upto and round(amount.upto * factor))


def is_of_flat(amount: Amount, flat: Listing) -> bool:
    """Whether it is that flat's rent, size or number of rooms."""
    if amount.bound or amount.upto or not (measured := measure(amount)):
        return False
    name, value = measured[0], measured[1].number
    own = {"rent": flat.rent, "size": flat.size_m2, "bedrooms": flat.bedrooms, "bathrooms": flat.bathrooms}.get(name)
    return own is not None and abs(own - value) < (0.25 if name in COUNTED else 1)


def keys_of(name: str) -> tuple[str, ...]:
    special = {"bathrooms": ("bathrooms_min",), "metro": ("metro_max_m",)}
    return special.get(name, (f"{name}_min", f"{name}_max"))


KEYS_OF_FIELD = {
    "rent": keys_of("rent"),
    **{key: (key,) for name in ("rent", "size", "bedrooms") for key in keys_of(name)},
    "bedrooms": keys_of("bedrooms"),
    "bathrooms": keys_of("bathrooms"),
    "size_m2": keys_of("size"),
    "floor": (*keys_of("floor"), "floor_levels"),
    "orientation": ("orientation", "not_orientation"),
    "district": ("areas", "not_areas"),
    "anywhere": ("areas",),
    "city": ("city",),
    "metro_m": keys_of("metro"),
    "metro_lines": ("metro_lines", "not_metro_lines"),
    "rental_type": ("rental_type",),
    "available_from": ("move_in_by",),
    "features": ("features", "not_features"),
}


def bounds_of(name: str, amount: Amount) -> tuple[float | None, float | None]:
    number, step = amount.number, 1 if name in COUNTED else 0
    if amount.upto:
        return number, amount.upto
    if amount.bound in ("min", "above"):
        return number + (step if amount.bound == "above" else 0), None
    if amount.bound in ("max", "below"):
        return None, number - (step if amount.bound == "below" else 0)
    margin = round(number * _AROUND) if amount.bound == "about" else 0
    if name == "rent":
        return None, number + margin
    if name == "size":
        return number - margin, number + margin if margin else None
    return number, number


def is_plausible(name: str, amount: Amount) -> bool:
    if name == "bathrooms" and amount.bound in ("max", "below"):
        return False  # The criteria have no such condition.
    if name in ("bedrooms", "bathrooms"):
        return 0 <= amount.number <= MOST_ROOMS
    return (amount.upto or amount.number) >= {"rent": SMALLEST_RENT, "size": 1}.get(name, 0)
