"""Connections, and the one kind of write transaction."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

import pymysql
from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import mysql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.sql.dml import Insert

from agent.errors import UserError
from agent.storage.migrations import migrate
from agent.storage.schema import MYSQL_CHECKPOINT_TABLES, metadata

# Long enough to outwait another process's import.
SQLITE_BUSY_SECONDS = 60
# One connection for each worker, and some for the listeners. The last one used comes first, with its cache still warm.
POOL = {"pool_size": 8, "max_overflow": 40, "pool_use_lifo": True}
URL_FORMS = "sqlite:///house-agent.sqlite or mysql+pymysql://user:password@host/database"
SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR")
# Too many connections, shutting down, lock timeout, deadlock, killed, and the ways in which a connection is lost.
MYSQL_OUTAGES = frozenset({1040, 1053, 1205, 1213, 1317, 1927, 2002, 2003, 2006, 2013, 4031})
# Fold the write-ahead log back at 400 kB, shrink it after an import, and overwrite what a renter had deleted.
SQLITE_PRAGMAS = "PRAGMA wal_autocheckpoint = 100; PRAGMA journal_size_limit = 500000; PRAGMA secure_delete = ON;"

Transaction = Connection
"""For code that hands one on and runs no SQL itself."""


class Database:
    """A migrated SQLite or MySQL database."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(self.url) if self.is_sqlite else _mysql_engine(self.url)
        # SQLite's waiting writers sleep and retry. Queueing them here is fairer and faster; the database still decides.
        self._turn: AbstractContextManager[Any] = threading.Lock() if self.is_sqlite else nullcontext()
        try:
            migrate(self.engine)
        except (DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            raise UserError(f"Can't open the database {self.url}: {cause}. Check DATABASE_URL.") from error

    def read(self) -> Connection:
        """A connection to use in a `with` block. Each statement sees what was committed before it."""
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction in which a row read `FOR UPDATE` stays as read until the commit.

        SQLite ignores `FOR UPDATE`, so there the whole database is locked from the start. Keep these short and never
        nest them: none may span a model call, a Slack call or a graph run.
        """
        with self._turn, self.engine.begin() as tx:
            if self.is_sqlite:
                tx.exec_driver_sql("BEGIN IMMEDIATE")
            yield tx

    def close(self) -> None:
        self.engine.dispose()


def insert_if_new(tx: Connection, table: Table, **values: Any) -> None:
    """Insert a row, unless one of its unique keys is taken."""
    tx.execute(_insert_unless_taken(tx.dialect.name, table), values)


@cache
def _insert_unless_taken(dialect: str, table: Table) -> Insert:
    if dialect == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    # INSERT IGNORE would also hide every other error.
    return mysql.insert(table).on_duplicate_key_update({key.name: key for key in table.primary_key})


def loosely_collated_tables(connection: Connection) -> list[str]:
    """Those of our MySQL tables in which "A" equals "a"."""
    if connection.dialect.name == "sqlite":
        return []
    loose = connection.exec_driver_sql(
        "SELECT table_name FROM information_schema.tables "
        "WHERE table_schema = DATABASE() AND table_collation <> 'utf8mb4_bin' ORDER BY table_name"
    )
    return [name for name in loose.scalars() if name in metadata.tables or name in MYSQL_CHECKPOINT_TABLES]


def collation_fix(table: str) -> str:
    return f"ALTER TABLE {table} CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_bin"


def is_outage(error: BaseException) -> bool:
    """Whether the database is away or busy, so that the same work may succeed later."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, sqlite3.OperationalError):
        return cause.sqlite_errorname.startswith(SQLITE_OUTAGES)
    if isinstance(cause, pymysql.OperationalError):
        return cause.args[0] in MYSQL_OUTAGES
    return isinstance(cause, pymysql.InterfaceError | PoolTimeout)


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError) as error:
        raise UserError(f"DATABASE_URL is not a database URL. Write it as {URL_FORMS}.") from error
    if url.drivername not in ("sqlite", "sqlite+pysqlite", "mysql+pymysql"):
        raise UserError(f"DATABASE_URL can't start with {url.drivername}://. Write it as {URL_FORMS}.")
    if url.database in (None, "", ":memory:"):
        raise UserError(f"DATABASE_URL names no file or database. Write it as {URL_FORMS}.")
    return url


def sqlite_file(text: str) -> Path | None:
    url = parse_url(text)
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def _to_json(value: object) -> str:
    return to_json(value).decode()


def _sqlite_engine(url: URL) -> Engine:
    folder = Path(str(url.database)).parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Can't create the folder {folder}: {error.strerror}. Check DATABASE_URL.") from error
    engine = create_engine(
        url,
        connect_args={"timeout": SQLITE_BUSY_SECONDS},
        json_serializer=_to_json,
        json_deserializer=from_json,
        hide_parameters=True,
        **POOL,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # `Database.write` begins transactions itself.
        connection.executescript(f"PRAGMA foreign_keys = ON; {SQLITE_PRAGMAS}")

    return engine


def _mysql_engine(url: URL) -> Engine:
    return create_engine(
        url.update_query_dict({"charset": "utf8mb4"}),
        # At MySQL's default level, a read after a lock still sees the snapshot from before it.
        isolation_level="READ COMMITTED",
        pool_pre_ping=True,
        json_serializer=_to_json,
        json_deserializer=from_json,
        hide_parameters=True,
        **POOL,
    )
