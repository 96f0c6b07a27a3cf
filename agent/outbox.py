"""What is to be sent. Each call adds a job, so a message goes out if and only if its transaction commits."""

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel
from sqlalchemy import Connection

from agent.replies import Attachment, Reply
from agent.storage.jobs import enqueue

# One lane for the whole channel, so that a card is posted before it is updated, and a rate limit pauses them all.
STAFF_LANE = "to:staff"


class Delivery(StrEnum):
    POST = "post"
    WHISPER = "whisper"
    REWRITE = "rewrite"
    FILE = "file"
    CARD = "card"
    STAFF_POST = "staff_post"
    HOME = "home"


class Address(BaseModel, frozen=True):
    user: str
    channel: str | None = None  # None means the user's DM, wherever that is.
    thread: str | None = None


class Letter(BaseModel):
    to: Address
    reply: Reply
    message: str | None = None  # The one to rewrite.
    asked_at: datetime | None = None  # When what it answers came in.


class Parcel(BaseModel):
    to: Address
    attachment: Attachment


class StaffLetter(BaseModel):
    reply: Reply
    request_id: str | None = None  # Goes in the thread of this request's card,
    thread: str | None = None  # or in this thread, or else in the channel.
    also_in_channel: bool = False


def post(tx: Connection, to: Address, reply: Reply, *, asked_at: datetime | None = None) -> None:
    _send(tx, Delivery.POST, Letter(to=to, reply=reply, asked_at=asked_at), f"to:{to.user}")


def send_attachments(tx: Connection, posted: Letter) -> None:
    """They follow their message, in a lane of their own, so that a stuck upload holds up no reply."""
    for part in posted.reply.parts:
        if isinstance(part, Attachment):
            _send(tx, Delivery.FILE, Parcel(to=posted.to, attachment=part), f"files:{posted.to.user}")


def whisper(tx: Connection, to: Address, reply: Reply) -> None:
    """Show a reply to one person in a channel that others read too."""
    _send(tx, Delivery.WHISPER, Letter(to=to, reply=reply), f"to:{to.user}")


def rewrite(tx: Connection, to: Address, message: str, reply: Reply) -> None:
    _send(tx, Delivery.REWRITE, Letter(to=to, reply=reply, message=message), f"to:{to.user}")


def tell_staff(tx: Connection, letter: StaffLetter) -> None:
    _send(tx, Delivery.STAFF_POST, letter, STAFF_LANE)


def refresh_card(tx: Connection, request_id: str) -> None:
    """Post or update a card. It is drawn from its request when it is sent, so a late job can't show an old state."""
    enqueue(tx, Delivery.CARD, {"request_id": request_id}, lane=STAFF_LANE)


def refresh_home(tx: Connection, user: str) -> None:
    enqueue(tx, Delivery.HOME, {"user": user}, lane=f"home:{user}")


def _send(tx: Connection, kind: Delivery, payload: BaseModel, lane: str) -> None:
    enqueue(tx, kind, payload.model_dump(mode="json", exclude_none=True), lane=lane)
