"""The parts of the desk that live in Slack: forms, threads, files, the Home tab and /house."""

from datetime import UTC, datetime

from icalendar import Calendar

from bot.sandbox import Fault
from tests.flats import AUSTIN_SEARCH, LEASE


def test_rejection_can_carry_a_preset_and_typed_reason(office, slack):
    card = office.ask_for("明天下午3点看第一套", office.other)
    slack.click(office.sam, card, "reason")
    slack.wait_for_modal(office.sam, "Reason")
    assert slack.submit(office.sam, {}).errors
    slack.submit(office.sam, {"preset": "time", "text": "Try <Friday> & ask for *Sam*"})
    assert "该时间无人带看。 Try <Friday> & ask for *Sam*" in slack.wait_for_message(office.other, "拒绝").text
    assert "Nobody can show the flat" in office.card_saying(card, "Rejected").text


def test_reason_can_follow_a_rejection(office, slack):
    card = office.ask_for()
    slack.click(office.sam, card, "reject")
    slack.wait_for(lambda: "Add a reason…" in [b.label for b in slack.current(card).buttons], "the button for a reason")
    slack.click(office.sam, slack.current(card), "reason")
    slack.wait_for_modal(office.sam)
    slack.submit(office.sam, {"text": "The boiler is being replaced."})
    slack.wait_for_message(office.renter, "The boiler is being replaced.")
    assert not office.card_saying(card, "boiler").buttons


def test_counter_offer_is_booked_by_the_renters_one_tap(office, slack):
    card = office.ask_for()
    slack.click(office.sam, card, "propose")
    slack.wait_for_modal(office.sam, "Asia/Shanghai")
    assert "09:00 to 20:00" in slack.submit(office.sam, {"day": "2027-01-06", "time": "22:00"}).errors["time"]
    slack.submit(office.sam, {"day": "2027-01-06", "time": "11:00"})
    offer = slack.wait_for_message(office.renter, "propose this instead")
    assert "Tue 5 Jan 2027, 21:00 (America/Chicago)" in offer.text
    assert not office.card_saying(card, "proposed this time").buttons
    assert office.rows("bookings") == []

    assert "is confirmed" in office.press(office.renter, offer, "Accept").text
    office.card_saying(card, f"Approved by @{office.sam.name}")
    assert [booking["starts"] for booking in office.rows("bookings")] == ["2027-01-06T11:00:00+08:00"]


def test_form_sent_by_someone_who_is_not_staff_changes_nothing(office, slack):
    card = office.ask_for()
    slack.click(office.other, card, "reason")
    slack.wait_for_modal(office.other)
    slack.submit(office.other, {"text": "mine"})
    slack.wait_for_message(office.other, "Only members")
    assert [request["status"] for request in office.rows("requests")] == ["pending"]


def test_only_the_line_sent_through_the_bot_reaches_the_renter_and_the_answer_lands_in_the_thread(office, slack):
    card = office.ask_for()
    slack.say(office.sue, "They sound fussy", channel=slack.staff_channel, thread=card)
    slack.click(office.sam, card, "message")
    slack.wait_for_modal(office.sam)
    slack.submit(office.sam, {"text": "Any pets?"})
    slack.wait_for_message(office.renter, "Any pets?")
    assert "passed that on" in slack.ask(office.renter, "yes, a cat").text
    assert slack.wait_for_message(slack.staff_channel, "yes, a cat").thread_ts == card.ts
    assert "flats match" in slack.ask(office.renter, "under 1500").text
    assert not any("fussy" in message.text for message in slack.messages(office.renter))


def test_call_for_a_person_reaches_staff_with_the_context_and_they_can_answer(office, slack):
    slack.ask(office.renter, AUSTIN_SEARCH)
    slack.ask(office.renter, "I want to talk to a person")
    call = slack.wait_for_message(slack.staff_channel, "would like to talk")
    assert "Austin · 2 bed · up to $1,800" in call.text
    slack.click(office.sue, call, "contact")
    slack.wait_for_modal(office.sue)
    slack.submit(office.sue, {"text": "How can I help?"})
    slack.wait_for_message(office.renter, "How can I help?")
    slack.ask(office.renter, "Is the deposit refundable?")
    assert slack.wait_for_message(slack.staff_channel, "refundable").thread_ts == call.ts


