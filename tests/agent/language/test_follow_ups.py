"""What a later message does to a standing search."""

import pytest

from tests.agent.language.renter import Renter, bedrooms

STANDING = "Austin, 2 bed, under 2000, with parking"


@pytest.mark.parametrize(
    ("text", "budget"),
    [
        ("cheaper", 1499),  # Below the middle rent of the flats on show.
        ("like the second one but cheaper", 1199),
        ("lower the budget", 1800),
        ("便宜点", 1499),
        ("too pricey", 1499),
        ("too pricey, try 1500", 1500),
        ("200 more", 2200),
        ("up it a couple hundred", 2200),
        ("raise my budget by 15%", 2300),
        ("raise it to 2100", 2100),
        ("take 250 off", 1750),
        ("double it", 4000),
        ("最多再加一千", 3000),
        ("多500也行", 2500),
        ("多花三五百也没问题", 2500),
        ("再便宜三百", 1700),
        ("降到一千六", 1600),
        ("I can't afford that", 1499),
        ("allow another 150", 2150),
        ("skip anything over 1700", 1700),
        ("never mind, back to 1900", 1900),
        ("预算涨百分之十", 2200),
        ("drop the max to 1600", 1600),
        ("600 each", 1200),
        ("there are 3 of us, 600 each", 1800),
        ("+100", 2100),
        ("2000 -> 2300", 2300),
        ("nvm 1700", 1700),
        ("1500 or 1600", 1600),
        ("nothing under 1500?", 1500),
        ("1w35", 13500),
        ("贵一点也行，加500", 2500),
        ("不是2200以内 是2200左右", 2420),
        ("down another 100", 1900),
        ("any price is fine", None),
        ("remove the max", None),
        ("钱不是问题", None),
    ],
)
def test_a_change_of_budget_changes_nothing_else(text, budget):
    assert Renter(STANDING).changes(text) == {"rent_max": budget}


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("make it 3", bedrooms(3)),
        ("one more bedroom", bedrooms(3)),
        ("不是两居 是一居", bedrooms(1)),
        ("4 beds, no wait, 3", bedrooms(3)),
        ("3 would be ok too", {"bedrooms_max": 3}),
        ("no fewer than 3", {"bedrooms_min": 3, "bedrooms_max": None}),
        ("一居也可以", {"bedrooms_min": 1}),
        ("at least 2 bedrooms", {"bedrooms_max": None}),
        ("not 2 bedrooms, 3", bedrooms(3)),
        ("两居太小了，多一间吧", bedrooms(3)),
        ("不是非得两居，一居也能考虑", {"bedrooms_min": 1}),
        ("I'd also take a 1 bed", {"bedrooms_min": 1}),
        ("6 or higher", {"floor_min": 6}),
        ("面积放宽到70", {"size_min": 70}),
        ("don't drop the parking", {}),
        ("balcony? I need it", {"features": ["parking", "balcony"]}),
        ("laundry is a dealbreaker", {"features": ["parking", "laundry"]}),
        ("I need to go from 2 bedrooms to 4", bedrooms(4)),
        ("there are 3 of us, a bedroom each", bedrooms(3)),
        ("no studios", {}),
        ("3 bedrooms at least", {"bedrooms_min": 3, "bedrooms_max": None}),
        ("900 sf", {"size_min": 84}),
        ("I said parking but I meant a balcony", {"features": ["balcony"]}),
        ("把没有电梯的去掉", {"features": ["parking", "elevator"]}),
        ("I don't care how many bedrooms", {"bedrooms_min": None, "bedrooms_max": None}),
        ("户型不限", {"bedrooms_min": None, "bedrooms_max": None}),
        ("forget the parking", {"features": None}),
        ("parking's optional", {"features": None}),
        ("有没有车位都行", {"features": None}),
        ("取消车位的要求", {"features": None}),
        ("swap parking for a balcony", {"features": ["balcony"]}),
        ("车位先不要了", {"features": None}),
        ("3 beds, with a roommate", bedrooms(3)),
        ("that one doesn't have a gym. I need one", {"features": ["parking", "gym"]}),
        ("电梯最好 没有也行", {"features": ["parking", "elevator"], "soft": ["elevator"]}),
        ("去掉没电梯的", {"features": ["parking", "elevator"]}),
        ("要两个以上卫生间", {"bathrooms_min": 2}),
        ("面积八十到一百一", {"size_min": 80, "size_max": 110}),
        ("a low floor, under 4", {"floor_levels": ["low"], "floor_max": 3}),
        ("预算改成三千，重新找", {"rent_max": 3000}),
    ],
)
def test_a_correction_changes_one_condition(text, changes):
    assert Renter(STANDING).changes(text) == changes


