"""The one place that builds a Slack client, and the one that tells a passing fault from a lasting one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web import SlackResponse

from agent.storage.workers import TryLater

TIMEOUT_SECONDS = 15
LOOPBACK = ("127.0.0.1", "localhost", "::1")
PASSING_ERRORS = {"internal_error", "fatal_error", "service_unavailable", "request_timeout", "ratelimited"}


def web_client(token: str | None, api_url: str) -> WebClient:
    # The SDK's own retry posts a message twice when a response is lost.
    client = WebClient(token, base_url=f"{api_url}/", retry_handlers=[], timeout=TIMEOUT_SECONDS)
    if (host := urlsplit(api_url).hostname) in LOOPBACK:
        # The SDK and urllib would each send even this to a proxy that the environment names.
        client.proxy = None
        os.environ["no_proxy"] = f"{host},{os.environ.get('no_proxy') or os.environ.get('NO_PROXY', '')}"
    return client


def error_of(error: SlackApiError) -> str:
    return str(error.response.get("error") or "") if isinstance(error.response, SlackResponse) else ""


def header(response: SlackResponse, name: str) -> str | None:
    return next((str(value) for key, value in response.headers.items() if key.lower() == name), None)


@contextmanager
def waiting_out_faults(seconds: float) -> Iterator[None]:
    """Turn what is Slack's or the network's fault into `TryLater`: after `seconds`, or as long as Slack says."""
    try:
        yield
    except SlackApiError as error:
        response: Any = error.response
        status = response.status_code if isinstance(response, SlackResponse) else 502  # It was not even JSON.
        if status == 429:
            asked = header(response, "retry-after") or ""
            raise TryLater("Slack's rate limit", float(asked) if asked.isdigit() else seconds) from error
        if status >= 500 or error_of(error) in PASSING_ERRORS:
            raise TryLater(f"Slack answered {error_of(error) or status}", seconds) from error
        raise
    except (OSError, HTTPException, SlackRequestError) as error:
        raise TryLater(f"no answer from Slack ({type(error).__name__})", seconds) from error
