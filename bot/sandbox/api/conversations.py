"""conversations.*"""

import re
from collections.abc import Iterable
from decimal import Decimal
from operator import attrgetter, itemgetter

from bot.sandbox import payloads
from bot.sandbox.api.call import Call
from bot.sandbox.errors import SlackError
from bot.sandbox.workspace import BOT_USER_ID, Channel, Json

LIST_SCOPES = {
    "public_channel": "channels:read",
    "private_channel": "groups:read",
    "im": "im:read",
    "mpim": "mpim:read",
}


def open_dm(call: Call) -> Json:
    call.need("im:write")
    channel = call.workspace.channels[call.person("users").dm]
    was_open, channel.is_open = channel.is_open, True
    return {"channel": payloads.conversation(channel), "already_open": was_open}


def info(call: Call) -> Json:
    return {"channel": payloads.conversation(_channel(call, "read"))}


def members(call: Call) -> Json:
    page, metadata = call.page(sorted(_channel(call, "read").members), str)
    return {"members": page, "response_metadata": metadata}


def list_all(call: Call) -> Json:
    types = [name.strip() for name in (call.optional("types") or "public_channel").split(",")]
    for name in types:
        if name not in LIST_SCOPES:
            raise SlackError("invalid_types")
        call.need(LIST_SCOPES[name])

    def is_listed(channel: Channel) -> bool:
        if channel.is_dm:
            return "im" in types and channel.is_open
        return "private_channel" in types and BOT_USER_ID in channel.members

    page, metadata = call.page(list(filter(is_listed, call.workspace.channels.values())), attrgetter("id"))
    return {"channels": [payloads.conversation(channel) for channel in page], "response_metadata": metadata}


def history(call: Call) -> Json:
    """Each page is newest first. Given only `oldest`, though, the pages start from that end."""
    found = _between(call, filter(_is_top_level, _channel(call, "history").messages.values()))
    from_oldest = _bound(call, "oldest") and not _bound(call, "latest")
    answer = _page_of(call, found if from_oldest else found[::-1])
    answer["messages"].sort(key=itemgetter("ts"), reverse=True)
    return answer


def replies(call: Call) -> Json:
    """Oldest first. The parent leads every page, whatever the bounds."""
    messages = _channel(call, "history").messages
    ts = call.required("ts")
    if ts not in messages:
        raise SlackError("thread_not_found")
    thread = (message for message in messages.values() if message.get("thread_ts") == ts != message["ts"])
    answer = _page_of(call, _between(call, thread))
    answer["messages"].insert(0, _shown(call, messages[ts]))
    return answer


def _channel(call: Call, verb: str) -> Channel:
    channel = call.channel()
    call.need(channel.scope(verb))
    return channel


def _is_top_level(message: Json) -> bool:
    return message.get("thread_ts") in (None, message["ts"]) or message.get("subtype") == "thread_broadcast"


def _bound(call: Call, name: str) -> Decimal:
    value = call.optional(name) or "0"
    if not re.fullmatch(r"\d+(\.\d+)?", value):
        raise SlackError(f"invalid_ts_{name}")
    return Decimal(value)


def _between(call: Call, messages: Iterable[Json]) -> list[Json]:
    oldest, latest = _bound(call, "oldest"), _bound(call, "latest") or Decimal("Infinity")
    edges = (oldest, latest) if call.flag("inclusive") else ()
    return [message for message in messages if oldest < (ts := Decimal(message["ts"])) < latest or ts in edges]


def _page_of(call: Call, messages: list[Json]) -> Json:
    page, metadata = call.page(messages, itemgetter("ts"))
    shown = [_shown(call, message) for message in page]
    return {"messages": shown, "has_more": bool(metadata["next_cursor"]), "response_metadata": metadata}


def _shown(call: Call, message: Json) -> Json:
    if "metadata" in message and not call.flag("include_all_metadata"):
        return message | {"metadata": {"event_type": message["metadata"]["event_type"]}}
    return message
