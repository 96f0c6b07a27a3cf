"""Short ways to write Block Kit, and to expect Slack's refusal."""

from contextlib import contextmanager

import pytest
from slack_sdk.errors import SlackApiError


def plain(text):
    return {"type": "plain_text", "text": text}


def mrkdwn(text, **more):
    return {"type": "mrkdwn", "text": text, **more}


def section(text, **more):
    return {"type": "section", "text": mrkdwn(text) if isinstance(text, str) else text, **more}


def button(label, action_id, **more):
    return {"type": "button", "text": plain(label), "action_id": action_id, **more}


def actions(*elements, **more):
    return {"type": "actions", "elements": list(elements), **more}


def options(*values):
    return [{"text": plain(value.title()), "value": value} for value in values]


def field(name, kind, *, optional=False, **element):
    element = {"type": kind, "action_id": name, **element}
    return {"type": "input", "block_id": name, "label": plain(name.title()), "element": element, "optional": optional}


def modal(*blocks, **more):
    return {"type": "modal", "title": plain("Reject"), "submit": plain("Send"), "blocks": list(blocks), **more}


def post(slack, client, *blocks, channel=None):
    """Post blocks, by default in the staff channel, and return the message."""
    channel = channel or slack.staff_channel
    client.chat_postMessage(channel=channel, text="fallback", blocks=list(blocks))
    return slack.messages(channel)[-1]


@contextmanager
def refused(code):
    with pytest.raises(SlackApiError) as caught:
        yield caught
    assert caught.value.response["error"] == code
