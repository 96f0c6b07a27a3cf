"""Messages that make sense only with what was said before them."""

import pytest

from agent.language.reading import Intent
from tests.agent.language.renter import SHOWN, Renter, bedrooms

STANDING = "Austin, 2 bed, under 2000"
WELL_EQUIPPED = "Austin with parking, a balcony and laundry"


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("Is there a gym? We'd want one", {"features": ["gym"]}),
        ("do any take dogs? only show those", {"features": ["dogs"]}),
        ("would they allow a cat? she has one", {"features": ["cats"]}),
        ("有健身房不 要有的", {"features": ["gym"]}),
        ("is 1700 realistic? that's my budget", {"rent_max": 1700}),
        ("we pay 1750 now and don't want to go over that", {"rent_max": 1750}),
        ("Is Denver any cheaper? Try there", {"city": "Denver"}),
        ("I'd love a gym, but it's not essential", {"features": ["gym"], "soft": ["gym"]}),
    ],
)
def test_a_verb_with_no_object_asks_for_what_the_message_raised(text, changes):
    assert Renter(STANDING).changes(text) == changes


@pytest.mark.parametrize("text", ["find me one that does", "ok, I need one", "make it a filter", "只看有的"])
def test_an_echo_asks_for_what_the_last_message_raised(text):
    assert Renter(STANDING, "does the first one have a gym?").changes(text) == {"features": ["gym"]}


@pytest.mark.parametrize("text", ["yes, I'd like that", "great, thanks", "I think that's the one"])
def test_agreeing_after_a_question_asks_for_nothing(text):
    assert Renter(STANDING, "does the first one have a gym?").changes(text) == {}


@pytest.mark.parametrize(
    ("earlier", "text"),
    [
        ((), "find me one that does"),
        ((), "is there a lift? I won't look at it otherwise"),
        ((), "back to the old size"),
        ((), "the bigger one"),
        (("thanks",), "I need that"),
    ],
)
def test_a_reference_to_nothing_is_reported(earlier, text):
    reading = Renter(STANDING, "2 bed", *earlier).say(text)
    assert (reading.operations, bool(reading.unread)) == ((), True)


@pytest.mark.parametrize(
    ("earlier", "text", "changes"),
    [
        ("at least 700 sq ft", "600 actually", {"size_min": 56}),
        ("how big is the second one?", "I need at least 950", {"size_min": 88}),
        ("how many bathrooms does it have?", "at least two", {"bathrooms_min": 2}),
        ("make it 3 bedrooms", "no, 2", bedrooms(2)),
        ("70平以上", "六十也行", {"size_min": 60}),
        ("at least 700 sq ft", "1900 actually", {"rent_max": 1900}),
        ("take 100 off", "another 100", {"rent_max": 1800}),
        ("100 more", "another 100", {"rent_max": 2200}),
    ],
)
def test_a_bare_number_carries_on_the_last_subject(earlier, text, changes):
    assert Renter(STANDING, earlier).changes(text) == changes


@pytest.mark.parametrize("text", ["and the laundry", "laundry too", "same for laundry", "洗衣机也是"])
def test_a_fragment_carries_on_dropping(text):
    assert Renter(WELL_EQUIPPED, "drop the parking").changes(text) == {"features": ["balcony"]}


def test_a_fragment_that_names_something_new_adds_it():
    changes = Renter(WELL_EQUIPPED, "drop the parking").changes("and a gym")
    assert changes == {"features": ["balcony", "laundry", "gym"]}


def test_an_area_is_ruled_out_likewise_and_let_back_in():
    renter = Renter("北京 不要朝阳")
    assert renter.changes("丰台也一样") == {"not_areas": ["朝阳", "丰台"]}
    assert renter.changes("朝阳其实可以") == {"not_areas": ["丰台"]}


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("go back to the old budget", {"rent_max": 1800}),
        ("the first number was right", {"rent_max": 2000}),
        ("还是按一开始的预算", {"rent_max": 2000}),
        ("never mind what I just said", {"features": None}),
        ("3 bedrooms at the original price", {**bedrooms(3), "rent_max": 2000}),
    ],
)
def test_an_earlier_value_is_brought_back(text, changes):
    assert Renter(STANDING, "make it 1800", "no, 1600", "with a gym").changes(text) == changes


def test_an_earlier_city_comes_back_with_its_areas():
    renter = Renter("北京 朝阳 5000", "换成上海", "6000")
    assert renter.changes("还是之前的城市") == {"city": "北京", "areas": ["朝阳"]}


