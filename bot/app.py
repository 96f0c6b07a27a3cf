"""The one place that wires things together."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from agent.incoming import Directory
from agent.language.chat_model import ChatModel, Meter
from agent.office import Office
from agent.service import Service
from agent.storage.database import Database
from bot.monitoring import Metrics, serving
from bot.settings import Settings
from bot.slack import checks
from bot.slack.catching_up import CatchingUp
from bot.slack.client import web_client
from bot.slack.delivery import Courier
from bot.slack.directory import SlackDirectory
from bot.slack.intake import Intake
from bot.slack.listeners import Listeners
from bot.slack.socket import Socket


@contextmanager
def open_service(
    settings: Settings, office: Office, directory: Directory, meter: Meter | None = None
) -> Iterator[Service]:
    model = settings.model()
    with (
        closing(Database(settings.database_url)) as database,
        closing(Service(database, office, directory, ChatModel(model, meter) if model else None)) as service,
    ):
        yield service


@contextmanager
def running_bot(settings: Settings, office: Office | None = None) -> Iterator[None]:
    """The bot, connected for the length of the block. At its end the socket closes, then the work in hand finishes."""
    client, channel = web_client(settings.slack_bot_token, settings.slack_api_url), settings.slack_approval_channel
    identity, metrics = checks.check_at_start(client, settings), Metrics()
    with ExitStack() as stack:
        directory = SlackDirectory(client, channel)
        service = stack.enter_context(
            open_service(settings, office or settings.office(), directory, metrics.model_called)
        )
        listeners = Listeners(service, client, identity)
        catching_up = CatchingUp(client, service.database, listeners.message)
        deliveries = Courier(client, service, channel, metrics.answered).handlers() | catching_up.handlers()
        intake = Intake()
        workers = service.workers(deliveries, before_job=intake.give_way)
        socket_url = checks.check_app_token(client, settings.slack_app_token)
        stack.enter_context(workers)
        register = partial(listeners.register, before_message=catching_up.before_message)
        socket = Socket(
            client,
            settings.slack_app_token,
            identity,
            register,
            intake=intake,
            on_stored=workers.wake,
            on_gap=catching_up.start,
        )
        stack.callback(socket.close)
        if settings.metrics_port:
            address = (settings.metrics_host, settings.metrics_port)
            stack.enter_context(serving(metrics, address, socket_is_alive=socket.is_alive, load=service.load))
        socket.open(socket_url)
        yield
