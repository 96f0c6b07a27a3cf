"""Everything that the local Slack remembers. Hold `changes.lock` to touch it."""

import itertools
import secrets
import time
from dataclasses import dataclass, field
from typing import Any

from bot.sandbox.changes import Changes
from bot.sandbox.manifest import Manifest

Json = dict[str, Any]

TEAM_ID = "T0SANDBOX"
TEAM_DOMAIN = "sandbox"
APP_ID = "A0SANDBOX"
BOT_ID = "B0SANDBOX"
BOT_USER_ID = "U0SANDBOT"


@dataclass(frozen=True)
class Timing:
    """Slack's deadlines, in seconds. A test shortens one to see it pass."""

    ack: float = 3
    retries: tuple[float, ...] = (0, 60, 300)
    trigger: float = 3
    response_url: float = 1800


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    tz: str
    locale: str
    dm: str
    """The id of their DM with the bot."""

    @property
    def handle(self) -> str:
        return self.name.lower().replace(" ", ".")


@dataclass(frozen=True)
class File:
    id: str
    name: str
    title: str
    content: bytes = field(repr=False)
    user: str
    channel: str | None


@dataclass
class Channel:
    """A DM or a private channel. A message is replaced and never changed, so a copy that was handed out goes stale."""

    id: str
    name: str | None
    members: set[str]
    is_open: bool = False
    is_private: bool = True
    messages: dict[str, Json] = field(default_factory=dict)
    ephemerals: dict[str, dict[str, Json]] = field(default_factory=dict)
    """By the id of the one person who sees them, then by ts."""
    mentions: list[str] = field(default_factory=list)

    @property
    def is_dm(self) -> bool:
        return self.name is None

    def scope(self, verb: str) -> str:
        return f"{'im' if self.is_dm else 'groups'}:{verb}"


@dataclass
class Modal:
    view: Json
    errors: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Trigger:
    user: str
    expires: float


@dataclass
class ResponseUrl:
    user: str
    channel: Channel
    source_ts: str | None
    expires: float
    uses_left: int = 5


@dataclass
class Upload:
    name: str
    length: int
    content: bytes | None = None


class Workspace:
    def __init__(self, app: Manifest, timing: Timing, url: str) -> None:
        self.app = app
        self.timing = timing
        self.url = url
        self.bot_token = f"xoxb-sandbox-{secrets.token_hex(8)}"
        self.app_token = f"xapp-sandbox-{secrets.token_hex(8)}"
        self.changes = Changes()
        self.people: dict[str, Person] = {}
        self.channels: dict[str, Channel] = {}
        self.names = {BOT_USER_ID: app.name}
        self.files: dict[str, File] = {}
        self.uploads: dict[str, Upload] = {}
        self.homes: dict[str, Json] = {}
        self.modals: dict[str, Modal] = {}
        self.triggers: dict[str, Trigger] = {}
        self.used_triggers: set[str] = set()
        self.response_urls: dict[str, ResponseUrl] = {}
        self._serials = itertools.count(1)
        self._last_microsecond = 0

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{next(self._serials):010d}"

    def new_ts(self) -> str:
        """A timestamp later than every earlier one. All are equally long, so they compare as strings."""
        self._last_microsecond = max(self._last_microsecond + 1, time.time_ns() // 1000)
        return "{}.{:06d}".format(*divmod(self._last_microsecond, 1_000_000))

    def add_person(self, name: str, tz: str, locale: str) -> Person:
        # Numbered by arrival alone, so that a database kept between two runs still means the same people.
        number = f"{len(self.people) + 1:010d}"
        person = Person(id=f"U{number}", name=name, tz=tz, locale=locale, dm=f"D{number}")
        self.people[person.id] = person
        self.names[person.id] = name
        self.channels[person.dm] = Channel(person.dm, None, {person.id, BOT_USER_ID})
        return person

    def add_channel(self, name: str, members: set[str]) -> Channel:
        channel = Channel(self.new_id("C"), name, members)
        self.channels[channel.id] = channel
        self.names[channel.id] = name
        return channel

    def new_trigger(self, person: Person) -> str:
        trigger_id = f"{self.new_ts()}.{secrets.token_hex(8)}"
        self.triggers[trigger_id] = Trigger(person.id, time.monotonic() + self.timing.trigger)
        return trigger_id

    def new_response_url(self, person: Person, channel: Channel, source_ts: str | None = None) -> str:
        key = secrets.token_hex(12)
        self.response_urls[key] = ResponseUrl(
            person.id, channel, source_ts, time.monotonic() + self.timing.response_url
        )
        return f"{self.url}/respond/{key}"
