"""Takes in what people do, and routes each job to the part that handles it."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from agent import outbox
from agent.actions import COMMAND_VERBS, RENTERS_REQUEST_VERBS, STAFF_VERBS, Action
from agent.approvals import ledger, views
from agent.approvals.request import Desk, Request
from agent.graphs.answer import Answerer
from agent.incoming import Click, Command, Directory, Message
from agent.language.chat_model import ChatModel
from agent.office import Office
from agent.outbox import Address, StaffLetter
from agent.replies import Reply
from agent.service import clicks, forms, home, uploads
from agent.service.background import Background
from agent.service.commands import Commands
from agent.service.conversations import Conversations, Knowledge
from agent.service.errand import Answer, Direct, Queued
from agent.service.housekeeping import Housekeeping
from agent.service.kinds import kinds_of_request
from agent.storage import conversations
from agent.storage.checkpoints import open_checkpoints
from agent.storage.database import Database
from agent.storage.jobs import Job, Queue, enqueue
from agent.storage.upkeep import backlog
from agent.storage.workers import Handler, Workers

MESSAGE, CLICK, COMMAND = "message", "click", "command"
# How long a renter waits for a model before they are told that the bot is working.
PATIENCE_SECONDS = 2.5


@dataclass(frozen=True)
class Load:
    queue_depth: int
    queue_oldest_seconds: float
    jobs_set_aside: int
    pending_cards: int


class Service:
    def __init__(
        self, database: Database, office: Office, directory: Directory, model: ChatModel | None = None
    ) -> None:
        self.database = database
        self._directory = directory
        self._has_model = model is not None
        self._desk = Desk(office, kinds_of_request(database, office))
        self._checkpoints = open_checkpoints(database)
        self._queue = Queue(database, office.clock)
        self._knowledge = Knowledge(model)
        answerer = Answerer(database, self._desk, model)
        self._conversations = Conversations(
            database, self._checkpoints, self._desk, directory, self._knowledge, answerer
        )
        self._commands = Commands(database, self._desk, directory, self._knowledge, answerer)

    def close(self) -> None:
        self._checkpoints.close()

    def receive(self, incoming: Message | Click | Command, key: str) -> None:
        """Store it for the workers. Once this returns, it will be answered. A repeat of the key is dropped."""
        if isinstance(incoming, Click) and (action := incoming.action).verb in COMMAND_VERBS:
            incoming = Command(sender=incoming.sender, text=f"{action.verb} {action.argument}")
        with self.database.write() as tx:
            kind = {Message: MESSAGE, Click: CLICK, Command: COMMAND}[type(incoming)]
            enqueue(tx, kind, incoming.model_dump(mode="json"), lane=_lane_of(incoming), key=key)

    def home_opened(self, user: str) -> None:
        with self.database.write() as tx:
            outbox.refresh_home(tx, user)

    def converse(self, incoming: Message | Click) -> Answer:
        """Answer at once, with no queue. Cards and notices still wait for the workers."""
        errand = Direct(self.database)
        if isinstance(incoming, Message) or incoming.action.verb not in RENTERS_REQUEST_VERBS:
            return self._conversations.take_turn(incoming, errand)
        with errand.commit() as tx:
            clicks.by_requester(tx, self._desk, incoming, errand)
        parts = (part for reply in errand.replies for part in reply.parts)
        return Answer(Reply.of(*parts), self._conversations.memory(incoming.conversation).criteria)

    def workers(self, deliveries: Mapping[str, Handler]) -> Workers:
        """Workers for every kind of job, given a handler for each kind of `Delivery`."""
        housekeeping = Housekeeping(self.database, self._checkpoints)
        handlers = {
            MESSAGE: self._on_message,
            CLICK: self._on_click,
            COMMAND: self._on_command,
            **Background(self.database, self._checkpoints, self._desk, self._knowledge).handlers(),
            **housekeeping.handlers(),
            **deliveries,
        }
        housekeeping.schedule()
        with self.database.read() as connection:
            self._knowledge.current(connection)  # So that the first renter doesn't wait for it.
        return Workers(self._queue, handlers, slow={MESSAGE, COMMAND}, apologise=self._apologise)

    def card(self, request_id: str) -> tuple[Request, Reply]:
        with self.database.read() as connection:
            request = ledger.require_request(connection, request_id)
            return request, views.card(self._desk, request, ledger.rivals(connection, self._desk, request))

    def card_posted(self, job: Job, request_id: str, *, channel: str, message: str) -> None:
        with job.commit() as tx:
            ledger.amend(tx, request_id, card_channel=channel, card_message=message)

    def home(self, user: str) -> Reply:
        is_staff = self._directory.is_staff(user)
        with self.database.read() as connection:
            return home.home(connection, self._desk, user, is_staff=is_staff)

    def form(self, action: Action) -> forms.FormView:
        with self.database.read() as connection:
            return forms.form_for(connection, self._desk, action)

    def form_problem(self, click: Click) -> str | None:
        with self.database.read() as connection:
            return forms.problem_with(connection, self._desk, click)

    def load(self) -> Load | None:
        """None while the database is away."""
        try:
            with self.database.read() as connection:
                queue, pending = backlog(connection, self._desk.office.now()), ledger.pending_requests(connection)
        except DBAPIError:
            return None
        return Load(queue.due, queue.oldest_seconds, queue.set_aside, len(pending))

    def _on_message(self, job: Job) -> None:
        message = Message.model_validate(job.payload)
        if message.files and self._directory.is_staff(message.sender.user):
            uploads.receive(self.database, self._desk, self._directory, message, Queued(job, message))
            return
        with self._showing_work(job, message.sender):
            self._take_turn(job, message)

    def _on_command(self, job: Job) -> None:
        command = Command.model_validate(job.payload)
        with self._showing_work(job, command.sender):
            self._commands.handle(job, command)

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
        else:
            self._take_turn(job, click)

    def _take_turn(self, job: Job, incoming: Message | Click) -> None:
        errand, limit = Queued(job, incoming), self._desk.office.messages_a_minute
        if self._queue.arrivals(job, timedelta(minutes=1)) <= limit:
            self._conversations.take_turn(incoming, errand)
            return
        with errand.commit() as tx:
            errand.reply(
                tx, Reply.of(clicks.wording_for(tx, self._desk, incoming.sender.user)("renter.slow_down", count=limit))
            )

    @contextmanager
    def _showing_work(self, job: Job, to: Address) -> Iterator[None]:
        def hint() -> None:
            with self.database.write() as tx:
                if not job.is_settled:
                    outbox.whisper(tx, to, Reply.of(clicks.wording_for(tx, self._desk, to.user)("common.working")))

        timer = threading.Timer(PATIENCE_SECONDS, hint)
        if self._has_model:
            timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def _apologise(self, tx: Connection, job: Job, reference: str) -> None:
        if job.kind in (MESSAGE, CLICK, COMMAND):
            sender = Address.model_validate(job.payload["sender"])
            apology = Reply.of(clicks.wording_for(tx, self._desk, sender.user)("common.failed", reference=reference))
            (outbox.post if job.kind == MESSAGE else outbox.whisper)(tx, sender, apology)
        elif job.kind in (ledger.ADVANCE, outbox.Delivery.CARD):
            request = ledger.require_request(tx, job.payload["request_id"])
            outbox.post(tx, request.address, Reply.of(request.say("request.stuck", reference=reference)))
            notice = Reply.of(self._desk.staff_say("card.stuck", id=request.id, reference=reference))
            outbox.tell_staff(tx, StaffLetter(reply=notice, request_id=request.id, also_in_channel=True))


def _lane_of(incoming: Message | Click | Command) -> str:
    """A click on a request goes to that request's lane, so no conversation or model is ever in its way."""
    if isinstance(incoming, Command):
        return f"command:{incoming.sender.user}"
    if isinstance(incoming, Click) and incoming.action.verb in RENTERS_REQUEST_VERBS | STAFF_VERBS:
        return ledger.lane_of(incoming.action.argument[:100])
    return conversations.lane_of(incoming.conversation)