def test_confirmed_viewing_brings_one_calendar_file_and_a_reminder(office, slack):
    slack.faults.add(Fault.LOSE_RESPONSE, "files.completeUploadExternal", times=1)
    slack.click(office.sam, office.ask_for(), "approve")
    slack.wait_for(
        lambda: any(call.args.get("oldest") for call in slack.calls("conversations.history")),
        "the look for the lost upload",
    )
    office.clock.advance(hours=27, minutes=1)
    slack.wait_for_message(office.renter, "coming up")
    office.stop()
    [file] = slack.files(office.renter)
    [event] = Calendar.from_ical(file.content).events
    assert (event.start, event["summary"]) == (datetime(2027, 1, 5, 7, tzinfo=UTC), "Viewing: Alder Court")


def test_timers_survive_a_restart(office, slack):
    card = office.ask_for(LEASE)
    office.stop()
    office.clock.advance(hours=5)
    office.start()
    assert slack.wait_for_message(slack.staff_channel, "still waiting").thread_ts == card.ts
    office.stop()
    office.clock.advance(hours=44)
    office.start()
    slack.wait_for_message(office.renter, "has expired")
    assert not office.card_saying(card, "Expired").buttons


def test_staff_decide_from_home_oldest_first_and_see_todays_viewings(office, slack):
    card = office.ask_for("book a viewing of the second one today at 4pm")
    office.clock.advance(minutes=1)
    office.ask_for(LEASE, office.other)
    slack.open_home(office.sam)
    home = slack.wait_for_home(office.sam, "Waiting for a decision (2)")
    assert home.text.index("Birch Court") < home.text.index("Alder Court")
    slack.click(office.sam, home, "approve")
    office.card_saying(card, "Approved")
    today = slack.wait_for_home(office.sam, "16:00\n@").text.partition("Today's viewings")[2]
    assert "Birch Court" in today


def test_renters_home_shows_their_own_records_alone(office, slack):
    office.ask_for(LEASE, office.other)
    office.ask_for("book a viewing of the second one tomorrow at 4pm")
    slack.ask(office.renter, "tell me when there is a new one")
    slack.open_home(office.renter)
    home = slack.wait_for_home(office.renter, "Birch Court")
    assert "Saved search" in home.text
    assert "Alder" not in home.text
    assert not home.buttons_named("approve")
    slack.click(office.renter, home, "withdraw")
    slack.wait_for_home(office.renter, "withdrawn")
    slack.wait_for_message(office.renter, "Withdrawn")


def test_house_pending_is_for_staff_alone(office, slack):
    card = office.ask_for()
    slack.command(office.renter, "/house pending", place=office.renter)
    assert "Alder" not in slack.wait_for_ephemeral(office.renter, "for staff").text
    slack.command(office.sam, "/house help")
    slack.wait_for_ephemeral(office.sam, "/house pending")
    slack.command(office.sam, "/house pending")
    slack.click(office.sam, slack.wait_for_ephemeral(office.sam, "Alder Court"), "approve")
    slack.wait_for_ephemeral(office.sam, "Your decision is recorded")
    office.card_saying(card, "Approved")


def test_cards_are_in_the_language_of_the_setting(idle, slack):
    office = idle.start(CARD_LANGUAGE="zh")
    card = office.ask_for()
    assert [button.label for button in card.buttons[:2]] == ["批准", "拒绝"]
    slack.click(office.sam, card, "approve")
    slack.wait_for_message(office.renter, "your viewing is confirmed")


def test_flood_of_messages_is_answered_but_not_acted_on(idle, slack):
    office = idle.start(MAX_MESSAGES_PER_MINUTE="2")
    answers = [slack.ask(office.renter, AUSTIN_SEARCH).text for _ in range(3)]
    assert ["flats match" in answer for answer in answers] == [True, True, False]
    assert "more than 2 messages in a minute" in answers[2]
    assert "flats match" in slack.ask(office.other, AUSTIN_SEARCH).text
