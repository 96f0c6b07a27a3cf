"""Socket Mode, changed in one way: an envelope is acked only after it is stored."""

import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from socket import SHUT_RD
from time import time
from typing import Any

from slack_bolt import App, BoltResponse
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.adapter.socket_mode.internals import run_bolt_app, send_response
from slack_bolt.authorization import AuthorizeResult
from slack_sdk import WebClient
from slack_sdk.socket_mode.builtin import SocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from bot.slack.checks import Identity
from bot.slack.client import web_client
from bot.slack.intake import Intake

log = logging.getLogger(__name__)

# The client checks its socket this often, and gives up on a silent one after four such rounds.
PING_SECONDS = 2


class Socket(SocketModeHandler):
    """`on_stored` runs after each envelope. `on_gap` runs when events may have been missed."""

    def __init__(
        self,
        client: WebClient,
        app_token: str,
        identity: Identity,
        register: Callable[[App], None],
        *,
        intake: Intake,
        on_stored: Callable[[], None],
        on_gap: Callable[[], None],
    ) -> None:
        app = _app(client, identity)
        register(app)
        super().__init__(app, app_token, web_client=client, ping_interval=PING_SECONDS, receive_buffer_size=65536)
        self.client.message_workers = intake
        self.client.proxy = client.proxy
        self.client.message_listeners.append(self._hear)
        self._on_stored = on_stored
        self._on_gap = on_gap
        self._last_heard = 0.0
        self._interactions = ThreadPoolExecutor(4, "interaction")

    def handle(self, client: SocketModeClient, req: SocketModeRequest) -> None:  # type: ignore[override]
        if (req.payload.get("event") or {}).get("bot_id"):  # Half of all events are the echo of our own posts.
            send_response(client, req, BoltResponse(status=200), time())
        elif req.type == "events_api":
            self._dispatch(client, req)
        else:  # A click may call Slack to open a form, which must hold up no one else.
            self._interactions.submit(self._dispatch, client, req)

    def open(self, url: str) -> None:
        self.client.wss_uri = url
        self.client.connect()

    def is_alive(self) -> bool:
        """An open socket proves nothing. A recent envelope or pong does."""
        session = self.client.current_session
        if session is None or not session.is_active():
            return False
        return time() - max(self._last_heard, session.last_ping_pong_time or 0) < 5 * PING_SECONDS

    def close(self) -> None:
        """Wakes the client's threads first, each of which would otherwise take seconds to notice."""
        client = self.client
        client.closed, client.auto_reconnect_enabled = True, False
        client.message_queue.put(None)
        if (session := client.current_session) and session.sock:
            client.current_session_state.terminated = True
            with suppress(OSError):
                session.sock.shutdown(SHUT_RD)
        super().close()  # type: ignore[no-untyped-call]
        self._interactions.shutdown()

    def _hear(self, _client: object, message: dict[str, Any], _raw: str | None) -> None:
        self._last_heard = time()
        if message.get("type") == "hello":
            self._on_gap()

    def _dispatch(self, client: SocketModeClient, request: SocketModeRequest) -> None:
        try:
            started, response = time(), run_bolt_app(self.app, request)
            (self._on_gap if response.status == 500 else self._on_stored)()
            # What no listener wants is acked too. What a listener failed to store is not, so Slack sends it again.
            send_response(client, request, BoltResponse(status=200) if response.status == 404 else response, started)
        except Exception as error:  # noqa: BLE001 - The socket closed before the ack. The repeat will be dropped.
            log.warning("Can't ack an envelope: %s", type(error).__name__)


def _app(client: WebClient, identity: Identity) -> App:
    # Bolt would take these from the environment, and switch to OAuth or warn of an unused token.
    hidden = {name: os.environ.pop(name) for name in ("SLACK_CLIENT_ID", "SLACK_BOT_TOKEN") if name in os.environ}
    authorized = AuthorizeResult(
        enterprise_id=None,
        team_id=identity.team,
        bot_user_id=identity.user,
        bot_id=identity.bot,
        bot_token=client.token,
    )
    try:
        tokenless = web_client(None, client.base_url.rstrip("/"))  # The listeners have their own client.
        app = App(client=tokenless, authorize=lambda: authorized, process_before_response=True, name="house-agent")
    finally:
        os.environ.update(hidden)
    return app