@pytest.mark.parametrize("text", ["only keep the laundry", "keep the laundry, drop the others", "只留洗衣机"])
def test_keeping_one_feature_drops_the_others(text):
    assert Renter(WELL_EQUIPPED).changes(text) == {"features": ["laundry"]}


def test_both_brings_back_the_area_that_was_replaced():
    assert Renter("朝阳 5000", "海淀呢").changes("两边都看") == {"areas": ["海淀", "朝阳"]}


@pytest.mark.parametrize(("text", "changes"), [("just the larger", bedrooms(3)), ("三居的不用了", bedrooms(2))])
def test_one_end_of_a_range_of_bedrooms_is_chosen(text, changes):
    renter = Renter("Austin, 2 or 3 bedrooms")
    renter.changes(text)
    assert renter.criteria.stated() == {"city": "Austin", **changes}


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("青禾苑有电梯吗", Intent.ASK_ABOUT_FLAT),
        ("约一下青禾苑，明天下午三点看房", Intent.VIEWING),
        ("那就青禾苑，帮我签一年", Intent.LEASE),
    ],
)
def test_a_compound_stands_for_the_one_flat_on_show_there(text, intent):
    reading = Renter("北京 两居").say(text)
    assert (reading.intent, reading.flats, reading.operations) == (intent, ("A-2",), ())


def test_a_compound_is_still_an_area_in_a_search():
    assert Renter("北京 两居").changes("只看青禾苑") == {"areas": ["青禾苑(北区)"]}


def test_both_brings_back_the_feature_that_was_replaced():
    renter = Renter("Austin with a balcony", "swap the balcony for a gym")
    assert renter.changes("no, I want both") == {"features": ["gym", "balcony"]}


@pytest.mark.parametrize(("text", "features"), [("车位那个当我没说", ["balcony"]), ("当我没说", ["parking"])])
def test_taking_words_back_drops_what_is_named_or_else_the_last_change(text, features):
    assert Renter("北京 要车位", "还要阳台").changes(text) == {"features": features}


def test_a_search_with_no_place_is_in_the_city_just_asked_about():
    assert Renter("is Denver expensive?").changes("show me studios") == {"city": "Denver", **bedrooms(0)}


@pytest.mark.parametrize(
    ("text", "flats"),
    [
        ("is the 1200 one furnished?", ("A-2",)),
        ("does the 750 sq ft one have a gym", ("A-2",)),
        ("book the cheaper one", ("A-2",)),
        ("70平那个有电梯吗", ("A-2",)),
        ("这个1800的包不包物业费", ("A-3",)),
        ("the one with the balcony looks nice", ()),
    ],
)
def test_the_words_that_describe_a_flat_pick_it_out_and_are_no_wish(text, flats):
    reading = Renter("Austin, under 2000").say(text)
    assert (reading.flats, reading.operations) == (flats, ())


@pytest.mark.parametrize("text", ["第一套50平要1500", "第二套70平，1200", "does it have two bathrooms too"])
def test_figures_that_are_said_of_a_flat_are_no_wish(text):
    assert Renter("Austin, under 2000").say(text).operations == ()


def test_an_odd_figure_is_a_budget_unless_it_is_the_rent_of_a_flat_on_show():
    shown = (SHOWN[0].model_copy(update={"rent": 1295}),)
    budgets = [Renter("Austin").say(text, shown=shown).operations for text in ("1295 is great", "1290 is great")]
    assert [[operation.value for operation in operations] for operations in budgets] == [[], [1290]]


def test_seeing_a_flat_is_a_viewing_even_while_a_lease_is_being_arranged():
    reading = Renter("Austin").say("let's see it Monday at 10am", awaiting="lease_terms")
    assert (reading.intent, reading.at.hour) == (Intent.VIEWING, 10)


@pytest.mark.parametrize(
    ("text", "awaiting"),
    [
        ("go back", "confirmation"),
        ("I'll go back and think", None),
        ("I prefer the previous flat", None),
        ("等我身体恢复再看", None),
        ("I love everything but the price", None),
    ],
)
def test_a_word_for_going_back_in_other_talk_undoes_nothing(text, awaiting):
    assert Renter("Austin under 2000", "under 1800").say(text, awaiting=awaiting).operations == ()


@pytest.mark.parametrize("text", ["青禾苑附近，租一年", "我在青禾苑住了两年了，想换个一居"])
def test_a_compound_and_a_length_of_time_are_not_yet_a_lease(text):
    assert Renter("北京").say(text).intent is Intent.SEARCH
