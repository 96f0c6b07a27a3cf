"""What a conversation remembers between turns. All of it is bounded.

It is checkpointed as plain JSON, and must open in every later release: add fields with defaults, and rename none.
"""

from datetime import date, datetime, time
from typing import Any, Self

from pydantic import BaseModel, model_validator

from agent.language.reading import Awaiting
from agent.listings.criteria import Criteria
from agent.wording import Language, Wording
from agent.wording.formats import clip, listed

WINDOW = 6
EARLIER_KEPT = 4
MAX_REMEMBERED_TEXT = 400


class _Changeable(BaseModel, frozen=True):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Plan(_Changeable, frozen=True):
    """A booking that is being put together, over as many messages as it takes."""

    kind: str
    listing_id: str | None = None
    booking_id: str | None = None
    replaces: str | None = None  # A request that is still open, and is withdrawn when this one is sent.
    day: date | None = None
    at: time | None = None
    months: int | None = None
    until: date | None = None  # The last day of a lease that has no term in months.
    phone: str | None = None
    note: str | None = None
    words: tuple[str, ...] = ()
    draft_id: str | None = None


class Exchange(BaseModel, frozen=True):
    text: str
    gist: str  # What came of it, written by code, so that the summary is true.


class Memory(_Changeable, frozen=True):
    language: Language | None = None
    criteria: Criteria = Criteria()
    past: tuple[Criteria, ...] = ()  # As they were before each of their last few changes, for "the old budget".
    searched_at: datetime | None = None
    shown: tuple[str, ...] = ()  # The last list that had matches.
    next_offset: int = 0
    focus: str | None = None
    compared: tuple[str, ...] = ()  # The few flats on show that are being weighed against each other.
    needs: tuple[str, ...] = ()
    awaiting: Awaiting | None = None
    plan: Plan | None = None
    recent: tuple[Exchange, ...] = ()
    earlier_count: int = 0
    earlier: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _with_former_as_past(cls, stored: Any) -> Any:
        """A checkpoint may hold only the criteria before the last change, as `former`."""
        has_former = isinstance(stored, dict) and stored.get("former") is not None
        return {"past": (stored["former"],), **stored} if has_former else stored

    def noting(self, text: str, gist: str) -> Self:
        """With one more message in the window. What falls out of it leaves only its gist."""
        exchanges = (*self.recent, Exchange(text=clip(text, MAX_REMEMBERED_TEXT), gist=clip(gist, 200)))
        older = exchanges[:-WINDOW]
        gists = dict.fromkeys(reversed([*self.earlier, *(exchange.gist for exchange in older if exchange.gist)]))
        return self.but(
            recent=exchanges[-WINDOW:],
            earlier_count=self.earlier_count + len(older),
            earlier=tuple(reversed(list(gists)[:EARLIER_KEPT])),
        )

    def turned_to(self, flat: str) -> Self:
        """To ask about one flat and then another is to compare them."""
        asked = self.compared or ((self.focus,) if self.focus else ())
        return self.but(focus=flat, compared=tuple(one for one in dict.fromkeys((*asked, flat)) if one in self.shown))

    def needs_in_words(self, say: Wording) -> str:
        return (
            say("renter.needs", needs=listed(say, (say(f"renter.{need}") for need in self.needs))) if self.needs else ""
        )

    @property
    def summary(self) -> str:
        """Of the messages before the window, for the model. The newest come first, since a prompt may cut it."""
        opening = f"{self.earlier_count} earlier messages, newest first"
        return "; ".join([opening, *reversed(self.earlier)]) if self.earlier_count else ""
