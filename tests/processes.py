"""`house-agent run` as a real process."""

import signal
import socket
import subprocess
from pathlib import Path

from tests.workspace import COMMAND, environment


class BotProcess:
    def __init__(self, folder, settings, command=(*COMMAND, "run")):
        self._folder, self._settings, self._command = Path(folder), settings, command
        self.log = self._folder / f"bot-{id(self)}.log"
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.log.open("ab") as log:
            options = {"cwd": self._folder, "env": environment(**self._settings), "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self._command, stdin=subprocess.DEVNULL, **options)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def terminate(self):
        self.process.send_signal(signal.SIGTERM)

    @property
    def is_running(self):
        return self.process.poll() is None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
