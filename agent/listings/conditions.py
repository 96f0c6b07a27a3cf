"""Criteria taken apart into conditions, each of which can be checked, described or dropped alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from agent.listings.criteria import Criteria

# By topic: the fields of its lower and upper bound.
RANGES: dict[str, tuple[str | None, str | None]] = {
    "bedrooms": ("bedrooms_min", "bedrooms_max"),
    "rent": ("rent_min", "rent_max"),
    "bathrooms": ("bathrooms_min", None),
    "size": ("size_min", "size_max"),
    "floor": ("floor_min", "floor_max"),
    "metro": (None, "metro_max_m"),
    "move_in": (None, "move_in_by"),
}
# A field whose values are alternatives is one condition. In the other lists, each value is a condition.
PLACES = ("areas", "not_areas")
ALTERNATIVES = ("rental_type", "orientation", "not_orientation", "metro_lines", "not_metro_lines", "floor_levels")
KEYWORDS = ("keywords", "not_keywords")
SEPARATE = ("features", "not_features", *KEYWORDS)


@dataclass(frozen=True, kw_only=True)
class Condition:
    topic: str
    fields: tuple[str, ...]
    is_wish: bool
    low: Any = None
    high: Any = None
    values: tuple[str, ...] = ()

    @property
    def is_negated(self) -> bool:
        return self.topic.startswith("not_")

    @property
    def subject(self) -> str:
        return self.topic.removeprefix("not_")


@lru_cache(maxsize=64)  # One reply asks for those of the same criteria several times.
def conditions(criteria: Criteria) -> tuple[Condition, ...]:
    """All but the city, in the order in which people say them."""
    return (
        *_alternatives(criteria, PLACES),
        *_ranges(criteria),
        *_alternatives(criteria, ALTERNATIVES),
        *(
            Condition(
                topic=field, fields=(field,), values=(value,), is_wish=field in KEYWORDS or value in criteria.soft
            )
            for field in SEPARATE
            for value in getattr(criteria, field)
        ),
    )


def without(criteria: Criteria, condition: Condition) -> Criteria:
    if condition.topic in SEPARATE:
        rest = tuple(value for value in getattr(criteria, condition.topic) if value not in condition.values)
        return criteria.model_copy(update={condition.topic: rest})
    return criteria.model_copy(update={field: Criteria.model_fields[field].default for field in condition.fields})


def _alternatives(criteria: Criteria, fields: tuple[str, ...]) -> Iterator[Condition]:
    for field in fields:
        if value := getattr(criteria, field):
            values = (value,) if isinstance(value, str) else value
            yield Condition(topic=field, fields=(field,), values=values, is_wish=field in criteria.soft)


def _ranges(criteria: Criteria) -> Iterator[Condition]:
    """A range is one condition, unless only one of its bounds is a wish."""
    for topic, bounds in RANGES.items():
        for is_wish in (False, True):
            low, high = (
                getattr(criteria, field) if field and (field in criteria.soft) == is_wish else None for field in bounds
            )
            if fields := tuple(f for f, value in zip(bounds, (low, high), strict=True) if f and value is not None):
                yield Condition(topic=topic, fields=fields, is_wish=is_wish, low=low, high=high)
