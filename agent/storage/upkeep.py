"""The queue, as whoever runs the bot sees it: its size, what was set aside, and clearing what is finished."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, delete, func, select, update

from agent.storage.jobs import jobs, lanes

# Few enough that the write lock is soon free again.
DELETED_AT_ONCE = 2000


@dataclass(frozen=True)
class Backlog:
    due: int
    oldest_seconds: float
    set_aside: int


@dataclass(frozen=True)
class SetAside:
    id: int
    created_at: datetime
    kind: str
    lane: str
    error: str


def backlog(connection: Connection, now: datetime) -> Backlog:
    waiting = select(jobs.c.created_at, jobs.c.due_at).where(jobs.c.status == "waiting", jobs.c.due_at <= now)
    since = [max(created_at, due_at) for created_at, due_at in connection.execute(waiting)]
    given_up = connection.execute(select(func.count()).where(jobs.c.status == "set_aside")).scalar_one()
    return Backlog(len(since), max((now - min(since, default=now)).total_seconds(), 0), given_up)


def jobs_set_aside(connection: Connection) -> list[SetAside]:
    query = select(jobs.c.id, jobs.c.created_at, jobs.c.kind, jobs.c.lane, jobs.c.error)
    return [SetAside(*row) for row in connection.execute(query.where(jobs.c.status == "set_aside").order_by(jobs.c.id))]


def retry_jobs(tx: Connection, ids: Collection[int]) -> None:
    given_up = (jobs.c.status == "set_aside") & jobs.c.id.in_(ids)
    tx.execute(update(jobs).where(given_up).values(status="waiting", failures=0, error=None))


def clear_jobs(tx: Connection, status: str, before: datetime) -> bool:
    """Delete some of the old jobs of a status. A timer ages from when it fell due. True if there may be more."""
    is_old = (jobs.c.created_at < before) & (jobs.c.due_at < before)
    old = select(jobs.c.id).where(jobs.c.status == status, is_old).limit(DELETED_AT_ONCE)
    ids = list(tx.scalars(old))
    tx.execute(delete(jobs).where(jobs.c.id.in_(ids)))
    return len(ids) == DELETED_AT_ONCE


def clear_free_lanes(tx: Connection, now: datetime) -> None:
    free = lanes.c.token.is_(None) & (lanes.c.free_at < now)
    names = list(tx.scalars(select(lanes.c.name).where(free).limit(DELETED_AT_ONCE)))
    tx.execute(delete(lanes).where(lanes.c.name.in_(names), free))
