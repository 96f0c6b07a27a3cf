"""The sandbox as tests and the demo use it: a small workspace, and hands to act in it from any thread."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from aiohttp import web

from bot.sandbox.acts import Acts, action_on
from bot.sandbox.api.gateway import Gateway
from bot.sandbox.faults import SOCKET_FAULTS, Fault, Faults
from bot.sandbox.manifest import Manifest
from bot.sandbox.observer import Observer, Place
from bot.sandbox.page import Page
from bot.sandbox.seen import Button, Message, View
from bot.sandbox.server import Server
from bot.sandbox.slack import Slack
from bot.sandbox.sockets import Envelope, Sockets
from bot.sandbox.workspace import BOT_USER_ID, TEAM_ID, Json, Person, Timing, Workspace

SLACK_TIMING = Timing()


class Sandbox(Observer):
    """A local Slack with the manifest's app installed. It serves from entering its `with` block until leaving it."""

    team_id = TEAM_ID
    bot_user_id = BOT_USER_ID

    def __init__(
        self,
        manifest: Mapping[str, Any],
        *,
        port: int = 0,
        suggestions: Sequence[str] = (),
        timing: Timing = SLACK_TIMING,
        seed: int = 0,
        timeout: float = 10,
    ) -> None:
        self._server = Server(port)
        self.faults = Faults(seed)
        workspace = Workspace(Manifest.read(manifest), timing, self._server.url)
        slack = Slack(workspace, Sockets(workspace, self.faults, self._server.loop, seed), self.faults)
        super().__init__(slack, Gateway(slack), timeout)
        self._acts = Acts(slack)

        self.api_url = f"{workspace.url}/api/"
        self.page_url = f"{workspace.url}/"
        self.bot_token = workspace.bot_token
        self.app_token = workspace.app_token
        self.zh_renter = self.add_person("林小雨", tz="Asia/Shanghai", locale="zh-CN")
        self.en_renter = self.add_person("Alex Rivera")
        self.renters = (self.zh_renter, self.en_renter)
        self.staff = (self.add_person("Grace Chen", tz="Asia/Shanghai"), self.add_person("Sam Okafor"))
        members = {BOT_USER_ID, *(person.id for person in self.staff)}
        self.staff_channel = workspace.add_channel("housing-desk", members).id
        self._page = Page(slack, self.renters, self.staff, self.staff_channel, suggestions)

    def __enter__(self) -> Self:
        self._server.start([*self._gateway.routes(), web.get("/link/", self._sockets.serve), *self._page.routes()])
        return self

    def __exit__(self, *_: object) -> None:
        self.break_sockets(Fault.DROP_SOCKET)
        self._server.stop()

    def add_person(self, name: str, *, tz: str = "America/Chicago", locale: str = "en-US") -> Person:
        with self._lock:
            return self._workspace.add_person(name, tz, locale)

    def join(self, member: Person | str) -> None:
        """Add a person, or `bot_user_id`, to the staff channel."""
        with self._lock:
            self._channel(self.staff_channel).members.add(member if isinstance(member, str) else member.id)

    def leave(self, member: Person | str) -> None:
        with self._lock:
            self._channel(self.staff_channel).members.remove(member if isinstance(member, str) else member.id)

    def make_public(self) -> None:
        """Have the staff channel call itself public. Who may read and write in it stays the same."""
        with self._lock:
            self._channel(self.staff_channel).is_private = False

    def say(
        self,
        person: Person,
        text: str,
        *,
        channel: str | None = None,
        thread: Message | None = None,
        broadcast: bool = False,
        file: tuple[str, bytes] | None = None,
    ) -> Message:
        """Write in the person's DM with the bot, in a channel, or in a message's thread. A file is (name, content)."""
        where = self._channel(thread.channel if thread else channel or person)
        with self._lock:
            raw = self._acts.say(person, where, text, thread.ts if thread else None, file, broadcast=broadcast)
        return self._message(where, raw)

    def ask(self, person: Person, text: str, *, timeout: float | None = None) -> Message:
        """Write a DM, and return the bot's next message there."""
        return self.wait_for_reply(self.say(person, text), timeout=timeout)

    def click(self, person: Person, on: Message | View, button: Button | str) -> Envelope:
        """Press a button on this copy, however stale. A string is a label, or the start of an action_id."""
        pressed = on.button(button) if isinstance(button, str) else button
        return self._use(person, on, action_on(on.blocks, pressed.block_id, pressed.action_id))

    def click_together(self, *clicks: tuple[Person, Message | View, Button | str]) -> list[Envelope]:
        """Make several clicks, none of which leaves before all are ready."""
        with self._lock:  # Sending needs the lock too.
            return [self.click(*click) for click in clicks]

    def choose(self, person: Person, on: Message | View, action_id: str, value: str) -> Envelope:
        """Pick an option, a date or a time in a control that is outside any input block."""
        return self._use(person, on, action_on(on.blocks, None, action_id, value))

    def command(self, person: Person, line: str, *, place: Place | None = None) -> Envelope:
        """Run a slash command such as "/house help": in the staff channel for its members, else in the person's DM."""
        with self._lock:
            is_staff = person.id in self._channel(self.staff_channel).members
            return self._acts.command(
                person, self._channel(place or (self.staff_channel if is_staff else person)), line
            )

    def open_home(self, person: Person) -> None:
        with self._lock:
            self._acts.open_home(person)

    def submit(self, person: Person, values: Mapping[str, str] | None = None) -> View | None:
        """Fill in the open modal by block_id or action_id and submit it. After the ack, return what is still open."""
        with self._lock:
            envelope = self._acts.submit(person, values or {})
        if envelope:
            self.wait_for_ack(envelope)
        return self.modal(person)

    def close_modal(self, person: Person) -> None:
        with self._lock:
            self._acts.close_modal(person)

    def break_sockets(self, fault: Fault) -> None:
        """Make every open socket suffer now. Those that the app opens afterwards are sound."""
        if fault not in SOCKET_FAULTS:
            raise ValueError(f"{fault} is no fault of a socket.")
        self._server.run(self._sockets.break_all(fault))

    def _use(self, person: Person, on: Message | View, action: Json) -> Envelope:
        with self._lock:
            if isinstance(on, View):
                return self._acts.click_view(person, on.raw, action, {})
            return self._acts.click_message(person, self._channel(on.channel), on.raw, action)
