"""`house-agent chat`"""

from datetime import datetime
from typing import Annotated

import typer

from agent.errors import UserError


def chat(
    as_json: Annotated[bool, typer.Option("--json", help="Read and write one JSON object a line.")] = False,
    now: Annotated[str | None, typer.Option(metavar="ISO-TIME", help="Fix the clock, as in 2026-03-01T09:00.")] = None,
) -> None:
    """Talk to the agent in a terminal. Requests that you confirm wait for `run` to post their cards."""
    from bot.app import open_service
    from bot.chat import Nobody, talk, talk_json
    from bot.logs import start_logging
    from bot.settings import load_settings

    settings = load_settings()
    start_logging("warning")
    fixed_time = _parse_time(now) if now else None
    if fixed_time and not fixed_time.tzinfo:
        fixed_time = fixed_time.replace(tzinfo=settings.timezone)
    with open_service(settings, settings.office(fixed_time), Nobody()) as service:
        (talk_json if as_json else talk)(service)


def _parse_time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise UserError(f"--now can't be {text!r}. Write an ISO time, such as 2026-03-01T09:00.") from None
