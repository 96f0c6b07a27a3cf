"""Who is who: auth.test, users.info, and the app's way onto a socket."""

from bot.sandbox import payloads
from bot.sandbox.api.call import Call
from bot.sandbox.workspace import BOT_ID, BOT_USER_ID, TEAM_ID, Json, Person


def auth_test(call: Call) -> Json:
    return {
        "url": f"{call.workspace.url}/",
        "team": "Sandbox",
        "team_id": TEAM_ID,
        "user": _bot(call).handle,
        "user_id": BOT_USER_ID,
        "bot_id": BOT_ID,
        "is_enterprise_install": False,
    }


def users_info(call: Call) -> Json:
    call.need("users:read")
    person = _bot(call) if call.required("user") == BOT_USER_ID else call.person("user")
    return {"user": payloads.user(person, with_locale=call.flag("include_locale"))}


def open_connection(call: Call) -> Json:
    return {"url": call.slack.sockets.new_url()}


def _bot(call: Call) -> Person:
    return Person(BOT_USER_ID, call.workspace.app.name, tz="UTC", locale="en-US", dm="")
