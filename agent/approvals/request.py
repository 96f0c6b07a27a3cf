"""A request, and what a feature must provide to have its own kind of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal, Protocol, get_args
from zoneinfo import ZoneInfo

from pydantic import BaseModel
from sqlalchemy import Connection

from agent.office import Office
from agent.outbox import Address
from agent.replies import Choice, Part
from agent.wording import Language, Wording

Decision = Literal["approve", "reject"]
Bilingual = dict[Language, str]
"""A sentence that is stored for both the card and the requester, who may read different languages."""


class Status(StrEnum):
    DRAFT = "draft"
    PENDING = "pending"
    OFFERED = "offered"  # Staff approved other terms, and the requester has yet to accept them.
    DECIDED = "decided"
    APPROVED = "approved"  # And applied.
    REJECTED = "rejected"
    FAILED = "failed"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


OPEN = (Status.PENDING, Status.OFFERED)
UNDER_WAY = (*OPEN, Status.DECIDED)


class Request(BaseModel, frozen=True):
    id: str
    kind: str
    status: Status = Status.DRAFT
    requester: str
    channel: str | None = None
    thread: str | None = None
    language: Language
    zone: str | None = None  # The requester's own.
    listing_id: str | None = None
    payload: dict[str, Any]  # Frozen: what the card shows is what an approval applies.
    offer: dict[str, Any] | None = None  # What staff proposed in place of parts of the payload.
    words: str | None = None
    phone: str | None = None
    note: str | None = None
    asked_at: datetime
    expires_at: datetime | None = None
    decision: Decision | None = None
    decided_by: str | None = None
    decided_at: datetime | None = None
    reason: Bilingual | None = None  # Why it was rejected, or why it failed.
    card_channel: str | None = None
    card_message: str | None = None

    @property
    def terms(self) -> dict[str, Any]:
        return self.payload | (self.offer or {})

    @property
    def address(self) -> Address:
        return Address(user=self.requester, channel=self.channel, thread=self.thread)

    @property
    def own_zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.zone) if self.zone else None

    @property
    def say(self) -> Wording:
        return Wording(self.language)


def bilingual(sentence: Callable[[Wording], str]) -> Bilingual:
    return {language: sentence(Wording(language)) for language in get_args(Language)}


class Obstacle(Exception):
    """Why a request can't be granted as it stands."""

    def __init__(self, sentence: Callable[[Wording], str]) -> None:
        self.reason = bilingual(sentence)
        super().__init__(self.reason["en"])


@dataclass(frozen=True, kw_only=True)
class Preview:
    title: str  # "Viewing request"
    summary: str  # One line that tells it from the person's other requests.
    body: Sequence[Part]
    effect: str  # What approving writes.


@dataclass(frozen=True)
class Applied:
    news: Sequence[Part | str | None]  # For the requester.
    changes: dict[str, Any]  # For the audit log.


class Kind(Protocol):
    """One kind of request. It implements `preview`, and one of `apply` and `stage`. The rest have defaults."""

    may_decide_own: bool = False
    is_by_renter: bool = True
    takes_offers: bool = False

    def preview(self, request: Request, say: Wording) -> Preview: ...

    def apply(self, tx: Connection, request: Request) -> Applied:
        """Lock what it touches, check again, and write. Raising `Obstacle` undoes what was written."""
        raise TypeError(f"{type(self).__name__} implements neither apply nor stage")

    def stage(self, request: Request) -> Callable[[Connection], Applied]:
        """In place of `apply`: do the slow part before the transaction begins, and give the rest."""
        return lambda tx: self.apply(tx, request)

    def check(self, connection: Connection, request: Request) -> None:
        """Raise `Obstacle` if approving it now would fail."""
        return

    def deadline(self, request: Request) -> datetime | None:
        """When it is too late to approve."""
        return None

    def rules_out(self, request: Request, other: Request) -> bool:
        """Whether approving it leaves no way to approve another request for the same listing."""
        return False

    def alternatives(self, connection: Connection, request: Request) -> Sequence[Part | str | None]:
        """What to offer someone whose request could not be granted."""
        return ()

    def follow_ups(self, request: Request, say: Wording) -> Sequence[Choice]:
        """Buttons for its card once it is closed."""
        return ()

    def tidy(self, tx: Connection, request: Request) -> None:
        """Delete what was kept only in order to apply it."""
        return


@dataclass(frozen=True)
class Desk:
    """What every step of a request needs: the office's rules, and the kinds by name."""

    office: Office
    kinds: Mapping[str, Kind]

    def kind(self, request: Request) -> Kind:
        return self.kinds[request.kind]

    def summary(self, request: Request, say: Wording) -> str:
        return self.kind(request).preview(request, say).summary

    @property
    def staff_say(self) -> Wording:
        return Wording(self.office.card_language)
