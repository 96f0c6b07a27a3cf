"""The two kinds of request: an edit of listings, and a read of contact details."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel
from sqlalchemy import Connection

from agent.actions import Verb
from agent.approvals.request import Applied, Kind, Obstacle, Preview, Request, Status
from agent.edits import showing, writing
from agent.edits.changes import Edit
from agent.listings.importing.values.privacy import mask
from agent.office import Office
from agent.replies import Choice, Text, buttons, choice
from agent.sql import judge
from agent.sql.running import Rows, run
from agent.sql.tabulating import table_parts
from agent.sql.verdicts import MAX_ROWS, Read, Refusal
from agent.storage.database import Database
from agent.wording import Wording
from agent.wording.formats import clip, dotted, listed

EDIT, SENSITIVE_READ = "edit", "sensitive_read"


@dataclass
class EditOfListings(Kind):
    may_decide_own: bool = True
    is_by_renter: bool = False

    def preview(self, request: Request, say: Wording) -> Preview:
        edit = Edit.of(request)
        count, ids = len(edit.changes), clip(listed(say, (change.id for change in edit.changes)), 60)
        title = say("edit.undo_title" if edit.undoes else "edit.title", count=count, id=edit.undoes)
        return Preview(
            title=dotted(title, edit.revises and say("edit.revises", id=edit.revises)),
            summary=say("edit.undo_summary" if edit.undoes else "edit.summary", ids=ids),
            body=showing.brief(edit, say),
            effect=say("edit.effect", count=count),
        )

    def apply(self, tx: Connection, request: Request) -> Applied:
        edit, say = Edit.of(request), request.say
        try:
            writing.write(tx, edit, request.id)
        except Refusal as refusal:
            raise Obstacle(refusal.worded) from None
        done = say("edit.done", summary=self.preview(request, say).summary, count=len(edit.changes))
        changes = {change.id: change.fields for change in edit.changes}
        return Applied([done, buttons(_undo(request, say))], {"changes": changes, "undoes": edit.undoes})

    def follow_ups(self, request: Request, say: Wording) -> Sequence[Choice]:
        if request.status is Status.APPROVED:
            return [_undo(request, say)]
        can_revise = request.status is Status.REJECTED and request.reason and Edit.of(request).sql
        return [choice(say("edit.revise"), Verb.REVISE, request.id)] if can_revise else []


def _undo(request: Request, say: Wording) -> Choice:
    return choice(say("edit.undo"), Verb.UNDO, request.id)


class Lookup(BaseModel, frozen=True):
    """What a sensitive read freezes. Its rows are never stored with it."""

    sql: str
    private: tuple[str, ...]


@dataclass
class SensitiveRead(Kind):
    database: Database
    office: Office
    may_decide_own: bool = True
    is_by_renter: bool = False

    def preview(self, request: Request, say: Wording) -> Preview:
        lookup = Lookup.model_validate(request.payload)
        columns = listed(say, lookup.private)
        return Preview(
            title=say("edit.read_title"),
            summary=say("edit.read_summary", columns=clip(columns, 80)),
            body=[showing.sql_part(lookup.sql), Text(text=say("edit.read_reaches", columns=columns))],
            effect=say("edit.read_effect", count=MAX_ROWS),
        )

    def stage(self, request: Request) -> Callable[[Connection], Applied]:
        rows = self._rows(Lookup.model_validate(request.payload))
        return lambda _tx: self._hand_over(request, rows)

    def _rows(self, lookup: Lookup) -> Rows | None:
        """None if it fails. The cause is dropped, because a database's error may quote a value, and cards show it."""
        try:
            read = judge(lookup.sql, "staff", dialect=self.database.engine.name, today=self.office.now().date())
            if isinstance(read, Read) and read.private == lookup.private:
                return run(self.database, read.query)
            return None
        except Refusal:
            return None

    def _hand_over(self, request: Request, rows: Rows | None) -> Applied:
        if rows is None:
            raise Obstacle(lambda say: say("edit.read_failed"))
        say = request.say
        news = [say("edit.read_done", id=request.id), *table_parts(rows, say, name=request.id)]
        return Applied(news, {**request.payload, "sql": mask(request.payload["sql"]), "rows": len(rows.rows)})
