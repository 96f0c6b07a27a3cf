"""The driver's eyes: reading what people see, and waiting for it."""

import itertools
from collections.abc import Callable
from typing import TypeVar

from bot.sandbox.api.gateway import ApiCall, Gateway
from bot.sandbox.changes import ANYTHING
from bot.sandbox.seen import Message, View
from bot.sandbox.slack import Slack
from bot.sandbox.sockets import Envelope
from bot.sandbox.workspace import Channel, File, Json, Person

T = TypeVar("T")

Place = Person | str
"""A person, for their DM with the bot, or a channel's id."""

DUMP_LENGTH = 8


class Observer:
    def __init__(self, slack: Slack, gateway: Gateway, timeout: float) -> None:
        self.timeout = timeout
        """How many seconds a wait lasts unless it says otherwise."""
        self._workspace = slack.workspace
        self._sockets = slack.sockets
        self._gateway = gateway
        self._lock = slack.workspace.changes.lock

    def messages(self, place: Place, *, after: Message | None = None) -> list[Message]:
        """Everyone's messages, thread replies included, oldest first."""
        channel, floor = self._channel(place), after.ts if after else ""
        with self._lock:
            newer = list(itertools.takewhile(lambda raw: raw["ts"] > floor, reversed(channel.messages.values())))
        return [self._message(channel, raw) for raw in reversed(newer)]

    def bot_messages(self, place: Place, *, after: Message | None = None) -> list[Message]:
        return [message for message in self.messages(place, after=after) if message.from_bot]

    def thread(self, parent: Message) -> list[Message]:
        return [message for message in self.messages(parent.channel, after=parent) if message.thread_ts == parent.ts]

    def current(self, message: Message) -> Message | None:
        """The message as it reads now, or None if it was deleted."""
        channel = self._channel(message.channel)
        raw = channel.messages.get(message.ts)
        return self._message(channel, raw) if raw else None

    def ephemerals(self, person: Person) -> list[Message]:
        with self._lock:
            found = [
                self._message(channel, raw)
                for channel in self._workspace.channels.values()
                for raw in channel.ephemerals.get(person.id, {}).values()
            ]
        return sorted(found, key=lambda message: message.ts)

    def home(self, person: Person) -> View | None:
        raw = self._workspace.homes.get(person.id)
        return View(raw, self._workspace.names) if raw else None

    def modal(self, person: Person) -> View | None:
        modal = self._workspace.modals.get(person.id)
        return View(modal.view, self._workspace.names, modal.errors) if modal else None

    def files(self, place: Place) -> list[File]:
        with self._lock:
            return [file for file in self._workspace.files.values() if file.channel == self._channel(place).id]

    def mentions(self, place: Place) -> list[str]:
        """Whom the bot's posts here have notified: user ids, `here`, `channel` and `everyone`."""
        return list(self._channel(place).mentions)

    def calls(self, method: str | None = None) -> list[ApiCall]:
        with self._lock:
            return [call for call in self._gateway.calls if method in (None, call.method)]

    def envelopes(self, kind: str | None = None) -> list[Envelope]:
        with self._lock:
            return [envelope for envelope in self._sockets.envelopes if kind in (None, envelope.kind)]

    def envelope_of(self, message: Message) -> Envelope:
        """The event that told the app of this message."""
        with self._lock:
            for envelope in reversed(self._sockets.envelopes):
                if envelope.payload.get("event", {}).get("ts") == message.ts:
                    return envelope
        raise AssertionError(f"No event was sent for {message!r}. Does the manifest subscribe to it?")

    @property
    def connections(self) -> int:
        return self._sockets.live

    def wait_for(self, probe: Callable[[], T | None], what: str = "a condition", *, timeout: float | None = None) -> T:
        """Return the probe's first true result. It is tried again whenever anything in the sandbox changes."""
        return self._wait(probe, what, ANYTHING, timeout)

    def wait_for_bot(self, connections: int = 1, *, timeout: float | None = None) -> None:
        self.wait_for(lambda: self.connections >= connections, f"{connections} connection(s)", timeout=timeout)

    def wait_for_message(
        self,
        place: Place,
        containing: str = "",
        *,
        button: str | None = None,
        after: Message | None = None,
        timeout: float | None = None,
    ) -> Message:
        """The bot's first message here that has this text and this button. It may be there already."""

        def find() -> Message | None:
            for message in self.bot_messages(place, after=after):
                if (not containing or containing in message.text) and (not button or message.buttons_named(button)):
                    return message
            return None

        channel_id = self._channel(place).id
        wanted = {"containing": containing, "with the button": button, "after": after and after.ts}
        what = " ".join([f"a message in {channel_id}", *(f"{key} {value!r}" for key, value in wanted.items() if value)])
        return self._wait(find, what, channel_id, timeout)

    def wait_for_reply(self, message: Message, *, timeout: float | None = None) -> Message:
        """The bot's first message after this one, in the same channel."""
        return self.wait_for_message(message.channel, after=message, timeout=timeout)

    def wait_for_update(self, message: Message, *, timeout: float | None = None) -> Message:
        """The message, once the bot has edited it since this copy was taken."""

        def find() -> Message | None:
            now = self.current(message)
            return now if now and now.raw.get("edited") != message.raw.get("edited") else None

        return self._wait(find, f"an update of {message.ts}", message.channel, timeout)

    def wait_for_ephemeral(self, person: Person, containing: str = "", *, timeout: float | None = None) -> Message:
        def find() -> Message | None:
            return next((message for message in self.ephemerals(person) if containing in message.text), None)

        return self.wait_for(find, f"an ephemeral for {person.name} containing {containing!r}", timeout=timeout)

    def wait_for_home(self, person: Person, containing: str = "", *, timeout: float | None = None) -> View:
        return self._wait_for_view(lambda: self.home(person), f"{person.name}'s Home", containing, timeout)

    def wait_for_modal(self, person: Person, containing: str = "", *, timeout: float | None = None) -> View:
        return self._wait_for_view(lambda: self.modal(person), f"a modal for {person.name}", containing, timeout)

    def wait_for_ack(self, sent: Envelope | Message, *, timeout: float | None = None) -> Envelope:
        """Wait until the app has acked, and no repeat of the envelope still awaits an ack of its own."""
        envelope = self.envelope_of(sent) if isinstance(sent, Message) else sent
        self.wait_for(lambda: envelope.acked and not envelope.in_flight, f"the ack of {envelope.kind}", timeout=timeout)
        return envelope

    def dump(self) -> str:
        """The latest of everything, for the message of a failed wait."""
        with self._lock:
            people = self._workspace.people.values()
            sections: dict[str, list[object]] = {
                f"Messages in {channel_id}": [*self.messages(channel_id)] for channel_id in self._workspace.channels
            }
            sections |= {f"Ephemerals for {person.name}": [*self.ephemerals(person)] for person in people}
            sections["Views"] = [view for person in people for view in (self.home(person), self.modal(person)) if view]
            sections["Failed calls"] = [call for call in self.calls() if call.error or call.fault]
            sections["Last calls"] = [call.method for call in self.calls()]
            sections["Unacked"] = [f"{each.kind}, sent {each.attempts}x" for each in self.envelopes() if not each.acked]
        lines = [f"Connections: {self.connections}"]
        for title, items in sections.items():
            if items:
                lines += [f"{title}:", *(f"  {item}" for item in items[-DUMP_LENGTH:])]
        return "\n".join(lines)

    def _wait_for_view(
        self, read: Callable[[], View | None], what: str, containing: str, timeout: float | None
    ) -> View:
        def find() -> View | None:
            view = read()
            return view if view and containing in view.text else None

        return self.wait_for(find, f"{what} containing {containing!r}", timeout=timeout)

    def _wait(self, probe: Callable[[], T | None], what: str, topic: str, timeout: float | None) -> T:
        seconds = self.timeout if timeout is None else timeout
        if found := self._workspace.changes.wait(probe, topic, seconds):
            return found
        raise AssertionError(f"Waited {seconds:g} s in vain for {what}.\n{self.dump()}")

    def _channel(self, place: Place) -> Channel:
        return self._workspace.channels[place.dm if isinstance(place, Person) else place]

    def _message(self, channel: Channel, raw: Json) -> Message:
        return Message(raw, self._workspace.names, channel.id)
