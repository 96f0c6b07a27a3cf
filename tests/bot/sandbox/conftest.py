"""A sandbox whose app may do everything, and real Slack clients for it."""

import contextlib
import queue

import pytest
from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_sdk import WebClient

from bot.sandbox import Fault, Sandbox, Timing
from tests.browser import browser, page  # noqa: F401 - pytest finds fixtures by name.


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    """slack_sdk sends even loopback traffic to a proxy that the environment names."""
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def manifest():
    scopes = (
        "chat:write commands files:read files:write groups:history groups:read im:history im:read im:write users:read"
    )
    return {
        "display_information": {"name": "House Agent"},
        "features": {
            "app_home": {"home_tab_enabled": True, "messages_tab_read_only_enabled": False},
            "slash_commands": [{"command": "/house"}],
        },
        "oauth_config": {"scopes": {"bot": scopes.split()}},
        "settings": {
            "event_subscriptions": {"bot_events": ["message.im", "message.groups", "app_home_opened"]},
            "interactivity": {"is_enabled": True},
        },
    }


@pytest.fixture
def timing():
    """Deadlines that a busy machine can't miss. A test of one overrides this."""
    return Timing(ack=30, trigger=30)


@pytest.fixture
def start(manifest, timing):
    """Starts a sandbox from the manifest as the test has left it, and returns it with its bot's client."""
    with contextlib.ExitStack() as stack:

        def start(**options):
            slack = stack.enter_context(Sandbox(manifest, timing=timing, **options))
            return slack, WebClient(slack.bot_token, base_url=slack.api_url, retry_handlers=[])

        yield start


@pytest.fixture
def started(start):
    return start(suggestions=["两室一厅", "/house help"])


@pytest.fixture
def slack(started):
    return started[0]


@pytest.fixture
def client(started):
    return started[1]


@pytest.fixture
def app(slack, client):
    """A connected Bolt app, for the test to add listeners to."""
    app = App(client=client, ignoring_self_events_enabled=False)
    handler = SocketModeHandler(app, slack.app_token, ping_interval=0.25)
    handler.connect()
    slack.wait_for_bot()
    yield app
    # Left alone, each of the client's threads takes seconds to notice that it is closing.
    handler.client.auto_reconnect_enabled = False
    handler.client.closed = True
    handler.client.message_queue.put(None)
    slack.break_sockets(Fault.DROP_SOCKET)
    handler.close()


@pytest.fixture
def heard(app):
    """Takes the next message event that the app got, optionally the next of one subtype."""
    events = queue.Queue()

    @app.event("message")
    def keep(event):
        events.put(event)

    def heard(subtype=None):
        while True:
            event = events.get(timeout=10)
            if event.get("subtype") == subtype:
                return event

    return heard
