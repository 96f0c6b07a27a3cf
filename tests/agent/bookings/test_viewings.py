from zoneinfo import ZoneInfo

import pytest

from tests.flats import AUSTIN_SEARCH, LEASE, VIEWING, change, stock


def booked(agency, booking=VIEWING, user="ANN"):
    request = agency.ask_for(booking, user)
    agency.click("approve", request)
    return request


def test_only_what_is_missing_is_asked_for(agency):
    agency.say(AUSTIN_SEARCH)
    assert "Which flat" in agency.say("I'd like a viewing tomorrow").text
    times = agency.say("the second one")
    assert all(label.startswith("Tue 5 Jan") for label in times.labels)
    draft = agency.say("3pm")
    assert "Birch Court" in draft.text
    assert "Tue 5 Jan 2027, 15:00 (Asia/Shanghai)" in draft.text
    assert draft.answer.when == "2027-01-05T15:00"


def test_typed_yes_confirms_and_typed_no_drops(agency):
    agency.say(AUSTIN_SEARCH)
    dropped = agency.say(VIEWING)
    agency.say("no")
    assert "out of date" in agency.press(dropped, "confirm").text
    agency.say(VIEWING)
    assert "Sent to staff" in agency.say("yes").text
    agency.say("yes")
    assert [request["status"] for request in agency.rows("requests")] == ["pending"]


def test_newer_draft_supersedes_the_older(agency):
    agency.say(AUSTIN_SEARCH)
    older = agency.say(VIEWING)
    newer = agency.say("actually 4pm")
    assert "out of date" in agency.press(older, "confirm").text
    assert "16:00" in agency.press(newer, "confirm").text
    assert len(agency.rows("requests")) == 1


def test_nobody_confirms_someone_elses_draft(agency):
    agency.say(AUSTIN_SEARCH)
    agency.press(agency.say(VIEWING), "confirm", user="BO")
    assert agency.rows("requests") == []


def test_phone_and_note_are_optional_and_reach_the_card(agency):
    card = agency.cards[agency.ask_for(f"{VIEWING}, my phone is 512-555-0134, note: I'm bringing my father")]
    assert "Phone: 512-555-0134" in card.text
    assert "Note: I'm bringing my father" in card.text


@pytest.mark.parametrize(
    ("when", "why", "first_offer"),
    [
        ("today at 9am", "has passed", "Mon 4 Jan 10:30"),
        ("tomorrow at 7:45pm", "09:00 to 20:00", "Tue 5 Jan 17:00"),
        ("tomorrow at 3:15pm", "already taken", "Tue 5 Jan 13:30"),
    ],
)
def test_impossible_time_is_refused_with_the_nearest_free_ones(agency, when, why, first_offer):
    booked(agency, user="BO")
    agency.say(AUSTIN_SEARCH)
    refusal = agency.say(f"book a viewing of the first one {when}")
    assert why in refusal.text
    assert refusal.labels[0] == first_offer
    assert "Tue 5 Jan 15:00" not in refusal.labels
    assert "confirm" in agency.press(refusal, "slot").verbs


def test_closed_day_offers_the_open_days_around_it(database, open_agency):
    stock(database)
    agency = open_agency(database, weekdays=frozenset(range(5)))
    agency.say(AUSTIN_SEARCH)
    offer = agency.say("book a viewing of the first one on Sunday")
    assert {label[:3] for label in offer.labels} == {"Mon"}


def test_times_show_in_the_renters_zone_too(agency):
    agency.zones["ANN"] = ZoneInfo("Europe/London")
    times = agency.press(agency.say(AUSTIN_SEARCH), "book")
    assert "Tue 5 Jan 10:30 (Tue 5 Jan 02:30)" in times.labels
    assert "Tue 5 Jan 2027, 07:00 (Europe/London)" in agency.say("tomorrow at 3pm").text


