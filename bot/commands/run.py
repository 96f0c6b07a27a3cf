"""`house-agent run`"""

import gc
import logging

from bot.logs import start_logging
from bot.signals import stop_signal

log = logging.getLogger(__name__)


def run() -> None:
    """Run the bot on Socket Mode, until SIGTERM or Ctrl-C."""
    from bot.settings import load_settings
    from bot.slack.checks import check_settings

    settings = load_settings()
    check_settings(settings)
    start_logging(settings.log_level)
    stop = stop_signal()

    from bot.app import running_bot

    with running_bot(settings):
        # What the libraries loaded never dies, and each full collection would stall replies to look it over again.
        gc.freeze()
        gc.set_threshold(20_000)
        log.info("Connected to Slack")
        stop.wait()
        log.info("Finishing the work in hand")
