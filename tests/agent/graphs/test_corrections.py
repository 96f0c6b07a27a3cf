"""Changing a booking before it is confirmed."""

import pytest

from tests.flats import AUSTIN_SEARCH, VIEWING


@pytest.fixture
def drafted(agency):
    agency.say(AUSTIN_SEARCH)
    agency.say("book the first one on Tuesday 9 February at 3pm")
    return agency


@pytest.mark.parametrize(
    ("text", "flat", "when"),
    [
        ("make it Wednesday", "AU-1", "Wed 10 Feb 2027, 15:00"),
        ("make it this Saturday", "AU-1", "Sat 9 Jan 2027, 15:00"),
        ("make it the 25th", "AU-1", "Thu 25 Feb 2027, 15:00"),
        ("how about 4?", "AU-1", "Tue 9 Feb 2027, 16:00"),
        ("half an hour earlier", "AU-1", "Tue 9 Feb 2027, 14:30"),
        ("sorry, I meant the third one", "AU-3", "Tue 9 Feb 2027, 15:00"),
        ("改到周三同一时间", "AU-1", "2月10日 周三 15:00"),
    ],
)
def test_a_correction_changes_only_what_it_names(drafted, text, flat, when):
    draft = drafted.say(text).text
    assert [f"({flat})" in draft, when in draft] == [True, True]


@pytest.mark.parametrize("text", ["I need to talk to my wife first", "no, not that one"])
def test_holding_back_makes_no_new_draft(drafted, text):
    assert "Confirm" not in drafted.say(text).labels


def test_a_date_does_not_answer_which_flat_nor_turn_a_lease_into_a_viewing(agency):
    agency.say(AUSTIN_SEARCH)
    agency.say("how big is the first one?")
    agency.say("I'll take the one with the pool")
    assert agency.say("April 1st").text.startswith("Which flat do you mean?")
    agency.say("the second one")
    draft = agency.say("a year").text
    assert ["Lease" in draft, "(AU-2)" in draft, "1 Apr 2027" in draft] == [True, True, True]


def test_cancelling_while_another_booking_is_being_arranged_says_what_still_stands(agency):
    for text in (AUSTIN_SEARCH, VIEWING, "yes", "book a viewing of the second one"):
        agency.say(text)
    answer = agency.say("cancel my viewing")
    assert ["still stand" in answer.text, "Alder Court" in answer.text] == [True, True]


@pytest.mark.parametrize(
    ("asked", "first", "last"),
    [
        ("tomorrow afternoon", "12:00", "17:30"),
        ("tomorrow before 11am", "09:00", "10:30"),
        ("明天晚上", "17:00", "19:30"),
    ],
)
def test_only_times_in_the_part_of_the_day_that_was_named_are_offered(agency, asked, first, last):
    agency.say(AUSTIN_SEARCH)
    labels = agency.say(f"book a viewing of the first one {asked}").labels
    assert (labels[0][-5:], labels[-1][-5:]) == (first, last)


@pytest.mark.parametrize(
    "message", ["see the first one on any weekday at 5pm", "2月30号下午两点看第一套", "大年初五两点看第一套"]
)
def test_a_day_that_cannot_be_dated_is_asked_for_and_not_guessed(agency, message):
    agency.say(AUSTIN_SEARCH)
    agency.say("book a viewing of the first one tomorrow")
    seen = agency.say(message)
    assert (set(seen.verbs), seen.answer.when) == ({"slot"}, None)


@pytest.mark.parametrize(("change", "verb"), [("Friday afternoon", "confirm"), ("Friday morning", "slot")])
def test_a_drafts_time_stands_if_it_is_in_the_part_of_the_day_that_is_named(agency, change, verb):
    agency.say(AUSTIN_SEARCH)
    agency.say("book a viewing of the first one tomorrow at 3pm")
    assert agency.say(change).verbs[0] == verb
