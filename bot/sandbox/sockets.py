"""Socket Mode: connections, envelopes, acks and retries."""

import asyncio
import contextlib
import json
import random
import secrets
import socket
import struct
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from bot.sandbox.faults import SOCKET_FAULTS, Fault, Faults
from bot.sandbox.workspace import APP_ID, Json, Workspace

MAX_CONNECTIONS = 10


@dataclass(eq=False)
class Envelope:
    """One event, click, submission or command, across all the attempts to deliver it. Its counts are live."""

    type: str
    payload: Json = field(repr=False)
    on_ack: Callable[[Json], None] | None = field(default=None, repr=False)
    attempts: int = 0
    in_flight: int = 0
    acks: int = 0
    response: Json | None = None
    """The payload of the ack."""

    @property
    def acked(self) -> bool:
        return self.acks > 0

    @property
    def kind(self) -> str:
        """`message`, `app_home_opened`, `block_actions`, `view_submission` or `slash_commands`."""
        return str(self.payload.get("event", self.payload).get("type", self.type))


@dataclass(eq=False)
class Connection:
    transport: asyncio.Transport
    outbox: asyncio.Queue[Json] = field(default_factory=asyncio.Queue)
    fault: Fault | None = None

    def send(self, frame: Json) -> None:
        if self.fault is not Fault.SILENCE:
            self.outbox.put_nowait(frame)

    def suffer(self, fault: Fault) -> None:
        if fault is Fault.DISCONNECT:
            self.send({"type": "disconnect", "reason": "refresh_requested", "debug_info": {"host": "sandbox"}})
        elif fault is Fault.DROP_SOCKET and not self.transport.is_closing():
            # Lingering for no time sends a reset. After an orderly close, slack_sdk spins until its next ping.
            linger = struct.pack("ii", 1, 0)
            self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
            self.transport.abort()
        self.fault = fault


class Sockets:
    """`send`, `new_url` and `live` are for any thread. The rest runs on the loop."""

    def __init__(self, workspace: Workspace, faults: Faults, loop: asyncio.AbstractEventLoop, seed: int) -> None:
        self.envelopes: list[Envelope] = []
        self._workspace = workspace
        self._changes = workspace.changes
        self._faults = faults
        self._loop = loop
        self._random = random.Random(seed)  # noqa: S311 - it must be repeatable, not secret.
        self._tickets: set[str] = set()
        self._connections: list[Connection] = []
        self._awaited: dict[str, tuple[Envelope, asyncio.TimerHandle]] = {}

    @property
    def live(self) -> int:
        """How many connections are in working order."""
        with self._changes.lock:
            return sum(connection.fault is None for connection in self._connections)

    def new_url(self) -> str:
        ticket = secrets.token_hex(16)
        self._tickets.add(ticket)
        return f"{self._workspace.url.replace('http', 'ws', 1)}/link/?ticket={ticket}&app_id={APP_ID}"

    def send(self, type_: str, payload: Json, on_ack: Callable[[Json], None] | None = None) -> Envelope:
        envelope = Envelope(type_, payload, on_ack)
        self.envelopes.append(envelope)
        self._loop.call_soon_threadsafe(self._deliver, envelope)
        return envelope

    async def outcome(self, envelope: Envelope) -> bool:
        """Wait until a click, a submission or a command is acked or given up, and say whether it was acked."""
        with self._changes.watch() as changed:
            while not envelope.attempts or envelope.in_flight:
                await changed.wait()
                changed.clear()
        return envelope.acked

    async def break_all(self, fault: Fault) -> None:
        with self._changes.lock:
            for connection in self._connections:
                connection.suffer(fault)
            self._changes.announce()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        ticket = request.query.get("ticket")
        if ticket not in self._tickets:
            raise web.HTTPUnauthorized(text="invalid_ticket")
        self._tickets.remove(ticket)
        # Pings are answered by hand, so that a silent connection can leave them unanswered.
        ws = web.WebSocketResponse(autoping=False, compress=False)
        await ws.prepare(request)
        if len(self._reachable()) >= MAX_CONNECTIONS or request.transport is None:
            await ws.send_json({"type": "disconnect", "reason": "too_many_websockets"})
            return ws
        connection = Connection(request.transport)
        writer = asyncio.create_task(self._write(connection, ws))
        self._admit(connection)
        try:
            async for frame in ws:
                if connection.fault is Fault.SILENCE:
                    continue
                if frame.type is WSMsgType.PING:
                    await ws.pong(frame.data)
                elif frame.type is WSMsgType.TEXT:
                    self._hear(frame.data)
        finally:
            writer.cancel()
            with self._changes.lock:
                self._connections.remove(connection)
                self._changes.announce()
        return ws

    def _admit(self, connection: Connection) -> None:
        with self._changes.lock:
            for old in self._connections:
                # slack_sdk reads nothing from the new socket until its last read of the old one has returned.
                if old.fault is Fault.DISCONNECT:
                    old.transport.close()
            self._connections.append(connection)
            count = len(self._reachable())
            connection.send({"type": "hello", "num_connections": count, "connection_info": {"app_id": APP_ID}})
            self._changes.announce()

    def _reachable(self) -> list[Connection]:
        """The connections that Slack believes in. It can't tell that one has gone silent."""
        return [connection for connection in self._connections if connection.fault in (None, Fault.SILENCE)]

    @staticmethod
    async def _write(connection: Connection, ws: web.WebSocketResponse) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await ws.send_json(await connection.outbox.get())

    def _deliver(self, envelope: Envelope) -> None:
        with self._changes.lock:
            self._attempt(envelope)
            if envelope.type == "events_api" and self._faults.draw({Fault.REPEAT_EVENT}, envelope.kind):
                self._attempt(envelope)

    def _attempt(self, envelope: Envelope) -> None:
        envelope_id = str(uuid.uuid4())
        frame: Json = {
            "envelope_id": envelope_id,
            "type": envelope.type,
            "payload": envelope.payload,
            "accepts_response_payload": envelope.on_ack is not None,
        }
        if envelope.type == "events_api":
            frame |= {"retry_attempt": envelope.attempts, "retry_reason": "timeout" if envelope.attempts else ""}
        deadline = self._loop.call_later(self._workspace.timing.ack, self._give_up, envelope_id)
        self._awaited[envelope_id] = envelope, deadline
        envelope.in_flight += 1
        envelope.attempts += 1
        if connections := self._reachable():
            connection = self._random.choice(connections)
            connection.send(frame)
            if order := self._faults.draw(SOCKET_FAULTS, envelope.kind):
                connection.suffer(order.fault)
        self._changes.announce()

    def _give_up(self, envelope_id: str) -> None:
        envelope, _ = self._awaited.pop(envelope_id)
        delays = self._workspace.timing.retries if envelope.type == "events_api" else ()
        with self._changes.lock:
            envelope.in_flight -= 1
            if not envelope.acked and not envelope.in_flight and envelope.attempts <= len(delays):
                self._loop.call_later(delays[envelope.attempts - 1], self._deliver, envelope)
            self._changes.announce()

    def _hear(self, text: str) -> None:
        try:
            ack = json.loads(text)
            envelope, deadline = self._awaited.pop(ack["envelope_id"])
        except (ValueError, KeyError, TypeError):
            return  # Slack ignores an ack that comes too late, and whatever is no ack.
        deadline.cancel()
        with self._changes.lock:
            envelope.response = ack["payload"] if isinstance(ack.get("payload"), dict) else None
            if envelope.on_ack:
                envelope.on_ack(envelope.response or {})
            envelope.acks += 1
            envelope.in_flight -= 1
            self._changes.announce()
