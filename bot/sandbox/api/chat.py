"""chat.*, and the response_url of a click or a command."""

import time

from bot.sandbox.api.call import Call
from bot.sandbox.errors import SlackError
from bot.sandbox.workspace import Channel, Json, ResponseUrl

# A new message's text is cut short when it is too long, but an update's is refused, and much sooner.
MAX_UPDATE_TEXT = 4000


def post_message(call: Call) -> Json:
    call.need("chat:write")
    channel = call.channel(or_person=True)
    fields = _content(call) | _metadata(call)
    message = call.slack.post(channel, fields, call.optional("thread_ts"), broadcast=call.flag("reply_broadcast"))
    return {"channel": channel.id, "ts": message["ts"], "message": message}


def update(call: Call) -> Json:
    call.need("chat:write")
    channel = call.channel()
    old = _own_message(call, channel, "cant_update_message")
    if len(call.optional("text") or "") > MAX_UPDATE_TEXT:
        raise SlackError("msg_too_long")
    fields: Json
    # Text without blocks removes the old blocks. With neither, the message stays as it reads.
    if call.args.get("text") is None and call.args.get("blocks") is None:
        fields = {key: old[key] for key in ("text", "blocks") if key in old}
    else:
        fields = _content(call)
    message = call.slack.rewrite(channel, old["ts"], fields | _metadata(call))
    return {"channel": channel.id, "ts": message["ts"], "text": message["text"], "message": message}


def delete(call: Call) -> Json:
    call.need("chat:write")
    channel = call.channel()
    ts = _own_message(call, channel, "cant_delete_message")["ts"]
    call.slack.delete(channel, ts)
    return {"channel": channel.id, "ts": ts}


def post_ephemeral(call: Call) -> Json:
    call.need("chat:write")
    channel, person = call.channel(or_person=True), call.person("user")
    if person.id not in channel.members:
        raise SlackError("user_not_in_channel")
    return {"message_ts": call.slack.whisper(channel, person.id, _content(call), call.optional("thread_ts"))["ts"]}


def respond(call: Call, key: str) -> Json:
    """After a click, an answer takes the place of the clicked message unless `replace_original` is false."""
    url = _use(call, key)
    channel, ts = url.channel, url.source_ts
    ephemerals = channel.ephemerals.get(url.user, {})
    if call.flag("delete_original"):
        if ts in ephemerals:
            del ephemerals[ts]
        elif ts in channel.messages:
            call.slack.delete(channel, ts)
    elif ts and call.args.get("replace_original") is not False:
        if ts in ephemerals:
            ephemerals[ts] = {key: value for key, value in ephemerals[ts].items() if key != "blocks"} | _content(call)
        elif ts in channel.messages:
            call.slack.rewrite(channel, ts, _content(call))
        else:
            raise SlackError("message_not_found")
    elif call.optional("response_type") == "in_channel":
        call.slack.post(channel, _content(call), call.optional("thread_ts"))
    else:
        call.slack.whisper(channel, url.user, _content(call), call.optional("thread_ts"))
    call.workspace.changes.announce(channel.id)
    return {}


def _use(call: Call, key: str) -> ResponseUrl:
    url = call.workspace.response_urls.get(key)
    if url is None or time.monotonic() >= url.expires:
        raise SlackError("expired_url")
    if not url.uses_left:
        raise SlackError("used_url")
    url.uses_left -= 1
    return url


def _content(call: Call) -> Json:
    fields = {"text": call.args.get("text"), "blocks": call.structure("blocks", "invalid_blocks_format")}
    return call.slack.accept(fields, link_names=call.flag("link_names") or call.optional("parse") == "full")


def _metadata(call: Call) -> Json:
    match call.structure("metadata", "invalid_metadata_format"):
        case None:
            return {}
        case {"event_type": str(), "event_payload": dict()} as metadata:
            return {"metadata": metadata}
        case _:
            raise SlackError("invalid_metadata_schema")


def _own_message(call: Call, channel: Channel, refusal: str) -> Json:
    message = channel.messages.get(call.required("ts"))
    if message is None:
        raise SlackError("message_not_found")
    if "bot_id" not in message:
        raise SlackError(refusal)
    return message
