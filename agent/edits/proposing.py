"""Putting an edit or a sensitive read before staff."""

from sqlalchemy import Connection

from agent import outbox
from agent.approvals import asking, ledger
from agent.approvals.request import Desk, Request
from agent.edits import showing
from agent.edits.changes import Edit
from agent.edits.kinds import EDIT, SENSITIVE_READ, Lookup
from agent.ids import new_id
from agent.outbox import StaffLetter
from agent.replies import Part, Reply, Text
from agent.wording.formats import clip

Proposal = Edit | Lookup

MAX_WORDS = 1000
# A message has room for this even if Slack's escapes double it. Past the last post, there is only the file.
POST_SIZE, MAX_POSTS = 2400, 8


def propose(tx: Connection, desk: Desk, proposal: Proposal, *, staff: str, words: str | None) -> list[Part]:
    """Raise its card, unless the same is already waiting. Gives what to tell the one who asked."""
    say = desk.staff_say
    request = Request(
        id=new_id("R"),
        kind=EDIT if isinstance(proposal, Edit) else SENSITIVE_READ,
        requester=staff,  # With no channel: the outcome goes to their DM, wherever they typed the command.
        language=say.language,
        payload=proposal.payload if isinstance(proposal, Edit) else proposal.model_dump(mode="json"),
        words=words and clip(words, MAX_WORDS),
        asked_at=desk.office.now(),
    )
    summary = desk.summary(request, say)
    if twin := next((other for other in ledger.pending_requests(tx) if _is_same(other, request)), None):
        return [Text(text=say("edit.already_waiting", summary=summary, id=twin.id))]
    asking.raise_at_once(tx, desk, request)
    parts: list[Part] = [Text(text=say(f"edit.raised_{request.kind}", summary=summary, id=request.id))]
    left_off = [proposal.sql] if proposal.sql and len(proposal.sql) > showing.SQL_ON_CARD else []
    if isinstance(proposal, Edit) and not showing.fits_card(proposal, say):
        left_off += showing.in_full(proposal, say)
        parts.append(showing.as_file(proposal, request.id))
    if left_off:
        _post_in_thread(tx, desk, request.id, "\n".join(left_off))
    return parts


def _is_same(waiting: Request, new: Request) -> bool:
    """An edit is the same whoever asks. A read is not, since its rows go to the asker."""
    return waiting.payload == new.payload and (new.kind == EDIT or waiting.requester == new.requester)


def _post_in_thread(tx: Connection, desk: Desk, request_id: str, text: str) -> None:
    """So that whoever approves can see all of it, and not only the asker."""
    outbox.refresh_card(tx, request_id)  # Ahead of the posts in their lane, so that there is a thread.
    for _ in range(MAX_POSTS):
        end = len(text) if len(text) <= POST_SIZE else text.rfind("\n", 0, POST_SIZE) + 1 or POST_SIZE
        post, text = Text(text=text[:end].rstrip(), style="code"), text[end:]
        outbox.tell_staff(tx, StaffLetter(reply=Reply.of(post), request_id=request_id))
        if not text:
            return
    rest = Reply.of(desk.staff_say("edit.rest_in_file", id=request_id))
    outbox.tell_staff(tx, StaffLetter(reply=rest, request_id=request_id))
