"""What people do in Slack's client. The driver and the browser page both act through this, holding the lock."""

import logging
import uuid
from collections.abc import Mapping

from bot.sandbox import content, forms, markup, payloads
from bot.sandbox.errors import Refused, SlackError
from bot.sandbox.slack import Slack
from bot.sandbox.sockets import Envelope
from bot.sandbox.workspace import Channel, File, Json, Modal, Person

logger = logging.getLogger(__name__)


class Acts:
    def __init__(self, slack: Slack) -> None:
        self._slack = slack
        self._workspace = slack.workspace

    def say(
        self,
        person: Person,
        channel: Channel,
        text: str,
        thread_ts: str | None = None,
        file: tuple[str, bytes] | None = None,
        *,
        broadcast: bool = False,
    ) -> Json:
        self._require_member(person, channel)
        if channel.is_dm and not self._workspace.app.takes_messages:
            raise Refused("Sending messages to this app has been turned off in its manifest.")
        if not text.strip() and not file:
            raise Refused("A message needs text or a file.")
        if len(text) > content.MAX_TEXT:
            raise Refused(f"A message can have at most {content.MAX_TEXT:,} characters.")
        fields: Json = {"user": person.id, "text": markup.encode(text.strip()), "client_msg_id": str(uuid.uuid4())}
        if file:
            name, data = file
            shared = File(self._workspace.new_id("F"), name, name, data, person.id, channel.id)
            self._workspace.files[shared.id] = shared
            fields |= {"subtype": "file_share", "files": [payloads.file(shared, self._workspace.url)]}
        return self._slack.post(channel, fields, thread_ts, broadcast=broadcast)

    def command(self, person: Person, channel: Channel, line: str) -> Envelope:
        self._require_member(person, channel)
        name, _, text = line.strip().partition(" ")
        if name not in self._workspace.app.commands:
            raise Refused(f"{name} is not a valid command.")
        encode = markup.encode if self._workspace.app.commands[name].get("should_escape") else markup.escape

        def show(response: Json) -> None:
            if not response.get("text") and not response.get("blocks"):
                return
            try:
                message = self._slack.accept(response)
            except SlackError as error:
                logger.warning("The answer to %s was refused: %s", name, error)
                message = self._slack.accept({"text": f'{name} failed with the error "{error.code}"'})
                self._slack.whisper(channel, person.id, message)
                return
            if response.get("response_type") == "in_channel":
                self._slack.post(channel, message)
            else:
                self._slack.whisper(channel, person.id, message)

        payload = payloads.command(person, channel) | {
            "command": name,
            "text": encode(text.strip()),
            "response_url": self._workspace.new_response_url(person, channel),
            "trigger_id": self._workspace.new_trigger(person),
        }
        return self._slack.sockets.send("slash_commands", payload, show)

    def open_home(self, person: Person) -> Envelope | None:
        if not self._workspace.app.has_home:
            raise Refused("The app's manifest has no Home tab.")
        event: Json = {"type": "app_home_opened", "user": person.id, "channel": person.dm, "tab": "home"}
        if view := self._workspace.homes.get(person.id):
            event["view"] = view
        return self._slack.emit("app_home_opened", event | {"event_ts": self._workspace.new_ts()})

    def click_message(self, person: Person, channel: Channel, message: Json, action: Json) -> Envelope:
        """Membership isn't checked: a card stays on the screen of someone who has just left its channel."""
        ts = message["ts"]
        is_ephemeral = ts in channel.ephemerals.get(person.id, {})
        container = {"type": "message", "message_ts": ts, "channel_id": channel.id, "is_ephemeral": is_ephemeral}
        if "thread_ts" in message:
            container["thread_ts"] = message["thread_ts"]
        source = {
            "container": container,
            "channel": {"id": channel.id, "name": payloads.channel_label(channel)},
            "state": forms.state(message["blocks"], {}),
            "response_url": self._workspace.new_response_url(person, channel, ts),
        }
        # Slack keeps no ephemeral message, so it has none to send back.
        return self._click(person, source if is_ephemeral else source | {"message": message}, action)

    def click_view(self, person: Person, view: Json, action: Json, entered: Mapping[str, str]) -> Envelope:
        filled = view | {"state": forms.state(view["blocks"], entered)}
        return self._click(person, {"container": {"type": "view", "view_id": view["id"]}, "view": filled}, action)

    def submit(self, person: Person, entered: Mapping[str, str]) -> Envelope | None:
        """Send the open modal, unless the client itself objects to a field."""
        modal = self._workspace.modals.get(person.id)
        if modal is None or "submit" not in modal.view:
            raise Refused(f"{person.name} has no modal to submit.")
        state = forms.state(modal.view["blocks"], entered)
        modal.errors = forms.complaints(modal.view["blocks"], state)
        self._workspace.changes.announce()
        if modal.errors:
            return None
        payload = payloads.interaction("view_submission", person, self._workspace.new_trigger(person))
        payload |= {"view": modal.view | {"state": state}, "response_urls": []}
        return self._slack.sockets.send("interactive", payload, lambda ack: self._answer_form(person, modal, ack))

    def close_modal(self, person: Person) -> None:
        self._workspace.modals.pop(person.id, None)
        self._workspace.changes.announce()

    def _answer_form(self, person: Person, submitted: Modal, response: Json) -> None:
        modal = self._workspace.modals.get(person.id)
        if modal is None or modal.view["id"] != submitted.view["id"]:
            return
        match response:
            case {"response_action": "errors", "errors": dict(errors)}:
                modal.errors = errors
            case {"response_action": "update", "view": view}:
                try:
                    self._slack.show_modal(person.id, view, modal.view["id"])
                except SlackError as error:
                    logger.warning("The view in an ack was refused: %s", error)
            case {"response_action": action} if action != "clear":
                logger.warning("The response_action %r is malformed, or unknown to the sandbox.", action)
            case _:
                self.close_modal(person)

    def _click(self, person: Person, source: Json, action: Json) -> Envelope:
        if not self._workspace.app.is_interactive:
            raise Refused("The app's manifest does not turn interactivity on.")
        payload = payloads.interaction("block_actions", person, self._workspace.new_trigger(person)) | source
        payload["actions"] = [action | {"action_ts": self._workspace.new_ts()}]
        return self._slack.sockets.send("interactive", payload)

    @staticmethod
    def _require_member(person: Person, channel: Channel) -> None:
        if person.id not in channel.members:
            raise Refused(f"{person.name} is not in that channel.")


def action_on(blocks: list[Json], block_id: str | None, action_id: str, choice: str | None = None) -> Json:
    """Describe the press of a button, or a choice made in a picker. Without a block_id, the first match counts."""
    for block, element in content.controls(blocks):
        if block["type"] != "input" and element["action_id"] == action_id and block_id in (None, block["block_id"]):
            ids = {"block_id": block["block_id"], "action_id": action_id}
            if element["type"] == "button":
                return ids | {key: element[key] for key in ("type", "text", "value", "style", "url") if key in element}
            return ids | forms.state_of(element, choice)
    raise Refused(f"There is no control {action_id!r} here.")
