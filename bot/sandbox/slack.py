"""What happens in the workspace whoever causes it, and the events that tell the app. Callers hold the lock."""

from typing import Any

from bot.sandbox import blockkit, content, payloads
from bot.sandbox.faults import Faults
from bot.sandbox.sockets import Envelope, Sockets
from bot.sandbox.workspace import BOT_USER_ID, TEAM_ID, Channel, Json, Modal, Workspace


class Slack:
    def __init__(self, workspace: Workspace, sockets: Sockets, faults: Faults) -> None:
        self.workspace = workspace
        self.sockets = sockets
        self.faults = faults

    def accept(self, fields: Json, *, link_names: bool = False) -> Json:
        """Check the `text` and `blocks` that the app sent, and return them as a message of the bot's."""
        text, blocks, unreachable = fields.get("text"), fields.get("blocks"), self.faults.unreachable_hosts
        return payloads.FROM_BOT | content.accept_message(text, blocks, unreachable, link_names=link_names)

    def post(self, channel: Channel, fields: Json, thread_ts: str | None = None, *, broadcast: bool = False) -> Json:
        """Add a message. One that names a thread that doesn't exist lands in the channel."""
        message = self._new_message(channel, fields, thread_ts)
        if broadcast and "thread_ts" in message:
            message["subtype"] = "thread_broadcast"
        channel.messages[message["ts"]] = message
        channel.is_open = True
        if "bot_id" in message:
            channel.mentions += content.mentions(message)
        self._tell(channel, message)
        if "thread_ts" in message:
            self._count_replies(channel, message["thread_ts"])
        return message

    def replace(self, channel: Channel, message: Json) -> None:
        previous = channel.messages[message["ts"]]
        channel.messages[message["ts"]] = message
        self._tell_hidden(channel, "message_changed", message=message, previous_message=previous)

    def rewrite(self, channel: Channel, ts: str, fields: Json) -> Json:
        """Give a message new content, keeping its place, its thread and its metadata."""
        kept = {key: value for key, value in channel.messages[ts].items() if key != "blocks"}
        message = kept | fields | {"edited": {"user": BOT_USER_ID, "ts": self.workspace.new_ts()}}
        self.replace(channel, message)
        return message

    def delete(self, channel: Channel, ts: str) -> None:
        previous = channel.messages.pop(ts)
        self._tell_hidden(channel, "message_deleted", deleted_ts=ts, previous_message=previous)
        if previous.get("thread_ts") in channel.messages:
            self._count_replies(channel, previous["thread_ts"])

    def whisper(self, channel: Channel, user: str, fields: Json, thread_ts: str | None = None) -> Json:
        """Show an ephemeral message, which is in no history and causes no event."""
        message = self._new_message(channel, fields, thread_ts)
        channel.ephemerals.setdefault(user, {})[message["ts"]] = message
        self.workspace.changes.announce(channel.id)
        return message

    def show_modal(self, user: str, view: Any, view_id: str | None = None) -> Json:
        accepted = content.accept_view(view, blockkit.MODAL, self.faults.unreachable_hosts)
        modal = Modal(payloads.view(view_id or self.workspace.new_id("V"), self.workspace.new_ts(), accepted))
        self.workspace.modals[user] = modal
        self.workspace.changes.announce()
        return modal.view

    def show_home(self, user: str, view: Any) -> Json:
        accepted = content.accept_view(view, blockkit.HOME, self.faults.unreachable_hosts)
        homes = self.workspace.homes
        view_id = homes[user]["id"] if user in homes else self.workspace.new_id("V")
        homes[user] = payloads.view(view_id, self.workspace.new_ts(), accepted)
        self.workspace.changes.announce()
        return homes[user]

    def emit(self, subscription: str, event: Json) -> Envelope | None:
        if subscription not in self.workspace.app.events:
            return None
        return self.sockets.send("events_api", payloads.event(self.workspace.new_id("Ev"), event))

    def _new_message(self, channel: Channel, fields: Json, thread_ts: str | None) -> Json:
        message = {"type": "message", "ts": self.workspace.new_ts(), "team": TEAM_ID} | fields
        if parent := channel.messages.get(thread_ts or ""):
            message["thread_ts"] = parent.get("thread_ts", parent["ts"])
        return message

    def _count_replies(self, channel: Channel, ts: str) -> None:
        if parent := channel.messages.get(ts):
            thread = [key for key, message in channel.messages.items() if key == ts or message.get("thread_ts") == ts]
            self.replace(
                channel, parent | {"thread_ts": ts, "reply_count": len(thread) - 1, "latest_reply": thread[-1]}
            )

    def _tell_hidden(self, channel: Channel, subtype: str, **fields: Any) -> None:
        self._tell(
            channel, {"type": "message", "subtype": subtype, "hidden": True, "ts": self.workspace.new_ts()} | fields
        )

    def _tell(self, channel: Channel, event: Json) -> None:
        self.workspace.changes.announce(channel.id)
        if BOT_USER_ID in channel.members:
            subscription, channel_type = ("message.im", "im") if channel.is_dm else ("message.groups", "group")
            self.emit(
                subscription, event | {"channel": channel.id, "channel_type": channel_type, "event_ts": event["ts"]}
            )
