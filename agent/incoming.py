"""What people do, as the agent hears of it, and what it may ask about them."""

from datetime import datetime
from typing import Protocol
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from agent.actions import Action
from agent.outbox import Address


class File(BaseModel):
    name: str
    url: str
    size: int = 0


class Message(BaseModel):
    sender: Address
    conversation: str  # The thread id of its checkpoints.
    text: str
    files: tuple[File, ...] = ()  # Pictures, sound and video are left out.


class Form(BaseModel):
    """What staff filled in after a click."""

    text: str = ""
    preset: str | None = None
    starts: datetime | None = None  # With no zone: it is on the office's clock.


class Click(BaseModel):
    sender: Address
    conversation: str
    button: str  # The id of the `Choice`.
    message: str | None = None  # The one that holds the button.
    is_from_home: bool = False
    is_from_whisper: bool = False  # Such a message can't be redrawn.
    form: Form = Form()

    @property
    def action(self) -> Action:
        return Action.parse(self.button)


class Command(BaseModel):
    sender: Address
    text: str


class Directory(Protocol):
    """Answers may come over the network, so nobody asks inside a transaction."""

    def is_staff(self, user: str, /) -> bool: ...

    def zone_of(self, user: str, /) -> ZoneInfo | None: ...

    def download(self, file: File, limit: int, /) -> bytes:
        """Raises `UserError` if it can't be had, or has more than `limit` bytes."""
        ...
