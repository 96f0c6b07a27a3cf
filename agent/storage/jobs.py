"""The one queue: incoming messages, approval steps, timers and outgoing posts.

It is a table, and not a broker, because a job must commit together with the booking that causes it. Jobs of one lane
run in order, and lanes run side by side. A worker holds a lane by a token with a short expiry, and its final commit
checks that token, so a worker that was given up for dead can commit nothing.
"""

import uuid
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Connection,
    Index,
    Integer,
    Row,
    String,
    Table,
    Text,
    bindparam,
    func,
    select,
    update,
)

from agent.clock import Clock, system_clock
from agent.storage.database import Database, insert_if_new
from agent.storage.schema import MYSQL_OPTIONS, Moment, metadata

# How long a dead process keeps its lanes. A living one renews them well within it.
LEASE = timedelta(seconds=10)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)

jobs = Table(
    "jobs",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("key", String(200), nullable=False, unique=True),
    Column("lane", String(200), nullable=False),
    Column("kind", String(40), nullable=False),
    Column("payload", JSON(none_as_null=True)),  # Dropped when done: only the key is needed then, to spot repeats.
    Column("status", String(16), nullable=False),  # waiting, done or set_aside
    Column("due_at", Moment, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("starts", Integer, nullable=False, default=0),
    Column("failures", Integer, nullable=False, default=0),
    Column("error", Text),
    Index("jobs_due", "status", "due_at", "lane"),
    Index("jobs_lane", "lane", "created_at"),
    **MYSQL_OPTIONS,
)

lanes = Table(
    "lanes",
    metadata,
    Column("name", String(200), primary_key=True),
    Column("token", String(32)),
    Column("free_at", Moment, nullable=False),  # When a lease ends, or a pause before a retry.
    **MYSQL_OPTIONS,
)

# Every message passes through these twice, and building a statement costs more than running it.
_THIS_LANE = lanes.c.name == bindparam("lane")
_IS_DUE = (jobs.c.status == "waiting") & (jobs.c.due_at <= bindparam("due_by"))
_IS_BUSY = select(lanes.c.name).where(lanes.c.name == jobs.c.lane, lanes.c.free_at > bindparam("now")).exists()
_HEADS = select(func.min(jobs.c.id).label("id")).where(_IS_DUE, ~_IS_BUSY).group_by(jobs.c.lane).subquery()
_READY = select(jobs.c.lane, jobs.c.kind).join(_HEADS, _HEADS.c.id == jobs.c.id).order_by(jobs.c.id)
_READY_BUT = _READY.where(jobs.c.kind.not_in(bindparam("kinds", expanding=True)))
_THESE_LANES = lanes.c.name.in_(bindparam("lanes", expanding=True))
_COUNT_LANES = select(func.count()).where(_THESE_LANES)
_TAKE_LANES = update(lanes).where(_THESE_LANES, lanes.c.free_at <= bindparam("now"))
_IS_TAKEN = (lanes.c.name == jobs.c.lane) & _THESE_LANES & (lanes.c.token == bindparam("held"))
_OUR_HEADS = select(func.min(jobs.c.id).label("id")).where(_IS_DUE, _IS_TAKEN).group_by(jobs.c.lane).subquery()
_NEXT_JOBS = select(jobs).join(_OUR_HEADS, _OUR_HEADS.c.id == jobs.c.id).order_by(jobs.c.id)
_START_JOBS = update(jobs).where(jobs.c.id.in_(bindparam("ids", expanding=True))).values(starts=jobs.c.starts + 1)
_LEAVE_LANE = update(lanes).where(_THIS_LANE, lanes.c.token == bindparam("held")).values(token=None)
_CHANGE_JOB = update(jobs).where(jobs.c.id == bindparam("job"))
_ARRIVALS = select(func.count()).where(
    jobs.c.lane == bindparam("lane"), jobs.c.created_at.between(bindparam("since"), bindparam("until"))
)


class LeaseLost(Exception):
    """Another worker has taken over the lane, and the job with it."""


def enqueue(
    tx: Connection,
    kind: str,
    payload: Mapping[str, Any],
    *,
    lane: str,
    key: str | None = None,
    due_at: datetime = LONG_AGO,
) -> None:
    """Add a job, unless one with this key was added before. A job that isn't due yet doesn't hold up its lane."""
    insert_if_new(
        tx,
        jobs,
        key=key or uuid.uuid4().hex,
        lane=lane,
        kind=kind,
        payload=payload,
        status="waiting",
        due_at=due_at,
        created_at=system_clock(),
    )


def is_waiting(connection: Connection, key: str) -> bool:
    return connection.scalar(select(jobs.c.id).where(jobs.c.key == key, jobs.c.status == "waiting")) is not None


def has_waiting(connection: Connection, lane: str) -> bool:
    return (
        connection.scalar(select(jobs.c.id).where(jobs.c.status == "waiting", jobs.c.lane == lane).limit(1)) is not None
    )


@dataclass
class Job:
    """A job, while a worker holds its lane."""

    id: int
    key: str
    lane: str
    kind: str
    payload: dict[str, Any]
    created_at: datetime
    failures: int
    is_retry: bool  # An earlier start may have had effects outside the database.
    token: str
    database: Database = field(repr=False)
    on_settled: Callable[[], None] = field(default=lambda: None, repr=False)
    is_settled: bool = False

    @contextmanager
    def commit(self) -> Iterator[Connection]:
        """The transaction that finishes the job. What is written in it happens exactly once."""
        with self._settling(status="done", payload=None) as tx:
            yield tx

    @contextmanager
    def set_aside(self, error: str) -> Iterator[Connection]:
        """The transaction that gives the job up, so that its lane goes on."""
        with self._settling(status="set_aside", error=error, failures=self.failures + 1) as tx:
            yield tx

    @contextmanager
    def hand_over(self, kind: str) -> Iterator[Connection]:
        """The transaction that makes it a job of another kind. It keeps its place in its lane."""
        with self._settling(kind=kind) as tx:
            yield tx

    def retry_in(self, seconds: float, *, error: str | None = None) -> None:
        """Pause the whole lane, which keeps its order. With an `error`, this counts as a failure."""
        with self._settling(pause=timedelta(seconds=seconds), error=error, failures=self.failures + bool(error)):
            pass

    @contextmanager
    def _settling(self, pause: timedelta | None = None, **values: Any) -> Iterator[Connection]:
        free_at = system_clock() + pause if pause else LONG_AGO
        with self.database.write() as tx:
            if not tx.execute(_LEAVE_LANE, {"lane": self.lane, "held": self.token, "free_at": free_at}).rowcount:
                raise LeaseLost(self.lane)
            tx.execute(_CHANGE_JOB, {"job": self.id, **values})
            yield tx
        self.is_settled = True
        self.on_settled()


class Queue:
    """Jobs fall due by the clock given. Leases run on the system's, which the processes must roughly share."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def ready_lanes(self, *, except_kinds: Sequence[str] = ()) -> list[tuple[str, str]]:
        """Each free lane that has a job due, with that job's kind, oldest first."""
        values = {"due_by": self._clock(), "now": system_clock(), "kinds": except_kinds}
        with self._database.read() as connection:
            return [(lane, kind) for lane, kind in connection.execute(_READY_BUT if except_kinds else _READY, values)]

    def claim(self, lane: str) -> Job | None:
        """Take the lane and its next job, unless someone else was quicker."""
        return next(iter(self.claim_each([lane])), None)

    def claim_each(self, names: Collection[str]) -> list[Job]:
        """Many in one transaction, which costs little more than one."""
        token, names = uuid.uuid4().hex, sorted(names)
        with self._database.write() as tx:
            if tx.execute(_COUNT_LANES, {"lanes": names}).scalar_one() < len(names):
                for name in names:  # All of them, since processes that lock rows in one order can't deadlock.
                    insert_if_new(tx, lanes, name=name, free_at=LONG_AGO)
            now = system_clock()
            lease = {"lanes": names, "now": now, "token": token, "free_at": now + LEASE}
            taken = tx.execute(_TAKE_LANES, lease).rowcount
            rows = tx.execute(_NEXT_JOBS, {"lanes": names, "held": token, "due_by": self._clock()}).all()
            if taken > len(rows):  # Only our own are touched, or another's row would be locked out of order.
                ours = tx.scalars(select(lanes.c.name).where(lanes.c.name.in_(names), lanes.c.token == token))
                for name in set(ours) - {row.lane for row in rows}:
                    tx.execute(_LEAVE_LANE, {"lane": name, "held": token, "free_at": LONG_AGO})
            if rows:
                tx.execute(_START_JOBS, {"ids": [row.id for row in rows]})
        return [self._job(row, token) for row in rows]

    def _job(self, row: Row[Any], token: str) -> Job:
        return Job(
            id=row.id,
            key=row.key,
            lane=row.lane,
            kind=row.kind,
            payload=row.payload,
            created_at=row.created_at,
            failures=row.failures,
            is_retry=row.starts > 0,
            token=token,
            database=self._database,
        )

    def arrivals(self, job: Job, window: timedelta) -> int:
        """How many jobs came to its lane in the time up to it, itself included."""
        period = {"lane": job.lane, "since": job.created_at - window, "until": job.created_at}
        with self._database.read() as connection:
            return connection.execute(_ARRIVALS, period).scalar_one()

    def renew(self, held: Collection[Job]) -> None:
        ours = lanes.c.name.in_([job.lane for job in held]) & lanes.c.token.in_([job.token for job in held])
        with self._database.write() as tx:
            tx.execute(update(lanes).where(ours).values(free_at=system_clock() + LEASE))