@pytest.mark.parametrize(
    "text",
    [
        "I can't pay any more than that",
        "cheaper is fine",
        "I can't do fewer bedrooms",
        "you didn't tell me the price",
        "签两年能便宜点吗",
        "is 2500 normal?",
        "I have 4000 saved",
        "that is 300 more than I said",
        "way too expensive, thanks anyway",
        "would Austin be cheaper?",
        "you didn't mention the parking",
        "can someone call me after 3",
        "预算不用变",
        "第一套有 70 平吗",
        "only 1200?",
        "1800??",
        "400 sq ft?!",
        "这间才9平米",
        "1500那套还在吗",
        "I only make 5200 a month",
        "I earn 4200 a month, what can I afford",
        "I earn 4200, how much rent can I afford",
        "I said 2000 and that one is 1950",
        "no parking tickets please",
        "credit 640",
        "what's the size on 2",
        "that's so much cheaper",
        "this one doesn't have parking",
        "a gym is 120 extra",
        "那套三居，有电梯吗",
        "下午两三点",
        "这套还能少100不",
    ],
)
def test_a_remark_on_a_condition_leaves_it_alone(text):
    renter = Renter(STANDING)
    renter.say(text)
    assert renter.criteria == Renter(STANDING).criteria


@pytest.mark.parametrize("text", ["no more than 300", "ok, get rid of it"])
def test_what_could_mean_several_things_changes_nothing_and_is_reported(text):
    reading = Renter(STANDING).say(text)
    assert (reading.operations, bool(reading.unread)) == ((), True)


def test_removing_everything_else_does_not_start_over():
    renter = Renter(STANDING)
    assert renter.say("keep the city, remove everything else").unread
    assert renter.criteria.city == "Austin"


def test_cheaper_with_no_budget_goes_below_the_flats_on_show():
    assert Renter("Austin").changes("anything cheaper?") == {"rent_max": 1350}


def test_a_feature_is_kept_when_it_is_excepted_from_those_dropped():
    assert Renter(STANDING, "and a gym").changes("skip the gym but not the parking") == {"features": ["parking"]}


def test_a_city_that_is_only_travelled_to_does_not_take_the_search():
    assert Renter("深圳 南山 两房 方便去香港").criteria.city == "深圳"


def test_a_complaint_about_prices_makes_up_no_budget():
    assert Renter("Austin").changes("too pricey") == {"sort": "rent_asc"}


def test_a_complaint_that_comes_with_its_remedy_moves_no_budget():
    assert Renter("朝阳 5000").changes("朝阳太贵了，换到丰台") == {"areas": ["丰台"]}


def test_a_comparison_of_something_else_moves_no_bound():
    renter = Renter("朝阳 5000 60平")
    assert renter.say("物业费便宜点，阳台大一点").unread
    assert (renter.criteria.rent_max, renter.criteria.size_min) == (5000, 60)


@pytest.mark.parametrize("text", ["start from scratch: Denver", "ignore all that. Denver", "重新开始，Denver"])
def test_starting_over_keeps_only_what_follows(text):
    renter = Renter(STANDING)
    renter.say(text)
    assert renter.criteria.stated() == {"city": "Denver"}


