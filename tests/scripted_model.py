"""A real HTTP server on loopback that speaks the OpenAI chat-completions API and says what a test tells it to.

with ScriptedModel() as server:
    server.script(Call("sql_db_query", {"query": "SELECT 1"}), Say("There is one."))
    model = ChatModel(server.settings())
    ...
    assert server.requests[0]["temperature"] == 0
"""

import json
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from agent.language.chat_model import ModelSettings

Request = dict[str, Any]


@dataclass(frozen=True)
class Say:
    """Answer with text. Anything but a string is sent as JSON."""

    content: Any


@dataclass(frozen=True)
class Call:
    """Answer with a tool call. Arguments that are a string are sent as they are, however malformed."""

    name: str
    arguments: Any


@dataclass(frozen=True)
class Fail:
    status: int = 500
    message: str = "The server had an error."


@dataclass(frozen=True)
class Hang:
    """Wait until the test calls `release`, or the server stops, and then answer with `then`."""

    then: "Say | Call | Fail" = Fail()
    reached: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def release(self) -> None:
        self.released.set()


@dataclass(frozen=True)
class Trickle:
    """Send blank lines, as a busy server does, until the client hangs up."""


Reply = Say | Call | Fail | Hang | Trickle
Step = Reply | Callable[[Request], Reply]


class ScriptedModel:
    def __init__(self, *steps: Step) -> None:
        self.requests: list[Request] = []
        self.otherwise: Step = Fail(message="The script has run out.")
        self._steps = deque(steps)
        self._hanging: list[Hang] = []
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self._answer))
        self.base_url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for hang in self._hanging:
            hang.release()
        self._server.shutdown()
        self._server.server_close()

    def script(self, *steps: Step) -> None:
        """Each step answers one request, in order. After the last, `otherwise` answers them all."""
        self._steps.extend(steps)

    def settings(self, **changes: Any) -> ModelSettings:
        return ModelSettings(**{"name": "scripted", "api_key": "test-key", "base_url": self.base_url} | changes)

    def environment(self) -> dict[str, str]:
        return {"OPENAI_MODEL": "scripted", "OPENAI_API_KEY": "test-key", "OPENAI_BASE_URL": self.base_url}

    def _answer(self, request: Request) -> tuple[int, dict[str, Any] | None]:
        with self._lock:
            self.requests.append(request)
            number = len(self.requests)
            step = self._steps.popleft() if self._steps else self.otherwise
        reply = step(request) if callable(step) else step
        if isinstance(reply, Hang):
            self._hanging.append(reply)
            reply.reached.set()
            reply.released.wait()
            reply = reply.then
        if isinstance(reply, Fail):
            return reply.status, {"error": {"message": reply.message, "type": "scripted_error"}}
        return 200, None if isinstance(reply, Trickle) else _completion(reply, number)


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _completion(reply: Say | Call, number: int) -> dict[str, Any]:
    if isinstance(reply, Say):
        choice = {"message": {"role": "assistant", "content": _as_text(reply.content)}, "finish_reason": "stop"}
    else:
        function = {"name": reply.name, "arguments": _as_text(reply.arguments)}
        calls = [{"id": f"call_{number}", "type": "function", "function": function}]
        choice = {"message": {"role": "assistant", "content": None, "tool_calls": calls}, "finish_reason": "tool_calls"}
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": 0,
        "model": "scripted",
        "choices": [{"index": 0, **choice}],
        "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
    }


def _handler(answer: Callable[[Request], tuple[int, dict[str, Any] | None]]) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            status, body = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            payload = json.dumps(body).encode()
            try:
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                if body:
                    self.send_header("Content-Length", str(len(payload)))
                self.end_headers()
                while not body:
                    self.wfile.write(b"\n")
                    time.sleep(0.02)
                self.wfile.write(payload)
            except ConnectionError:
                pass  # The client timed out, as the test meant it to.

        def log_message(self, *_: Any) -> None:
            pass

    return Handler
