"""The `house-agent` command."""

import sys

import typer

from agent.errors import UserError
from bot.commands.chat import chat
from bot.commands.demo import demo
from bot.commands.doctor import doctor
from bot.commands.export import export
from bot.commands.importing import import_listings
from bot.commands.jobs import jobs
from bot.commands.run import run
from bot.commands.storage import backup, move_to, restore

app = typer.Typer(
    help="A Slack bot that finds renters a flat, and books it when staff approve.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


app.command()(demo)
app.command()(run)
app.command()(chat)
app.command("import")(import_listings)
app.command()(export)
app.command()(doctor)
app.command()(backup)
app.command()(restore)
app.command()(move_to)
app.add_typer(jobs, name="jobs")


def main() -> None:
    try:
        app(prog_name="house-agent")
    except UserError as error:
        typer.echo(error, err=True)
        sys.exit(1)
