"""`/house …`, which is for staff."""

from agent import outbox
from agent.approvals.request import Desk
from agent.graphs.answer import Answerer
from agent.incoming import Command, Directory
from agent.replies import Reply, Text
from agent.service import home
from agent.service.clicks import wording_for
from agent.service.conversations import Knowledge
from agent.storage.database import Database
from agent.storage.jobs import Job

HELP_LINES = ("help_cards", "help_pending", "help_help")


class Commands:
    def __init__(
        self, database: Database, desk: Desk, directory: Directory, knowledge: Knowledge, answerer: Answerer
    ) -> None:
        self._database = database
        self._desk = desk
        self._directory = directory
        self._knowledge = knowledge
        self._answerer = answerer

    def handle(self, job: Job, command: Command) -> None:
        reply = self._answer(command)
        with job.commit() as tx:
            outbox.whisper(tx, command.sender, reply)

    def _answer(self, command: Command) -> Reply:
        is_staff, say = self._directory.is_staff(command.sender.user), self._desk.staff_say
        with self._database.read() as connection:
            if not is_staff:
                return Reply.of(wording_for(connection, self._desk, command.sender.user)("home.for_renters"))
            if command.text.strip().lower() == "pending":
                return Reply.of(*home.queue(connection, self._desk))
        return Reply.of(
            Text(text=say("home.help_title"), style="strong"), "\n".join(say(f"home.{line}") for line in HELP_LINES)
        )
