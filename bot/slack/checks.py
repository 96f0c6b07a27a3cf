"""The checks of the Slack settings. Each raises `UserError` with the fix."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.web import SlackResponse

from agent.errors import UserError
from agent.storage.workers import TryLater
from bot.settings import Settings
from bot.slack.client import error_of, header, waiting_out_faults
from bot.slack.manifest import required_scopes

log = logging.getLogger(__name__)

ATTEMPTS = 6
# Without these the bot can't do its main job. Without the others, it loses one feature each.
ESSENTIAL_SCOPES = {"chat:write", "im:history", "groups:read", "groups:history"}

BOT_TOKEN = "the Bot User OAuth Token from the app's OAuth & Permissions page, which starts with xoxb-"  # noqa: S105
APP_TOKEN = "an app-level token with connections:write from the app's Basic Information page, which starts with xapp-"  # noqa: S105
CHANNEL = "the id of the private staff channel, such as C0123456789, from the foot of the channel's About tab"
PUBLIC_CHANNEL = "The staff channel is public, so anyone can join it and approve bookings. Make it private."


@dataclass(frozen=True)
class Identity:
    team: str
    user: str
    bot: str | None
    missing_scopes: frozenset[str]


def check_at_start(client: WebClient, settings: Settings) -> Identity:
    """All but the app token, whose check gives a socket URL and so is best made last."""
    check_settings(settings)
    identity = check_bot_token(client)
    check_scopes(identity, essential_only=True)
    if identity.missing_scopes:
        log.warning("Some features need scopes that the app lacks: %s", ", ".join(sorted(identity.missing_scopes)))
    if not check_channel(client, settings.slack_approval_channel):
        log.warning(PUBLIC_CHANNEL)
    return identity


def check_settings(settings: Settings, only: str | None = None) -> None:
    """What can be told without asking Slack."""
    for name, value, beginnings, wanted in (
        ("SLACK_BOT_TOKEN", settings.slack_bot_token, ("xoxb-",), BOT_TOKEN),
        ("SLACK_APP_TOKEN", settings.slack_app_token, ("xapp-",), APP_TOKEN),
        ("SLACK_APPROVAL_CHANNEL", settings.slack_approval_channel, ("C", "G"), CHANNEL),
    ):
        is_plausible = value.startswith(beginnings) and value.isascii() and value.isprintable() and " " not in value
        if only in (None, name) and not is_plausible:
            problem = "wrong" if value else "not set"
            raise UserError(f"{name} is {problem}. Set it, in .env or the environment, to {wanted}.")


def check_bot_token(client: WebClient) -> Identity:
    response = _ask(client, client.auth_test, f"Slack refused SLACK_BOT_TOKEN ({{error}}). Set it to {BOT_TOKEN}.")
    granted = header(response, "x-oauth-scopes")
    missing = required_scopes() - {scope.strip() for scope in granted.split(",")} if granted is not None else set()
    return Identity(response["team_id"], response["user_id"], response.get("bot_id"), frozenset(missing))


def check_scopes(identity: Identity, *, essential_only: bool = False) -> None:
    if missing := identity.missing_scopes & ESSENTIAL_SCOPES if essential_only else identity.missing_scopes:
        raise UserError(
            f"The Slack app lacks the scopes {', '.join(sorted(missing))}. "
            "Paste manifest.yml into its App Manifest page, and install it to the workspace again."
        )


def check_app_token(client: WebClient, app_token: str) -> str:
    """Gives a socket URL, which works once."""
    refusal = f"Slack refused SLACK_APP_TOKEN ({{error}}). Set it to {APP_TOKEN}."
    return str(_ask(client, lambda: client.apps_connections_open(app_token=app_token), refusal)["url"])


def check_channel(client: WebClient, channel: str) -> bool:
    """Gives whether the channel is private."""
    refusal = (
        "The bot is not in the channel that SLACK_APPROVAL_CHANNEL names ({error}). "
        f"Type /invite @House Agent there, or set it to {CHANNEL}."
    )
    try:
        info = _ask(client, lambda: client.conversations_info(channel=channel), refusal)["channel"]
    except UserError as error:
        # The app asks only for the scope that reads private channels, so this is how Slack says "public".
        if isinstance(cause := error.__cause__, SlackApiError) and "channels:read" in cause.response.get("needed", ""):
            raise UserError(f"{PUBLIC_CHANNEL} The bot can't read a public channel's members.") from error
        raise
    if not info.get("is_member", True) or info.get("is_archived"):
        raise UserError(refusal.format(error="is_archived" if info.get("is_archived") else "not_in_channel"))
    return bool(info.get("is_private", True))


def _ask(client: WebClient, call: Callable[[], SlackResponse], refusal: str) -> SlackResponse:
    for attempt in range(1, ATTEMPTS + 1):
        try:
            with waiting_out_faults(0.2 * attempt):
                return call()
        except SlackApiError as error:
            raise UserError(refusal.format(error=error_of(error) or "no reason given")) from error
        except TryLater as fault:
            problem = fault
            time.sleep(fault.seconds if attempt < ATTEMPTS else 0)
    raise UserError(
        f"Can't use Slack at {client.base_url}: {problem}. Check the network, and SLACK_API_URL if it is set."
    )
