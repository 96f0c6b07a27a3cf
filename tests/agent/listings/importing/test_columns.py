from datetime import date

import pytest

from agent.listings.importing import ImportRefused

FILES = {
    "india": (
        "BHK,Rent,Size,Floor,Area Type,Area Locality,City,Furnishing Status\n"
        "2,18000,1000,1 out of 3,Carpet Area,Baner,Pune,Furnished",
        {
            "bedrooms": 2,
            "size_m2": 92.9,
            "floor": 1,
            "neighbourhood": "Baner",
            "currency": "INR",
            "features": ("furnished",),
        },
    ),
    "germany": (
        "Ort;Zimmer;Wohnfläche;Warmmiete;Kaltmiete;Nebenkosten;Balkon;frei ab\n"
        "Bonn;3;72,5;1.400;1.200,50;200 €;ja;01.03.2027",
        {
            "rent": 1200.5,
            "bedrooms": 2,
            "size_m2": 72.5,
            "fees": "Nebenkosten: 200 €",
            "available_from": date(2027, 3, 1),
        },
    ),
    "brazil": (
        "city,area,rooms,animal,furniture,hoa (R$),rent amount (R$),total (R$)\n"
        "Santos,70,2,acept,not furnished,500,3300,3800",
        {"rent": 3300, "currency": "BRL", "bedrooms": 2, "size_m2": 70, "features": ("pets",)},
    ),
    "britain": (
        'Address,Type,Beds,Rent (pw),Available\n"3 Mill Rd, Leeds LS6 1AA",Room,1,£120,03/04/2027',
        {"city": "Leeds", "rent": 520, "currency": "GBP", "rental_type": "shared", "available_from": date(2027, 4, 3)},
    ),
    "australia": ("suburb,state,price\nNewtown,NSW,$600", {"rent": 2600, "currency": "AUD"}),
    "dubai": (
        'Location,Rent_per_sqft,Rent,Frequency,Area_in_sqft\n"Marina, Dubai",120,120000,Yearly,1000',
        {"city": "Dubai", "neighbourhood": "Marina", "rent": 10000, "currency": "AED", "size_m2": 92.9},
    ),
    "classifieds": (
        "region,price,sqfeet,cats_allowed,dogs_allowed,laundry_options,parking_options,state\n"
        "waco,1100,700,1,0,w/d in unit,no parking,texas",
        {"city": "waco", "state": "TX", "currency": "USD", "features": ("pets", "cats", "laundry")},
    ),
    "packed_cells": (
        "标题,描述,价格\n整租·晴禾苑 2室1厅,朝阳-望京-晴禾苑 / 89㎡ / 南 北 / 2室1厅1卫 / 高楼层（18层）,6500 元/月",
        {"district": "朝阳", "neighbourhood": "望京", "size_m2": 89, "rental_type": "whole", "total_floors": 18},
    ),
    "misleading_names": (
        'city,district,zone,area,money,latitude\n东城,交道口租房,2室1厅,69平米,8800,"116.4189,39.9460"',
        {
            "district": "东城",
            "neighbourhood": "交道口",
            "bedrooms": 2,
            "size_m2": 69,
            "latitude": 39.946,
            "longitude": 116.4189,
        },
    ),
    "area_as_a_place": (
        "area,area_sqm,price,subway,subway_station,subway_distance\n望京,43,3500,14号线,望京站,0",
        {"neighbourhood": "望京", "size_m2": 43, "metro_lines": ("14",), "station": "望京", "metro_m": None},
    ),
    "run_together": (
        "cityname,price,min_to_subway,has_roofdeck,has_photo,bedrooms,latitude\nErie,900,5,1,1,1.5,421234",
        {"city": "Erie", "metro_m": 400, "features": ("roofdeck",), "bedrooms": 1.5, "latitude": 42.1234},
    ),
    "scraped_html": (
        "Title,Town,Price,Description\n<b>Caf&eacute;</b>,Bonn&nbsp;,900,Hell<br>ruhig &amp; klein",
        {"title": "Café", "city": "Bonn", "description": "Hell\nruhig & klein"},
    ),
    "room_in_a_flat": ("户型,面积,租金\n3室1厅,18,2500", {"rental_type": "shared", "bedrooms": 3}),
}


@pytest.mark.parametrize(("content", "expected"), FILES.values(), ids=FILES)
def test_columns_are_read_by_what_they_mean(office, content, expected):
    [flat] = office.read(content)
    assert {name: getattr(flat, name) for name in expected} == expected


@pytest.mark.parametrize("blank", ["null", "N/A", "暂无数据", "-", "NaN", "\\N"])
def test_the_spellings_of_null_are_unknown(office, blank):
    [flat] = office.read(f"City,Beds,Amenities,Rent\n{blank},{blank},{blank},900")
    assert (flat.city, flat.bedrooms, flat.features) == (None, None, ())


@pytest.mark.parametrize(
    ("content", "question"),
    [
        ("City,Rent 2026,Rent 2027\nAustin,900,950", '--map "rent=Rent 2026" or --map "rent=Rent 2027"'),
        ("City,Rent,Rent\nAustin,900,950", r'--map "rent=Rent \(3\)"'),
        ("City,Beds,Xyz\nAustin,2,950", '--map "rent=Xyz"'),
        ("City,Deposit\nAustin,$950", "No column has rents"),
    ],
)
def test_an_unclear_rent_is_a_question(office, content, question):
    with pytest.raises(ImportRefused, match=question):
        office.load(content)


