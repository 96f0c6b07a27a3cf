import io
import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest
import xlsxwriter
import xlwt
from sqlalchemy import create_engine, text

from agent.listings.importing import DatabaseTable, ImportRefused
from agent.listings.importing.options import MAX_BYTES, MAX_CELL_CHARACTERS, MAX_COLUMNS

CHINESE = "城市,小区,户型,租金\n北京,阳光花园,2室1厅,4500\n"
GERMAN = "Ort,Straße,Miete\nMünchen,Höhenweg 3,900 €\n"


def workbook(**sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "encoding", "city"),
    [
        *((CHINESE, encoding, "北京") for encoding in ("utf-8-sig", "gbk", "utf-16", "utf-16-le", "utf-16-be")),
        ("城市,格局,租金\n台北,2房1廳,25000\n", "big5", "台北"),
        ("city,間取り,賃料\n東京,2LDK,12万円\n", "cp932", "東京"),
        ("Город,Адрес,Цена\nМосква,улица Большая Полянка дом 7,60000\n", "cp1251", "Москва"),
        (GERMAN, "cp1252", "München"),
        (GERMAN, "mac_roman", "München"),
    ],
)
def test_common_encodings_need_no_option(office, content, encoding, city):
    assert [flat.city for flat in office.read(content.encode(encoding))] == [city]


def test_one_damaged_character_is_reported_and_spoils_nothing_else(office):
    [flat] = office.read(CHINESE.encode().replace("园".encode(), "园".encode()[:2]))
    assert flat.city == "北京"
    assert "the first on line 2" in office.said


@pytest.mark.parametrize(("separator", "line_end"), [(";", "\r\n"), ("\t", "\r"), ("|", "\n")])
def test_any_separator_and_line_end(office, separator, line_end):
    rows = [("City", "Rent", "Notes"), ("Bonn", "1.800,50", "hell, ruhig"), ("Bonn", "950,00", "klein, fein")]
    assert [flat.rent for flat in office.read(line_end.join(map(separator.join, rows)))] == [950, 1800.5]


def test_skipped_rows_have_their_true_lines_past_titles_blanks_and_long_cells(office):
    report = office.load(
        'Flats to rent\n\nCity,Price,Description\nAustin,900,"two\nlines"\n\nAustin,ask,x\nCity,Price,Description\n'
        "Austin,1,800,split at a comma\nTotal,900,\n"
    )
    assert [flat.description for flat in office.listings()] == ["two\nlines"]
    assert [(row.line, row.reason.key) for row in report.skipped] == [
        (7, "bad_rent"),
        (8, "repeated_header"),
        (9, "too_many_cells"),
        (10, "total_row"),
    ]


def test_a_file_with_no_header_is_read_by_its_values(office):
    flats = office.read("朝阳,2室1厅,89平米,6500元/月\n海淀,1室1厅,50平米,5500元/月\n")
    assert [(flat.district, flat.bedrooms, flat.size_m2) for flat in flats] == [("海淀", 1, 50), ("朝阳", 2, 89)]


def test_a_quote_inside_a_cell_is_just_a_character(office):
    assert len(office.read('title,rent\n"Sunny" loft,900\nHas a 40" TV,950\n')) == 2


def test_the_listings_are_found_on_any_sheet_and_the_others_are_named(office):
    content = workbook(
        Notes=[["Read me"]],
        Empty=[],
        Old=[["Ref", "Rent", "Available"], ["Z", 800, None]],
        Flats=[[], ["Spring list"], ["Ref", "Rent", "Available"], [7, 433.125, date(2027, 3, 4)], [8, "ask"]],
    )
    report = office.load(content)
    assert [(flat.id, flat.rent, flat.available_from) for flat in office.listings()] == [
        ("7", 433.12, date(2027, 3, 4))
    ]
    assert [row.line for row in report.skipped] == [5]
    assert "Rents are also in: Old" in office.said
    assert office.load(content, sheet="old").added == 1


def test_a_cell_merged_down_belongs_to_each_row(office):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write_row("B3", ["Building", "Unit", "Rent"])
        sheet.merge_range("B4:B5", "Elm Court")
        sheet.write_row("C4", ["1A", 900])
        sheet.write_row("C5", ["1B", 950])
    assert [flat.name for flat in office.read(out.getvalue())] == ["Elm Court 1A", "Elm Court 1B"]


