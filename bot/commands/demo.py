"""`house-agent demo`"""

import tempfile
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from agent.errors import UserError
from bot.logs import start_logging
from bot.signals import stop_signal

DEFAULT_PORT = 8765
SUGGESTIONS = (
    "帮我推荐北京 3000-5000 的两室一厅",
    "明天下午3点看第一套",
    "2 bedroom in Austin under $1,800",
    "only ones that allow pets",
    "book a viewing of the first one tomorrow at 3pm",
    "/house pending",
    "/house set AUS-0006 rent 1500",
)


def demo(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help=f"{DEFAULT_PORT} by default, if free.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open the page.")] = False,
    listings: Annotated[Path | None, typer.Option(metavar="FILE", help="Import this in place of the samples.")] = None,
) -> None:
    """Run the real bot against a local Slack in your browser. Needs no token, key or server, and keeps nothing."""
    from agent.listings.importing import ImportOptions, apply_plan, plan_import
    from agent.storage.database import Database
    from bot.app import running_bot
    from bot.sandbox import Sandbox
    from bot.settings import load_settings
    from bot.slack.manifest import load_manifest
    from data import SAMPLE_FILE

    start_logging("warning")
    stop = stop_signal()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="house-agent-demo-"))
        for candidate in (DEFAULT_PORT, 0) if port is None else (port,):
            try:
                slack = stack.enter_context(Sandbox(load_manifest(), port=candidate, suggestions=SUGGESTIONS))
                break
            except OSError as error:
                if port is not None:
                    raise UserError(f"Can't listen on port {port}: {error.strerror}. Choose another --port.") from error
        settings = load_settings(
            SLACK_BOT_TOKEN=slack.bot_token,
            SLACK_APP_TOKEN=slack.app_token,
            SLACK_APPROVAL_CHANNEL=slack.staff_channel,
            SLACK_API_URL=slack.api_url,
            DATABASE_URL=f"sqlite:///{folder}/demo.sqlite",
        )
        with closing(Database(settings.database_url)) as database:
            plan = plan_import(database, listings or SAMPLE_FILE, ImportOptions())
            with database.write() as tx:
                apply_plan(tx, plan)
        stack.enter_context(running_bot(settings))
        typer.echo(f"House Agent is running at {slack.page_url}\nPress Ctrl-C to stop it.")
        if not no_browser:
            webbrowser.open(slack.page_url)
        stop.wait()
