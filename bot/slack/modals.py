"""Forms as modals, and what was entered in them. Pure functions."""

from datetime import datetime
from typing import Any

from agent.incoming import Click, Form
from agent.service.forms import FormView
from bot.slack.blocks import LABEL, Block, plain

CALLBACK_ID = "form"
TITLE, MAX_TEXT = 24, 1000


def modal(view: FormView, click: Click) -> Block:
    """The click rides along in the modal, and comes back with what was entered."""
    blocks = [{"type": "section", "text": plain(view.prompt)}]
    if view.presets:
        options = [{"text": plain(label, LABEL), "value": value} for value, label in view.presets.items()]
        blocks.append(
            _input("preset", view.presets_label, {"type": "radio_buttons", "options": options}, optional=True)
        )
    if view.text_label:
        element = {"type": "plain_text_input", "multiline": True, "max_length": MAX_TEXT}
        blocks.append(_input("text", view.text_label, element, optional=bool(view.presets)))
    if view.starts:
        blocks.append(_input("day", view.day_label, {"type": "datepicker", "initial_date": f"{view.starts:%Y-%m-%d}"}))
        blocks.append(_input("time", view.time_label, {"type": "timepicker", "initial_time": f"{view.starts:%H:%M}"}))
    return {
        "type": "modal",
        "callback_id": CALLBACK_ID,
        "private_metadata": click.model_dump_json(),
        "title": plain(view.title, TITLE),
        "submit": plain(view.submit, TITLE),
        "close": plain(view.close, TITLE),
        "blocks": blocks,
    }


def submitted(view: Block, user: str) -> Click:
    def entered(name: str, key: str) -> Any:
        return view["state"]["values"].get(name, {}).get(name, {}).get(key)

    day, time = entered("day", "selected_date"), entered("time", "selected_time")
    form = Form(
        text=(entered("text", "value") or "").strip(),
        preset=(entered("preset", "selected_option") or {}).get("value"),
        starts=datetime.fromisoformat(f"{day}T{time}") if day and time else None,
    )
    click = Click.model_validate_json(view["private_metadata"])
    return click.model_copy(update={"form": form, "sender": click.sender.model_copy(update={"user": user})})


def errors(click: Click, problem: str) -> dict[str, str]:
    return {"time" if click.form.starts else "text": problem}


def _input(name: str, label: str, element: Block, *, optional: bool = False) -> Block:
    element = element | {"action_id": name}
    return {"type": "input", "block_id": name, "label": plain(label), "element": element, "optional": optional}
