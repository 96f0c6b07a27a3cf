from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.listings.importing.values import dates, homes, metro, money, places, privacy, summaries, tags


@pytest.mark.parametrize(
    ("text", "amount", "currency", "period"),
    [
        ("3850元/月 (季付价)", 3850, "CNY", "month"),
        ("3000 年付", 3000, None, None),
        ("1.2万", 12000, None, None),
        ("1.2w", 12000, None, None),
        ("1万2", 12000, None, None),
        ("1.2-1.5万/年", 12000, None, "year"),
        ("1.2万-1.5万/年", 12000, None, "year"),
        ("8000-1.2万", 8000, None, None),
        ("四千五", 4500, None, None),
        ("￥４５００", 4500, "CNY", None),
        ("$1,800", 1800, "USD", None),
        ("$1,800 - $2,100/mo", 1800, "USD", "month"),
        ("$1,800 w/ parking", 1800, "USD", None),
        ("2 bed $1,800", 1800, "USD", None),
        ("$1,800 (1 year lease)", 1800, "USD", None),
        ("1.800,50 €", 1800.5, "EUR", None),
        ("1\u202f800 €", 1800, "EUR", None),
        ("CHF 1'800.-", 1800, "CHF", None),
        ("R$ 1.800", 1800, "BRL", None),
        ("£450pw", 450, "GBP", "week"),
        ("£1,500 pcm (£346 pw)", 1500, "GBP", "month"),
        ("Rs. 1,20,000", 120000, "INR", None),
        ("₹1.2 Lac", 120000, "INR", None),
        ("AED 85k yearly", 85000, "AED", "year"),
    ],
)
def test_rents(text, amount, currency, period):
    found = money.parse_money(text)
    assert (found.amount, next(iter(found.currencies), None), found.period) == (amount, currency, period)


@pytest.mark.parametrize(
    "text", ["面议", "POA", "0", "-900", "-$900", "3.5元/㎡/天", "$2 per sq ft", "1e99", "1.2.2027"]
)
def test_what_is_not_a_rent(text):
    assert money.parse_money(text) is None


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("2室1厅1卫", {"bedrooms": 2, "living_rooms": 1, "bathrooms": 1}),
        ("两房一厅", {"bedrooms": 2, "living_rooms": 1}),
        ("2 BHK", {"bedrooms": 2}),
        ("1 RK", {"bedrooms": 0}),
        ("Studio", {"bedrooms": 0}),
        ("2bd/1.5ba", {"bedrooms": 2, "bathrooms": 1.5}),
        ("2x2", {"bedrooms": 2, "bathrooms": 2}),
        ("1-3 Beds", {"bedrooms": 1}),
        ("3-Zimmer-Wohnung", {"bedrooms": 2}),
        ("1201室", {}),
    ],
)
def test_layouts(text, layout):
    assert homes.parse_layout(text, shorthand=True) == layout


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("89㎡", (89, "m2")),
        ("56-58", (56, None)),
        ("1,100 sq. ft.", (1100, "sqft")),
        ("72,5 m²", (72.5, "m2")),
        ("2 BHK", None),
    ],
)
def test_sizes(text, size):
    assert homes.parse_size(text) == size


@pytest.mark.parametrize(
    ("text", "floor"),
    [
        ("高楼层/6层", {"floor_level": "high", "total_floors": 6}),
        ("中楼层(共18层)", {"floor_level": "middle", "total_floors": 18}),
        ("3/18", {"floor": 3, "total_floors": 18}),
        ("Ground out of 2", {"floor": 0, "total_floors": 2}),
        ("2nd", {"floor": 2}),
        ("B1", {"floor": -1}),
        ("十二层", {"floor": 12}),
    ],
)
def test_floors(text, floor):
    assert homes.parse_floor(text) == floor


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("南北通透", ("south", "north")),
        ("东南", ("southeast",)),
        ("东 南", ("east", "south")),
        ("North - East facing", ("northeast",)),
        ("South Austin", None),
    ],
)
def test_orientations(text, points):
    assert homes.parse_orientation(text) == points


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-04",
        "2027/3/4 9:00",
        "2027年3月4日",
        "3月4号",
        "4.3.27",
        "4 March 2027",
        "Mar 4th",
        "4. März 2027",
        "46450",
    ],
)
def test_dates_in_local_spellings(text):
    assert dates.parse_date(text, None, date(2027, 1, 10)) == date(2027, 3, 4)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("距10号线国贸站350米", {"metro_lines": ("10",), "station": "国贸", "metro_m": 350}),
        ("距离昌平线沙河站约1.2公里", {"metro_lines": ("昌平线",), "station": "沙河", "metro_m": 1200}),
        ("5 min walk to Union Station", {"station": "Union", "metro_m": 400}),
        ("近地铁", {}),
    ],
)
def test_metro_prose(text, facts):
    assert metro.parse_metro(text) == facts


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("近地铁 精装 随时看房", ("near_metro", "renovated", "随时看房")),
        ("['有电梯', '无车位']", ("elevator", "无车位")),
        ("Cats OK; W/D | Patio/Deck", ("cats", "laundry", "balcony", "balcony")),
        ("No pets, Pool table, 24/7 security", ("No pets", "Pool table", "24/7 security")),
    ],
)
def test_tags_become_features_only_where_they_mean_one(text, found):
    assert tags.parse_tags(text) == found