def test_approval_closes_rivals_for_the_slot_and_offers_them_other_times(any_agency):
    agency = any_agency
    ours, rival = agency.ask_for(), agency.ask_for("book a viewing of the first one tomorrow at 3:15pm", "BO")
    later = agency.ask_for("book a viewing of the first one tomorrow at 3:45pm", "CY")
    assert rival in agency.cards[ours].text
    assert later not in agency.cards[ours].text
    agency.click("approve", ours)
    assert [agency.status(request) for request in (ours, rival, later)] == ["approved", "failed", "pending"]
    assert agency.cards[rival].verbs == []
    assert "already taken" in agency.news("BO").text
    assert set(agency.news("BO").verbs) == {"slot"}


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        ({"rent": 1600}, "Rent changed from $1,500 a month to $1,600 a month."),
        ({"deposit": None}, "Deposit changed from $500 to not stated."),
        ({"status": "off_market"}, "no longer available"),
    ],
)
def test_change_since_the_card_books_nothing_and_both_sides_are_told(any_agency, edit, told):
    request = any_agency.ask_for()
    change(any_agency.database, "AU-1", **edit)
    any_agency.click("approve", request)
    assert (any_agency.status(request), any_agency.rows("bookings")) == ("failed", [])
    assert told in any_agency.cards[request].text
    assert told in any_agency.news().text


def test_change_since_the_draft_raises_no_card(agency):
    agency.say(AUSTIN_SEARCH)
    draft = agency.say(VIEWING)
    change(agency.database, "AU-1", rent=1600)
    assert "Rent changed" in agency.press(draft, "confirm").text
    assert agency.cards == {}


def test_cancelled_viewing_frees_its_slot_tells_staff_and_sends_no_reminder(agency):
    booked(agency)
    assert "Cancelled" in agency.say("cancel my viewing").text
    assert "cancelled a viewing of Alder Court" in agency.staff_posts[-1].text
    booked(agency, user="BO")
    agency.wait(hours=28)
    assert "coming up" in agency.news("BO").text
    assert "coming up" not in agency.news("ANN").text
    assert {b["renter"]: b["status"] for b in agency.rows("bookings")} == {"ANN": "cancelled", "BO": "confirmed"}


def test_nobody_cancels_someone_elses_viewing(agency):
    booked(agency)
    agency.press(agency.news(), "cancel", user="BO")
    assert [booking["status"] for booking in agency.rows("bookings")] == ["confirmed"]


def test_cancel_asks_which_when_there_are_several(agency):
    booked(agency)
    booked(agency, "book a viewing of the second one tomorrow at 4pm")
    assert agency.say("cancel my viewing").verbs.count("cancel") == 2
    assert agency.rows("bookings", status="cancelled") == []


def test_move_goes_to_a_card_and_the_old_time_stands_until_it_is_approved(agency):
    booked(agency)
    move = agency.ask_for("move my viewing to 4pm", search=None)
    assert "Instead of: Tue 5 Jan 2027, 15:00" in agency.cards[move].text
    assert [booking["status"] for booking in agency.rows("bookings")] == ["confirmed"]
    agency.click("approve", move)
    assert [(b["starts"][11:16], b["status"]) for b in agency.rows("bookings")] == [
        ("15:00", "cancelled"),
        ("16:00", "confirmed"),
    ]


def test_move_by_buttons_is_a_move_and_not_a_second_viewing(agency):
    booked(agency)
    times = agency.press(agency.news(), "move")
    agency.say("cheaper")
    assert agency.press(times, "move").text.startswith("Request to move a viewing")


@pytest.mark.parametrize("words", ["cancel", "cancel that", "取消", "可以取消吗", "withdraw my request"])
def test_cancel_that_does_not_name_a_viewing_cancels_none(agency, words):
    booked(agency)
    agency.say(words)
    assert [booking["status"] for booking in agency.rows("bookings")] == ["confirmed"]


def test_cancel_my_viewing_leaves_a_lease_request_alone(agency):
    lease = agency.ask_for(LEASE)
    assert "withdraw" in agency.say("cancel my viewing").verbs
    assert agency.status(lease) == "pending"


def test_cancel_my_viewing_in_the_middle_of_moving_it_cancels_it(agency):
    booked(agency)
    agency.say("move my viewing")
    assert "Cancelled" in agency.say("cancel my viewing").text


