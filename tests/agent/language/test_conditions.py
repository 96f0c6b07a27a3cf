"""What a first message asks for."""

import pytest

from agent.language.reading import Intent
from tests.agent.language.renter import Renter, bedrooms


def test_a_whole_search_is_read_in_either_language_or_both():
    wanted = {"city": "北京", "rent_min": 4000, "rent_max": 6000, **bedrooms(3)}
    assert Renter().changes("麻烦推荐北京 4000-6000 的三室两厅") == wanted
    assert Renter().changes("Three bedrooms in Beijing, between 4,000 and 6,000") == wanted
    assert Renter().changes("想在beijing找个3br, budget 4-6k") == wanted


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("两千八", None, 2800),
        ("1万3以内", None, 13000),
        ("一万零五百", None, 10500),
        ("预算1.5w", None, 15000),
        ("2k5", None, 2500),
        ("四五千", 4000, 5000),
        ("６千到９千", 6000, 9000),
        ("不低于3000 不高于5000", 3000, 5000),
        ("大概四千", None, 4400),
        ("大概四千以内", None, 4000),
        ("年租金12万", None, 10000),
        ("$1,650", None, 1650),
        ("$1.650", None, 1650),
        ("sixteen hundred a month", None, 1600),
        ("two thousand three hundred", None, 2300),
        ("nothing over two grand", None, 2000),
        ("we can't spend more than 1750", None, 1750),
        ("~1200", None, 1320),
        ("900+", 900, None),
        ("min 1200 max 1600", 1200, 1600),
        ("1200 min 1600 max", 1200, 1600),
        ("1 万 2 以内", None, 12000),
        ("六千和八千之间", 6000, 8000),
        ("nothing under 800 or over 1200", 800, 1200),
        ("千五", None, 1500),
        ("一年房租不超过六万", None, 5000),
        ("5300 押一付一", None, 5300),
        ("$450 per week", None, 1950),
        ("600 biweekly", None, 1300),
    ],
)
def test_a_budget_is_read_however_it_is_written(text, low, high):
    changes = Renter().changes(text)
    assert (changes.get("rent_min"), changes.get("rent_max")) == (low, high)


