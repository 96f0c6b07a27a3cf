import contextlib

import pytest
from slack_sdk.errors import SlackApiError

from bot.sandbox import Fault
from tests.bot.sandbox.kit import post, refused, section


def test_rate_limit_strikes_one_method_as_often_as_ordered(slack, client):
    slack.faults.add(Fault.RATE_LIMIT, "chat.postMessage", times=2, retry_after=7)
    client.auth_test()
    for _ in range(2):
        with refused("ratelimited") as caught:
            post(slack, client, section("early"))
        assert (caught.value.response.status_code, caught.value.response.headers["Retry-After"]) == (429, "7")
    post(slack, client, section("on time"))
    assert [message.text for message in slack.messages(slack.staff_channel)] == ["on time"]


def test_server_error_does_no_work(slack, client):
    slack.faults.add(Fault.SERVER_ERROR)
    with refused("internal_error") as caught:
        post(slack, client, section("card"))
    assert caught.value.response.status_code == 500
    assert slack.messages(slack.staff_channel) == []


def test_lost_response_still_does_the_work(slack, client):
    slack.faults.add(Fault.LOSE_RESPONSE)
    with pytest.raises(ConnectionError):
        post(slack, client, section("card"))
    assert [message.text for message in slack.messages(slack.staff_channel)] == ["card"]
    assert slack.calls("chat.postMessage")[0].fault is Fault.LOSE_RESPONSE


def test_one_seed_gives_one_run_of_random_faults(start):
    def outcomes(seed):
        slack, client = start(seed=seed)
        slack.faults.add(Fault.SERVER_ERROR, rate=0.5)
        for _ in range(20):
            with contextlib.suppress(SlackApiError):
                client.auth_test()
        assert 0 < slack.faults.struck[Fault.SERVER_ERROR] < 20
        return [call.error for call in slack.calls()]

    assert outcomes(1) == outcomes(1) != outcomes(2)


def test_cleared_faults_strike_no_more(slack, client):
    slack.faults.add(Fault.SERVER_ERROR, rate=1)
    slack.faults.clear()
    assert client.auth_test()["ok"]


def test_repeated_event_reaches_the_app_twice(slack, heard):
    slack.faults.add(Fault.REPEAT_EVENT)
    message = slack.say(slack.en_renter, "once")
    assert heard()["ts"] == heard()["ts"] == message.ts
    assert slack.wait_for_ack(message).acks == 2


@pytest.mark.parametrize("fault", [Fault.DROP_SOCKET, Fault.DISCONNECT])
def test_bolt_dials_again_after_a_broken_socket(slack, heard, fault):
    slack.break_sockets(fault)
    slack.wait_for_bot()
    slack.say(slack.en_renter, "still there?")
    assert heard()["text"] == "still there?"
    assert len(slack.calls("apps.connections.open")) >= 2


def test_socket_that_drops_under_an_envelope_loses_it(slack, heard):
    slack.faults.add(Fault.DROP_SOCKET, "message")
    lost = slack.say(slack.en_renter, "lost")
    slack.wait_for(lambda: slack.faults.struck[Fault.DROP_SOCKET] and slack.connections)
    slack.say(slack.en_renter, "found")
    assert heard()["text"] == "found"
    assert not slack.envelope_of(lost).acked
