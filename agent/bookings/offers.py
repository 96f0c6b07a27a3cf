"""What to offer next: free times as buttons, and flats like one that is gone."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from sqlalchemy import Connection

from agent.actions import Verb
from agent.listings.items import flat_item
from agent.listings.listing import Listing
from agent.listings.similar import similar_flats
from agent.office import Office
from agent.replies import Choice, Part, buttons, choice, note
from agent.wording import Wording
from agent.wording.formats import moment, short_moment


def both_zones(say: Wording, value: datetime, office: Office, own_zone: tzinfo | None) -> str:
    """A time in the office's zone and, where its clocks differ, in the renter's."""
    at_office = moment(say, value, office.zone)
    if own_zone is None or not _differs(value, office, own_zone):
        return at_office
    return say("booking.both_zones", office=at_office, own=moment(say, value, own_zone))


def slot_buttons(
    say: Wording,
    office: Office,
    slots: Sequence[datetime],
    listing_id: str,
    own_zone: tzinfo | None,
    *,
    moving: str | None = None,
) -> list[Part | None]:
    """Each asks for a viewing or, given a booking's id, for that one to move."""
    if not slots:
        return [note(say("booking.no_slots"))]
    second_zone = own_zone if own_zone and _differs(slots[0], office, own_zone) else None

    def label(slot: datetime) -> str:
        at_office = short_moment(say, slot, office.zone)
        return f"{at_office} ({short_moment(say, slot, second_zone)})" if second_zone else at_office

    def button(slot: datetime) -> Choice:
        if moving:
            return choice(label(slot), Verb.MOVE, f"{moving}:{slot.timestamp():.0f}")
        return choice(label(slot), Verb.SLOT, f"{slot.timestamp():.0f}:{listing_id}")

    return [
        buttons(*(button(slot) for slot in slots)),
        note(say("booking.zones" if second_zone else "booking.zone", zone=office.zone, own=second_zone)),
    ]


def other_flats(connection: Connection, say: Wording, office: Office, flat: Listing) -> list[Part | str]:
    others = similar_flats(connection, flat, office.now().date())
    return [say("booking.similar"), *(flat_item(say, other) for other in others)] if others else []


def _differs(value: datetime, office: Office, zone: tzinfo) -> bool:
    return value.astimezone(zone).utcoffset() != value.astimezone(office.zone).utcoffset()
