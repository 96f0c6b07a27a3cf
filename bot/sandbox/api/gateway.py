"""The Web API's front door: arguments, tokens, faults and the log of calls."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web

from bot.sandbox.api import chat, conversations, files, identity, views
from bot.sandbox.api.call import Call
from bot.sandbox.errors import SlackError
from bot.sandbox.faults import API_FAULTS, Fault
from bot.sandbox.slack import Slack
from bot.sandbox.workspace import Json

METHODS: dict[str, Callable[[Call], Json]] = {
    "apps.connections.open": identity.open_connection,
    "auth.test": identity.auth_test,
    "chat.delete": chat.delete,
    "chat.postEphemeral": chat.post_ephemeral,
    "chat.postMessage": chat.post_message,
    "chat.update": chat.update,
    "conversations.history": conversations.history,
    "conversations.info": conversations.info,
    "conversations.list": conversations.list_all,
    "conversations.members": conversations.members,
    "conversations.open": conversations.open_dm,
    "conversations.replies": conversations.replies,
    "files.completeUploadExternal": files.complete_upload,
    "files.getUploadURLExternal": files.get_upload_url,
    "users.info": identity.users_info,
    "views.open": views.open_modal,
    "views.publish": views.publish,
    "views.update": views.update,
}
RESPONSE_URL = "response_url"


@dataclass(frozen=True)
class ApiCall:
    method: str
    args: Json = field(repr=False)
    response: Json
    """What the sandbox answered or, where the response was lost, would have."""
    fault: Fault | None

    @property
    def error(self) -> str | None:
        return self.response.get("error")


class Gateway:
    def __init__(self, slack: Slack) -> None:
        self.calls: list[ApiCall] = []
        self._slack = slack
        self._workspace = slack.workspace

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route("*", "/api/{method}", self._serve_method),
            web.post("/respond/{key}", self._serve_response_url),
            web.post("/upload/{id}", partial(files.receive, self._workspace)),
            web.get("/files/{id}/{name:.+}", partial(files.download, self._workspace)),
        ]

    async def _serve_method(self, request: web.Request) -> web.Response:
        method = request.match_info["method"]
        args = await _arguments(request)
        token_argument = args.pop("token", "") if args else ""
        token = request.headers.get("Authorization", "").removeprefix("Bearer ") or token_argument

        def run(call: Call) -> Json:
            if method not in METHODS:
                raise SlackError("unknown_method", req_method=method)
            self._authenticate(method, token)
            return METHODS[method](call)

        response = self._answer(request, method, args, run, refusal_status=200)
        if token == self._workspace.bot_token:
            response.headers["x-oauth-scopes"] = ",".join(self._workspace.app.scopes)
        return response

    async def _serve_response_url(self, request: web.Request) -> web.Response:
        run = partial(chat.respond, key=request.match_info["key"])
        return self._answer(request, RESPONSE_URL, await _arguments(request), run, refusal_status=404)

    def _authenticate(self, method: str, token: object) -> None:
        bot_token, app_token = self._workspace.bot_token, self._workspace.app_token
        if not token:
            raise SlackError("not_authed")
        if token not in (bot_token, app_token):
            raise SlackError("invalid_auth")
        if token != (app_token if method == "apps.connections.open" else bot_token):
            raise SlackError("not_allowed_token_type")

    def _answer(
        self, request: web.Request, method: str, args: Json | None, run: Callable[[Call], Json], refusal_status: int
    ) -> web.Response:
        order = self._slack.faults.draw(API_FAULTS, method)
        fault = order.fault if order else None
        headers = {}
        body: Json
        with self._workspace.changes.lock:
            if order and fault is Fault.RATE_LIMIT:
                status, body = 429, SlackError("ratelimited").body
                headers["Retry-After"] = str(order.retry_after)
            elif fault is Fault.SERVER_ERROR:
                status, body = 500, SlackError("internal_error").body
            elif args is None:
                status, body = refusal_status, SlackError("invalid_json").body
            else:
                try:
                    status, body = 200, {"ok": True} | run(Call(self._slack, args))
                except SlackError as error:
                    status, body = refusal_status, error.body
            self.calls.append(ApiCall(method, args or {}, body, fault))
            self._workspace.changes.announce()
        if fault is Fault.LOSE_RESPONSE and request.transport:
            request.transport.abort()
        return web.json_response(body, status=status, headers=headers)


async def _arguments(request: web.Request) -> Json | None:
    """The query and the body together, or None for a JSON body that is no object."""
    if request.content_type != "application/json" or not request.can_read_body:
        return {**request.query, **await request.post()}
    try:
        return {**request.query, **await request.json()}
    except (ValueError, TypeError):
        return None
