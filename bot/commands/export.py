"""`house-agent export`"""

import sys
from contextlib import closing
from typing import Annotated, Literal

import typer


def export(
    table: Annotated[Literal["listings", "requests", "bookings", "audit"], typer.Argument(help="The table to write.")],
    file_format: Annotated[Literal["csv", "jsonl"], typer.Option("--format", help="CSV opens in Excel.")] = "csv",
) -> None:
    """Write a table to standard output."""
    from agent.exporting import write_rows
    from agent.exports import columns_of, rows_of
    from agent.storage.database import Database
    from bot.settings import load_settings

    settings = load_settings()
    with closing(Database(settings.database_url)) as database:
        write_rows(rows_of(database, table, settings.timezone), columns_of(table), file_format, sys.stdout.buffer)
