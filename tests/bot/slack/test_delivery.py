"""Each acknowledged message gets one answer, whatever Slack and the network do."""

import pytest

from bot.sandbox import Fault
from tests.flats import AUSTIN_SEARCH, change
from tests.scripted_model import Hang, ScriptedModel


def answers(slack, person):
    """All that the bot has said, once its answer to a last message shows that nothing earlier is still to come."""
    slack.say(person, "thanks")
    last = slack.wait_for_message(person, "welcome")
    return [message for message in slack.bot_messages(person) if message.ts != last.ts]


@pytest.mark.parametrize(
    ("fault", "target"),
    [
        (Fault.REPEAT_EVENT, None),
        (Fault.LOSE_RESPONSE, "chat.postMessage"),
        (Fault.SERVER_ERROR, "chat.postMessage"),
        (Fault.RATE_LIMIT, "chat.postMessage"),
    ],
)
def test_message_is_answered_exactly_once(office, slack, fault, target):
    slack.faults.add(fault, target, times=1)
    slack.say(office.renter, AUSTIN_SEARCH)
    [answer] = answers(slack, office.renter)
    assert "7 flats match" in answer.text
    assert slack.faults.struck


def test_answer_in_a_thread_is_not_repeated_when_its_response_is_lost(office, slack):
    first = slack.ask(office.renter, "hello")
    slack.faults.add(Fault.LOSE_RESPONSE, "chat.postMessage", times=1)
    slack.say(office.renter, AUSTIN_SEARCH, thread=first)
    assert len(answers(slack, office.renter)) == 2


def test_outage_of_slack_outlasts_the_limit_on_failures(office, slack):
    slack.faults.add(Fault.SERVER_ERROR, "chat.postMessage", times=5)
    assert "7 flats match" in slack.ask(office.renter, AUSTIN_SEARCH).text


def test_answers_keep_the_order_of_their_questions(office, slack):
    slack.faults.add(Fault.SERVER_ERROR, "chat.postMessage", times=1)
    budgets = range(1200, 1900, 100)
    for budget in budgets:
        slack.say(office.renter, f"2 bedroom in Austin under {budget}")
    for budget, answer in zip(budgets, answers(slack, office.renter), strict=True):
        assert f"up to ${budget:,}" in answer.text


def test_card_whose_response_was_lost_is_posted_once_and_still_locks(office, slack):
    slack.ask(office.renter, AUSTIN_SEARCH)
    slack.faults.add(Fault.LOSE_RESPONSE, "chat.postMessage", rate=1)
    card = office.ask_for(search=None)
    slack.faults.add(Fault.LOSE_RESPONSE, "chat.update", times=1)
    slack.click(office.sam, card, "approve")
    office.card_saying(card, "Approved by")
    assert len(slack.messages(slack.staff_channel)) == 1


@pytest.mark.parametrize("fault", [Fault.DROP_SOCKET, Fault.DISCONNECT])
def test_bot_comes_back_when_its_socket_ends(office, slack, fault):
    slack.break_sockets(fault)
    slack.wait_for(lambda: len(slack.calls("apps.connections.open")) > 1 and slack.connections, "a new socket")
    assert "7 flats match" in slack.ask(office.renter, AUSTIN_SEARCH).text


def test_every_envelope_is_acked_and_the_bot_does_not_answer_itself(office, slack):
    slack.ask(office.renter, AUSTIN_SEARCH)
    assert len(answers(slack, office.renter)) == 1
    slack.wait_for(lambda: all(envelope.acked for envelope in slack.envelopes()), "every ack")


def test_unreachable_photo_costs_the_photos_and_not_the_answer(office, slack):
    change(office.database, "AU-1", photo_url="https://photos.example/1.jpg", url="https://flats.example/1")
    assert "https://photos.example/1.jpg" in str(slack.ask(office.renter, AUSTIN_SEARCH).blocks)
    slack.faults.unreachable_hosts.add("photos.example")
    answer = slack.ask(office.renter, AUSTIN_SEARCH)
    assert "photos.example" not in str(answer.blocks)
    assert "https://flats.example/1" in str(answer.blocks)
    assert len(answer.buttons_named("book")) == 5


def test_card_waits_while_the_bot_is_out_of_the_channel(office, slack):
    slack.ask(office.renter, AUSTIN_SEARCH)
    draft = slack.ask(office.renter, "book a viewing of the first one tomorrow at 3pm")
    slack.leave(slack.bot_user_id)
    office.press(office.renter, draft, "confirm")
    slack.wait_for(lambda: sum(bool(call.error) for call in slack.calls()) > 3, "more refusals than a job may fail")
    slack.join(slack.bot_user_id)
    assert slack.wait_for_message(slack.staff_channel, button="approve")


def test_picture_with_no_words_gets_an_answer(office, slack):
    slack.say(office.renter, "", file=("room.png", b"\x89PNG"))
    assert "only read text" in slack.wait_for_message(office.renter, "text").text


def test_hanging_model_delays_no_click_or_plain_search_and_the_renter_sees_the_bot_working(idle, slack):
    with ScriptedModel() as model:
        office = idle.start(**model.environment())
        card = office.ask_for()
        model.otherwise = hang = Hang()
        talkers = [office.renter, *(slack.add_person(f"Talker {number}") for number in range(14))]
        for talker in talkers:
            slack.say(talker, "2 bedroom in Austin under $1,800 zxqv blorft")
        assert hang.reached.wait(30)
        assert "7 flats match" in slack.ask(office.other, AUSTIN_SEARCH).text
        office.clock.advance(seconds=3)
        slack.wait_for_ephemeral(office.renter, "Still working")
        slack.click(office.sam, card, "approve")
        slack.wait_for_message(office.renter, "your viewing is confirmed")
        hang.release()
        assert all(slack.wait_for_message(talker, "zxqv") for talker in talkers)
