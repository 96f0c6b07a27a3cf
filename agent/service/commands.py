"""`/house …`, which is for staff."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection

from agent import outbox
from agent.actions import Verb
from agent.approvals import ledger
from agent.approvals.request import Desk, Request, Status
from agent.edits import planning, showing
from agent.edits.changes import Edit
from agent.edits.kinds import EDIT
from agent.edits.proposing import Proposal, propose
from agent.edits.values import EDITABLE
from agent.graphs.answer import Answerer, Question, prompts
from agent.incoming import Command, Directory
from agent.listings.listing import Listing
from agent.listings.store import get_listing
from agent.replies import Part, Reply, Text, buttons, choice
from agent.service import home
from agent.service.clicks import wording_for
from agent.service.knowledge import Knowledge
from agent.sql import journal
from agent.sql.verdicts import Refusal
from agent.storage.database import Database
from agent.storage.jobs import Job
from agent.wording.formats import listed, short_moment

HELP_LINES = ("cards", "pending", "ask", "set", "undo", "revise", "sql", "help")
NEEDS_A_MODEL = ("ask", "revise")
RUNS_SHOWN = 3

# Only with an id: "undo yesterday's rent rise" is for the model.
ON_AN_ID = re.compile(r"(undo|revise|sql)\s+([QR]-\w+)\s*(.*)", re.IGNORECASE | re.DOTALL)
# The "to" of "rent to 900", but not that of "title To Let" or "fees to be agreed".
LINK = r"=\s*|(?-i:to)\s+(?!be\b)"
SET = re.compile(rf"set\s+(.+?)\s+({'|'.join(Listing.model_fields)})\s+(?:{LINK})?(.+)", re.IGNORECASE | re.DOTALL)
QUOTED = re.compile(r"[\"“”][^\"“”]*[\"“”]|['‘’].*['‘’]", re.DOTALL)


@dataclass(frozen=True)
class _Result:
    """What to say and which cards to raise, worked out before the transaction begins."""

    parts: tuple[Part | str | None, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    words: str | None = None  # The question that the cards quote.
    record: Callable[[Connection], None] | None = None


class Commands:
    def __init__(
        self, database: Database, desk: Desk, directory: Directory, knowledge: Knowledge, answerer: Answerer
    ) -> None:
        self._database = database
        self._desk = desk
        self._directory = directory
        self._knowledge = knowledge
        self._answerer = answerer
        self._say = desk.staff_say

    def handle(self, job: Job, command: Command) -> None:
        result, user = self._result(command), command.sender.user
        with job.commit() as tx:
            cards = [propose(tx, self._desk, each, staff=user, words=result.words) for each in result.proposals]
            if result.record:
                result.record(tx)
            outbox.whisper(tx, command.sender, Reply.of(*(part for card in cards for part in card), *result.parts))

    def _result(self, command: Command) -> _Result:
        user = command.sender.user
        is_staff = self._directory.is_staff(user)
        with self._database.read() as connection:
            if not is_staff:
                return _Result((wording_for(connection, self._desk, user)("home.for_renters"),))
            try:
                return self._route(connection, user, command.text.strip())
            except Refusal as refusal:
                return _Result((self._say("edit.refused", reason=refusal.worded(self._say)),))

    def _route(self, connection: Connection, user: str, text: str) -> _Result:
        match text.lower():
            case "" | "help" | "undo" | "revise":
                return _Result((Text(text=self._say("home.help_title"), style="strong"), self._help()))
            case "pending":
                return _Result(tuple(home.queue(connection, self._desk)))
            case "sql":
                return self._runs(connection, None)
        if found := ON_AN_ID.fullmatch(text):
            verb, target = found[1].lower(), found[2].upper()
            if verb == Verb.SQL:
                return self._runs(connection, target) if target[0] == "Q" else self._edit_in_full(connection, target)
            request = _edit_request(connection, target)
            return (
                _undo(connection, request) if verb == Verb.UNDO else self._revise(connection, user, request, found[3])
            )
        # "set the rent of 5C to 900" begins like the command, but names no listing.
        setting = SET.fullmatch(text)
        if setting and (listing := get_listing(connection, setting[1])):
            value = setting[3][1:-1] if QUOTED.fullmatch(setting[3]) else setting[3]
            edit = planning.from_field(connection, listing, setting[2].lower(), value)
            return _Result(proposals=(edit,), words=text)
        if answer := self._ask(connection, user, text):
            return answer
        if setting:
            raise Refusal("edit.no_listing", id=setting[1])
        if text.lower().split()[0] == "set":
            return _Result((self._say("edit.set_usage", fields=listed(self._say, EDITABLE)),))
        return self._without_a_model()

    def _ask(self, connection: Connection, user: str, text: str, background: str = "") -> _Result | None:
        inventory, _ = self._knowledge.current(connection)
        question = Question(
            text=text,
            user=user,
            audience="staff",
            say=self._say,
            background=background,
            connection=connection,
            inventory=inventory,
        )
        if (answered := self._answerer.answer(question)) is None:
            return None
        show_sql = choice(self._say("answer.show_sql"), Verb.SQL, answered.run.id) if answered.run.steps else None
        return _Result((*answered.outcome.parts, buttons(show_sql)), answered.outcome.proposals, text, answered.record)

    def _revise(self, connection: Connection, user: str, request: Request, wish: str) -> _Result:
        sql = Edit.of(request).sql
        if request.status is not Status.REJECTED or sql is None:
            raise Refusal("edit.not_rejected")
        reason = f"{request.reason[self._say.language] if request.reason else ''} {wish}".strip()
        if not reason:
            raise Refusal("edit.no_reason", id=request.id)
        words = "\n".join(filter(None, (request.words, self._say("request.reason", reason=reason))))
        if (result := self._ask(connection, user, words, prompts.revision(sql, reason))) is None:
            return self._without_a_model()
        revised = tuple(
            each.model_copy(update={"revises": request.id}) if isinstance(each, Edit) else each
            for each in result.proposals
        )
        return _Result(result.parts, revised, words, result.record)

    def _runs(self, connection: Connection, run_id: str | None) -> _Result:
        say, parts = self._say, []
        for run in journal.latest(connection, RUNS_SHOWN, run_id=run_id):
            when = short_moment(say, run.at, self._desk.office.zone)
            steps = (f"-- {step.tool}: {self._verdict(step)}\n{step.given}" for step in run.steps)
            parts.append(Text(text=say(f"answer.run_{run.audience}", id=run.id, when=when), style="strong"))
            parts.append(Text(text="\n".join(steps), style="code"))
        return _Result(tuple(parts) or (say("answer.no_runs", days=journal.KEPT_FOR.days),))

    def _verdict(self, step: journal.Step) -> str:
        if self._say.has(key := f"answer.step_{step.outcome}"):
            return self._say(key)
        return self._say("answer.step_refused", reason=step.outcome.rpartition(".")[2])

    def _edit_in_full(self, connection: Connection, request_id: str) -> _Result:
        edit = Edit.of(_edit_request(connection, request_id))
        return _Result((*showing.brief(edit, self._say), showing.as_file(edit, request_id)))

    def _without_a_model(self) -> _Result:
        return _Result((self._say("answer.no_model_staff"), self._help(without=NEEDS_A_MODEL)))

    def _help(self, without: tuple[str, ...] = ()) -> str:
        return "\n".join(self._say(f"home.help_{line}") for line in HELP_LINES if line not in without)


def _edit_request(connection: Connection, request_id: str) -> Request:
    request = ledger.get_request(connection, request_id)
    if request is None or request.kind != EDIT:
        raise Refusal("edit.no_such_edit", id=request_id)
    return request


def _undo(connection: Connection, request: Request) -> _Result:
    if request.status is not Status.APPROVED:
        raise Refusal("edit.not_applied")
    return _Result(proposals=(planning.undoing(connection, Edit.of(request), request.id),))