@pytest.mark.parametrize(
    "contact",
    [
        *(
            "13800138000",
            "138 0013 8000",
            "１３８００１３８０００",
            "010-6512 3456",
            "(512) 555-0123",
            "512.555.0123",
            "555-0123",
        ),
        *("+44 7700 900123", "98765 43210", "612 345 678", "(11) 91234-5678", "06 12 34 56 78", "ann.lee@example.com"),
    ],
)
def test_contacts_are_masked(contact):
    assert privacy.mask(f"好房{contact}, lovely") == f"好房{privacy.MASK}, lovely"


@pytest.mark.parametrize(
    "text",
    [
        "租金3000-5000",
        "$10000-12000",
        "from 2027-03-01 10:00",
        "01.03.2027 - 01.09.2027",
        "TX 78701-1234",
        "Rp 12.500.000",
    ],
)
def test_rents_dates_and_postcodes_are_not_masked(text):
    assert privacy.mask(text) == text


PIECES = [*"0129.,-/ :$万千两十室层月e²½٣①", "12", "000", "2027", "9" * 30, "m2", "bed", "Mar", "号线", "共", "out of"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_no_text_makes_a_parser_raise(text):
    for parse in (money.parse_money, homes.parse_size, homes.parse_floor, metro.parse_metro, summaries.parse_summary):
        parse(text)
    dates.parse_date(text, "dmy", date(2027, 1, 10))
    places.parse_degrees(text, 90)


@pytest.mark.parametrize("text", ["1.5 months", "in 2-3 weeks", "10-15 business days", "1-2周"])
def test_a_length_of_time_is_no_date_and_shows_no_order(text):
    assert dates.parse_date(text, "dmy", date(2027, 1, 10)) is None
    assert dates.date_order([text, "03/04/2027"]) is None


def test_a_dotted_date_with_no_year_speaks_only_for_itself():
    assert dates.parse_date("1.5", None, date(2027, 1, 10)) == date(2027, 5, 1)
    assert dates.date_order(["1.5", "03/04/2027"]) is None


@pytest.mark.parametrize("text", ["3/4 (12 month lease)", "3/4 周四"])
def test_a_date_may_be_followed_by_a_term_or_a_weekday(text):
    assert dates.parse_date(text, "mdy", date(2027, 1, 10)) == date(2027, 3, 4)


@pytest.mark.parametrize(
    "rest", [" w/o utilities", " w/parking", "w/parking", " W/D included", " w parking", " w/1 car"]
)
def test_a_w_that_means_with_is_neither_ten_thousand_nor_a_week(rest):
    found = money.parse_money(f"$950{rest}")
    assert (found.amount, found.period) == (950, None)


@pytest.mark.parametrize("text", ["1.2w/月", "1.2w/month", "1.2 w/月", "1.2w RMB per month"])
def test_a_w_that_abridges_a_figure_is_ten_thousand(text):
    found = money.parse_money(text)
    assert (found.amount, found.period) == (12000, "month")


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("$1,800 (one year lease)", None),
        ("$1,800 annual lease", None),
        ("$1,900 first week free", None),
        ("$1,800, available next week", None),
        ("First week free! $1,900", None),
        ("1 year lease $1,800", None),
        ("5000元 当天入住", None),
        ("5000元 周边便利", None),
        ("$450/w", "week"),
        ("$450 p/w", "week"),
        ("$450 a week", "week"),
        ("$450 (weekly)", "week"),
        ("$450 weekly, lease of 6 months", "week"),
        ("£450 incl. bills pw", "week"),
        ("£450 + bills per week", "week"),
        ("Weekly rent: AU$450", "week"),
        ("Weekly Rs. 4500", "week"),
        ("85,000 AED p.a.", "year"),
        ("年租金6万", "year"),
        ("200元一天", "day"),
    ],
)
def test_a_period_counts_only_where_it_belongs_to_the_figure(text, period):
    assert money.parse_money(text).period == period


@pytest.mark.parametrize(
    ("column", "answer", "found"),
    [
        ("Pets", "Denied", "pets: Denied"),
        ("Pets", "Nope", "pets: Nope"),
        ("Furnished", "Empty", "furnished: Empty"),
        ("Furnished", "Bare", "furnished: Bare"),
        ("Parking", "Waitlist", "parking: Waitlist"),
        ("Parking", "Full", "parking: Full"),
        ("Parking", "0 spaces", "parking: 0 spaces"),
        ("Parking", "Garage sold", "Garage sold"),
        ("Furnished", "Full", "furnished"),
        ("Parking", "2 covered spaces", "parking"),
        ("Parking", "Underground garage", "parking"),
        ("Pets", "Yes, under 20 lb", "pets"),
        ("Pets", "Cats and dogs", "pets"),
        ("Laundry", "In unit", "laundry"),
        ("车位", "免费使用", "parking"),
    ],
)
def test_only_an_answer_that_affirms_or_describes_a_feature_grants_it(column, answer, found):
    assert tags.parse_amenity(answer, column) == (found,)
