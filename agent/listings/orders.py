"""Which of a few flats comes first in an order such as `rent_asc`."""

from collections.abc import Sequence

from agent.listings.listing import Listing
from agent.listings.queries import COLUMNS


def field_of(order: str) -> str:
    return COLUMNS[order.partition("_")[0]]


def measured(flats: Sequence[Listing], order: str) -> list[Listing]:
    return [flat for flat in flats if getattr(flat, field_of(order)) is not None]


def leading(flats: Sequence[Listing], order: str) -> list[Listing]:
    """Several if they tie, and none if no flat records the measure."""
    field, known = field_of(order), measured(flats, order)
    best = (min if order.endswith("asc") else max)((getattr(flat, field) for flat in known), default=None)
    return [flat for flat in known if getattr(flat, field) == best]
