"""Brings a database to the newest schema. Processes may do so at the same moment."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import OperationalError

from agent.errors import UserError

LOCK_SECONDS = 120


class NewerDatabase(UserError):
    """Its schema is one that this version doesn't know."""


def migrate(engine: Engine, to: str = "head") -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with engine.connect() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        if current == scripts.get_current_head():
            return
        if current and current not in {script.revision for script in scripts.walk_revisions()}:
            raise NewerDatabase(
                f"The database was written by a newer House Agent (schema {current}). Upgrade House Agent to open it."
            )
        with schema_lock(connection):
            config.attributes["connection"] = connection
            command.upgrade(config, to)


@contextmanager
def schema_lock(connection: Connection) -> Iterator[None]:
    """Keep other processes from changing the schema, and commit at the end."""
    if connection.dialect.name == "sqlite":
        _use_write_ahead_log(connection)
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield
        connection.commit()
        return
    connection.rollback()  # A table that it has read stays locked against the process that it is about to wait for.
    name = "CONCAT('house-agent:', LEFT(DATABASE(), 50))"
    if not connection.scalar(text(f"SELECT GET_LOCK({name}, {LOCK_SECONDS})")):
        raise UserError("Another process has been migrating the database for two minutes. Start again when it is done.")
    try:
        yield
        connection.commit()
    finally:
        connection.execute(text(f"SELECT RELEASE_LOCK({name})"))


def _use_write_ahead_log(connection: Connection) -> None:
    """Let readers work during a write. The switch fails at once on a busy file, whatever the busy timeout."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
        else:
            return
