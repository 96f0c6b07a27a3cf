"""Everyday wordings in which one word or figure could easily be taken for another condition."""

import pytest

from agent.language.grammar.reader import GrammarReader
from agent.language.reading import Intent
from agent.listings.places import Place
from tests.agent.language.renter import PLACES, SHOWN, Renter, bedrooms


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("ideally a balcony under 1400", {"features": ["balcony"], "soft": ["balcony"], "rent_max": 1400}),
        ("最好预算6000以内", {"rent_max": 6000, "soft": ["rent_max"]}),
        ("不要一楼和顶楼", {"floor_min": 2, "floor_levels": ["not_top"]}),
        ("near metro line 10", {"metro_lines": ["10"]}),
        ("不要10号线", {"not_metro_lines": ["10"]}),
        ("move in within two weeks", {"move_in_by": "2027-01-27"}),
        ("一个月内入住", {"move_in_by": "2027-02-12"}),
        ("一年6万", {"rent_max": 5000}),
        ("租一年5000", {"rent_max": 5000}),
        ("850-1275", {"rent_min": 850, "rent_max": 1275}),
        ("no, three", bedrooms(3)),
        ("租一年预算5000", {"rent_max": 5000}),
        ("半年3万", {"rent_max": 5000}),
        ("工资8000预算3000", {"rent_max": 3000}),
        ("anything over 6000 is too much", {"rent_max": 6000}),
        ("万元以内", {"rent_max": 10_000}),
        ("海淀卧室朝阳", {"areas": ["海淀"], "orientation": ["south"]}),
        ("outside Chaoyang", {"not_areas": ["朝阳"]}),
        ("最好别在朝阳", {"not_areas": ["朝阳"], "soft": ["not_areas"]}),
        ("on the Changping line", {"metro_lines": ["昌平线"]}),
        ("中高楼层", {"floor_levels": ["middle", "high"]}),
        ("south or east facing", {"orientation": ["south", "east"]}),
        ("largest to smallest", {"sort": "size_desc"}),
        ("a gym would be great", {"features": ["gym"], "soft": ["gym"]}),
        ("3月之前入住", {"move_in_by": "2027-03-01"}),
        ("入住时间3月5日", {"move_in_by": "2027-03-05"}),
        ("马上入住", {"move_in_by": "2027-01-13"}),
        ("move in May", {"move_in_by": "2027-05-31"}),
        ("I don't want to start over, just add parking", {"features": ["parking"]}),
    ],
)
def test_a_message_changes_what_it_names_and_nothing_else(text, changes):
    assert Renter("北京 2 bed").changes(text) == changes


@pytest.mark.parametrize(
    "text", ["call me at 555-1234", "ring 07700 900123", "靠近301医院", "near 2200 Guadalupe Street"]
)
def test_a_phone_number_or_an_address_is_no_budget(text):
    renter = Renter()
    renter.say(f"Austin 2 bed, {text}")
    assert renter.criteria.rent_max is None


@pytest.mark.parametrize("text", ["it's a cat, not a dog", "sorry, I meant a cat"])
def test_one_pet_can_be_corrected_to_another(text):
    assert Renter("Austin with a dog").changes(text) == {"features": ["cats"]}


def test_a_station_does_not_take_the_first_character_of_the_next_name():
    places = [*PLACES, Place("北京西站", "station", "北京", None, 5), Place("西二旗", "neighbourhood", "北京", None, 5)]
    assert Renter(reader=GrammarReader(places)).changes("北京西二旗附近") == {"city": "北京", "areas": ["西二旗"]}


@pytest.mark.parametrize("text", ["介绍一下青禾苑", "does 青禾苑 have parking?"])
def test_a_question_on_a_building_on_show_is_about_its_flat(text):
    reading = Renter("北京").say(text)
    assert (reading.intent, reading.flats, reading.operations) == (Intent.ASK_ABOUT_FLAT, ("A-2",), ())


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("去掉朝南和电梯", {"orientation": None, "features": None}),
        ("change the budget from 5000 to 6000", {"rent_max": 6000}),
        ("change Chaoyang to Haidian", {"areas": ["海淀"]}),
        ("ground floor is ok", {"floor_min": None}),
        ("别的区也可以", {"areas": None}),
    ],
)
def test_a_correction_replaces_what_it_names(text, changes):
    assert Renter("北京朝阳 5000 朝南 有电梯 不要一楼").changes(text) == changes


