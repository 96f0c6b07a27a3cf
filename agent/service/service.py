"""The agent, put together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from sqlalchemy.exc import DBAPIError

from agent import outbox
from agent.actions import RENTERS_REQUEST_VERBS, Action
from agent.approvals import ledger, views
from agent.approvals.request import Desk, Request
from agent.graphs.answer import Answerer
from agent.incoming import Click, Command, Directory, Message
from agent.language.chat_model import ChatModel
from agent.office import Office
from agent.replies import Reply
from agent.service import clicks, forms, home
from agent.service.apologies import apologise
from agent.service.background import Background
from agent.service.commands import Commands
from agent.service.conversations import Conversations
from agent.service.errand import Answer, Direct
from agent.service.housekeeping import Housekeeping
from agent.service.inbox import POOLS, Inbox
from agent.service.kinds import kinds_of_request
from agent.service.knowledge import Knowledge
from agent.storage.checkpoints import open_checkpoints
from agent.storage.database import Database
from agent.storage.jobs import Job, Queue
from agent.storage.upkeep import backlog
from agent.storage.workers import Handler, Workers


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
        self._desk = Desk(office, kinds_of_request(database, office))
        self._checkpoints = open_checkpoints(database)
        self._knowledge = Knowledge(model)
        answerer = Answerer(database, self._desk, model)
        self._conversations = Conversations(
            database, self._checkpoints, self._desk, directory, self._knowledge, answerer
        )
        commands = Commands(database, self._desk, directory, self._knowledge, answerer)
        self._inbox = Inbox(database, self._desk, directory, self._conversations, commands)

    def close(self) -> None:
        self._checkpoints.close()

    def receive(self, incoming: Message | Click | Command, key: str) -> None:
        """Store it for the workers. Once this returns, it will be answered. A repeat of the key is dropped."""
        self._inbox.store(incoming, key)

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

    def workers(self, deliveries: Mapping[str, Handler], *, before_job: Callable[[], None] = lambda: None) -> Workers:
        """Workers for every kind of job, given a handler for each kind of `Delivery`."""
        housekeeping = Housekeeping(self.database, self._checkpoints)
        handlers = {
            **self._inbox.handlers(),
            **Background(self.database, self._checkpoints, self._desk, self._knowledge).handlers(),
            **housekeeping.handlers(),
            **deliveries,
        }
        housekeeping.schedule()
        with self.database.read() as connection:
            self._knowledge.current(connection)  # So that the first renter doesn't wait for it.
        return Workers(
            Queue(self.database, self._desk.office.clock),
            handlers,
            pools=POOLS,
            apologise=partial(apologise, self._desk),
            before_job=before_job,
        )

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
