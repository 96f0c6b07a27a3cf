"""views.*"""

import time
from typing import Any

from bot.sandbox.api.call import Call
from bot.sandbox.errors import SlackError
from bot.sandbox.workspace import Json


def open_modal(call: Call) -> Json:
    trigger_id = call.required("trigger_id")
    trigger = call.workspace.triggers.get(trigger_id)
    if trigger is None:
        raise SlackError("invalid_trigger_id")
    if trigger_id in call.workspace.used_triggers:
        raise SlackError("exchanged_trigger_id")
    if time.monotonic() >= trigger.expires:
        raise SlackError("expired_trigger_id")
    view = call.slack.show_modal(trigger.user, _view(call))
    call.workspace.used_triggers.add(trigger_id)
    return {"view": view}


def update(call: Call) -> Json:
    view_id = call.required("view_id")
    for user, modal in call.workspace.modals.items():
        if modal.view["id"] == view_id:
            _check_hash(call, modal.view)
            return {"view": call.slack.show_modal(user, _view(call), view_id)}
    for user, home in call.workspace.homes.items():
        if home["id"] == view_id:
            _check_hash(call, home)
            return {"view": call.slack.show_home(user, _view(call))}
    raise SlackError("not_found")


def publish(call: Call) -> Json:
    if not call.workspace.app.has_home:
        raise SlackError("not_enabled")
    person = call.person("user_id")
    if home := call.workspace.homes.get(person.id):
        _check_hash(call, home)
    return {"view": call.slack.show_home(person.id, _view(call))}


def _view(call: Call) -> Any:
    return call.structure("view", "invalid_arguments")


def _check_hash(call: Call, current: Json) -> None:
    if call.optional("hash") not in (None, current["hash"]):
        raise SlackError("hash_conflict")
