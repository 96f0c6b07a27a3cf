"""Intents, and the flats, days and times that come with them."""

from datetime import date, time

import pytest

from agent.language.reading import Intent
from tests.agent.language.renter import SHOWN, Renter


def read(text, **context):
    return Renter("Austin").say(text, **context)


@pytest.mark.parametrize(
    ("intent", "texts"),
    [
        (Intent.SEARCH, ["find me a flat", "帮我找房子"]),
        (Intent.MORE, ["more", "next", "anything else?", "换一批"]),
        (Intent.ASK_ABOUT_FLAT, ["tell me about the last one", "how much is it?", "看看第二套", "押金多少"]),
        (Intent.COMPARE, ["compare 1 and 3", "the first two", "第一套和第三套哪个好"]),
        (Intent.VIEWING, ["can I see #2", "book a tour", "我想约看房"]),
        (Intent.LEASE, ["we will take this one", "就租第一套"]),
        (Intent.YES, ["yep", "ok go ahead", "好的"]),
        (Intent.NO, ["no", "that's not right", "don't cancel my viewing", "算了"]),
        (Intent.MY_BOOKINGS, ["what's the status of my request", "我的预约"]),
        (Intent.CANCEL, ["cancel my viewing", "withdraw it", "取消预约"]),
        (Intent.MOVE_VIEWING, ["move it to 4pm", "reschedule", "把看房改到明天"]),
        (Intent.END_LEASE, ["I want to end my lease", "我要退租"]),
        (Intent.WATCH, ["tell me when there is one", "有了通知我", "有房了告诉我"]),
        (Intent.UNWATCH, ["stop the alerts", "stop", "cancel all my alerts", "把我的订阅取消", "别再通知我了"]),
        (Intent.SHOW_PREFERENCES, ["what do you know about me", "我的偏好", "my alerts", "我的订阅"]),
        (Intent.CLEAR_PREFERENCES, ["forget my preferences", "清除我的偏好"]),
        (Intent.DELETE_MY_DATA, ["delete my data", "删除我的数据"]),
        (Intent.PERSON, ["I want to talk to a person", "转人工"]),
        (Intent.HELP, ["help", "hey", "您好"]),
        (Intent.THANKS, ["cheers, enough for today", "bye", "多谢"]),
        (Intent.QUESTION, ["which district is cheapest?", "what's the average rent in Denver", "哪个区最便宜"]),
    ],
)
def test_each_intent_is_read_whole_in_both_languages(intent, texts):
    readings = {text: read(text) for text in texts}
    assert {text: (one.intent, one.unread) for text, one in readings.items()} == dict.fromkeys(texts, (intent, ()))


@pytest.mark.parametrize(
    ("text", "day", "at"),
    [
        ("book a viewing of the first one tomorrow at 3pm", date(2027, 1, 14), time(15)),
        ("明天下午3点看第一套", date(2027, 1, 14), time(15)),
        ("下周一下午两点半看房", date(2027, 1, 18), time(14, 30)),
        ("周日上午十点", date(2027, 1, 17), time(10)),
        ("2月3号", date(2027, 2, 3), None),
        ("friday at 11", date(2027, 1, 15), time(11)),
        ("next tuesday 2:30", date(2027, 1, 19), time(14, 30)),
        ("half past 4 on monday", date(2027, 1, 18), time(16, 30)),
        ("2/14 at noon", date(2027, 2, 14), time(12)),
        ("book me for the first of March", date(2027, 3, 1), None),
        ("a visit on the second day of April", date(2027, 4, 2), None),
        ("2.23下午3点", date(2027, 2, 23), time(15)),
        ("今晚八点看房", date(2027, 1, 13), time(20)),
        ("a tour tonight at 8", date(2027, 1, 13), time(20)),
        ("a tour 3/1 at 1pm", date(2027, 3, 1), time(13)),
        ("a tour a week from Monday, 2-4pm", date(2027, 1, 25), time(14)),
        ("明天下午2点到4点看房", date(2027, 1, 14), time(14)),
        ("a tour on friday before 11am", date(2027, 1, 15), None),
        ("a tour on the 5th", date(2027, 2, 5), None),
        ("not the 20th, make it the 21st", date(2027, 1, 21), None),
        ("the 22nd, I have to work on the 21st", date(2027, 1, 22), None),
        ("a viewing in 3 days", date(2027, 1, 16), None),
        ("2027-03-02T09:30", date(2027, 3, 2), time(9, 30)),
        ("4pm", None, time(16)),
    ],
)
def test_the_day_and_time_of_a_viewing_count_from_now(text, day, at):
    reading = read(text)
    assert (reading.intent, reading.day, reading.at, reading.unread) == (Intent.VIEWING, day, at, ())
    assert reading.operations == ()