@pytest.mark.parametrize(
    "text",
    [
        "does it have a gym?",
        "gym?",
        "what about a gym?",
        "I wonder whether there's a gym",
        "is this a building with a gym",
        "which of these has a gym",
        "第二套有健身房吗",
        "房子带健身房吗",
        "有健身房不",
    ],
)
def test_a_question_about_a_flat_changes_no_condition(text):
    reading = Renter(STANDING).say(text)
    assert (reading.operations, reading.topics) == ((), ("gym",))


@pytest.mark.parametrize(
    "text",
    ["any with a gym?", "do others have a gym?", "can you find one, with a gym?", "有带健身房的吗"],
)
def test_a_search_worded_as_a_question_does_change_them(text):
    assert Renter(STANDING).changes(text) == {"features": ["parking", "gym"]}


def test_the_reason_for_a_question_is_no_condition_unless_the_renter_insists():
    assert Renter("Austin").changes("There's my cat. Does it take pets?") == {}
    assert Renter("Austin").changes("Does it have a gym? I need a gym") == {"features": ["gym"]}


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("go 200 higher", {"rent_max": 2200}),
        ("要电悌 带阳太", {"features": ["parking", "elevator", "balcony"]}),
        ("max 18oo", {"rent_max": 1800}),
        ("forget the budget just show me 2 beds", {"rent_max": None}),
        ("总共3000，每人1000", {"rent_max": 3000}),
        ("1800 以内、60 平以上", {"rent_max": 1800, "size_min": 60}),
        ("是合租吗", {}),
        ("3 beds and up to 2400", {**bedrooms(3), "rent_max": 2400}),
        ("we don't need more than 3 bedrooms", {"bedrooms_min": None, "bedrooms_max": 3}),
        ("the first one is only 500 sq ft. at least 700", {"size_min": 65}),
        ("can you add a gym to that?", {"features": ["parking", "gym"]}),
        ("去掉合租的", {"rental_type": "whole"}),
        ("that's over my budget", {"sort": "rent_asc"}),
        ("第一套太贵了", {"sort": "rent_asc"}),
        ("没有一千五以下的吗", {"rent_max": 1500}),
        ("drop the parking and keep the bedrooms", {"features": None}),
        ("btw 1200 1500", {"rent_min": 1200, "rent_max": 1500}),
        ("1500 max 900 min 2br", {"rent_min": 900, "rent_max": 1500}),
        ("3b w/ lndry", {**bedrooms(3), "features": ["parking", "laundry"]}),
        ("合租 不 整 地铁500", {"rental_type": "whole", "metro_max_m": 500}),
        ("从2000提到2500", {"rent_max": 2500}),
        ("max twelve fifty", {"rent_max": 1250}),
        ("under 1.8", {"rent_max": 1800}),
        ("my car payment is 450 so lower it to 1300", {"rent_max": 1300}),
        ("I said 2 but 3 is ok too", {"bedrooms_max": 3}),
        ("3 beds and a bath", {**bedrooms(3), "bathrooms_min": 1}),
        ("面积别小于60", {"size_min": 60}),
        ("I don't want a place without laundry", {"features": ["parking", "laundry"]}),
        ("we have two huskies", {"features": ["parking", "dogs"]}),
        ("laundry yes, parking no", {"features": ["laundry"]}),
        ("a pool or a gym", {"features": ["parking", "pool", "gym"], "soft": ["pool", "gym"]}),
        ("bump me up to a 3 bed", bedrooms(3)),
        ("no smaller than 850", {"size_min": 79}),
        ("两房吧 不 三房", bedrooms(3)),
        ("furnished or unfurnished", {}),
        ("it's furnished, right?", {}),
        ("does it have parking or not?", {}),
    ],
)
def test_a_roundabout_wording_changes_only_what_it_means_to(text, changes):
    assert Renter(STANDING).changes(text) == changes
