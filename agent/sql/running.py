"""The second guard: a connection on which the database itself refuses to write, or to work for long."""

import re
import sqlite3
import time
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from agent.sql.verdicts import CTE_PREFIX, MAX_ROWS, Query, Refusal
from agent.storage.database import Database, is_outage

MAX_SECONDS = 3.0
# Characters in a whole result. Nested REPLACEs can make gigabytes of one description.
MAX_SIZE = 2_000_000
MYSQL_TIMEOUTS = (3024, 1969)  # MySQL's code, and MariaDB's.

# fmt: off
_SQLITE_FUNCTIONS = frozenset({
    "count", "sum", "total", "avg", "min", "max", "group_concat", "row_number", "rank", "dense_rank", "percent_rank",
    "ntile", "lag", "lead", "first_value", "coalesce", "nullif", "iif", "abs", "round", "floor", "ceil", "sqrt",
    "power", "like", "lower", "upper", "length", "trim", "ltrim", "rtrim", "substr", "substring", "instr", "replace",
    "date", "datetime", "julianday", "strftime", "current_timestamp", "random",
})
# fmt: on

Value = str | int | float | None


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    rows: tuple[tuple[Value, ...], ...]
    is_cut: bool = False  # There were more.
    has_times: bool = False


def run(database: Database, query: Query, *, seconds: float = MAX_SECONDS) -> Rows:
    """Raises `Refusal` if the database won't run it, or not within the time."""
    with database.read() as connection:
        connection.detach()  # Restricted as it will be, it must never go back to the pool.
        if database.is_sqlite:
            _restrict_sqlite(connection, query, seconds)
        else:
            _restrict_mysql(connection, seconds)
        try:
            return _fetch(connection, query)
        except DBAPIError as error:
            if is_outage(error):
                raise
            cause = error.orig.args if error.orig else ("",)
            if cause[0] in ("interrupted", *MYSQL_TIMEOUTS):
                raise Refusal("sql.too_slow") from None
            raise Refusal("sql.failed", cause=str(cause[-1])) from None


def _fetch(connection: Connection, query: Query) -> Rows:
    rows: list[tuple[Value, ...]] = []
    size = 0
    options = {"no_parameters": True, "stream_results": True, "max_row_buffer": 1}
    with connection.exec_driver_sql(query.text, execution_options=options) as result:
        # An unnamed output is headed with its text, in which the guard has quoted every name.
        columns = tuple(re.sub(r'["`]', "", name) for name in result.keys())  # noqa: SIM118 (it iterates over rows)
        for row in result:
            if len(rows) == MAX_ROWS:
                return Rows(columns, tuple(rows), is_cut=True, has_times=query.has_times)
            rows.append(tuple(map(_plain, row)))
            size += sum(len(value) for value in rows[-1] if isinstance(value, str))
            if size > MAX_SIZE:
                raise Refusal("sql.too_large")
    return Rows(columns, tuple(rows), has_times=query.has_times)


def _restrict_sqlite(connection: Connection, query: Query, seconds: float) -> None:
    """An authorizer, because `query_only` would yield to a PRAGMA."""
    tables = {table for table, _ in query.columns}

    def authorise(action: int, table: str | None, name: str | None, *_: str | None) -> int:
        match action:
            case sqlite3.SQLITE_READ if not name:  # As for COUNT(*).
                is_allowed = table in tables or str(table).startswith(CTE_PREFIX)
            case sqlite3.SQLITE_READ:
                is_allowed = (table, name) in query.columns
            case sqlite3.SQLITE_FUNCTION:
                is_allowed = name in _SQLITE_FUNCTIONS
            case _:
                is_allowed = action == sqlite3.SQLITE_SELECT
        return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY

    driver: Any = connection.connection.dbapi_connection
    deadline = time.monotonic() + seconds
    driver.set_authorizer(authorise)
    driver.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
    driver.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_SIZE)


def _restrict_mysql(connection: Connection, seconds: float) -> None:
    """For the session, because START TRANSACTION READ ONLY would still allow DROP TABLE."""
    is_mariadb = getattr(connection.dialect, "is_mariadb", False)
    limit = f"max_statement_time = {seconds}" if is_mariadb else f"max_execution_time = {round(seconds * 1000)}"
    connection.exec_driver_sql("SET SESSION TRANSACTION READ ONLY")
    connection.exec_driver_sql("SET SESSION time_zone = '+00:00'")  # So that NOW() compares with stored times.
    # The mode is fixed, so that quotes and backslashes mean to the server what they meant to the guard.
    connection.exec_driver_sql(f"SET SESSION {limit}, sql_mode = 'ONLY_FULL_GROUP_BY', group_concat_max_len = 100000")


def _plain(value: Any) -> Value:
    """The same from both drivers: 3000 for 3000.0, and text for a date."""
    match value:
        case float() | Decimal():
            number = float(value)
            return int(number) if number.is_integer() and abs(number) < 2**53 else number
        case bytes():
            return value.decode(errors="replace")
        case date():
            return str(value)
    return value if value is None or isinstance(value, int) else str(value)