def test_yes_after_other_talk_shows_the_draft_again_and_sends_nothing(agency):
    agency.say(AUSTIN_SEARCH)
    agency.say(VIEWING)
    agency.say("does the third one allow cats?")
    assert "Alder Court" in agency.say("ok").text
    agency.say("tell me about the second one")
    assert "Birch Court" in agency.say("yes").text
    assert agency.rows("requests") == []


@pytest.mark.parametrize("words", ["actually make it 4pm", "move my viewing to 4pm"])
def test_new_time_for_a_pending_request_takes_its_place_on_the_same_day(agency, words):
    first = agency.ask_for()
    second = agency.ask_for(words, search=None)
    assert (agency.status(first), agency.status(second)) == ("withdrawn", "pending")
    assert "When: Tue 5 Jan 2027, 16:00" in agency.cards[second].text


def test_new_time_is_not_sent_if_the_first_was_approved_meanwhile(agency):
    first = agency.ask_for()
    draft = agency.say("actually make it 4pm")
    agency.click("approve", first)
    assert "approved" in agency.press(draft, "confirm").text
    assert len(agency.rows("requests")) == 1


def test_bare_time_after_a_confirmation_moves_that_viewing(agency):
    booked(agency)
    draft = agency.say("6:30pm instead")
    assert draft.text.startswith("Request to move a viewing")
    assert "When: Tue 5 Jan 2027, 18:30" in draft.text


def test_phone_given_after_sending_reaches_the_card_and_the_queue(agency):
    request = agency.ask_for()
    assert "Added" in agency.say("my phone is 512-555-0134").text
    assert "512-555-0134" in agency.cards[request].text
    assert "512-555-0134" in agency.command("pending").text


def test_yes_to_a_counter_offer_brings_its_button(agency):
    request = agency.ask_for()
    agency.click("propose", request, starts="2027-01-06T11:00")
    agency.press(agency.say("yes"), "Accept")
    assert agency.status(request) == "approved"


def test_reminder_warns_if_the_flat_has_gone(agency):
    booked(agency)
    change(agency.database, "AU-1", status="off_market")
    agency.wait(hours=28)
    assert "no longer on offer" in agency.news().text


def test_counter_offer_that_was_taken_meanwhile_books_nothing(agency):
    request = agency.ask_for()
    agency.click("propose", request, starts="2027-01-06T11:00")
    offer = agency.news()
    booked(agency, "book a viewing of the first one on 2027-01-06 at 11:00", "BO")
    agency.press(offer, "Accept")
    assert agency.status(request) == "failed"
    assert [booking["renter"] for booking in agency.rows("bookings")] == ["BO"]


def test_counter_offer_outlives_the_time_first_asked_for(agency):
    request = agency.ask_for("book a viewing of the first one today at 11am")
    agency.click("propose", request, starts="2027-01-05T11:00")
    offer = agency.news()
    agency.wait(hours=3)
    agency.press(offer, "Accept")
    assert agency.status(request) == "approved"


def test_new_time_keeps_the_phone_and_the_note_and_names_the_needs_once(agency):
    agency.say("I have a service animal")
    agency.ask_for(f"{VIEWING}, my phone is 512-555-0134")
    agency.say("note: please call from the gate")
    card = agency.cards[agency.ask_for("make it 4pm instead", search=None)].text
    assert [card.count(part) for part in ("Phone: 512-555-0134", "call from the gate", "Needs:")] == [1, 1, 1]


def test_second_move_takes_the_place_of_the_first_and_keeps_its_day(any_agency):
    agency = any_agency
    booked(agency)
    first = agency.ask_for("move my viewing to Wednesday at 4pm", search=None)
    second = agency.ask_for("move my viewing to 5pm", search=None)
    assert (agency.status(first), agency.status(second)) == ("withdrawn", "pending")
    assert "When: Wed 6 Jan 2027, 17:00" in agency.cards[second].text
    assert "Instead of: Tue 5 Jan 2027, 15:00" in agency.cards[second].text


def test_new_time_is_sent_if_the_first_was_rejected_meanwhile(agency):
    first = agency.ask_for()
    draft = agency.say("make it 4pm instead")
    agency.click("reject", first)
    assert "Sent to staff" in agency.press(draft, "confirm").text
    assert agency.status(first) == "rejected"
