"""Being told to stop."""

import signal
import threading


def stop_signal() -> threading.Event:
    """Set by SIGTERM or Ctrl-C. A second signal ends the process at once, which loses nothing."""
    stop = threading.Event()

    def on_signal(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        stop.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    return stop
