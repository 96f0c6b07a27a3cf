"""Files as scrapers and other countries' offices write them."""

import pytest

from agent.listings.importing import ImportRefused

ROWS = [
    ("朝阳", "晴禾苑", "2室1厅", "71", "4300"),
    ("海淀", "听松园", "1室1厅", "44", "4500"),
    ("丰台", "望溪里", "3室1厅", "98", "6100"),
]


def lines(pattern):
    return "".join(pattern.format(*row, number=number) + "\n" for number, row in enumerate(ROWS, 1))


SHAPES = {
    "no_header": lines("20270105,{0},{1},{2},{3}平米,{4}"),
    "no_header_and_cells_that_could_be_headings": lines("{0},{1},精装,电梯,阳台,{2},{4}"),
    "numbered_columns": ",0,1,2,3\n" + lines("{number},{0},{1},{2},{4}"),
    "row_numbers_with_no_heading": "租金,区域,小区,户型\n" + lines("{number},{4},{0},{1},{2}"),
    "spaces": lines("{0} {1} {2} {4}元/月"),
    "labels_in_cells": lines("区域：{0},小区：{1},户型：{2},租金：{4}"),
    "lists_of_one": "区域,小区,户型,租金\n" + lines("['{0}'],['{1}'],['{2}'],['{4}']"),
    "printed_by_python": lines("{{'区域': '{0}', '小区': '{1}', '户型': '{2}', '租金': {4}, '楼层': None}}"),
    "unknown_name_for_the_rent": "区域,小区,户型,zj\n" + lines("{0},{1},{2},{4}"),
    "only_a_unit_for_a_name": "区域,小区,户型,元/月\n" + lines("{0},{1},{2},{4}"),
}


@pytest.mark.parametrize("content", SHAPES.values(), ids=SHAPES)
def test_every_shape_gives_the_same_flats(office, content):
    flats = [(flat.district, flat.compound, flat.bedrooms, flat.rent) for flat in office.read(content)]
    assert flats == [("朝阳", "晴禾苑", 2, 4300), ("海淀", "听松园", 1, 4500), ("丰台", "望溪里", 3, 6100)]


def test_two_unnamed_columns_that_could_be_rents_are_a_question(office):
    with pytest.raises(ImportRefused, match="column 2, column 3"):
        office.load(lines("{2},{4},{3}1"))


@pytest.mark.parametrize(
    ("heading", "cell", "city"),
    [
        ("Type", "T3", "Lyon"),
        ("Type", "F3", "Albi"),
        ("Tipologia", "T2", "Porto"),
        ("Title", "Appartement T3", "Nantes"),
        ("noRooms", "3", "Leipzig"),
        ("n_rooms", "2", "Madrid"),
        ("Rooms", "3.5 rooms", "Zürich"),
        ("flat_type", "3-ROOM", "Singapore"),
        ("Oda Sayısı", "2+1", "Ankara"),
        ("Layout", "3+kk", "Brno"),
        ("Titolo", "Trilocale in centro", "Milano"),
        ("type", "BHK2", "Pune"),
        ("room_num", "2", "北京"),
        ("Min Beds", "2", "Austin"),
    ],
)
def test_rooms_are_counted_as_they_are_where_the_flat_is(office, heading, cell, city):
    assert office.read(f"{heading},Rent\n{cell},900\n{cell},950", city=city)[0].bedrooms == 2


def test_a_lack_of_bedrooms_is_reported(office):
    office.load("Xyz,Rent\n2,900")
    assert "--map bedrooms=COLUMN" in office.said


def test_towns_are_districts_of_the_city_that_is_given(office):
    [flat] = office.read("town,monthly_rent\nBedok,2800", city="Singapore")
    assert (flat.city, flat.district, flat.currency) == ("Singapore", "Bedok", "SGD")


def test_the_monthly_rent_holds_where_a_row_has_two(office):
    assert office.read("Rent PPPW,Total Rent PCM\n100,1300")[0].rent == 1300


def test_polish_is_not_read_as_western(office):
    assert office.read("Tytuł;Cena\nMała kawalerka;2 500 zł".encode("cp1250"))[0].title == "Mała kawalerka"


def test_a_long_decimal_is_no_phone_number(office):
    office.load("Rent,Xyz\n900,0.12890625001")
    assert office.contacts() == []


@pytest.mark.parametrize(
    "content",
    ["Dear all,\nthe rent is due, as ever, on the 1st.\nPay $900, please.\n", "so it goes, and so on\n" * 2000],
    ids=["letter", "book"],
)
def test_prose_is_no_table(office, content):
    with pytest.raises(ImportRefused, match="not a table"):
        office.load(content)


def test_prices_that_are_too_high_for_rents_are_pointed_out(office):
    office.load("City,Price\nAustin,450000")
    assert "prices for sale" in office.said


def test_a_column_of_units_may_hold_a_multiplier(office):
    assert [flat.rent for flat in office.read("价格,价格单位\n8000,元/月\n1.2,万/月")] == [8000, 12000]


@pytest.mark.parametrize(
    "content",
    [
        '{"data": {"header": ["city", "beds", "price"], "rows": [["Recife", 2, 900]]}}',
        '[{"city": "Recife", "beds": 2, "pricing": [{"kind": "rental", "price": 900}]}]',
    ],
    ids=["header_and_rows", "price_in_a_list_of_one"],
)
def test_json_keeps_a_rent_with_its_flat(office, content):
    [flat] = office.read(content)
    assert (flat.city, flat.bedrooms, flat.rent) == ("Recife", 2, 900)
