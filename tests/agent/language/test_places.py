import pytest

from agent.language.grammar.reader import GrammarReader
from agent.listings.places import Place
from tests.agent.language.renter import Renter


@pytest.mark.parametrize(
    ("text", "city"),
    [
        ("in denvr", "Denver"),
        ("san fransisco", "San Francisco"),
        ("SF", "San Francisco"),
        ("st. paul", "Saint Paul"),
        ("somewhere in mountain view", "Mountain View"),
        ("帝都", "北京"),
        ("上海市", "上海"),
        ("shen zhen", "深圳"),
        ("moving from Austin to Denver", "Denver"),
        ("I live in Austin but need a place in Denver", "Denver"),
    ],
)
def test_a_city_is_spelt_as_the_listings_spell_it(text, city):
    assert Renter().changes(text) == {"city": city}


@pytest.mark.parametrize(
    ("text", "city", "area"),
    [
        ("南山", "深圳", "南山区"),
        ("海淀区", "北京", "海淀"),
        ("朝杨", "北京", "朝阳"),
        ("jingan", "上海", "静安"),
        ("知春路", "北京", "知春路站"),
        ("青禾苑", "北京", "青禾苑(北区)"),
        ("朝阳望京", "北京", "望京"),
        ("找房山的", "北京", "房山"),
        ("hyde park", "Austin", "Hyde Park"),
    ],
)
def test_an_area_brings_its_city(text, city, area):
    assert Renter().changes(text) == {"city": city, "areas": [area]}


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("海淀", {"areas": ["海淀"]}),
        ("朝阳改成海淀", {"areas": ["海淀"]}),
        ("海淀也行", {"areas": ["朝阳", "海淀"]}),
        ("海淀的也顺便帮我搜一下", {"areas": ["朝阳", "海淀"]}),
        ("海淀 丰台 这些也都行", {"areas": ["朝阳", "海淀", "丰台"]}),
        ("丰台是不是便宜点？那边也看看", {"areas": ["朝阳", "丰台"]}),
        ("海淀丰台太贵不考虑", {"not_areas": ["海淀", "丰台"]}),
        ("海淀 丰台 都不要", {"not_areas": ["海淀", "丰台"]}),
        ("丰台不要 太远了", {"not_areas": ["丰台"]}),
        ("丰台不要 太吵", {"not_areas": ["丰台"], "keywords": ["隔音"]}),
        ("丰台太贵 不看", {"not_areas": ["丰台"]}),
        ("海淀，实在不行丰台", {"areas": ["海淀", "丰台"]}),
        ("丰台也排除", {"not_areas": ["丰台"]}),
        ("我在丰台，想住海淀", {"areas": ["海淀"]}),
        ("还有海淀", {"areas": ["朝阳", "海淀"]}),
        ("海淀或丰台", {"areas": ["海淀", "丰台"]}),
        ("不考虑海淀和丰台", {"not_areas": ["海淀", "丰台"]}),
        ("去掉朝阳", {"areas": None}),
        ("哪个区都行", {"areas": None}),
        ("徐汇", {"city": "上海", "areas": ["徐汇"]}),
        ("那深圳呢", {"city": "深圳", "areas": None}),
    ],
)
def test_a_new_area_replaces_the_old_unless_it_is_added(text, changes):
    assert Renter("朝阳").changes(text) == changes


@pytest.mark.parametrize("text", ["把朝阳换成丰台", "朝阳不要了，改成丰台"])
def test_swapping_one_area_keeps_the_others(text):
    assert Renter("朝阳或海淀").changes(text) == {"areas": ["海淀", "丰台"]}


def test_a_city_in_the_renters_story_serves_only_when_there_is_no_other():
    assert Renter().changes("my sister lives in Denver. find me a studio")["city"] == "Denver"
    assert "city" not in Renter("Austin").changes("my sister lives in Denver. find me a studio")


def test_a_number_word_is_never_a_misspelt_place():
    renter = Renter(reader=GrammarReader([Place("Severn", "city", "Severn", "MD", 10)]))
    assert renter.changes("seven bedrooms")["bedrooms_min"] == 7


def test_a_workplace_only_ranks_and_only_when_no_other_place_is_named():
    assert Renter().changes("我在望京工作") == {"city": "北京", "areas": ["望京"], "soft": ["areas"]}
    assert Renter().changes("公司在望京，想住海淀") == {"city": "北京", "areas": ["海淀"]}


def test_a_city_of_several_states_gets_no_state_until_the_renter_gives_one():
    assert Renter().changes("Portland") == {"city": "Portland"}
    assert Renter().changes("Portland, ME") == {"city": "Portland", "state": "ME"}
    assert Renter("Portland").changes("Oregon") == {"state": "OR"}


def test_two_letters_are_a_state_only_where_one_is_expected():
    renter = Renter("Portland")
    renter.say("or", awaiting="city")
    assert renter.criteria.state == "OR"
    renter = Renter()
    assert renter.say("Portland or Denver").unread == ("Denver",)
    assert renter.criteria.stated() == {"city": "Portland"}


def test_a_known_city_with_no_listings_is_named_and_finds_nothing_elsewhere():
    renter = Renter("Austin")
    assert renter.say("how about 杭州").unknown_place == "杭州"
    assert renter.criteria.city == "杭州"


def test_a_known_district_with_no_listings_is_still_a_condition():
    assert Renter().changes("怀柔") == {"city": "北京", "areas": ["怀柔"]}


def test_an_everyday_word_is_a_city_only_when_it_is_used_as_one():
    assert Renter().changes("a studio in normal")["city"] == "Normal"
    renter = Renter()
    renter.say("just a normal ceiling height")
    assert renter.criteria.city is None


@pytest.mark.parametrize("text", ["my brother loves Denver", "is Denver cheaper?", "Denver broncos lost"])
def test_a_city_mentioned_in_passing_does_not_move_the_search(text):
    assert Renter("Austin 1500").say(text).operations == ()


def test_a_reader_works_before_any_listing_is_imported():
    assert Renter(reader=GrammarReader([])).changes("under 900") == {"rent_max": 900}
