"""Which checkpoint each conversation goes on from.

A checkpoint counts only once its id is committed here, with the turn's effects. So a turn that is played again after
a crash starts where it first did, and "cheaper" is not made cheaper twice.
"""

from sqlalchemy import Column, Connection, String, Table, select, update

from agent.storage.database import insert_if_new
from agent.storage.schema import MYSQL_OPTIONS, metadata

conversations = Table(
    "conversations",
    metadata,
    Column("thread_id", String(150), primary_key=True),
    Column("checkpoint_id", String(64), nullable=False),
    **MYSQL_OPTIONS,
)


def committed_checkpoint(connection: Connection, thread_id: str) -> str | None:
    query = select(conversations.c.checkpoint_id).where(conversations.c.thread_id == thread_id)
    checkpoint_id: str | None = connection.scalar(query)
    return checkpoint_id


def commit_checkpoint(tx: Connection, thread_id: str, checkpoint_id: str) -> None:
    this = conversations.c.thread_id == thread_id
    if not tx.execute(update(conversations).where(this).values(checkpoint_id=checkpoint_id)).rowcount:
        insert_if_new(tx, conversations, thread_id=thread_id, checkpoint_id=checkpoint_id)
