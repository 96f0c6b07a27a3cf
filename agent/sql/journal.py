"""The steps of each answer, so that staff can see the SQL behind it. It holds no asker, question or result."""

from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import JSON, Column, Connection, Index, String, Table, delete, insert, select

from agent.sql.verdicts import Audience
from agent.storage.schema import MYSQL_OPTIONS, Moment, metadata

KEPT_FOR = timedelta(days=30)

answer_runs = Table(
    "answer_runs",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("at", Moment, nullable=False),
    Column("audience", String(8), nullable=False),
    Column("steps", JSON, nullable=False),
    Index("answer_runs_at", "at"),
    **MYSQL_OPTIONS,
)


class Step(BaseModel, frozen=True):
    tool: str
    given: str  # The SQL, or another tool's arguments.
    outcome: str  # "ran", "proposed", "error", or the reason of a `Refusal`.


class Run(BaseModel, frozen=True):
    id: str
    at: datetime
    audience: Audience
    steps: tuple[Step, ...]


def record(tx: Connection, run: Run) -> None:
    if old := tx.scalars(select(answer_runs.c.id).where(answer_runs.c.at < run.at - KEPT_FOR).limit(100)).all():
        tx.execute(delete(answer_runs).where(answer_runs.c.id.in_(old)))  # By id, so that it locks no other rows.
    tx.execute(insert(answer_runs), run.model_dump())


def latest(connection: Connection, count: int, *, run_id: str | None = None) -> list[Run]:
    query = select(answer_runs).order_by(answer_runs.c.at.desc()).limit(count)
    rows = connection.execute(query.where(answer_runs.c.id == run_id) if run_id else query)
    return [Run.model_validate(dict(row)) for row in rows.mappings()]
