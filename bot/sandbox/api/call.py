"""One call's arguments, read the same way whether they came as JSON, a form or a query."""

import base64
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.sandbox.errors import SlackError
from bot.sandbox.slack import Slack
from bot.sandbox.workspace import BOT_USER_ID, Channel, Json, Person, Workspace

T = TypeVar("T")

MAX_PAGE = 999


@dataclass(frozen=True)
class Call:
    slack: Slack
    args: Json

    @property
    def workspace(self) -> Workspace:
        return self.slack.workspace

    def need(self, scope: str) -> None:
        if scope not in self.workspace.app.scopes:
            raise SlackError("missing_scope", needed=scope, provided=",".join(self.workspace.app.scopes))

    def optional(self, name: str) -> str | None:
        value = self.args.get(name)
        return None if value in (None, "") else str(value)

    def required(self, name: str) -> str:
        if value := self.optional(name):
            return value
        raise SlackError("invalid_arguments", [f"missing required field: {name}"])

    def flag(self, name: str) -> bool:
        return self.args.get(name) in (True, "1", "true", "True")

    def number(self, name: str, default: int) -> int:
        try:
            return int(self.optional(name) or default)
        except ValueError:
            raise SlackError("invalid_arguments", [f"must provide a number [json-pointer:/{name}]"]) from None

    def structure(self, name: str, error: str) -> Any:
        """An array or an object, which a form can only carry as a string of JSON."""
        value = self.args.get(name)
        try:
            return json.loads(value) if isinstance(value, str) else value
        except ValueError:
            raise SlackError(error) from None

    def person(self, name: str) -> Person:
        if person := self.workspace.people.get(self.required(name)):
            return person
        raise SlackError("user_not_found")

    def channel(self, name: str = "channel", *, or_person: bool = False) -> Channel:
        """To an app that is not in a private channel, that channel doesn't exist."""
        channel_id = self.required(name)
        if or_person and channel_id in self.workspace.people:
            channel_id = self.workspace.people[channel_id].dm
        channel = self.workspace.channels.get(channel_id)
        if channel is None or BOT_USER_ID not in channel.members:
            raise SlackError("channel_not_found")
        return channel

    def page(self, items: Sequence[T], key: Callable[[T], str]) -> tuple[list[T], Json]:
        """Return one page and its `response_metadata`. A cursor names an item, so new items never shift a page."""
        limit = self.number("limit", 100)
        if limit < 0:
            raise SlackError("invalid_limit")
        start = 0
        if cursor := self.optional("cursor"):
            try:
                start = [key(item) for item in items].index(base64.b64decode(cursor).decode())
            except ValueError:
                raise SlackError("invalid_cursor") from None
        end = start + min(limit or 100, MAX_PAGE)
        next_cursor = base64.b64encode(key(items[end]).encode()).decode() if end < len(items) else ""
        return list(items[start:end]), {"next_cursor": next_cursor}
