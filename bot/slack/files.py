"""Downloading a file that someone shared."""

from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from slack_sdk import WebClient

from agent.errors import UserError
from agent.storage.workers import TryLater
from bot.slack.client import TIMEOUT_SECONDS

SLACK_DOMAINS = (".slack.com", ".slack-gov.com")


def download(client: WebClient, url: str, limit: int) -> bytes:
    """The bot's token goes to Slack alone. A shared file may be a link to anywhere, so its host is checked."""
    parts, api = urlsplit(url), urlsplit(client.base_url)
    is_slack = parts.scheme == "https" and (parts.hostname or "").endswith(SLACK_DOMAINS)
    if not is_slack and (parts.scheme, parts.hostname) != (api.scheme, api.hostname):
        raise UserError("it is a link to a file outside Slack")
    request = Request(url)  # noqa: S310 - The scheme was just checked.
    request.add_unredirected_header("Authorization", f"Bearer {client.token}")
    try:
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:  # noqa: S310
            # Without the scope, Slack answers 200 with its sign-in page.
            if response.headers.get_content_type() == "text/html":
                raise UserError("Slack sent a web page in its place; the app may lack the files:read scope")
            content: bytes = response.read(limit + 1)
    except HTTPError as error:
        if error.code == 429 or error.code >= 500:
            raise TryLater(f"Slack answered {error.code}", 2) from error
        raise UserError(f"Slack answered {error.code}") from error
    if len(content) > limit:
        raise UserError("it is larger than it said")
    return content
