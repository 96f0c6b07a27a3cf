import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from slack_sdk import WebClient

from tests.bot.sandbox.kit import post, refused, section


def texts(response):
    return [message["text"] for message in response["messages"]]


def test_auth_test_names_the_bot_and_the_manifests_scopes(slack, client, manifest):
    response = client.auth_test()
    assert (response["user_id"], response["team_id"]) == (slack.bot_user_id, slack.team_id)
    assert response.headers["x-oauth-scopes"].split(",") == manifest["oauth_config"]["scopes"]["bot"]


def test_each_token_works_only_for_its_own_methods(slack, client):
    with refused("not_authed"):
        WebClient(base_url=slack.api_url).auth_test()
    with refused("invalid_auth"):
        client.auth_test(token="xoxb-wrong")
    with refused("not_allowed_token_type"):
        client.apps_connections_open(app_token=slack.bot_token)
    with refused("unknown_method"):
        client.reactions_list()


def test_method_needs_its_scope_in_the_manifest(manifest, start):
    manifest["oauth_config"]["scopes"]["bot"].remove("groups:history")
    slack, client = start()
    assert client.conversations_history(channel=slack.en_renter.dm)["messages"] == []
    with refused("missing_scope") as caught:
        client.conversations_history(channel=slack.staff_channel)
    assert caught.value.response["needed"] == "groups:history"


def test_arguments_come_as_json_a_form_or_a_query(slack, client):
    channel = slack.staff_channel
    client.api_call("chat.postMessage", json={"channel": channel, "text": "json"})
    client.api_call("chat.postMessage", params={"channel": channel, "blocks": json.dumps([section("form")])})
    urlopen(f"{slack.api_url}chat.postMessage?token={slack.bot_token}&channel={channel}&text=query").close()
    assert [message.text for message in slack.messages(channel)] == ["json", "form", "query"]
    assert slack.calls()[-1].args == {"channel": channel, "text": "query"}


def test_private_channel_does_not_exist_for_a_bot_outside_it(slack, client):
    slack.leave(slack.bot_user_id)
    with refused("channel_not_found"):
        client.chat_postMessage(channel=slack.staff_channel, text="hello")
    assert client.conversations_list(types="private_channel")["channels"] == []


def test_members_follow_joins_and_leaves_across_pages(slack, client):
    newcomer = slack.add_person("Kim")
    slack.join(newcomer)
    slack.leave(slack.staff[0])
    pages = [page["members"] for page in client.conversations_members(channel=slack.staff_channel, limit=2)]
    assert pages == [[slack.staff[1].id, newcomer.id], [slack.bot_user_id]]
    assert client.conversations_info(channel=slack.staff_channel)["channel"]["is_private"]


def test_only_dms_that_were_opened_are_listed(slack, client):
    slack.say(slack.zh_renter, "你好")
    assert client.conversations_open(users=slack.staff[0].id)["channel"]["id"] == slack.staff[0].dm
    listed = client.conversations_list(types="im")["channels"]
    assert [channel["user"] for channel in listed] == [slack.zh_renter.id, slack.staff[0].id]


def test_users_info_gives_the_locale_only_when_asked(slack, client):
    assert "locale" not in client.users_info(user=slack.zh_renter.id)["user"]
    user = client.users_info(user=slack.zh_renter.id, include_locale=True)["user"]
    assert (user["tz"], user["tz_offset"], user["locale"]) == ("Asia/Shanghai", 8 * 3600, "zh-CN")


def test_update_with_text_alone_removes_the_blocks(slack, client):
    card = post(slack, client, section("pending"))
    client.chat_update(channel=card.channel, ts=card.ts, text="approved")
    assert (slack.current(card).text, slack.current(card).blocks) == ("approved", [])
    assert card.text == "pending"


def test_bot_changes_only_its_own_messages(slack, client):
    theirs, ours = slack.say(slack.en_renter, "mine"), post(slack, client, section("ours"))
    with refused("cant_update_message"):
        client.chat_update(channel=theirs.channel, ts=theirs.ts, text="changed")
    with refused("cant_delete_message"):
        client.chat_delete(channel=theirs.channel, ts=theirs.ts)
    client.chat_delete(channel=ours.channel, ts=ours.ts)
    with refused("message_not_found"):
        client.chat_update(channel=ours.channel, ts=ours.ts, text="changed")