@pytest.mark.parametrize("text", ["view it on February 30", "2月30号看房"])
def test_a_day_that_does_not_exist_is_not_guessed(text):
    assert read(text).day is None


@pytest.mark.parametrize(
    "text",
    [
        "I'll take the first one from 2027-03-01 for 12 months",
        "第一套我租了，3月1日起租一年",
        "#1 from March 1st for a year",
    ],
)
def test_a_lease_has_a_flat_a_day_and_a_term(text):
    reading = read(text)
    assert (reading.intent, reading.flats, reading.day, reading.months) == (
        Intent.LEASE,
        ("A-1",),
        date(2027, 3, 1),
        12,
    )
    assert reading.operations == ()


@pytest.mark.parametrize(
    ("text", "flats"),
    [
        ("the second one", ("A-2",)),
        ("the deposit on the 3rd?", ("A-3",)),
        ("最后一套", ("A-3",)),
        ("is Alder Grove furnished?", ("A-1",)),
        ("青禾苑那套多大", ("A-2",)),
        ("details of a-3", ("A-3",)),
        ("book the cheapest one", ("A-2",)),
        ("compare the third and the first", ("A-3", "A-1")),
    ],
)
def test_a_flat_is_named_by_position_name_or_id(text, flats):
    reading = read(text)
    assert (reading.flats, reading.operations) == (flats, ())


def test_that_one_is_the_flat_in_focus_if_there_is_one():
    assert read("is that one furnished?", focus=SHOWN[2]).flats == ("A-3",)
    assert read("is that one furnished?").flats == ()


def test_a_position_beyond_the_list_is_reported():
    reading = read("view the seventh one")
    assert (reading.flats, reading.missing_position) == ((), 7)


def test_a_bare_number_answers_the_bots_question():
    assert read("2", awaiting="flat").flats == ("A-2",)
    assert read("2", awaiting="viewing_time").at == time(14)
    assert read("2", awaiting="lease_terms").months == 2
    assert read("on the 20th", awaiting="flat").day == date(2027, 1, 20)
    assert read("find another one", awaiting="viewing_time").at is None


def test_a_day_alone_corrects_the_request_being_confirmed_without_changing_its_kind():
    reading = read("no, March 5", awaiting="confirmation")
    assert (reading.intent, reading.day) == (Intent.NO, date(2027, 3, 5))


@pytest.mark.parametrize("text", ["yes but only if my boss agrees", "is that ok?", "not ok", "隔音好"])
def test_only_a_plain_yes_confirms(text):
    assert read(text, awaiting="confirmation").intent is not Intent.YES


def test_a_question_about_cancelling_cancels_nothing():
    assert read("what happens if I cancel?").intent is not Intent.CANCEL


@pytest.mark.parametrize(
    ("text", "phone"),
    [
        ("view #1 at 3pm, 512-555-0134, note: 2 Dogs", "512-555-0134"),
        ("3点看第一套 13800138000 备注：2 Dogs", "13800138000"),
    ],
)
def test_a_phone_number_and_a_note_are_kept_as_typed_and_are_no_conditions(text, phone):
    reading = read(text)
    assert (reading.phone, reading.note, reading.operations) == (phone, "2 Dogs", ())
