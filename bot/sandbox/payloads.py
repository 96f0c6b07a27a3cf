"""The shapes in which Slack describes things to an app."""

import mimetypes
import time
from datetime import datetime
from pathlib import PurePosixPath
from urllib.parse import quote
from zoneinfo import ZoneInfo

from bot.sandbox.workspace import APP_ID, BOT_ID, BOT_USER_ID, TEAM_DOMAIN, TEAM_ID, Channel, File, Json, Person

FROM_BOT = {"user": BOT_USER_ID, "bot_id": BOT_ID, "app_id": APP_ID}


def event(event_id: str, body: Json) -> Json:
    return {
        "type": "event_callback",
        "team_id": TEAM_ID,
        "context_team_id": TEAM_ID,
        "api_app_id": APP_ID,
        "event": body,
        "event_id": event_id,
        "event_time": int(time.time()),
        "authorizations": [
            {
                "enterprise_id": None,
                "team_id": TEAM_ID,
                "user_id": BOT_USER_ID,
                "is_bot": True,
                "is_enterprise_install": False,
            }
        ],
        "is_ext_shared_channel": False,
    }


def interaction(type_: str, person: Person, trigger_id: str) -> Json:
    return {
        "type": type_,
        "user": {"id": person.id, "username": person.handle, "name": person.handle, "team_id": TEAM_ID},
        "team": {"id": TEAM_ID, "domain": TEAM_DOMAIN},
        "api_app_id": APP_ID,
        "enterprise": None,
        "is_enterprise_install": False,
        "trigger_id": trigger_id,
    }


def command(person: Person, channel: Channel) -> Json:
    return {
        "team_id": TEAM_ID,
        "team_domain": TEAM_DOMAIN,
        "channel_id": channel.id,
        "channel_name": channel_label(channel),
        "user_id": person.id,
        "user_name": person.handle,
        "api_app_id": APP_ID,
        "is_enterprise_install": "false",
    }


def channel_label(channel: Channel) -> str:
    """Interactions never give away a private channel's name."""
    return "directmessage" if channel.is_dm else "privategroup"


def conversation(channel: Channel) -> Json:
    shared = {"id": channel.id, "is_im": channel.is_dm, "is_archived": False, "context_team_id": TEAM_ID}
    if channel.is_dm:
        (other,) = channel.members - {BOT_USER_ID}
        return shared | {"user": other, "is_user_deleted": False}
    return shared | {
        "name": channel.name,
        "is_channel": True,
        "is_group": False,
        "is_private": channel.is_private,
        "is_member": True,
    }


def user(person: Person, *, with_locale: bool) -> Json:
    offset = datetime.now(ZoneInfo(person.tz)).utcoffset()
    return {
        "id": person.id,
        "team_id": TEAM_ID,
        "name": person.handle,
        "real_name": person.name,
        "deleted": False,
        "is_bot": person.id == BOT_USER_ID,
        "tz": person.tz,
        "tz_offset": int(offset.total_seconds()) if offset else 0,
        "profile": {"real_name": person.name, "display_name": person.name},
    } | ({"locale": person.locale} if with_locale else {})


def file(shared: File, base_url: str) -> Json:
    name = quote(shared.name, safe="")
    return {
        "id": shared.id,
        "name": shared.name,
        "title": shared.title,
        "mimetype": mimetypes.guess_type(shared.name)[0] or "application/octet-stream",
        "filetype": PurePosixPath(shared.name).suffix.removeprefix(".").lower(),
        "size": len(shared.content),
        "user": shared.user,
        "mode": "hosted",
        "file_access": "visible",
        "url_private": f"{base_url}/files/{shared.id}/{name}",
        "url_private_download": f"{base_url}/files/{shared.id}/download/{name}",
    }


def view(view_id: str, version: str, content: Json) -> Json:
    return {
        "id": view_id,
        "team_id": TEAM_ID,
        "app_id": APP_ID,
        "bot_id": BOT_ID,
        "root_view_id": view_id,
        "previous_view_id": None,
        "hash": version,
        "callback_id": "",
        "private_metadata": "",
        "state": {"values": {}},
    } | content
