"""`house-agent backup`, `restore` and `move-to`"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from agent.errors import UserError


def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")]) -> None:
    """Save a SQLite database and its checkpoints to one file. The bot may be running."""
    from agent import operations
    from bot.settings import open_database

    with open_database(must_exist=True) as database:
        operations.back_up(database, file)
    typer.echo(f"Backed up to {file}")


def restore(file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")]) -> None:
    """Replace the SQLite database with a backup, after backing up what it held."""
    from agent import operations
    from bot.settings import load_settings

    replaced = operations.restore(load_settings().database_url, file)
    typer.echo(f"Restored {file}. What it replaced is in {replaced}")


def move_to(
    url: Annotated[str, typer.Argument(help="An empty database: mysql+pymysql://user:password@host/name")],
) -> None:
    """Copy the office to MySQL, pending cards and conversations included. Stop the bot first."""
    from agent import operations
    from agent.storage.database import Database
    from bot.settings import open_database

    if not url.startswith("mysql+pymysql://"):
        raise UserError("Give the MySQL database to move to, as mysql+pymysql://user:password@host/name.")
    with open_database(must_exist=True) as source, closing(Database(url)) as target:
        copied = operations.move(source, target)
    typer.echo("\n".join(f"{table}: {rows:,}" for table, rows in copied.items() if rows))
    typer.echo(f"Copied to {target.url}. Set DATABASE_URL to it, and start the bot.")
