"""What `doctor` checks. One failure hides no other that can still be told."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

import agent.service  # noqa: F401 - Declares every table.
from agent.errors import UserError
from agent.language.chat_model import ChatModel
from agent.listings.store import count_listings
from agent.storage.checkpoints import open_checkpoints
from agent.storage.database import Database, collation_fix, loosely_collated_tables
from bot.settings import Settings, read_settings
from bot.slack import checks
from bot.slack.client import web_client

MODEL_FIXES = {
    401: "The server refused OPENAI_API_KEY. Set it to a valid key.",
    403: "The server does not let OPENAI_API_KEY use this model. Check the key and OPENAI_MODEL.",
    404: "The server has no such model or path. Check OPENAI_MODEL, and that OPENAI_BASE_URL ends in /v1.",
    429: "The server says that the key is over its rate limit or quota. Check the account.",
    None: "The server did not answer. Check OPENAI_BASE_URL and the network, or raise MODEL_TIMEOUT_SECONDS.",
}


@dataclass(frozen=True)
class Finding:
    subject: str
    verdict: Literal["ok", "warning", "failure"]
    text: str


class Caution(Exception):
    """The bot will run, but probably not as was meant."""


def diagnose() -> Iterator[Finding]:
    settings, problems = read_settings()
    yield from (Finding("settings", "failure", problem) for problem in problems.values())
    if not problems:
        yield Finding("settings", "ok", f"times are in {settings.timezone}")
    # A wrong address has its default, and no token or key may be sent there.
    yield from [_unchecked("Slack", "SLACK_API_URL")] if "SLACK_API_URL" in problems else _slack(settings)
    yield _examine("database", lambda: _database(settings))
    if "OPENAI_BASE_URL" in problems:
        yield _unchecked("model", "OPENAI_BASE_URL")
    else:
        yield _examine("model", lambda: _model(settings))


def _unchecked(subject: str, setting: str) -> Finding:
    return Finding(subject, "warning", f"Not checked, because that needs a working {setting}.")


def _examine(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, "ok", check())
    except Caution as caution:
        return Finding(subject, "warning", str(caution))
    except UserError as error:
        return Finding(subject, "failure", str(error))


def _slack(settings: Settings) -> Iterator[Finding]:
    client = web_client(settings.slack_bot_token, settings.slack_api_url)
    identities: list[checks.Identity] = []

    def bot_token() -> str:
        checks.check_settings(settings, "SLACK_BOT_TOKEN")
        identities.append(checks.check_bot_token(client))
        return f"the bot is {identities[0].user} in the workspace {identities[0].team}"

    def scopes() -> str:
        checks.check_scopes(identities[0])
        return "all that manifest.yml asks for"

    def app_token() -> str:
        checks.check_settings(settings, "SLACK_APP_TOKEN")
        checks.check_app_token(client, settings.slack_app_token)
        return "Socket Mode is on"

    def channel() -> str:
        checks.check_settings(settings, "SLACK_APPROVAL_CHANNEL")
        if not identities:
            raise Caution("Not checked, because that needs a working SLACK_BOT_TOKEN.")
        if not checks.check_channel(client, settings.slack_approval_channel):
            raise Caution(checks.PUBLIC_CHANNEL)
        return "private, and the bot is in it"

    yield _examine("bot token", bot_token)
    if identities:
        yield _examine("scopes", scopes)
    yield _examine("app token", app_token)
    yield _examine("staff channel", channel)


def _database(settings: Settings) -> str:
    with closing(Database(settings.database_url)) as database:
        open_checkpoints(database).close()
        with database.read() as connection:
            count, loose = count_listings(connection), loosely_collated_tables(connection)
    if loose:
        fixes = " ".join(f"{collation_fix(table)};" for table in loose)
        raise UserError(f"Some tables have a collation under which ids that differ by case are one. Run: {fixes}")
    if not count:
        raise Caution(f"{database.url} has no listings yet. Run `house-agent import FILE`.")
    return f"{database.url} has {count:,} listings"


def _model(settings: Settings) -> str:
    configured = settings.model()
    if configured is None:
        return "none is set, so the grammar reads alone and open questions are off"
    model = ChatModel(configured)
    while True:
        try:
            model.client.invoke("Answer with the one word: ready")
        except Exception as error:
            if model.learn_from(error):
                continue
            status = getattr(error, "status_code", None)
            other = f"The server answered {status}. Check OPENAI_MODEL, OPENAI_BASE_URL and the server's log."
            raise UserError(MODEL_FIXES.get(status, other)) from error
        return f"{configured.name} answered"