@pytest.mark.parametrize(
    "text",
    [
        "I earn 6000 a month",
        "my credit score is 720",
        "I can put down a 3000 deposit",
        "my zip is 78704",
        "moving in 2027",
        "unit 204 looks nice",
        "my flight number 1450 lands late",
        "call me on 512-555-0134",
        "月入两万",
        "手里有5万存款",
        "车位费一个月300以内",
        "杂费别超过300",
        "房东涨价了，从三千涨到四千",
    ],
)
def test_a_number_that_is_no_budget_stays_out_of_the_budget(text):
    renter = Renter()
    renter.say(text)
    assert (renter.criteria.rent_min, renter.criteria.rent_max) == (None, None)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("a studio", bedrooms(0)),
        ("1 bed or studio", bedrooms(0, 1)),
        ("两三居", bedrooms(2, 3)),
        ("一居两居都行", bedrooms(1, 2)),
        ("a 3 room apartment", bedrooms(3)),
        ("4+ bedrooms", {"bedrooms_min": 4}),
        ("more than two beds", {"bedrooms_min": 3}),
        ("no studios", {"bedrooms_min": 1}),
        ("3bd/2ba", {**bedrooms(3), "bathrooms_min": 2}),
        ("2b1b", {**bedrooms(2), "bathrooms_min": 1}),
        ("五千三居", {"rent_max": 5000, **bedrooms(3)}),
        ("2 bed max 1800", {**bedrooms(2), "rent_max": 1800}),
        ("1800 max 2 bed", {**bedrooms(2), "rent_max": 1800}),
        ("2 bed + parking", {**bedrooms(2), "features": ["parking"]}),
        ("900-1100 sq ft", {"size_min": 84, "size_max": 102}),
        ("七十平以上", {"size_min": 70}),
        ("between floors 3 and 8", {"floor_min": 3, "floor_max": 8}),
        ("one that's level 5 or higher", {"floor_min": 5}),
        ("不要一楼", {"floor_min": 2}),
        ("不要顶楼", {"floor_levels": ["not_top"]}),
        ("3号线或4号线", {"metro_lines": ["3", "4"]}),
        ("by the subway", {"metro_max_m": 800}),
        ("离地铁站不要太远", {"metro_max_m": 800}),
        ("地铁步行五分钟", {"metro_max_m": 400}),
        ("within half a mile of light rail", {"metro_max_m": 805}),
        ("top 3 cheapest", {"sort": "rent_asc", "count": 3}),
        ("need it by March 2", {"move_in_by": "2027-03-02"}),
        ("二月中旬入住", {"move_in_by": "2027-02-20"}),
        ("2 bedrom with parkng", {**bedrooms(2), "features": ["parking"]}),
        ("兩房 有電梯", {**bedrooms(2), "features": ["elevator"]}),
        ("we've got a corgi", {"features": ["dogs"]}),
    ],
)
def test_each_kind_of_condition_is_read(text, wanted):
    assert Renter().changes(text) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("unfurnished", {"not_features": ["furnished"]}),
        ("unfurnished is fine", {}),
        ("no pets", {}),
        ("no I want pets", {"features": ["pets"]}),
        ("no walk-ups", {"features": ["elevator"]}),
        ("没电梯的不要", {"features": ["elevator"]}),
        ("不接受合租", {"rental_type": "whole"}),
        ("a balcony that doesn't face north", {"features": ["balcony"], "not_orientation": ["north"]}),
        ("a gym is a must, parking isn't", {"features": ["gym"]}),
    ],
)
def test_a_negation_turns_its_own_condition_and_no_other(text, wanted):
    assert Renter().changes(text) == wanted


@pytest.mark.parametrize(
    "text", ["need parking, ideally a gym", "parking, and a gym if possible", "车位必须有 最好有健身房"]
)
def test_a_wish_is_soft_and_a_need_is_not(text):
    assert Renter().changes(text) == {"features": ["parking", "gym"], "soft": ["gym"]}


def test_a_distance_to_something_else_is_not_to_the_metro():
    renter = Renter("北京近地铁")
    reading = renter.say("离公司三公里以内")
    assert renter.criteria.metro_max_m == 800
    assert reading.unread


def test_what_is_not_understood_is_reported_in_the_renters_own_spelling():
    renter = Renter()
    assert renter.say("2 bed in Denver with a Pottery Kiln").unread == ("Pottery Kiln",)
    assert renter.criteria.stated() == {"city": "Denver", **bedrooms(2)}


@pytest.mark.parametrize(
    "text", ["2 bed in a white neighborhood", "2 bed, no families", "两居 只要女生室友", "两居，不要外地人"]
)
def test_a_protected_ground_gives_no_condition_and_the_rest_is_searched(text):
    renter = Renter()
    reading = renter.say(text)
    assert reading.protected
    assert reading.intent is Intent.SEARCH
    assert renter.criteria.stated() == bedrooms(2)


@pytest.mark.parametrize(
    ("text", "need"),
    [("I have a service dog", "service_animal"), ("我有导盲犬", "service_animal"), ("section 8 ok?", "voucher")],
)
def test_a_need_is_passed_on_and_filters_nothing(text, need):
    reading = Renter().say(text)
    assert (reading.needs, reading.operations, reading.protected) == ((need,), (), False)


@pytest.mark.parametrize(
    ("text", "language"), [("3000", None), ("5k", None), ("2 bed in 朝阳", "en"), ("Austin两居", "zh"), ("朝阳", "zh")]
)
def test_the_language_is_that_of_the_words_around_the_names(text, language):
    assert Renter().say(text).language == language
