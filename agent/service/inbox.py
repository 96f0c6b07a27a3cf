"""Messages, clicks and commands: storing each as a job, and handling that job."""

from datetime import timedelta

from sqlalchemy import Connection

from agent import outbox
from agent.actions import COMMAND_VERBS, RENTERS_REQUEST_VERBS, STAFF_VERBS
from agent.approvals import ledger
from agent.approvals.request import Desk
from agent.incoming import Click, Command, Directory, Message
from agent.outbox import Address
from agent.replies import Reply
from agent.service import clicks, uploads
from agent.service.commands import Commands
from agent.service.conversations import Conversations
from agent.service.errand import Queued
from agent.service.knowledge import NeedsModel
from agent.storage import conversations
from agent.storage.database import Database
from agent.storage.jobs import Job, Queue, enqueue, is_waiting
from agent.storage.workers import Handler

MESSAGE, SLOW_MESSAGE, CLICK, COMMAND, HINT = "message", "slow_message", "click", "command", "hint"
FROM_PEOPLE = (MESSAGE, SLOW_MESSAGE, CLICK, COMMAND)
# What may wait for a model has threads of its own, and so do plain messages, so that neither delays a click.
POOLS = {MESSAGE: "chat", SLOW_MESSAGE: "slow", COMMAND: "slow"}
# How long someone waits before they are told that the bot is working.
PATIENCE = timedelta(seconds=2.5)


class Inbox:
    def __init__(
        self, database: Database, desk: Desk, directory: Directory, talk: Conversations, commands: Commands
    ) -> None:
        self._database = database
        self._desk = desk
        self._directory = directory
        self._talk = talk
        self._commands = commands
        self._queue = Queue(database, desk.office.clock)

    def store(self, incoming: Message | Click | Command, key: str) -> None:
        if isinstance(incoming, Click) and (action := incoming.action).verb in COMMAND_VERBS:
            incoming = Command(sender=incoming.sender, text=f"{action.verb} {action.argument}")
        kind = {Message: MESSAGE, Click: CLICK, Command: COMMAND}[type(incoming)]
        with self._database.write() as tx:
            enqueue(tx, kind, incoming.model_dump(mode="json"), lane=_lane_of(incoming), key=key)
            if kind == COMMAND:
                self._hint_if_slow(tx, key, incoming.sender)

    def handlers(self) -> dict[str, Handler]:
        return {
            MESSAGE: self._on_message,
            SLOW_MESSAGE: self._on_slow_message,
            CLICK: self._on_click,
            COMMAND: lambda job: self._commands.handle(job, Command.model_validate(job.payload)),
            HINT: self._on_hint,
        }

    def _on_message(self, job: Job) -> None:
        """Answer from the grammar, or pass it to the slow threads. A turn that stops half-way has written nothing."""
        message = Message.model_validate(job.payload)
        if self._turn_away_flood(job, message):
            return
        try:
            if not message.files:
                self._talk.take_turn(message, Queued(job, message), may_wait=False)
                return
        except NeedsModel:
            pass
        with job.hand_over(SLOW_MESSAGE) as tx:
            self._hint_if_slow(tx, job.key, message.sender)

    def _on_slow_message(self, job: Job) -> None:
        message = Message.model_validate(job.payload)
        if message.files and self._directory.is_staff(message.sender.user):
            uploads.receive(self._database, self._desk, self._directory, message, Queued(job, message))
        else:
            self._talk.take_turn(message, Queued(job, message))

    def _on_click(self, job: Job) -> None:
        click = Click.model_validate(job.payload)
        verb, errand = click.action.verb, Queued(job, click)
        if verb in STAFF_VERBS:
            is_staff = self._directory.is_staff(click.sender.user)
            with errand.commit() as tx:
                clicks.by_staff(tx, self._desk, click, is_staff=is_staff)
        elif verb in RENTERS_REQUEST_VERBS:
            with errand.commit() as tx:
                clicks.by_requester(tx, self._desk, click, errand)
        elif not self._turn_away_flood(job, click):
            self._talk.take_turn(click, errand)

    def _turn_away_flood(self, job: Job, incoming: Message | Click) -> bool:
        limit = self._desk.office.messages_a_minute
        if self._queue.arrivals(job, timedelta(minutes=1)) <= limit:
            return False
        errand = Queued(job, incoming)
        with errand.commit() as tx:
            say = clicks.wording_for(tx, self._desk, incoming.sender.user)
            errand.reply(tx, Reply.of(say("renter.slow_down", count=limit)))
        return True

    def _hint_if_slow(self, tx: Connection, key: str, to: Address) -> None:
        payload, due_at = {"key": key, "to": to.model_dump()}, self._desk.office.now() + PATIENCE
        enqueue(tx, HINT, payload, lane=f"{HINT}:{to.user}", key=f"{HINT}:{key}", due_at=due_at)

    def _on_hint(self, job: Job) -> None:
        to = Address.model_validate(job.payload["to"])
        with job.commit() as tx:
            if is_waiting(tx, job.payload["key"]):
                outbox.whisper(tx, to, Reply.of(clicks.wording_for(tx, self._desk, to.user)("common.working")))


def _lane_of(incoming: Message | Click | Command) -> str:
    """A click on a request goes to that request's lane, so no conversation or model is ever in its way."""
    if isinstance(incoming, Command):
        return f"command:{incoming.sender.user}"
    if isinstance(incoming, Click) and incoming.action.verb in RENTERS_REQUEST_VERBS | STAFF_VERBS:
        return ledger.lane_of(incoming.action.argument[:100])
    return conversations.lane_of(incoming.conversation)
