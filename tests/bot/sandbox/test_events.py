import pytest

from bot.sandbox import Refused, Timing
from tests.bot.sandbox.kit import actions, button, post, refused, section


def test_bolt_app_answers_a_dm(slack, app):
    @app.message("你好")
    def greet(message, say):
        say(f"Hello <@{message['user']}> in an {message['channel_type']}")

    assert slack.ask(slack.zh_renter, "你好").text == "Hello @林小雨 in an im"


def test_bots_own_post_comes_back_with_its_bot_id_and_so_does_its_update(slack, client, heard):
    card = post(slack, client, section("pending"))
    assert heard()["bot_id"] == client.auth_test()["bot_id"]
    client.chat_update(channel=card.channel, ts=card.ts, text="approved")
    changed = heard("message_changed")
    assert (changed["previous_message"]["text"], changed["message"]["text"]) == ("fallback", "approved")


def test_reply_in_the_staff_channel_names_its_thread(slack, client, heard):
    card = post(slack, client, section("pending"))
    heard()
    slack.say(slack.staff[0], "mine", thread=card)
    reply = heard()
    assert (reply["thread_ts"], reply["channel_type"], reply["user"]) == (card.ts, "group", slack.staff[0].id)


def test_reply_also_changes_its_parent(slack, heard):
    parent = slack.say(slack.en_renter, "parent")
    slack.say(slack.en_renter, "reply", thread=parent)
    assert heard("message_changed")["message"]["ts"] == parent.ts


def test_shared_file_arrives_as_file_share(slack, heard):
    slack.say(slack.staff[0], "new flats", file=("flats.csv", b"rent"))
    (file,) = heard("file_share")["files"]
    assert (file["name"], file["size"]) == ("flats.csv", 4)


def test_only_subscribed_events_are_sent(manifest, start):
    manifest["settings"]["event_subscriptions"]["bot_events"] = ["message.im"]
    slack, _ = start()
    slack.say(slack.staff[0], "in the channel", channel=slack.staff_channel)
    slack.open_home(slack.staff[0])
    dm = slack.say(slack.staff[0], "in the DM")
    assert slack.envelopes() == [slack.envelope_of(dm)]


def test_people_can_do_only_what_the_manifest_turns_on(manifest, start):
    manifest["features"] = {}
    manifest["settings"]["interactivity"]["is_enabled"] = False
    slack, client = start()
    person = slack.staff[0]
    with pytest.raises(Refused, match="turned off"):
        slack.say(person, "hello")
    with pytest.raises(Refused, match="not a valid command"):
        slack.command(person, "/house help")
    with pytest.raises(Refused, match="interactivity"):
        slack.click(person, post(slack, client, actions(button("Go", "go"))), "go")
    with pytest.raises(Refused, match="no Home tab"):
        slack.open_home(person)
    with refused("not_enabled"):
        client.views_publish(user_id=person.id, view={"type": "home", "blocks": []})


def test_non_member_cannot_write_in_the_staff_channel(slack):
    with pytest.raises(Refused, match="not in that channel"):
        slack.say(slack.en_renter, "hello", channel=slack.staff_channel)


@pytest.mark.parametrize("timing", [Timing(ack=0.01, retries=(0, 0, 0))])
def test_unacked_event_is_retried_three_times_and_a_click_never(slack, client):
    click = slack.click(slack.staff[0], post(slack, client, actions(button("Go", "go"))), "go")
    event = slack.envelope_of(slack.say(slack.en_renter, "anyone?"))
    slack.wait_for(lambda: event.attempts == 4 and not event.in_flight)
    assert (click.attempts, click.in_flight, click.acked, event.acked) == (1, 0, False, False)


def test_dm_sent_while_no_bot_is_connected_stays_in_history(slack, client):
    slack.say(slack.en_renter, "anyone?")
    assert slack.connections == 0
    assert client.conversations_history(channel=slack.en_renter.dm)["messages"][0]["text"] == "anyone?"


def test_failed_wait_tells_what_did_happen(slack, client):
    asked = slack.say(slack.en_renter, "anyone?")
    with refused("invalid_blocks"):
        post(slack, client, section(""))
    with pytest.raises(AssertionError, match=r"(?s)Connections: 0.*anyone\?.*more than 0 characters.*Unacked"):
        slack.wait_for_reply(asked, timeout=0)
