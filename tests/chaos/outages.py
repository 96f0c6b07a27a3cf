"""Ways to take the database away from the bots, and give it back."""

import socket
import sqlite3
import threading
import time
from contextlib import closing, suppress

from sqlalchemy import make_url


class LockedFile:
    """SQLite can't go away, so someone holds its write lock for longer than Slack waits for an ack."""

    def __init__(self, url):
        self.url = url

    def away_for(self, seconds):
        with closing(sqlite3.connect(make_url(self.url).database, timeout=60, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            time.sleep(seconds)

    def close(self):
        pass


class CutCable:
    """A relay on loopback between the bots and MySQL. Cutting it ends every connection, mid-commit or not."""

    def __init__(self, url):
        self._server = make_url(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open, self._is_cut = [], False
        relayed = self._server.set(host="127.0.0.1", port=self._listener.getsockname()[1])
        self.url = relayed.render_as_string(hide_password=False)
        threading.Thread(target=self._accept, daemon=True).start()

    def away_for(self, seconds):
        self._is_cut = True
        while self._open:
            _end(self._open.pop())
        time.sleep(seconds)
        self._is_cut = False

    def close(self):
        _end(self._listener)
        self.away_for(0)

    def _accept(self):
        with suppress(OSError):
            while True:
                bot, _ = self._listener.accept()
                if self._is_cut:
                    _end(bot)
                    continue
                server = socket.create_connection((self._server.host, self._server.port or 3306))
                self._open += [bot, server]
                for source, sink in ((bot, server), (server, bot)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=_pump, args=(source, sink), daemon=True).start()


def _pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _end(sink)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
