"""Files: the three steps of an upload, and the download of what was shared."""

from aiohttp import web

from bot.sandbox import payloads
from bot.sandbox.api.call import Call
from bot.sandbox.errors import SlackError
from bot.sandbox.workspace import BOT_USER_ID, File, Json, Upload, Workspace

SIGN_IN_PAGE = "<!DOCTYPE html><title>Sign in</title><p>You need to sign in to see this page."


def get_upload_url(call: Call) -> Json:
    call.need("files:write")
    upload = Upload(call.required("filename"), call.number("length", 0))
    if upload.length <= 0:
        raise SlackError("invalid_arguments", ["must be greater than 0 [json-pointer:/length]"])
    file_id = call.workspace.new_id("F")
    call.workspace.uploads[file_id] = upload
    return {"file_id": file_id, "upload_url": f"{call.workspace.url}/upload/{file_id}"}


async def receive(workspace: Workspace, request: web.Request) -> web.Response:
    data = await request.read()
    with workspace.changes.lock:
        upload = workspace.uploads.get(request.match_info["id"])
        if upload is None:
            raise web.HTTPNotFound
        if len(data) != upload.length:
            raise web.HTTPBadRequest(text=f"Expected {upload.length} bytes.")
        upload.content = data
    return web.Response(text=f"OK - {len(data)}")


def complete_upload(call: Call) -> Json:
    call.need("files:write")
    channel = call.channel("channel_id") if call.optional("channel_id") else None
    entries = call.structure("files", "invalid_arguments")
    if not isinstance(entries, list) or not entries:
        raise SlackError("invalid_arguments", ["must provide an array [json-pointer:/files]"])
    files = [_uploaded(call, entry, channel.id if channel else None) for entry in entries]
    comment = call.optional("initial_comment")
    fields = call.slack.accept({"text": comment}) if comment else payloads.FROM_BOT | {"text": ""}
    for file in files:
        call.workspace.files[file.id] = file
        call.workspace.uploads.pop(file.id, None)
    described = [payloads.file(file, call.workspace.url) for file in files]
    if channel:
        call.slack.post(channel, fields | {"subtype": "file_share", "files": described}, call.optional("thread_ts"))
    return {"files": described}


async def download(workspace: Workspace, request: web.Request) -> web.Response:
    """Without the token and its scope, Slack serves its sign-in page with status 200, and so does this."""
    if (
        request.headers.get("Authorization") != f"Bearer {workspace.bot_token}"
        or "files:read" not in workspace.app.scopes
    ):
        return web.Response(text=SIGN_IN_PAGE, content_type="text/html")
    with workspace.changes.lock:
        file = workspace.files.get(request.match_info["id"])
        if file is None or (file.channel and BOT_USER_ID not in workspace.channels[file.channel].members):
            raise web.HTTPNotFound
    return web.Response(body=file.content, content_type=payloads.file(file, workspace.url)["mimetype"])


def _uploaded(call: Call, entry: object, channel_id: str | None) -> File:
    if isinstance(entry, dict):
        upload = call.workspace.uploads.get(str(entry.get("id")))
        if upload and upload.content:
            title = entry.get("title") or upload.name
            return File(entry["id"], upload.name, title, upload.content, BOT_USER_ID, channel_id)
    raise SlackError("file_not_found")