def test_the_city_is_the_one_that_the_renter_is_moving_to():
    assert Renter().changes("人在北京，要去上海工作，找一居") == {"city": "上海", **bedrooms(1)}


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("in 3 days at 4pm", "2027-01-16 16:00:00"),
        ("tomorrow at 3pm, I want to move in March 1", "2027-01-14 15:00:00"),
        ("tomorrow at ten thirty", "2027-01-14 10:30:00"),
    ],
)
def test_a_viewing_is_on_its_own_day(text, moment):
    reading = Renter("Austin").say(f"view the first one {text}")
    assert f"{reading.day} {reading.at}" == moment


@pytest.mark.parametrize(
    ("text", "flats", "topics"),
    [
        ("隔音怎么样", ("A-1",), ("mentions:隔音",)),
        ("车位呢", ("A-1",), ("parking",)),
        ("when is the second one available?", ("A-2",), ("available_from",)),
        ("tell me more about the cheapest one", ("A-2",), ()),
        ("compare 1, 2 and 3", ("A-1", "A-2", "A-3"), ()),
        ("青禾那套多少钱", ("A-2",), ("rent",)),
    ],
)
def test_a_follow_up_question_changes_no_condition(text, flats, topics):
    reading = Renter("北京").say(text, focus=SHOWN[0])
    assert (reading.flats, reading.topics, reading.operations) == (flats, topics, ())


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("还有吗", Intent.MORE),
        ("第二套还有吗", Intent.ASK_ABOUT_FLAT),
        ("多少钱", Intent.ASK_ABOUT_FLAT),
        ("what's my budget?", Intent.SHOW_PREFERENCES),
        ("forget what you know about me", Intent.CLEAR_PREFERENCES),
        ("are you a real person?", Intent.HELP),
    ],
)
def test_a_short_message_gets_its_usual_sense(text, intent):
    assert Renter("北京").say(text).intent is intent


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("北京 年租 预算5000", {"rent_max": 5000}),
        ("Austin 899-1199 a month", {"rent_min": 899, "rent_max": 1199}),
        ("Austin under 1500 on a residential street", {"rent_max": 1500}),
        ("Austin near train line 1500 max", {"rent_max": 1500, "metro_max_m": 800}),
        ("Austin, budget 1500 Rainey Street", {"rent_max": 1500}),
        ("北京 不要顶楼，不要低楼层", {"floor_levels": ["middle"]}),
        ("北京 不要顶楼，中楼层也行", {"floor_levels": ["not_top"]}),
        ("Austin, I need a balcony and a high floor too", {"floor_levels": ["high"]}),
        ("Austin, no broker fee, 2000 with utilities", {"features": ["no_fee"]}),
        ("Austin, near Oxford street", {"city": "Austin"}),
        ("在北京找房，经常去上海出差", {"city": "北京"}),
        ("北京 8000以内，别忘了我的预算", {"rent_max": 8000}),
        ("北京整租两居，其中的一间要朝南", {"rental_type": "whole"}),
        ("Austin with a dog. I meant I also have a cat", {"features": ["dogs", "cats"]}),
    ],
)
def test_a_word_with_a_rule_of_its_own_leaves_its_neighbours_their_usual_sense(text, kept):
    renter = Renter()
    renter.say(text)
    assert kept.items() <= renter.criteria.stated().items()


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("stop searching", Intent.UNWATCH),
        ("不用找了", Intent.UNWATCH),
        ("stop searching, I'll take the first one", Intent.LEASE),
        ("不用找了，我要租第一套", Intent.LEASE),
        ("is it possible to lease the first one?", Intent.LEASE),
        ("show more, I don't like the first one", Intent.MORE),
        ("I want to rent the first one. Is a 12 month lease ok?", Intent.LEASE),
        ("复式也行", Intent.SEARCH),
        ("what's my budget? make it 2000", Intent.SEARCH),
        ("I don't like these, the first one was better", Intent.ASK_ABOUT_FLAT),
    ],
)
def test_a_stock_phrase_gives_way_to_what_the_message_goes_on_to_ask(text, intent):
    assert Renter("北京").say(text).intent is intent


@pytest.mark.parametrize(
    ("text", "day", "at"),
    [
        ("see the first one Tuesday between 2 and 4", "2027-01-19", "14:00:00"),
        ("see the first one on Monday, moving in March 1", "2027-01-18", "None"),
        ("第二套下周六或者周日看房", "2027-01-23", "None"),
        ("I'll take the first one from April 1st to September 30th", "2027-04-01", "None"),
    ],
)
def test_of_several_days_and_hours_the_right_one_is_booked(text, day, at):
    reading = Renter("Austin 2 bed").say(text)
    assert (str(reading.day), str(reading.at), reading.operations) == (day, at, ())


@pytest.mark.parametrize("text", ["don't stop searching", "不用找中介", "海淀不用找了"])
def test_no_alert_is_stopped_by_words_that_only_resemble_stopping(text):
    assert Renter("北京 海淀").say(text).intent is not Intent.UNWATCH
