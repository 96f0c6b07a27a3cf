"""Sending what the outbox holds: each message once, in order, however Slack and the network behave.

`chat.postMessage` has no idempotency key. So each post carries a mark in its metadata, and a job that may have run
before looks for that mark in the history before it posts.
"""

import logging
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from agent import outbox
from agent.approvals.request import OPEN
from agent.clock import system_clock
from agent.outbox import Address, Delivery, Letter, Parcel, StaffLetter
from agent.replies import Reply
from agent.service import Service
from agent.storage.jobs import Job
from agent.storage.workers import Handler, TryLater
from bot.slack import blocks
from bot.slack.client import error_of, waiting_out_faults
from bot.slack.text import is_slack_user

log = logging.getLogger(__name__)

# How far before a job's creation its message could seem to be, if our clock and Slack's differ.
CLOCK_SKEW = timedelta(minutes=5)
# An engineer can mend these, and what waits must not be lost meanwhile.
LOCKED_OUT = {"invalid_auth", "token_revoked", "token_expired", "account_inactive"}
NOT_THERE = {"channel_not_found", "not_in_channel", "is_archived", "user_not_in_channel"}
MAX_WAIT_SECONDS = 15


class Courier:
    def __init__(
        self, client: WebClient, service: Service, staff_channel: str, on_answered: Callable[[float], None]
    ) -> None:
        self._client = client
        self._service = service
        self._staff_channel = staff_channel
        self._on_answered = on_answered

    def handlers(self) -> dict[str, Handler]:
        deliveries = {
            Delivery.POST: self._letter,
            Delivery.WHISPER: self._whisper,
            Delivery.REWRITE: self._rewrite,
            Delivery.FILE: self._file,
            Delivery.CARD: self._card,
            Delivery.STAFF_POST: self._staff_letter,
            Delivery.HOME: self._home,
        }
        return {kind: partial(_patiently, deliver) for kind, deliver in deliveries.items()}

    def _letter(self, job: Job) -> None:
        letter = Letter.model_validate(job.payload)
        if channel := self._channel_of(letter.to):
            self._post_once(job, job.key, letter.reply, channel, letter.to.thread)
            if letter.asked_at:
                self._on_answered((system_clock() - letter.asked_at).total_seconds())
            with job.commit() as tx:
                outbox.send_attachments(tx, letter)

    def _whisper(self, job: Job) -> None:
        """Where the person or the bot is not in the channel, their DM is just as private."""
        letter = Letter.model_validate(job.payload)
        in_private = Address(user=letter.to.user)
        if not self._show_only_to(letter.to, letter.reply) and (channel := self._channel_of(in_private)):
            self._post_once(job, job.key, letter.reply, channel)
        with job.commit() as tx:
            outbox.send_attachments(tx, letter.model_copy(update={"to": in_private}))

    def _show_only_to(self, to: Address, reply: Reply) -> bool:
        if to.channel is None:
            return False
        try:
            message = blocks.message(reply, images=False)
            self._client.chat_postEphemeral(channel=to.channel, user=to.user, thread_ts=to.thread, **message)
        except SlackApiError as error:
            if error_of(error) in NOT_THERE:
                return False
            raise
        return True

    def _rewrite(self, job: Job) -> None:
        letter = Letter.model_validate(job.payload)
        if letter.to.channel and letter.message:
            self._update(letter.to.channel, letter.message, letter.reply)

    def _file(self, job: Job) -> None:
        parcel = Parcel.model_validate(job.payload)
        name, thread = parcel.attachment.name, parcel.to.thread
        channel = self._channel_of(parcel.to)
        earlier = self._history(job, channel, thread) if channel else ()
        if channel and not any(file.get("name") == name for message in earlier for file in message.get("files", ())):
            content = parcel.attachment.content
            self._client.files_upload_v2(channel=channel, thread_ts=thread, filename=name, title=name, content=content)

    def _card(self, job: Job) -> None:
        request, card = self._service.card(job.payload["request_id"])
        if request.card_channel and request.card_message:
            still_there = self._update(request.card_channel, request.card_message, card)
            if still_there or request.status not in OPEN:
                return
        message = self._post_once(job, request.id, card, self._staff_channel)
        if job.is_retry:  # What was found may show an earlier state.
            self._update(self._staff_channel, message, card)
        self._service.card_posted(job, request.id, channel=self._staff_channel, message=message)

    def _staff_letter(self, job: Job) -> None:
        letter = StaffLetter.model_validate(job.payload)
        thread = letter.thread
        if letter.request_id:
            request, _ = self._service.card(letter.request_id)
            thread = request.card_message if request.card_channel == self._staff_channel else None
        broadcast = bool(thread and letter.also_in_channel) or None
        self._post_once(job, job.key, letter.reply, self._staff_channel, thread, reply_broadcast=broadcast)

    def _home(self, job: Job) -> None:
        user = job.payload["user"]
        self._client.views_publish(user_id=user, view=blocks.home_view(self._service.home(user)))

    def _post_once(
        self, job: Job, mark: str, reply: Reply, channel: str, thread: str | None = None, **options: Any
    ) -> str:
        for message in self._history(job, channel, thread):
            if (message.get("metadata") or {}).get("event_payload", {}).get("mark") == mark:
                return str(message["ts"])
        post = partial(
            self._client.chat_postMessage,
            channel=channel,
            thread_ts=thread,
            metadata={"event_type": "house_agent_post", "event_payload": {"mark": mark}},
            unfurl_links=False,
            unfurl_media=False,
            **options,
        )
        try:
            return str(post(**blocks.message(reply))["ts"])
        except SlackApiError as error:
            if not error_of(error).startswith("invalid_blocks"):
                raise
        # One photo that Slack can't fetch rejects the whole message.
        return str(post(**blocks.message(reply, images=False))["ts"])

    def _update(self, channel: str, message: str, reply: Reply) -> bool:
        """False if someone has deleted the message, or the bot has left its channel."""
        try:
            self._client.chat_update(channel=channel, ts=message, **blocks.message(reply, images=False))
        except SlackApiError as error:
            if error_of(error) == "message_not_found" or (
                error_of(error) in NOT_THERE and channel != self._staff_channel
            ):
                return False
            raise
        return True

    def _history(self, job: Job, channel: str, thread: str | None) -> Iterator[dict[str, Any]]:
        """What an earlier start of the job could have posted."""
        if not job.is_retry:
            return
        read = partial(self._client.conversations_replies, ts=thread) if thread else self._client.conversations_history
        oldest = f"{(job.created_at - CLOCK_SKEW).timestamp():.6f}"
        for page in read(channel=channel, oldest=oldest, include_all_metadata=True, limit=200):
            yield from page["messages"]

    def _channel_of(self, address: Address) -> str | None:
        """None for a renter who only ever used `house-agent chat`, and can ask there how things stand."""
        if address.channel or not is_slack_user(address.user):
            return address.channel
        return str(self._client.conversations_open(users=address.user)["channel"]["id"])


def _patiently(deliver: Callable[[Job], None], job: Job) -> None:
    """The longer a job has waited, the longer it waits between tries."""
    age = (system_clock() - job.created_at).total_seconds()
    seconds = min(max(age / 4, 0.25), MAX_WAIT_SECONDS)
    try:
        with waiting_out_faults(seconds):
            deliver(job)
    except SlackApiError as error:
        code = error_of(error)
        if code in LOCKED_OUT or (code in NOT_THERE and job.lane == outbox.STAFF_LANE):
            log.error("Slack answers %s. Run `house-agent doctor`; messages wait until it is mended.", code)
            raise TryLater(code, seconds) from error
        raise
