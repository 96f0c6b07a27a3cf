"""What people enter into pickers and text boxes, as an app receives it."""

from collections.abc import Mapping

from bot.sandbox.content import controls
from bot.sandbox.errors import Refused
from bot.sandbox.workspace import Json

# For each control that holds a string: where its first value comes from, and the key that reports its value.
STRING_KEYS = {
    "plain_text_input": ("initial_value", "value"),
    "datepicker": ("initial_date", "selected_date"),
    "timepicker": ("initial_time", "selected_time"),
}


def state_of(element: Json, entered: str | None) -> Json:
    """One control's state. Entering None leaves it as the app filled it in, and "" empties it."""
    if element["type"] in STRING_KEYS:
        initial, key = STRING_KEYS[element["type"]]
        return {"type": element["type"], key: (element.get(initial) if entered is None else entered) or None}
    option = element.get("initial_option") if entered is None else None
    if entered:
        option = next((option for option in element["options"] if option["value"] == entered), None)
        if option is None:
            raise Refused(f"{element['action_id']} has no option {entered!r}.")
    return {"type": element["type"], "selected_option": option}


def state(blocks: list[Json], entered: Mapping[str, str]) -> Json:
    """The state of a whole message or view. `entered` names each control by its block_id or its action_id."""
    values: Json = {}
    unknown = set(entered)
    for block, element in controls(blocks):
        if element["type"] != "button":
            block_id, action_id = block["block_id"], element["action_id"]
            value = entered.get(block_id, entered.get(action_id))
            values.setdefault(block_id, {})[action_id] = state_of(element, value)
            unknown -= {block_id, action_id}
    if unknown:
        raise Refused(f"There is no field named {', '.join(sorted(unknown))}.")
    return {"values": values}


def complaints(blocks: list[Json], form_state: Json) -> dict[str, str]:
    """What Slack's client objects to before it sends a form, by block_id."""
    found = {}
    for block, element in controls(blocks):
        if block["type"] != "input":
            continue
        field = form_state["values"][block["block_id"]][element["action_id"]]
        (value,) = (value for key, value in field.items() if key != "type")
        if value is None and not block.get("optional"):
            found[block["block_id"]] = "Please complete this required field."
        elif value and len(value) < (least := element.get("min_length", 0)):
            found[block["block_id"]] = f"Please enter at least {least} characters."
        elif value and len(value) > (most := element.get("max_length", 3000)):
            found[block["block_id"]] = f"Please enter no more than {most} characters."
    return found
