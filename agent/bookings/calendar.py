"""A viewing as an iCalendar file."""

from datetime import UTC, datetime

from icalendar import Calendar, Event

from agent.bookings.store import Booking
from agent.listings import describe
from agent.listings.listing import Listing
from agent.replies import Attachment
from agent.wording import Wording
from agent.wording.formats import dotted


def calendar_file(say: Wording, booking: Booking, flat: Listing, now: datetime) -> Attachment:
    event = Event()
    event.add("uid", f"{booking.id}@house-agent")
    event.add("dtstamp", now.astimezone(UTC))
    event.add("dtstart", booking.starts.astimezone(UTC))
    event.add("dtend", booking.ends.astimezone(UTC))
    event.add("summary", say("booking.calendar_title", flat=describe.name(flat)))
    event.add("location", dotted(flat.address, describe.place(flat)))
    event.add("description", dotted(flat.id, describe.summary(say, flat), describe.costs(say, flat)))
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//House Agent//Viewings//EN")
    calendar.add_component(event)
    return Attachment(name=f"viewing-{booking.id}.ics", content=calendar.to_ical().decode())
