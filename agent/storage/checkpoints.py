"""LangGraph's checkpoints: in a file beside a SQLite database, or in the MySQL database itself."""

import sqlite3
from pathlib import Path
from typing import Any, Protocol, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, Checkpoint, empty_checkpoint
from langgraph.checkpoint.mysql.pymysql import PyMySQLSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from sqlalchemy import text

from agent.errors import UserError
from agent.storage.database import SQLITE_BUSY_SECONDS, SQLITE_PRAGMAS, Database, collation_fix, loosely_collated_tables
from agent.storage.migrations import schema_lock
from agent.storage.schema import MYSQL_CHECKPOINT_TABLES

_CHANNEL = "saved"


class Checkpoints(Protocol):
    @property
    def saver(self) -> BaseCheckpointSaver[str]: ...

    def drop_older(self, thread_id: str, checkpoint_id: str) -> None:
        """Delete a thread's checkpoints from before this one. The savers can only delete a whole thread."""

    def close(self) -> None: ...


def open_checkpoints(database: Database) -> Checkpoints:
    return _InFile(database) if database.is_sqlite else _InMySQL(database)


def checkpoint_file(database: Database) -> Path:
    return Path(f"{database.url.database}.checkpoints")


def read_checkpoint(checkpoints: Checkpoints, thread_id: str, checkpoint_id: str | None) -> Checkpoint:
    """An empty one, if there is none."""
    found = checkpoints.saver.get(_place(thread_id, checkpoint_id=checkpoint_id)) if checkpoint_id else None
    return found or empty_checkpoint()


def saved_in(checkpoint: Checkpoint) -> dict[str, Any]:
    return dict(checkpoint["channel_values"].get(_CHANNEL, {}))


def write_checkpoint(checkpoints: Checkpoints, thread_id: str, saved: dict[str, Any], *, after: Checkpoint) -> str:
    """Save what a thread remembers, and give the new checkpoint's id.

    It is for a graph that never pauses. Compiled with the saver, that would start a thread and draw up a checkpoint at
    every step, only to keep the last.
    """
    saver, checkpoint = checkpoints.saver, empty_checkpoint()
    version = saver.get_next_version(cast("str | None", after["channel_versions"].get(_CHANNEL)), None)
    checkpoint["channel_values"], checkpoint["channel_versions"] = {_CHANNEL: saved}, {_CHANNEL: version}
    saver.put(_place(thread_id), checkpoint, {"source": "update"}, checkpoint["channel_versions"])
    return checkpoint["id"]


def copy_checkpoint(source: Checkpoints, target: Checkpoints, thread_id: str, checkpoint_id: str) -> None:
    if saved := source.saver.get_tuple(_place(thread_id, checkpoint_id=checkpoint_id)):
        target.saver.put(_place(thread_id), saved.checkpoint, saved.metadata, saved.checkpoint["channel_versions"])


def _place(thread_id: str, **within: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread_id, "checkpoint_ns": "", **within}}


class _InFile:
    def __init__(self, database: Database) -> None:
        path = checkpoint_file(database)
        self._connection = sqlite3.connect(path, timeout=SQLITE_BUSY_SECONDS, check_same_thread=False)
        self.saver = SqliteSaver(self._connection)
        try:
            with database.write():  # Only as a lock, against another process that sets up the same file.
                self.saver.setup()
        except sqlite3.DatabaseError as error:
            self._connection.close()
            raise UserError(f"Can't open the checkpoints in {path}: {error}. Restore a backup.") from error
        self._connection.executescript(SQLITE_PRAGMAS)

    def drop_older(self, thread_id: str, checkpoint_id: str) -> None:
        with self.saver.cursor() as cursor:
            cursor.execute(
                "DELETE FROM checkpoints WHERE thread_id = ? AND checkpoint_id < ?", (thread_id, checkpoint_id)
            )
            cursor.execute("DELETE FROM writes WHERE thread_id = ? AND checkpoint_id < ?", (thread_id, checkpoint_id))

    def close(self) -> None:
        self._connection.close()


class _InMySQL:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.saver = PyMySQLSaver(database.engine.raw_connection)
        with database.read() as connection, schema_lock(connection):
            self.saver.setup()
            # The saver takes the database's collation, under which thread "A" would read thread "a".
            for table in set(loosely_collated_tables(connection)) & set(MYSQL_CHECKPOINT_TABLES):
                connection.execute(text(collation_fix(table)))

    def drop_older(self, thread_id: str, checkpoint_id: str) -> None:
        keys = {"thread": thread_id, "kept": checkpoint_id}
        with self._database.write() as tx:
            tx.execute(text("DELETE FROM checkpoints WHERE thread_id = :thread AND checkpoint_id < :kept"), keys)
            tx.execute(text("DELETE FROM checkpoint_writes WHERE thread_id = :thread AND checkpoint_id < :kept"), keys)
            # Values are stored apart, by channel and version, and versions only rise.
            tx.execute(
                text(
                    "DELETE b FROM checkpoint_blobs b JOIN checkpoints c ON c.thread_id = b.thread_id "
                    "WHERE b.thread_id = :thread AND c.checkpoint_id = :kept AND b.version < "
                    "JSON_UNQUOTE(JSON_EXTRACT(c.checkpoint, CONCAT('$.channel_versions.\"', b.channel, '\"')))"
                ),
                keys,
            )

    def close(self) -> None:
        """The saver borrows the database's connections, and has none of its own."""