def test_a_map_settles_it_and_can_leave_a_column_out(office):
    mapping = (("rent", "rent_2027"), ("ignore", "Notes"), ("neighborhood", "Xyz"))
    [flat] = office.read("Xyz,Rent 2026,Rent 2027,Notes\nZilker,900,950,key under mat", mapping=mapping)
    assert (flat.rent, flat.description, flat.neighbourhood) == (950, None, "Zilker")


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ((("rent", "Cost"),), "The columns are: City, Price"),
        ((("colour", "City"),), "The fields are"),
        ((("city", "City"), ("city", "Price")), "a second time"),
    ],
)
def test_a_wrong_map_is_refused_with_the_choices(office, mapping, cause):
    with pytest.raises(ImportRefused, match=cause):
        office.load("City,Price\nAustin,900", mapping=mapping)


def test_a_row_may_have_either_of_a_weekly_and_a_monthly_rent(office):
    assert [flat.rent for flat in office.read("Ref,Weekly rent,Monthly rent\nA,120,\nB,230,1000")] == [520, 1000]


@pytest.mark.parametrize(
    ("price", "city", "option", "currency"),
    [
        ("€900", "Austin", "GBP", "EUR"),
        ("900", "Austin", "gbp", "GBP"),
        ("900", "西安", None, "CNY"),
        ("$900", "Toronto", None, "CAD"),
        ("$900", "Erie", "CAD", "CAD"),
        ("$900", "Erie", "EUR", "USD"),
        ("900", "Erie", None, None),
    ],
)
def test_currency_follows_the_file_then_the_option_then_the_city(office, price, city, option, currency):
    assert [flat.currency for flat in office.read(f"City,Price\n{city},{price}", currency=option)] == [currency]


def test_the_city_option_fills_only_blanks(office):
    assert [flat.city for flat in office.read("City,Price\nDallas,900\n,950", city="Austin")] == ["Dallas", "Austin"]


def test_each_inference_is_reported_and_can_be_overruled(office):
    content = "Ref,City,Price,Size,Available\nA,Sydney,600,900,03/04/2027"
    office.load(content)
    assert all(option in office.said for option in ("--rent-period month", "--size-unit m2", "--date-order mdy"))
    [flat] = office.read(content, rent_period="month", size_unit="m2", date_order="mdy")
    assert (flat.rent, flat.size_m2, flat.available_from) == (600, 900, date(2027, 3, 4))


def test_a_date_that_could_go_either_way_is_left_unknown_unless_its_column_shows_the_order(office):
    assert office.read("Ref,Price,Available\nA,900,03/04/2027")[0].available_from is None
    assert "--date-order" in office.said
    assert office.read("Ref,Price,Available\nA,900,03/04/2027\nB,950,03/25/2027")[0].available_from == date(2027, 3, 4)


def test_an_unreadable_value_is_reported_and_costs_only_itself(office):
    assert [flat.bathrooms for flat in office.read("Price,Baths\n900,2\n950,lots")] == [2, None]
    assert "“lots” at line 3" in office.said


def test_only_what_is_known_to_be_free_is_offered(office):
    flats = office.read(
        "租金,状态,租售\n900,空置,出租\n910,已租,出租\n920,Not available,出租\n930,问老王,出租\n940,空置,出售"
    )
    assert [flat.status for flat in flats] == ["available", "let", "off_market", "off_market"]


def test_nothing_private_is_on_the_public_side(office):
    [flat] = office.read(
        "Title,Rent,Description,Owner name,Owner address,Xyz,E-mail,Tenant,Internal notes,Has arrears\n"
        "Loft 512-555-0123,900,Ask Ann Lee: ann@example.com,"
        "Ann Lee,1 Ann St,(512) 555-0199,ann@example.com,Bo,Ann is rude,1"
    )
    assert not any(secret in flat.model_dump_json() + office.said for secret in ("Ann", "555", "@", "Bo"))
    assert flat.features == ()
    assert [row[1:] for row in office.contacts()] == [
        ("Ann Lee", "(512) 555-0199", "ann@example.com", "Ask Ann Lee: ann@example.com")
    ]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        *((text, "let") for text in ("Vacant-Rented", "Vacant - leased", "Let until March")),
        *((text, "off_market") for text in ("Active lease", "New tenant moved in", "Open repair ticket 3/4")),
        *(
            (text, "available")
            for text in ("Vacant now", "Available from March 1st", "Vacant-Unrented", "3月1日起可租")
        ),
    ],
)
def test_a_status_that_starts_as_free_is_offered_only_if_the_rest_says_when(office, text, status):
    assert office.read(f"Ref,Rent,Status\nA,900,{text}\nB,950,Rented")[0].status == status
    assert ("unfamiliar" in office.said) == (status == "off_market")


@pytest.mark.parametrize(
    ("heading", "rent"), [("Rent w/ utilities", 1800), ("Rent w/o bills", 1800), ("Rent p/w", 7800)]
)
def test_a_w_in_a_heading_is_a_week_only_where_it_is_no_with(office, heading, rent):
    assert office.read(f"Ref,{heading}\nA,1800")[0].rent == rent
