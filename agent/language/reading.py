"""What a reader is given, and what it makes of a message."""

from dataclasses import dataclass
from datetime import date, datetime, time
from enum import StrEnum
from typing import Any, Literal, Protocol

from agent.listings.criteria import Criteria
from agent.listings.listing import Listing
from agent.wording import Language


class Intent(StrEnum):
    SEARCH = "search"  # Also a bare "find me a flat", and "start over".
    MORE = "more"  # The next page of the same search.
    ASK_ABOUT_FLAT = "ask_about_flat"
    COMPARE = "compare"
    VIEWING = "viewing"
    LEASE = "lease"
    YES = "yes"
    NO = "no"
    MY_BOOKINGS = "my_bookings"  # Also "where does my request stand?"
    CANCEL = "cancel"  # Withdraw a request, or cancel a viewing.
    MOVE_VIEWING = "move_viewing"
    END_LEASE = "end_lease"
    WATCH = "watch"  # "Tell me when there is one."
    UNWATCH = "unwatch"
    SHOW_PREFERENCES = "show_preferences"
    CLEAR_PREFERENCES = "clear_preferences"
    DELETE_MY_DATA = "delete_my_data"
    PERSON = "person"  # Wants to talk to staff.
    HELP = "help"  # Also a greeting.
    THANKS = "thanks"  # Also a goodbye, or small talk that needs no action.
    QUESTION = "question"  # About the listings at large: "which district is cheapest?"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Operation:
    """One change to the criteria. `add` and `remove` take one item of a list; `clear` with no key starts over."""

    verb: Literal["set", "add", "remove", "clear"]
    key: str | None = None
    value: Any = None


Awaiting = Literal["city", "flat", "viewing_time", "lease_terms", "confirmation"]
"""What the bot last asked for, which gives a bare "3pm", "the second" or "12" its meaning."""

MENTIONS = "mentions:"
"""Begins a topic that only a listing's text can answer, as in "mentions:school"."""

Cancelled = Literal["request", "viewing"]
Need = Literal["service_animal", "voucher", "accessibility"]


@dataclass(frozen=True)
class Context:
    now: datetime  # In the office's zone.
    criteria: Criteria
    shown: tuple[Listing, ...] = ()  # The last list that had matches, in order.
    focus: Listing | None = None  # What "that one" means.
    awaiting: Awaiting | None = None
    recent: tuple[str, ...] = ()  # The renter's last few messages, oldest first.
    summary: str = ""  # Of the conversation before those.
    past: tuple[Criteria, ...] = ()  # The criteria before each of their last few changes, oldest first.
    planned_day: date | None = None  # Of the viewing or the lease that is being arranged.
    planned_at: time | None = None
    compared: tuple[Listing, ...] = ()  # Those on show that "the cheaper one" and "these two" are among, if not all.
    ids: tuple[str, ...] = ()  # Those of listings that the message itself has in it.


@dataclass(frozen=True)
class Reading:
    intent: Intent
    operations: tuple[Operation, ...] = ()
    language: Language | None = None  # None for a message that could be in either, such as "3000" or "ok".

    flats: tuple[str, ...] = ()  # Ids of the flats that the message points at, in its order.
    missing_position: int | None = None  # "The seventh one", of a list of five.
    topics: tuple[str, ...] = ()  # What it asks of a flat: fields of `Listing`, features, "contact" or `MENTIONS`.

    day: date | None = None  # Of a viewing, or of moving in under a lease. In the office's zone, like `at`.
    at: time | None = None
    months: int | None = None  # The term of a lease.
    until: date | None = None  # Or its last day.
    phone: str | None = None
    note: str | None = None  # For the staff: what follows "note:" or 备注.
    cancels: Cancelled | None = None  # What a CANCEL names. A bare "cancel" names neither.

    unknown_place: str | None = None  # A place that was clearly named and has no listings.
    protected: bool = False  # Asked to filter by race, religion, sex or the like. That part gave no operation.
    needs: tuple[Need, ...] = ()
    unread: tuple[str, ...] = ()  # The parts of the message that no reader understood.
    model_calls: int = 0

    is_flat_unclear: bool = False  # Its description or name fits no flat on show, or several.
    compounds: tuple[str, ...] = ()  # Where the flat to book is, if it is not one of `flats`. A name may fit several.
    asks: bool = False  # It has a question, though `topics` may not say on what.
    is_day_unclear: bool = False  # It names a day that does not exist, or that the grammar can't date.
    hours: tuple[time, time] | None = None  # "In the afternoon", "before 11": when a viewing may start, end excluded.
    currencies: tuple[str, ...] = ()  # Those that the budget may be in, if the renter named one.
    likely_place: str | None = None  # An unknown name that stands where a place would.
    lapsed_needs: tuple[Need, ...] = ()  # "I no longer have a voucher."


class Reader(Protocol):
    def read(self, text: str, context: Context) -> Reading:
        """Never raises on any text, and never fails because the model does."""
        ...
