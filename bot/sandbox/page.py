"""The browser page's side of the server: its files, a stream of the workspace's state, and people's acts."""

import contextlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from bot.sandbox import markup
from bot.sandbox.acts import Acts, action_on
from bot.sandbox.errors import Refused
from bot.sandbox.slack import Slack
from bot.sandbox.sockets import Envelope
from bot.sandbox.workspace import Json, Person

STATIC = Path(__file__).parent / "static"
# Not left to `mimetypes`, which on some systems calls JavaScript plain text, and then browsers refuse to run it.
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' http: https:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# Every change sends the whole state, which stays small if a channel shows only its latest messages.
SHOWN_MESSAGES = 200


class Page:
    def __init__(
        self,
        slack: Slack,
        renters: Sequence[Person],
        staff: Sequence[Person],
        staff_channel: str,
        suggestions: Sequence[str],
    ) -> None:
        self._workspace = slack.workspace
        self._changes = slack.workspace.changes
        self._sockets = slack.sockets
        self._acts = Acts(slack)
        self._renters = renters
        self._staff = staff
        self._staff_channel = staff_channel
        self._suggestions = list(suggestions)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", partial(_serve_static, STATIC / "index.html")),
            *(web.get(f"/static/{path.name}", partial(_serve_static, path)) for path in STATIC.glob("*.*")),
            web.get("/page/state", self._stream),
            web.get("/page/files/{id}", self._download),
            web.post("/page/acts", self._act),
            web.post("/page/files", self._share),
        ]

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers=HEADERS | {"Content-Type": "text/event-stream"})
        await response.prepare(request)
        sent = ""
        with self._changes.watch() as changed, contextlib.suppress(ConnectionError):
            while True:
                changed.clear()
                if (state := self._state()) != sent:
                    await response.write(f"retry: 1000\ndata: {state}\n\n".encode())
                    sent = state
                await changed.wait()
        return response

    def _state(self) -> str:
        workspace, app = self._workspace, self._workspace.app
        people = [*self._renters, *self._staff]
        with self._changes.lock:
            channels = [workspace.channels[key] for key in (self._staff_channel, *(person.dm for person in people))]
            state = {
                "app": {"name": app.name, "description": app.description, "hasHome": app.has_home},
                "commands": list(app.commands),
                "connected": self._sockets.live > 0,
                "suggestions": self._suggestions,
                "emoji": markup.EMOJI,
                "names": workspace.names,
                "renters": [asdict(person) for person in self._renters],
                "staff": [asdict(person) for person in self._staff],
                "staffChannel": self._staff_channel,
                "channels": {
                    channel.id: {
                        "messages": list(channel.messages.values())[-SHOWN_MESSAGES:],
                        "ephemerals": {user: list(shown.values()) for user, shown in channel.ephemerals.items()},
                    }
                    for channel in channels
                },
                "homes": workspace.homes,
                "modals": {user: vars(modal) for user, modal in workspace.modals.items()},
            }
            return json.dumps(state)

    async def _download(self, request: web.Request) -> web.Response:
        file = self._workspace.files.get(request.match_info["id"])
        if file is None:
            raise web.HTTPNotFound
        # Never shown in place: a shared HTML file would run as this page.
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"}
        return web.Response(body=file.content, content_type="application/octet-stream", headers=HEADERS | disposition)

    async def _share(self, request: web.Request) -> web.Response:
        match dict(await request.post()):
            case {"file": web.FileField() as file, **fields}:
                return await self._answer({**fields, "act": "say"}, (file.filename, file.file.read()))
            case _:
                raise web.HTTPBadRequest(text="The request has no file.")

    async def _act(self, request: web.Request) -> web.Response:
        try:
            act = await request.json()
        except ValueError:
            raise web.HTTPBadRequest(text="The request is not JSON.") from None
        return await self._answer(act)

    async def _answer(self, act: Json, file: tuple[str, bytes] | None = None) -> web.Response:
        """Act, and hold the answer back until the app has acked, so that the page can say when it doesn't."""
        try:
            with self._changes.lock:
                envelope = self._perform(act, file)
        except Refused as refusal:
            raise web.HTTPUnprocessableEntity(text=str(refusal)) from None
        except (KeyError, TypeError, AttributeError):
            raise web.HTTPBadRequest(text="That is no longer there, or the request is malformed.") from None
        if envelope and not await self._sockets.outcome(envelope):
            raise web.HTTPGatewayTimeout(text=f"{self._workspace.app.name} did not respond in time. Try again.")
        return web.Response(status=204)

    def _perform(self, act: Json, file: tuple[str, bytes] | None) -> Envelope | None:
        person = self._workspace.people[act["user"]]
        match act["act"]:
            case "say":
                channel = self._workspace.channels[act["channel"]]
                self._acts.say(person, channel, act["text"], act.get("thread"), file)
            case "command":
                return self._acts.command(person, self._workspace.channels[act["channel"]], act["text"])
            case "click":
                return self._click(person, act)
            case "submit":
                return self._acts.submit(person, act["values"])
            case "open_home":
                self._acts.open_home(person)
            case "close_modal":
                self._acts.close_modal(person)
            case unknown:
                raise Refused(f"There is no act {unknown!r}.")
        return None

    def _click(self, person: Person, act: Json) -> Envelope:
        control = act["block_id"], act["action_id"], act.get("choice")
        if act["on"] == "message":
            channel = self._workspace.channels[act["channel"]]
            message = channel.messages.get(act["ts"]) or channel.ephemerals[person.id][act["ts"]]
            return self._acts.click_message(person, channel, message, action_on(message["blocks"], *control))
        view = self._workspace.homes[person.id] if act["on"] == "home" else self._workspace.modals[person.id].view
        return self._acts.click_view(person, view, action_on(view["blocks"], *control), act.get("values", {}))


async def _serve_static(path: Path, _: web.Request) -> web.Response:
    return web.Response(
        body=path.read_bytes(), content_type=CONTENT_TYPES[path.suffix], charset="utf-8", headers=HEADERS
    )
