"""The optional `/healthz` and `/metrics` endpoints."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, Histogram, generate_latest

from agent.errors import UserError
from agent.service import Load

REPLY_BUCKETS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    """Counts are this process's own. The queue and the cards are the database's, and so the same in every process."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ours: dict[str, Any] = {"namespace": "house_agent", "registry": self.registry}
        self._reply = Histogram(
            "reply_seconds", "From a message's arrival to its answer", buckets=REPLY_BUCKETS, **ours
        )
        self._calls = Counter("model_calls", "Calls to the model", ["outcome"], **ours)
        self._tokens = Counter("model_tokens", "Tokens that the model reported", ["direction"], **ours)
        self._gauges = {
            name: Gauge(name, meaning, **ours)
            for name, meaning in {
                "socket_up": "1 if Slack was heard from in the last ten seconds",
                "database_up": "1 if the database answers",
                "queue_depth": "Jobs that are due",
                "queue_oldest_seconds": "How long the oldest of them has been due",
                "jobs_set_aside": "Jobs that were given up",
                "pending_cards": "Requests that wait for staff",
            }.items()
        }

    def answered(self, seconds: float) -> None:
        self._reply.observe(seconds)

    def model_called(self, *, succeeded: bool, input_tokens: int, output_tokens: int) -> None:
        self._calls.labels("ok" if succeeded else "error").inc()
        self._tokens.labels("input").inc(input_tokens)
        self._tokens.labels("output").inc(output_tokens)

    def exposition(self, figures: dict[str, float]) -> bytes:
        for name, gauge in self._gauges.items():
            gauge.set(figures.get(name, float("nan")))
        return generate_latest(self.registry)


@contextmanager
def serving(
    metrics: Metrics, address: tuple[str, int], *, socket_is_alive: Callable[[], bool], load: Callable[[], Load | None]
) -> Iterator[None]:
    def figures() -> dict[str, float]:
        now = load()
        return {"socket_up": int(socket_is_alive()), "database_up": int(now is not None), **(vars(now) if now else {})}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path == "/metrics":
                self._send(200, CONTENT_TYPE_LATEST, metrics.exposition(figures()))
            elif self.path == "/healthz":
                now = figures()
                self._send(
                    200 if now["socket_up"] and now["database_up"] else 503,
                    "application/json",
                    json.dumps(now).encode(),
                )
            else:
                self._send(404, "text/plain", b"Try /healthz or /metrics.\n")

        def log_message(self, *_parts: object) -> None:
            """A scrape every few seconds is not news."""

        def _send(self, status: int, content_type: str, body: bytes) -> None:
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    try:
        server = ThreadingHTTPServer(address, Handler)
    except OSError as error:
        raise UserError(
            f"Can't listen on {address[0]}:{address[1]}: {error}. Check METRICS_HOST and METRICS_PORT."
        ) from error
    with server:
        threading.Thread(target=server.serve_forever, args=(0.1,), name="monitoring", daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