def test_ephemeral_reaches_one_member_and_no_history(slack, client):
    grace, sam = slack.staff
    client.chat_postEphemeral(channel=slack.staff_channel, user=grace.id, text="too late")
    assert [message.text for message in slack.ephemerals(grace)] == ["too late"]
    assert slack.ephemerals(sam) == slack.messages(slack.staff_channel) == []
    with refused("user_not_in_channel"):
        client.chat_postEphemeral(channel=slack.staff_channel, user=slack.en_renter.id, text="hello")


def test_history_pages_from_the_newest_and_new_messages_do_not_shift_it(slack, client):
    for text in "abc":
        slack.say(slack.en_renter, text)
    pages = []
    for page in client.conversations_history(channel=slack.en_renter.dm, limit=2):
        pages.append(texts(page))
        slack.say(slack.en_renter, "later")
    assert pages == [["c", "b"], ["a"]]


def test_history_given_only_oldest_starts_from_that_end(slack, client):
    first, *_ = [slack.say(slack.en_renter, text) for text in "abcd"]
    pages = client.conversations_history(channel=first.channel, oldest=first.ts, limit=2)
    assert [texts(page) for page in pages] == [["c", "b"], ["d"]]


def test_history_bounds_are_exclusive_unless_asked(slack, client):
    first, _, last = [slack.say(slack.en_renter, text) for text in "abc"]
    bounds = {"channel": first.channel, "oldest": first.ts, "latest": last.ts}
    assert texts(client.conversations_history(**bounds)) == ["b"]
    assert texts(client.conversations_history(**bounds, inclusive=True)) == ["c", "b", "a"]
    with refused("invalid_cursor"):
        client.conversations_history(**bounds, cursor="nonsense")


def test_history_leaves_out_replies_unless_they_were_broadcast(slack, client):
    parent = slack.say(slack.en_renter, "parent")
    slack.say(slack.en_renter, "quiet", thread=parent)
    slack.say(slack.en_renter, "loud", thread=parent, broadcast=True)
    history = client.conversations_history(channel=parent.channel)
    assert texts(history) == ["loud", "parent"]
    assert history["messages"][1]["reply_count"] == 2
    assert texts(client.conversations_replies(channel=parent.channel, ts=parent.ts)) == ["parent", "quiet", "loud"]


def test_metadata_payload_shows_only_when_asked_and_survives_an_update(slack, client):
    channel, metadata = slack.staff_channel, {"event_type": "job", "event_payload": {"id": 7}}
    ts = client.chat_postMessage(channel=channel, text="card", metadata=metadata)["ts"]
    client.chat_update(channel=channel, ts=ts, text="locked")
    assert "event_payload" not in client.conversations_history(channel=channel)["messages"][0]["metadata"]
    assert (
        client.conversations_history(channel=channel, include_all_metadata=True)["messages"][0]["metadata"] == metadata
    )


def test_uploaded_file_appears_in_the_thread(slack, client):
    asked = slack.say(slack.en_renter, "calendar please")
    client.files_upload_v2(
        channel=asked.channel, thread_ts=asked.ts, content="ICS", filename="a.ics", initial_comment="Here"
    )
    assert [(file.name, file.content) for file in slack.files(slack.en_renter)] == [("a.ics", b"ICS")]
    assert [message.text for message in slack.thread(asked)] == ["Here"]


def test_shared_file_downloads_only_with_the_token(slack):
    shared = slack.say(slack.staff[0], "", file=("房源 1.csv", b"rent\n3000"))
    url = shared.raw["files"][0]["url_private_download"]
    with urlopen(Request(url, headers={"Authorization": f"Bearer {slack.bot_token}"})) as response:
        assert response.read() == b"rent\n3000"
    with urlopen(url) as response:
        assert b"Sign in" in response.read()


@pytest.mark.parametrize("headers", [{"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}])
def test_other_websites_are_refused(slack, headers):
    act = {"act": "say", "user": slack.en_renter.id, "channel": slack.en_renter.dm, "text": "hello"}
    with pytest.raises(HTTPError, match="403"):
        urlopen(Request(f"{slack.page_url}page/acts", json.dumps(act).encode(), headers))
    assert slack.messages(slack.en_renter) == []
