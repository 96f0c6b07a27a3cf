"""Whatever a reply holds, Slack takes it and nobody is notified by it."""

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from agent.actions import Verb
from agent.replies import PERSON, Fact, Item, Reply, Text, buttons, choice, facts
from bot.slack import blocks
from bot.slack.client import web_client
from bot.slack.text import decode

PIECES = st.sampled_from(
    ["<!channel>", "@here", "<@U0000000001>", "&", "*", "```", "\n", "房", " ", "x" * 900, "<" * 700, PERSON]
)
TEXT = st.lists(PIECES, min_size=1, max_size=6).map("".join)
URL = st.sampled_from(
    [None, "https://flats.example/1?a=1&b=2", "javascript:alert(1)", "https://[", "https://x.example/a|b>"]
)
PERSON_OR_NOT = st.sampled_from([None, "<!here>"])
PART = st.one_of(
    st.builds(
        Text,
        text=TEXT,
        style=st.sampled_from(["plain", "heading", "strong", "note", "quote", "code"]),
        person=PERSON_OR_NOT,
    ),
    st.builds(Item, title=TEXT, lines=st.tuples(TEXT, TEXT), note=TEXT, url=URL, photo_url=URL),
    st.lists(st.builds(Fact, label=TEXT, value=TEXT, person=PERSON_OR_NOT), min_size=1, max_size=12).map(
        lambda each: facts(*each)
    ),
    st.lists(TEXT, min_size=1, max_size=30).map(lambda labels: buttons(*(choice(label, Verb.SAY) for label in labels))),
)


def test_any_reply_is_accepted_mentions_nobody_and_keeps_its_only_buttons(slack):
    client = web_client(slack.bot_token, slack.api_url)

    @settings(
        max_examples=100,
        phases=[Phase.generate],
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(PART, max_size=20))
    def check(parts):
        reply = Reply.of(*parts, buttons(choice("Approve", Verb.APPROVE, "R-1")))
        client.chat_postMessage(channel=slack.staff_channel, **blocks.message(reply))
        assert len(reply.choices) > 1 or slack.messages(slack.staff_channel)[-1].buttons_named("approve")
        assert not slack.mentions(slack.staff_channel)

    check()


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("2br &lt;1.8k &amp; &gt;700", "2br <1.8k & >700"),
        ("&amp;lt;", "&lt;"),
        ("call <tel:5125550134|512-555-0134> or <mailto:a@b.example>", "call 512-555-0134 or a@b.example"),
        ("&lt;@U1|x&gt; <!here>", "<@U1|x> @here"),
        ("<@U07AB3CD5K2> 2 bedroom", "2 bedroom"),
        (":+1::skin-tone-3:", "ok"),
        ("at 15:30:00 :smile::skin-tone-2:", "at 15:30:00"),
    ],
)
def test_incoming_text_is_what_was_typed(sent, typed):
    assert decode(sent) == typed
