import pytest

from tests.bot.sandbox.kit import actions, button, field, modal, mrkdwn, options, plain, post, refused, section

LIMITS = {
    "blocks": (50, lambda n: [{"type": "divider"}] * n),
    "section text": (3000, lambda n: [section("字" * n)]),
    "fields": (10, lambda n: [{"type": "section", "fields": [plain("x")] * n}]),
    "field text": (2000, lambda n: [{"type": "section", "fields": [plain("x" * n)]}]),
    "header": (150, lambda n: [{"type": "header", "text": plain("x" * n)}]),
    "button text": (75, lambda n: [actions(button("x" * n, "a"))]),
    "button value": (2000, lambda n: [actions(button("Go", "a", value="x" * n))]),
    "action_id": (255, lambda n: [actions(button("Go", "x" * n))]),
    "buttons": (25, lambda n: [actions(*(button("Go", str(i)) for i in range(n)))]),
    "context elements": (10, lambda n: [{"type": "context", "elements": [plain("x")] * n}]),
}
MALFORMED = {
    "must be more than 0 characters [json-pointer:/blocks/0/text/text]": [section("")],
    "invalid additional property: colour": [section("x", colour="red")],
    "missing required field: text": [{"type": "header"}],
    "unsupported type: mrkdwn": [{"type": "header", "text": mrkdwn("x")}],
    "either `text` or `fields`": [{"type": "section"}],
    "at least 1 items": [actions()],
    "must provide an object": [actions("Go")],
    "valid enum value": [actions(button("Go", "a", style="default"))],
    '`action_id` "a" already exists': [actions(button("Yes", "a"), button("No", "a"))],
    '`block_id` "b" already exists': [section("x", block_id="b"), section("y", block_id="b")],
    "one of the options": [field("why", "static_select", options=options("a"), initial_option=options("b")[0])],
}


@pytest.mark.parametrize("name", LIMITS)
def test_limit_is_allowed_and_one_more_is_not(slack, client, name):
    limit, blocks = LIMITS[name]
    post(slack, client, *blocks(limit))
    with refused("invalid_blocks"):
        post(slack, client, *blocks(limit + 1))


@pytest.mark.parametrize("reason", MALFORMED)
def test_malformed_blocks_are_refused_with_the_reason(slack, client, reason):
    with refused("invalid_blocks") as caught:
        client.api_call("chat.postMessage", json={"channel": slack.staff_channel, "blocks": MALFORMED[reason]})
    assert reason in caught.value.response["errors"][0]


def test_empty_message_is_refused(slack, client):
    with refused("no_text"):
        client.api_call("chat.postMessage", json={"channel": slack.staff_channel, "text": " "})


def test_update_that_is_too_long_leaves_the_buttons_live(slack, client):
    card = post(slack, client, actions(button("Approve", "approve")))
    with refused("msg_blocks_too_long"):
        client.chat_update(channel=card.channel, ts=card.ts, text="x", blocks=[section("x" * 3000)] * 4)
    with refused("msg_too_long"):
        client.chat_update(channel=card.channel, ts=card.ts, text="x" * 4001)
    assert slack.current(card).buttons == card.buttons


def test_one_unreachable_image_rejects_the_whole_message(slack, client):
    flat = section("Flat", accessory={"type": "image", "image_url": "https://photos.example/1.jpg", "alt_text": "Flat"})
    post(slack, client, flat)
    slack.faults.unreachable_hosts.add("photos.example")
    with refused("invalid_blocks") as caught:
        post(slack, client, section("Summary"), flat)
    assert caught.value.response["errors"] == ["downloading image failed [json-pointer:/blocks/1/accessory/image_url]"]
    assert len(slack.messages(slack.staff_channel)) == 1


@pytest.mark.parametrize(
    "view",
    [
        modal(title=plain("x" * 25)),
        modal(private_metadata="x" * 3001),
        modal(*[{"type": "divider"}] * 101),
        {"type": "modal", "title": plain("No submit"), "blocks": [field("why", "plain_text_input")]},
    ],
    ids=["title", "private_metadata", "blocks", "input without submit"],
)
def test_modal_past_a_limit_is_refused(slack, client, view):
    trigger_id = slack.command(slack.staff[0], "/house").payload["trigger_id"]
    with refused("invalid_arguments"):
        client.views_open(trigger_id=trigger_id, view=view)
    assert slack.modal(slack.staff[0]) is None


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("rent < 3000 & size > 40", "rent &lt; 3000 &amp; size &gt; 40"),
        ("看https://flats.example/?a=1&b=2，好吗", "看<https://flats.example/?a=1&amp;b=2>，好吗"),
        ("write to kim@flats.example.", "write to <mailto:kim@flats.example|kim@flats.example>."),
        ("<!channel> 👍", "&lt;!channel&gt; :+1:"),
    ],
)
def test_typed_text_is_encoded_as_slack_does_and_reads_as_typed(slack, typed, sent):
    message = slack.say(slack.en_renter, typed)
    assert (message.raw["text"], message.text) == (sent, typed)


@pytest.mark.parametrize(
    ("text", "notified"),
    [
        (mrkdwn("<!here> <@U0000000001>", verbatim=True), ["here", "U0000000001"]),
        (mrkdwn("hey @channel"), ["channel"]),
        (mrkdwn("hey @channel", verbatim=True), []),
        (mrkdwn("&lt;!here&gt; kim@here.example"), []),
        (plain("<!here> @here"), []),
    ],
)
def test_only_what_would_notify_counts_as_a_mention(slack, client, text, notified):
    post(slack, client, section(text))
    assert slack.mentions(slack.staff_channel) == notified


def test_fallback_text_notifies_too(slack, client):
    client.chat_postMessage(channel=slack.staff_channel, text="<!everyone>", blocks=[section(plain("quiet"))])
    assert slack.mentions(slack.staff_channel) == ["everyone"]


def test_visible_text_is_what_a_reader_sees(slack, client):
    table = {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "id  rent"}]}
    message = post(
        slack,
        client,
        {"type": "header", "text": plain("*Viewing*")},
        section(
            f"*_Who_*: <@{slack.en_renter.id}>\n&gt; `a_b_ *c*` &amp; <https://x.example|more>", fields=[plain("F")]
        ),
        {"type": "context", "elements": [mrkdwn("<!date^0^{date}|1 January>")]},
        {"type": "rich_text", "elements": [table]},
        actions(button("Approve", "approve:7")),
    )
    assert message.text == "*Viewing*\nWho: @Alex Rivera\na_b_ *c* & more\nF\n1 January\nid  rent"
    assert message.button("approve") == message.button("Approve")
