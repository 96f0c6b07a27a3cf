"""Everyday wordings in which one word or figure could easily be taken for another condition."""

import pytest

from agent.language.grammar.reader import GrammarReader
from agent.language.reading import Intent
from agent.listings.places import Place
from tests.agent.language.renter import PLACES, Renter, bedrooms


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("ideally a balcony under 1400", {"features": ["balcony"], "soft": ["balcony"], "rent_max": 1400}),
        ("最好预算6000以内", {"rent_max": 6000, "soft": ["rent_max"]}),
        ("不要一楼和顶楼", {"floor_min": 2, "floor_levels": ["low", "middle"]}),
        ("near metro line 10", {"metro_lines": ["10"]}),
        ("不要10号线", {"not_metro_lines": ["10"]}),
        ("move in within two weeks", {"move_in_by": "2027-01-27"}),
        ("一个月内入住", {"move_in_by": "2027-02-12"}),
        ("一年6万", {"rent_max": 5000}),
        ("租一年5000", {"rent_max": 5000}),
        ("850-1275", {"rent_min": 850, "rent_max": 1275}),
        ("no, three", bedrooms(3)),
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


def test_a_day_may_be_counted_from_today():
    assert str(Renter("Austin").say("view the first one in 3 days at 4pm").day) == "2027-01-16"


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