def test_old_excel_files_are_read_whatever_their_name(office):
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("房源")
    for row, cells in enumerate([("城市", "租金"), ("西安", 2100)]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(out)
    assert [(flat.city, flat.rent) for flat in office.read(out.getvalue())] == [("西安", 2100)]


RECORDS = [{"city": "Austin", "price": 900}, {"city": "Dallas", "price": 950}]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        f"```json\n// Spring list\n{json.dumps(RECORDS)}\n```",
        json.dumps({"links": [{"rel": "next"}] * 3, "result": {"items": RECORDS}}, indent=2),
        json.dumps([{"page": 1, "items": RECORDS[:1]}, {"page": 2, "items": RECORDS[1:]}]),
        json.dumps({"a": RECORDS[0], "b": RECORDS[1]}),
        json.dumps({"city": {"0": "Austin", "1": "Dallas"}, "price": {"0": 900, "1": 950}}),
        json.dumps({"columns": ["city", "price"], "data": [["Austin", 900], ["Dallas", 950]]}),
        json.dumps([["city", "price"], ["Austin", 900], ["Dallas", 950]]),
        json.dumps([{"address": {"city": row["city"]}, "price": {"amount": row["price"]}} for row in RECORDS]),
        "\ufeff" + "\n{}\n".join(map(json.dumps, RECORDS)),
    ],
)
def test_json_rows_are_found_in_any_shape(office, content):
    assert [(flat.city, flat.rent) for flat in office.read(content)] == [("Austin", 900), ("Dallas", 950)]


def test_a_damaged_json_line_is_skipped_by_number(office):
    report = office.load('{"rent": 900}\n{"rent": \n{"rent": 950}\n')
    assert (report.added, [row.line for row in report.skipped]) == (2, [2])


def test_a_table_of_another_database_is_read(office, any_url):
    engine = create_engine(any_url)
    with engine.begin() as connection:
        charset = "" if connection.dialect.name == "sqlite" else "CHARACTER SET utf8mb4"
        columns = "id BIGINT PRIMARY KEY, price DECIMAL(9,3), `city name` TEXT"
        connection.execute(text(f"CREATE TABLE houses ({columns}) {charset}"))
        connection.execute(text("INSERT INTO houses VALUES (99000000001, 420.125, '北京')"))
    engine.dispose()
    [flat] = office.read(DatabaseTable(any_url, "houses"))
    assert (flat.id, flat.rent, flat.city) == ("99000000001", 420.12, "北京")
    assert "/" not in flat.source


def test_a_missing_table_is_refused_with_those_that_exist(office, tmp_path):
    with closing(sqlite3.connect(tmp_path / "office.db")) as connection:
        connection.execute("CREATE TABLE flats (rent)")
    with pytest.raises(ImportRefused, match="one of: flats"):
        office.load(DatabaseTable(f"sqlite:///{tmp_path}/office.db", "houses"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"City,Price\n", "empty"),
        (b"%PDF-1.7\n", "not a table"),
        (bytes(range(256)) * 4, "not a table"),
        (b"Dear Ann\nThe flat is lovely.\nYours\n", "not a table"),
        (b"<html><table></table></html>", "web page"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        (b'[{"rent": 900},\n{"rent": ', "broken at line 2"),
        (b"[" * 100_000, "not a table"),
        (b'title,rent\n"Loft,900\nFlat,950\n', "opens on line 2"),
        (b'title,rent\n"Loft,900\nFlat,950\n"Barn",990\n', "opens on line 2"),
        (b"rent,title\n900," + b"x" * (MAX_CELL_CHARACTERS + 1), "Line 2 has a cell longer"),
        (b"rent,title\n900," + b"x" * (MAX_CELL_CHARACTERS * 2), "Line 2 has a cell longer"),
        (b"rent," + b"x," * MAX_COLUMNS + b"\n900", "more columns than the limit"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_what_is_no_table_or_past_a_limit_is_refused_with_its_cause(office, content, cause):
    with pytest.raises(ImportRefused, match=cause):
        office.load(content)


def test_a_file_past_the_size_limit_is_refused(office, tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ImportRefused, match="limit of 200 MB"):
        office.load(path)


def test_rows_past_the_limit_are_refused(office, monkeypatch):
    monkeypatch.setattr("agent.listings.importing.reading.grid.MAX_ROWS", 3)
    assert office.load("rent\n" + "900\n" * 3).added == 3
    with pytest.raises(ImportRefused, match="more rows than the limit"):
        office.load("rent\n" + "900\n" * 4)
