"""Reading requests, and the one function that changes their status."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from agent import outbox
from agent.approvals.request import OPEN, UNDER_WAY, Desk, Request, Status
from agent.approvals.tables import audit, requests
from agent.storage.jobs import enqueue

ADVANCE = "advance_request"
SYSTEM = "house-agent"  # The actor of what nobody clicked for.


def lane_of(request_id: str) -> str:
    return f"request:{request_id}"


def get_request(connection: Connection, request_id: str, *, lock: bool = False) -> Request | None:
    query = select(requests).where(requests.c.id == request_id)
    row = connection.execute(query.with_for_update() if lock else query).mappings().first()
    return Request.model_validate(dict(row)) if row else None


def require_request(connection: Connection, request_id: str, *, lock: bool = False) -> Request:
    """For an id that a job or a booking holds. Only drafts are ever deleted, so it can't be missing."""
    request = get_request(connection, request_id, lock=lock)
    if request is None:
        raise LookupError(f"No request {request_id}")
    return request


def requests_of(connection: Connection, user: str, statuses: Collection[Status]) -> list[Request]:
    return _find(connection, (requests.c.requester == user) & requests.c.status.in_(statuses))


def pending_requests(connection: Connection) -> list[Request]:
    return _find(connection, requests.c.status == Status.PENDING)


def rivals(connection: Connection, desk: Desk, request: Request) -> list[Request]:
    """The open requests that can't be granted together with this one."""
    if request.listing_id is None:
        return []
    same_flat = (requests.c.listing_id == request.listing_id) & requests.c.status.in_(OPEN)
    return [
        other
        for other in _find(connection, same_flat & (requests.c.id != request.id))
        if desk.kind(request).rules_out(request, other) or desk.kind(other).rules_out(other, request)
    ]


def add_draft(tx: Connection, draft: Request) -> None:
    """A person has one draft at a time, so an old confirm button can't send what they have since changed."""
    drop_drafts(tx, draft.requester)
    add_request(tx, draft)


def add_request(tx: Connection, request: Request) -> None:
    tx.execute(insert(requests), request.model_dump())


def drop_drafts(tx: Connection, user: str) -> None:
    tx.execute(delete(requests).where(requests.c.requester == user, requests.c.status == Status.DRAFT))


def drop_old_drafts(tx: Connection, before: datetime) -> None:
    tx.execute(delete(requests).where(requests.c.status == Status.DRAFT, requests.c.asked_at < before))


def move(
    tx: Connection,
    desk: Desk,
    request: Request,
    to: Status,
    *,
    actor: str,
    action: str | None,
    detail: Mapping[str, Any] | None = None,
    **values: Any,
) -> Request | None:
    """Change a request's status, or return None if it is no longer in the one that it was read in.

    This conditional UPDATE picks the one winner of every race. The audit entry, the graph's next step and the
    redrawing of the cards commit with it.
    """
    unchanged = (requests.c.id == request.id) & (requests.c.status == request.status)
    if not tx.execute(update(requests).where(unchanged).values(status=to, **values)).rowcount:
        return None
    moved = request.model_copy(update={"status": to, **values})
    if action:
        record(tx, desk, request.id, actor=actor, action=action, detail=detail)
    enqueue(tx, ADVANCE, {"request_id": request.id}, lane=lane_of(request.id))
    if request.status is not Status.DRAFT:  # A first card is for the graph to raise.
        outbox.refresh_card(tx, request.id)
    if request.status in OPEN:
        for rival in rivals(tx, desk, request):
            outbox.refresh_card(tx, rival.id)
    if to not in UNDER_WAY:
        desk.kind(request).tidy(tx, moved)
    return moved


def amend(tx: Connection, request_id: str, **values: Any) -> None:
    """Change what is neither status nor terms."""
    tx.execute(update(requests).where(requests.c.id == request_id).values(values))


def record(
    tx: Connection, desk: Desk, request_id: str, *, actor: str, action: str, detail: Mapping[str, Any] | None = None
) -> None:
    entry = {"at": desk.office.now(), "actor": actor, "action": action, "request_id": request_id, "detail": detail}
    tx.execute(insert(audit), entry)


def erase_personal_details(tx: Connection, user: str) -> None:
    """Take a person's words, phone and notes off their requests, and off the cards."""
    drop_drafts(tx, user)
    for request in _find(tx, requests.c.requester == user):
        amend(tx, request.id, words=None, phone=None, note=None, zone=None)
        if request.words or request.phone or request.note:
            outbox.refresh_card(tx, request.id)


def _find(connection: Connection, where: ColumnElement[bool]) -> list[Request]:
    rows = connection.execute(select(requests).where(where).order_by(requests.c.asked_at, requests.c.id))
    return [Request.model_validate(dict(row)) for row in rows.mappings()]
