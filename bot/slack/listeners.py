"""Each listener parses a payload, has the service store it, and returns. Only then is the envelope acked."""

import hashlib
import logging
import re
from collections.abc import Callable
from typing import Any

from slack_bolt import Ack, App
from slack_sdk import WebClient

from agent.actions import FORM_VERBS, Action
from agent.incoming import Click, Command, File, Message
from agent.outbox import Address
from agent.service import Service
from bot.slack import modals
from bot.slack.checks import Identity
from bot.slack.text import decode

log = logging.getLogger(__name__)

Payload = dict[str, Any]

# `message_changed` also fires for link previews and thread replies, so an edit starts no turn.
SUBTYPES_TO_ANSWER = (None, "file_share", "thread_broadcast")


class Listeners:
    def __init__(self, service: Service, client: WebClient, identity: Identity) -> None:
        self._service = service
        self._client = client
        self._team = identity.team
        self._not_people = (None, identity.user, "USLACKBOT")

    def register(self, app: App, before_message: Callable[[str], None]) -> None:
        @app.event("message")
        def live_message(event: Payload) -> None:
            if self._is_for_us(event):
                before_message(event["channel"])
                self.message(event)

        app.event("app_home_opened")(self.home_opened)
        app.action(re.compile(""))(self.click)
        app.view(modals.CALLBACK_ID)(self.form_sent)
        app.command(re.compile(""))(self.command)

    def message(self, event: Payload) -> None:
        if not self._is_for_us(event):
            return
        channel, user = event["channel"], event["user"]
        message = Message(
            sender=Address(user=user, channel=channel, thread=event.get("thread_ts")),
            conversation=self._conversation(user),
            text=decode(event.get("text") or ""),
            files=tuple(filter(None, map(_document, event.get("files") or ()))),
        )
        self._service.receive(message, key=f"message:{channel}:{event['ts']}")

    def home_opened(self, event: Payload) -> None:
        if event.get("tab", "home") == "home":
            self._service.home_opened(event["user"])

    def click(self, ack: Ack, body: Payload, action: Payload) -> None:
        try:
            parsed = Action.parse(action.get("value") or "")
        except ValueError:
            log.warning("Ignoring a click on %s, which is no button of this version", action.get("action_id"))
            ack()
            return
        user, container, message = body["user"]["id"], body.get("container") or {}, body.get("message") or {}
        channel = (body.get("channel") or {}).get("id") or container.get("channel_id")
        ts = message.get("ts") or container.get("message_ts")
        # A card with replies names itself as its thread, but is read in the channel.
        thread = thread if (thread := message.get("thread_ts")) != ts else None
        click = Click(
            sender=Address(user=user, channel=channel, thread=thread),
            conversation=self._conversation(user),
            button=str(parsed),
            message=ts,
            is_from_home=(body.get("view") or {}).get("type") == "home",
            is_from_whisper=bool(container.get("is_ephemeral")),
        )
        if parsed.verb in FORM_VERBS:  # At once, because a trigger id lasts three seconds.
            self._client.views_open(trigger_id=body["trigger_id"], view=modals.modal(self._service.form(parsed), click))
        else:
            self._service.receive(click, key=_key(click, body.get("trigger_id"), action.get("action_ts")))
        ack()

    def form_sent(self, ack: Ack, body: Payload, view: Payload) -> None:
        click = modals.submitted(view, body["user"]["id"])
        if problem := self._service.form_problem(click):
            ack(response_action="errors", errors=modals.errors(click, problem))
            return
        self._service.receive(click, key=_key(click, view.get("id")))
        ack()

    def command(self, ack: Ack, body: Payload) -> None:
        sender = Address(user=body["user_id"], channel=body.get("channel_id"))
        command = Command(sender=sender, text=decode(body.get("text") or ""))
        self._service.receive(command, key=_key(command, body.get("trigger_id")))
        ack()

    def _is_for_us(self, event: Payload) -> bool:
        is_direct = event.get("channel_type") == "im" or event.get("channel", "").startswith("D")
        is_a_person = event.get("user") not in self._not_people and not event.get("bot_id")
        return bool(is_direct and is_a_person and event.get("subtype") in SUBTYPES_TO_ANSWER)

    def _conversation(self, user: str) -> str:
        """A person has one DM with the bot. Naming it by them lets a click on the Home tab join it."""
        return f"{self._team}:{user}"


def _document(file: Payload) -> File | None:
    url = file.get("url_private_download") or file.get("url_private")
    if not url or (file.get("mimetype") or "").startswith(("image/", "audio/", "video/")):
        return None
    return File(name=file.get("name") or "file", url=url, size=file.get("size") or 0)


def _key(incoming: Click | Command, *marks: str | None) -> str:
    """The same for a payload that is delivered twice, and different for a second press."""
    return hashlib.sha256(f"{incoming.model_dump_json()}{marks}".encode()).hexdigest()[:40]
