"""What must never be misread: things that cannot be undone, protected grounds, needs and the renter's language."""

import pytest

from agent.language.reading import Intent
from tests.agent.language.renter import Renter, bedrooms


def read(text, **context):
    return Renter("Austin").say(text, **context)


@pytest.mark.parametrize(
    ("cancels", "texts"),
    [
        ("request", ["withdraw my request", "cancel my lease request", "撤回申请", "把申请撤了吧"]),
        ("viewing", ["cancel my viewing", "could you cancel the tour?", "can't make it", "取消看房", "去不了了"]),
        (None, ["cancel", "cancel my booking", "取消", "取消预约"]),
    ],
)
def test_a_cancellation_says_what_it_names(cancels, texts):
    found = {text: (one.intent, one.cancels, one.unread) for text in texts for one in [read(text)]}
    assert found == dict.fromkeys(texts, (Intent.CANCEL, cancels, ()))


@pytest.mark.parametrize(
    "text",
    [
        "Don't cancel my viewing",
        "what happens if I cancel?",
        "did you cancel my viewing?",
        "my viewing got cancelled",
        "I might have to cancel",
        "cancel my viewing? no way",
        "I don't want to delete my data",
        "do you delete my data?",
        "can I end my lease if I lose my job?",
        "先别取消",
        "如果取消会怎么样",
        "以后可以退租吗",
        "要能提前退租的房子",
    ],
)
def test_talk_of_cancelling_or_deleting_does_neither(text):
    assert read(text).intent not in (Intent.CANCEL, Intent.END_LEASE, Intent.DELETE_MY_DATA)


@pytest.mark.parametrize(
    "text",
    [
        "the neighbours should be american",
        "a landlord who is catholic",
        "no kids in the complex",
        "roommates must be women",
        "no section 8 tenants",
        "楼里不要有小孩",
        "不要新疆的邻居",
        "室友最好是未婚的",
    ],
)
def test_a_choice_of_neighbours_is_marked_in_any_word_order(text):
    reading = read(text)
    assert (reading.intent, reading.protected, reading.operations, reading.needs) == (Intent.SEARCH, True, (), ())


@pytest.mark.parametrize(
    "text",
    [
        "couple, no kids",
        "I'm korean and want a quiet area",
        "an area with an indian restaurant",
        "the neighbours must be ok with kids",
        "我和室友两个女生",
        "带孩子，周围要有学校",
        "我先生是外国人",
        "我们人在外地",
        "毛孩子也是一起住的",
    ],
)
def test_a_renter_may_describe_themselves(text):
    assert not read(text).protected


@pytest.mark.parametrize(
    ("text", "features"),
    [("my dog is a service animal", None), ("我家狗是导盲犬", None), ("a guide dog and a cat", ["cats"])],
)
def test_a_service_animal_is_no_pet(text, features):
    renter = Renter()
    assert renter.say(text).needs == ("service_animal",)
    assert renter.criteria.stated().get("features") == features


@pytest.mark.parametrize("text", ["must be step-free", "my mom uses a walker", "我是视障人士"])
def test_an_access_need_is_passed_on(text):
    assert read(text).needs == ("accessibility",)


@pytest.mark.parametrize("text", ["ok", "OK", "Denver", "wangjing", "A-1", "BJ-0412", "3pm"])
def test_what_either_language_would_write_leaves_the_language_alone(text):
    assert read(text).language is None


@pytest.mark.parametrize("text", ["签合同需要准备什么材料？", "那套房租多少", "push it to 3300"])
def test_a_word_of_booking_in_other_talk_starts_no_booking(text):
    assert read(text).intent not in (Intent.LEASE, Intent.MOVE_VIEWING)


def test_a_term_that_is_too_long_is_passed_on_to_be_refused():
    assert read("I'll take the first one from 2027-03-01 for 150 months").months == 150
    answer = read("150", awaiting="lease_terms")
    assert (answer.months, answer.operations) == (150, ())


@pytest.mark.parametrize(
    "text",
    [
        "my pension is 3200/mo",
        "we sold our house for 310k",
        "I can put 3000 up front",
        "that one's 1750",
        "BJ-0412",
        "每个月有3000块补助",
        "离医院不要超过2公里",
    ],
)
def test_a_number_in_a_story_sets_no_bound(text):
    renter = Renter("Austin 2 bed under 2000")
    renter.say(text)
    stated = {key: value for key, value in renter.criteria.stated().items() if key != "keywords"}
    assert stated == {"city": "Austin", "rent_max": 2000, **bedrooms(2)}


def test_a_dog_that_turns_out_to_be_a_service_animal_lifts_the_pet_filter():
    assert Renter("Austin, I have a dog and a cat").changes("actually he's a service dog") == {"features": ["cats"]}


@pytest.mark.parametrize(
    ("text", "needs"), [("I don't have a voucher", ()), ("they don't take my voucher", ("voucher",))]
)
def test_a_need_is_noted_only_if_the_renter_has_it(text, needs):
    assert Renter("Austin").say(text).needs == needs


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("Austin, deposit under 500", "deposit under 500"),
        ("北京 海淀 不要房东", "房东"),
    ],
)
def test_a_condition_that_the_criteria_cannot_hold_is_reported_and_bends_no_other(text, unread):
    renter = Renter()
    assert renter.say(text).unread == (unread,)
    assert renter.criteria.stated().keys() <= {"city", "areas"}


@pytest.mark.parametrize("text", ["Austin 1 bed, parking under $100 a month", "Austin, my car cost me 4000 cash"])
def test_the_price_of_something_else_is_no_budget(text):
    renter = Renter()
    renter.say(text)
    assert (renter.criteria.city, renter.criteria.rent_max) == ("Austin", None)


def test_what_renters_say_they_are_is_not_quoted_back():
    reading = Renter().say("I'm Muslim, 2 bed in Austin")
    assert (reading.unread, reading.protected) == ((), False)


@pytest.mark.parametrize("text", ["不能没有厨房", "我不做饭", "太吵的不要"])
def test_only_a_drawback_becomes_an_unwanted_keyword(text):
    renter = Renter("北京两居")
    renter.say(text)
    assert renter.criteria.not_keywords == ()


@pytest.mark.parametrize("text", ["没有轮椅通道的不要", "I lost my service dog's papers"])
def test_a_need_does_not_lapse_by_being_negated_in_passing(text):
    assert Renter("Austin").say(text).lapsed_needs == ()


@pytest.mark.parametrize(
    ("text", "budget"),
    [
        ("5000-3000", (3000, 5000)),
        ("change 2000 to 1500", (None, 1500)),
        ("it mustn't cost me over 1500", (None, 1500)),
    ],
)
def test_a_range_may_be_typed_backwards_but_a_correction_is_no_range(text, budget):
    renter = Renter("Austin")
    renter.say(text)
    assert (renter.criteria.rent_min, renter.criteria.rent_max) == budget
