import pytest

from agent.listings.fair_text import fair


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Females only. Near the park.", "Near the park."),
        ("Sunny 2 bed - white professionals preferred", "Sunny 2 bed"),
        ("Big yard, no kids, free parking", "Big yard, free parking"),
        ("We do not accept housing vouchers. $1,200.50 a month.", "$1,200.50 a month."),
        ("Nice place\nNo kids\nNo pets or children", "Nice place"),
        ("Sunny. No pets, kids, or smoking. We don’t accept Section 8.", "Sunny."),
        ("Female only room near campus", ""),
        ("Service animals are not allowed", ""),
        ("只租汉族，不租带小孩的。近地铁", "近地铁"),
        ("青禾苑 限女生 朝南", "青禾苑 朝南"),
    ],
)
def test_a_clause_that_chooses_tenants_is_left_out(text, left):
    assert fair(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "Section 8 welcome. No pets.",
        "A children's playground, and only white cabinets.",
        "No pets allowed (service animals only). Ideal for wheelchairs.",
        "No Section 8 restrictions!",
        "仅限本地车牌停车",
        "Great for family dinners.",
        "Near Oklahoma Christian University",
        "单身公寓，不限男女，适合上班族",
    ],
)
def test_other_words_about_people_stay(text):
    assert fair(text) == text
