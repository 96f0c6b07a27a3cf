"""An HTTP server on loopback, with an event loop on a thread of its own."""

import asyncio
import socket
import threading
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

T = TypeVar("T")

HOST = "127.0.0.1"
MAX_BODY = 256 * 1024 * 1024  # Room for a large spreadsheet.
BACKLOG = 1024  # A benchmark opens hundreds of connections at once, and one that is turned away waits a second.


@web.middleware
async def refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keep other websites out. Any of them can make a browser call loopback, or point a name of its own at it."""
    if request.host.partition(":")[0] not in (HOST, "localhost"):
        raise web.HTTPForbidden(text="The sandbox answers only to 127.0.0.1 and localhost.")
    if request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise web.HTTPForbidden(text="The sandbox answers only to its own page.")
    return await handler(request)


class Server:
    """Takes its port at once, so that the URL is known, and a taken port is reported, before anything starts."""

    _runner: web.AppRunner

    def __init__(self, port: int) -> None:
        self._socket = socket.create_server((HOST, port), backlog=BACKLOG)
        self.url = f"http://{HOST}:{self._socket.getsockname()[1]}"
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, name="sandbox", daemon=True)

    def start(self, routes: Iterable[web.AbstractRouteDef]) -> None:
        self._thread.start()
        self.run(self._listen(routes))

    def run(self, coroutine: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def stop(self) -> None:
        self.run(self._runner.cleanup())
        self.run(self.loop.shutdown_default_executor())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    async def _listen(self, routes: Iterable[web.AbstractRouteDef]) -> None:
        app = web.Application(middlewares=[refuse_strangers], client_max_size=MAX_BODY)
        app.add_routes(routes)
        # A page's stream never ends by itself, so stopping doesn't wait for it.
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket, backlog=BACKLOG).start()
