"""How far Slack's history has been read."""

from datetime import datetime

from sqlalchemy import Column, Connection, String, Table, select, update

from agent.storage.database import insert_if_new
from agent.storage.schema import MYSQL_OPTIONS, Moment, metadata

HEARD_UNTIL = "heard_until"

marks = Table(
    "marks",
    metadata,
    Column("name", String(40), primary_key=True),
    Column("at", Moment, nullable=False),
    **MYSQL_OPTIONS,
)


def heard_until(tx: Connection, *, default: datetime) -> datetime:
    """Every DM from before this time has been taken in. A new database starts at `default`."""
    insert_if_new(tx, marks, name=HEARD_UNTIL, at=default)
    at: datetime = tx.execute(select(marks.c.at).where(marks.c.name == HEARD_UNTIL)).scalar_one()
    return at


def mark_heard(tx: Connection, until: datetime) -> None:
    tx.execute(update(marks).where(marks.c.name == HEARD_UNTIL, marks.c.at < until).values(at=until))
