"""What a long-running command needs of its process: logs, and a way to be stopped."""

import logging
import signal
import threading


def start_logging(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for ours in ("agent", "bot"):  # The libraries' lower levels would log tokens and messages.
        logging.getLogger(ours).setLevel(level.upper())


def stop_signal() -> threading.Event:
    """Set by SIGTERM or Ctrl-C. A second signal ends the process at once, which loses nothing."""
    stop = threading.Event()

    def on_signal(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        stop.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    return stop
