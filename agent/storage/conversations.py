"""Which checkpoint each conversation goes on from.

A checkpoint counts only once its id is committed here, with the turn's effects. So a turn that is played again after
a crash starts where it first did, and "cheaper" is not made cheaper twice.
"""

from datetime import datetime

from sqlalchemy import Column, Connection, String, Table, bindparam, delete, select, update

from agent.clock import system_clock
from agent.storage.database import insert_if_new
from agent.storage.schema import MYSQL_OPTIONS, Moment, metadata

conversations = Table(
    "conversations",
    metadata,
    Column("thread_id", String(150), primary_key=True),
    Column("checkpoint_id", String(64), nullable=False),
    Column("updated_at", Moment),
    **MYSQL_OPTIONS,
)
_GET = select(conversations.c.checkpoint_id).where(conversations.c.thread_id == bindparam("thread"))
_UPDATE = update(conversations).where(conversations.c.thread_id == bindparam("thread"))


def committed_checkpoint(connection: Connection, thread_id: str) -> str | None:
    checkpoint_id: str | None = connection.scalar(_GET, {"thread": thread_id})
    return checkpoint_id


def commit_checkpoint(tx: Connection, thread_id: str, checkpoint_id: str) -> None:
    values = {"checkpoint_id": checkpoint_id, "updated_at": system_clock()}
    if not tx.execute(_UPDATE, {"thread": thread_id, **values}).rowcount:
        insert_if_new(tx, conversations, thread_id=thread_id, **values)


def idle_since(connection: Connection, before: datetime) -> list[str]:
    return list(connection.scalars(select(conversations.c.thread_id).where(conversations.c.updated_at < before)))


def is_idle(connection: Connection, thread_id: str, before: datetime) -> bool:
    idle = (conversations.c.thread_id == thread_id) & (conversations.c.updated_at < before)
    return connection.execute(select(conversations).where(idle)).first() is not None


def drop_conversation(tx: Connection, thread_id: str) -> None:
    tx.execute(delete(conversations).where(conversations.c.thread_id == thread_id))


def lane_of(thread_id: str) -> str:
    return f"chat:{thread_id}"
