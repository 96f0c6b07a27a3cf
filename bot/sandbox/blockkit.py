"""The part of Block Kit that the sandbox accepts, with Slack's limits."""

from bot.sandbox.schema import (
    BOOLEAN,
    STRING,
    Rule,
    all_of,
    array,
    by_type,
    integer,
    matching,
    one_of,
    optional_string,
    record,
    satisfies,
    string,
    unique,
)


def plain_text(longest: int) -> Rule:
    return by_type(plain_text=record({"text": string(longest)}, emoji=BOOLEAN))


def any_text(longest: int, **other_types: Rule) -> Rule:
    return by_type(
        plain_text=record({"text": string(longest)}, emoji=BOOLEAN),
        mrkdwn=record({"text": string(longest)}, verbatim=BOOLEAN),
        **other_types,
    )


ID = string(255)
URL = all_of(string(3000), matching(r"[a-z][a-z0-9+.-]*:\S+"))
STYLE = one_of("primary", "danger")
CONFIRM = record(
    {"title": plain_text(100), "text": any_text(300), "confirm": plain_text(30), "deny": plain_text(30)}, style=STYLE
)
IMAGE_FIELDS = {"image_url": all_of(string(3000), matching(r"https?://[^\s/\[\]]+\S*")), "alt_text": string(2000)}
IMAGE = record(IMAGE_FIELDS)
BUTTON = record(
    {"text": plain_text(75)},
    action_id=ID,
    value=string(2000),
    url=URL,
    style=STYLE,
    confirm=CONFIRM,
    accessibility_label=string(75),
)


def choice(text: Rule, most: int, **optional: Rule) -> Rule:
    option = record({"text": text, "value": string(150)}, description=text)
    return all_of(
        record({"options": array(option, most=most)}, initial_option=option, **optional),
        satisfies(
            lambda element: element.get("initial_option") in (None, *element["options"]),
            "initial_option must be one of the options",
        ),
    )


PICKER = {"action_id": ID, "confirm": CONFIRM, "focus_on_load": BOOLEAN}
PLACEHOLDER = plain_text(150)
PICKERS = {
    "static_select": choice(plain_text(75), 100, placeholder=PLACEHOLDER, **PICKER),
    "radio_buttons": choice(any_text(75), 10, **PICKER),
    "datepicker": record({}, initial_date=matching(r"\d{4}-\d\d-\d\d"), placeholder=PLACEHOLDER, **PICKER),
    "timepicker": record(
        {}, initial_time=matching(r"([01]\d|2[0-3]):[0-5]\d"), timezone=ID, placeholder=PLACEHOLDER, **PICKER
    ),
}
TEXT_INPUT = record(
    {},
    action_id=ID,
    initial_value=optional_string(3000),
    multiline=BOOLEAN,
    min_length=integer(0, 3000),
    max_length=integer(1, 3000),
    placeholder=PLACEHOLDER,
    focus_on_load=BOOLEAN,
)

RICH_STYLE = record({}, bold=BOOLEAN, italic=BOOLEAN, strike=BOOLEAN, code=BOOLEAN)
RICH_RUNS = array(
    by_type(
        text=record({"text": all_of(STRING, satisfies(bool, "must be more than 0 characters"))}, style=RICH_STYLE),
        link=record({"url": URL}, text=STRING, style=RICH_STYLE),
        emoji=record({"name": ID}),
        user=record({"user_id": ID}, style=RICH_STYLE),
        broadcast=record({"range": one_of("here", "channel", "everyone")}),
    )
)
RICH_SECTION = record({"elements": RICH_RUNS})
RICH_BOX = record({"elements": RICH_RUNS}, border=integer(0, 1))
RICH_PART = by_type(
    rich_text_section=RICH_SECTION,
    rich_text_preformatted=RICH_BOX,
    rich_text_quote=RICH_BOX,
    rich_text_list=record(
        {"style": one_of("bullet", "ordered"), "elements": array(by_type(rich_text_section=RICH_SECTION))}
    ),
)

BLOCK = by_type(
    header=record({"text": plain_text(150)}, block_id=ID),
    section=all_of(
        record(
            {},
            text=any_text(3000),
            fields=array(any_text(2000), most=10),
            accessory=by_type(button=BUTTON, image=IMAGE, **PICKERS),
            expand=BOOLEAN,
            block_id=ID,
        ),
        satisfies(lambda section: "text" in section or "fields" in section, "must define either `text` or `fields`"),
    ),
    context=record({"elements": array(any_text(3000, image=IMAGE), most=10)}, block_id=ID),
    divider=record({}, block_id=ID),
    actions=record(
        {"elements": all_of(array(by_type(button=BUTTON, **PICKERS), most=25), unique("action_id"))}, block_id=ID
    ),
    image=record(IMAGE_FIELDS, title=plain_text(2000), block_id=ID),
    input=record(
        {"label": plain_text(2000), "element": by_type(plain_text_input=TEXT_INPUT, **PICKERS)},
        hint=plain_text(2000),
        optional=BOOLEAN,
        block_id=ID,
    ),
    rich_text=record({"elements": array(RICH_PART)}, block_id=ID),
)

MESSAGE_BLOCKS = all_of(array(BLOCK, least=0, most=50), unique("block_id"))
VIEW_BLOCKS = all_of(array(BLOCK, least=0, most=100), unique("block_id"))
VIEW_FIELDS = {"private_metadata": optional_string(3000), "callback_id": optional_string(255)}
HOME = by_type(home=record({"blocks": VIEW_BLOCKS}, **VIEW_FIELDS))
MODAL = by_type(
    modal=all_of(
        record(
            {"title": plain_text(24), "blocks": VIEW_BLOCKS}, submit=plain_text(24), close=plain_text(24), **VIEW_FIELDS
        ),
        satisfies(
            lambda view: "submit" in view or all(block["type"] != "input" for block in view["blocks"]),
            "must define `submit` to use an input block in modals",
        ),
    )
)
