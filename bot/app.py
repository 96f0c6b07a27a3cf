"""The one place that wires things together."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from agent.incoming import Directory
from agent.language.chat_model import ChatModel
from agent.office import Office
from agent.service import Service
from agent.storage.database import Database
from bot.settings import Settings
from bot.slack import checks
from bot.slack.client import web_client
from bot.slack.delivery import Courier
from bot.slack.directory import SlackDirectory
from bot.slack.listeners import Listeners
from bot.slack.socket import Socket

log = logging.getLogger(__name__)


@contextmanager
def open_service(settings: Settings, office: Office, directory: Directory) -> Iterator[Service]:
    model = settings.model()
    with (
        closing(Database(settings.database_url)) as database,
        closing(Service(database, office, directory, ChatModel(model) if model else None)) as service,
    ):
        yield service


@contextmanager
def running_bot(settings: Settings, office: Office | None = None) -> Iterator[None]:
    """The bot, connected for the length of the block. At its end the socket closes, then the work in hand finishes."""
    checks.check_settings(settings)
    client, channel = web_client(settings.slack_bot_token, settings.slack_api_url), settings.slack_approval_channel
    identity = checks.check_bot_token(client)
    checks.check_scopes(identity, essential_only=True)
    if identity.missing_scopes:
        log.warning("Some features need scopes that the app lacks: %s", ", ".join(sorted(identity.missing_scopes)))
    if not checks.check_channel(client, channel):
        log.warning("The staff channel is public, so anyone can join it and approve bookings. Make it private.")
    with ExitStack() as stack:
        service = stack.enter_context(
            open_service(settings, office or settings.office(), SlackDirectory(client, channel))
        )
        workers = service.workers(Courier(client, service, channel).handlers())
        socket_url = checks.check_app_token(client, settings.slack_app_token)
        stack.enter_context(workers)
        listeners = Listeners(service, client, identity.team)
        socket = stack.enter_context(
            closing(Socket(client, settings.slack_app_token, identity, listeners, workers.wake))
        )
        socket.client.wss_uri = socket_url
        socket.connect()  # type: ignore[no-untyped-call]
        yield
