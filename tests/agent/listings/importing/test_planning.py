import io
from datetime import date

import pytest
from sqlalchemy import event

from agent.exporting import write_rows
from agent.listings.importing import ImportOptions, ImportRefused, Report, Upload, apply_plan, plan_import, report_lines
from agent.listings.listing import Listing
from agent.listings.store import current_revision
from agent.wording import catalogue
from data import SAMPLE_FILE
from data.generate import sample_listings

TWO = "Ref,City,Price\nA,Austin,900\nB,Austin,950\n"
ONE = "Ref,City,Price\nA,Austin,900\n"
RICH = (
    "Ref,Title,City,Price,Beds,Size,Amenities,Description,Deposit,Longitude,Owner,Available\n"
    '007,=1+1,Sydney,$450 pw,1.5,700 sqft,"+sauna, Cats, sea view","-cosy-\ncall 0412 345 678",'
    "@$500,-97.125,Ann,2027-03-04\n"
    "@b,''+2 bed,北京,1.2万,,,,,,,,\n"
)


def counts(report):
    return report.added, report.changed, report.unchanged


def exported(office, kind, leaving_out=()):
    out = io.BytesIO()
    columns = [name for name in Listing.model_fields if name not in leaving_out]
    write_rows((flat.model_dump(mode="json") for flat in office.listings()), columns, kind, out)
    return out.getvalue()


def test_the_sample_imports_as_the_generator_made_it(any_office):
    assert set(any_office.read(SAMPLE_FILE)) == set(sample_listings())
    assert counts(any_office.load(SAMPLE_FILE)) == (0, 0, 1000)


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_an_export_restores_the_listings_exactly(office, kind):
    flats = office.read(RICH)
    content = exported(office, kind)
    with office.database.write() as tx:
        tx.exec_driver_sql("DELETE FROM listings")
    assert office.read(content, name="backup") == flats
    assert flats[0].title == "=1+1"


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_an_export_with_keys_left_out_changes_nothing(office, kind):
    before = office.read(RICH), office.contacts()
    optional = Listing.model_fields.keys() - {"id", "rent"}
    for leaving_out in [optional, *({name} for name in sorted(optional))]:
        assert counts(office.load(exported(office, kind, leaving_out), "export")) == (0, 0, 2)
    assert (office.listings(), office.contacts()) == before


def test_a_second_import_updates_by_id_and_only_the_fields_that_it_has(any_office):
    any_office.load("Ref,City,Price,Beds,Owner\nA,Austin,900,2,Ann\na,Austin,950,1,Bo\n")
    any_office.edit("A", let_until=date(2028, 1, 1))
    assert counts(any_office.load("Ref,Price,Owner\nA,910,Al\na,950,Bo\nC,990,\n")) == (1, 1, 1)
    flat = any_office.listings()[0]
    assert (flat.id, flat.rent, flat.bedrooms, flat.let_until) == ("A", 910, 2, date(2028, 1, 1))
    assert sorted(row.owner_name for row in any_office.contacts()) == ["Al", "Bo"]


def test_without_ids_a_changed_rent_is_no_new_flat(office):
    before = office.read("No.,Title,Price\n1,Loft for $900,900\n2,Barn,950\n")
    assert counts(office.load("No.,Title,Price\n1,Barn,950\n2,Loft for $925,925\n", "renamed.csv")) == (0, 1, 1)
    assert [flat.id for flat in office.listings()] == [flat.id for flat in before]


def test_a_unit_is_the_same_flat_whatever_else_is_corrected(office):
    office.load("Building,Unit,Beds,Price\nElm Court,1A,1,900\nOak Court,1A,1,900\n")
    assert counts(office.load("Building,Unit,Beds,Price\nElm Court,1A,2,990\n")) == (0, 1, 0)


def test_twins_stay_apart_and_keep_their_ids_when_rows_move(office):
    def twins(*rents):
        return "小区,户型,租金\n" + "".join(f"晴禾苑,2室1厅,{rent}\n" for rent in rents)

    ids = [flat.id for flat in office.read(twins(4000, 4100, 4200))]
    assert counts(office.load(twins(4250, 4100, 4000))) == (0, 1, 2)
    assert [flat.id for flat in office.listings()] == ids
    office.load(twins(4250, 4100), retire_missing=True)
    assert [flat.status for flat in office.listings()] == ["off_market", "available", "available"]


def test_two_rows_with_one_id_are_both_kept(office):
    content = "Ref,Title,Price\nA,Loft,900\nA,Barn,950\nB,Hut,990\n"
    assert [flat.id for flat in office.read(content)] == ["A", "A~2", "B"]
    assert "duplicate id" in office.said
    assert counts(office.load(content)) == (0, 0, 3)


def test_another_source_using_an_id_for_another_flat_overwrites_nothing(office):
    office.load(ONE)
    for expected in [(1, 0, 0), (0, 0, 1)]:
        assert counts(office.load("Ref,City,Price\nA,北京,4000\n", "beijing.csv")) == expected
    assert [flat.city for flat in office.listings()] == ["Austin", "北京"]


def test_a_lookalike_in_an_unrelated_file_is_another_flat(office):
    office.load("Beds,Size,Price\n1,40,900\n2,60,1000\n3,80,1100\n")
    for expected in [(3, 0, 0), (0, 0, 3)]:
        assert counts(office.load("Beds,Size,Price\n1,40,700\n2,65,1200\n3,85,1300\n", "other.csv")) == expected


def test_available_now_is_no_change_the_next_day(office):
    content = "Ref,Price,Available\nA,900,now\n"
    office.load(content)
    assert counts(office.load(content, today=date(2027, 1, 11))) == (0, 0, 1)


def test_retiring_touches_only_what_this_source_dropped(any_office):
    any_office.load(TWO + "C,Austin,960\n")
    any_office.load("Ref,Price\nZ,990\n", "other.csv")
    assert any_office.load(ONE).retired == 0
    assert any_office.load(ONE + "C,Austin,ask\n", retire_missing=True).retired == 1
    assert [flat.id for flat in any_office.listings() if flat.status == "off_market"] == ["B"]


def test_a_retired_listing_returns_when_listed_again_but_one_that_staff_withdrew_does_not(office):
    office.load(TWO)
    office.edit("A", status="off_market")
    office.load(ONE, retire_missing=True)
    assert [(flat.status, flat.source) for flat in office.read(TWO)] == [
        ("off_market", "flats.csv"),
        ("available", "flats.csv"),
    ]


@pytest.mark.parametrize("content", ["id,rent\n", ONE + "B,Austin,1,950\n"])
def test_an_empty_or_damaged_file_retires_nothing(office, content):
    office.load(TWO)
    with pytest.raises(ImportRefused):
        office.load(content, retire_missing=True)


def test_no_value_overflows_its_column(any_office):
    long, tags = "房" * 30_000, " ".join(f"标签{number}" for number in range(900))
    [flat] = any_office.read(
        f"id,title,city,description,features,floor,rent\n{long},{long},{long},{long},{tags} 电梯,{'9' * 20},900"
    )
    assert "elevator" in flat.features
    assert "cut short" in any_office.said


def test_planning_writes_nothing_and_applying_tells_other_processes(office):
    def revision():
        with office.database.read() as connection:
            return current_revision(connection)

    start = revision()
    plan = office.plan(TWO)
    assert (office.listings(), revision()) == ([], start)
    office.apply(plan)
    assert revision() == start + 1


def test_planning_needs_no_write_lock(office):
    with office.database.write():
        assert office.plan(TWO).report.added == 2


def test_applying_takes_a_few_statements_however_many_rows(office):
    plan = office.plan("rent\n" + "900\n" * 1000)
    statements = []
    event.listen(office.database.engine, "before_cursor_execute", lambda *call: statements.append(call))
    office.apply(plan)
    assert len(statements) < 20


def test_the_fingerprint_follows_the_file_and_the_rows_that_it_replaces(any_office):
    any_office.load(TWO)
    update = "Ref,Price\nA,925\n"
    first = any_office.plan(update).fingerprint
    any_office.edit("B", rent=1)
    assert any_office.plan(update).fingerprint == first != any_office.plan("Ref,Price\nA,926\n").fingerprint
    any_office.edit("A", rent=905)
    assert any_office.plan(update).fingerprint != first


def test_a_plan_does_not_overwrite_an_edit_made_since(any_office):
    any_office.load(ONE)
    plan = any_office.plan("Ref,Price\nA,925\nB,950\n")
    any_office.edit("A", title="Edited")
    with pytest.raises(ImportRefused, match="nothing was written"):
        any_office.apply(plan)
    assert [(flat.rent, flat.title) for flat in any_office.listings()] == [(900, "Edited")]


def test_a_plan_that_fails_midway_leaves_nothing_even_if_the_caller_commits(any_office):
    plan = any_office.plan("id,rent\n" + "".join(f"{number:03},900\n" for number in range(300)))
    any_office.load("id,rent\n299,950\n")
    with any_office.database.write() as tx, pytest.raises(ImportRefused):
        apply_plan(tx, plan)
    assert len(any_office.listings()) == 1


def test_progress_ends_at_the_last_row(database):
    seen = []
    plan_import(
        database, Upload("a.csv", b"rent\n" + b"900\n" * 1500), ImportOptions(), lambda *done: seen.append(done)
    )
    assert seen == [(1000, 1500), (1500, 1500)]


def test_the_report_survives_json_and_is_worded_in_either_language(office):
    report = Report.model_validate_json(office.load("Price,Xyz\n900,a\nask,b\n,c\n").model_dump_json())
    english = report_lines(report, "en", max_skipped=1)
    assert {"  Price → rent", "Skipped line 3: “ask” is not a rent.", "…and 1 more skipped."} <= set(english)
    assert report_lines(report, "zh")[-2:] == [
        "跳过第 4 行：没有租金。",
        "新增 1 套，修改 0 套，未变 0 套，跳过 2 行。",
    ]


def test_every_sentence_has_both_languages():
    assert all(texts.keys() == {"en", "zh"} for key, texts in catalogue().items() if key.startswith("importing."))


@pytest.mark.parametrize("heading", ["Ref,Title,Rent", "id,title,rent"])
@pytest.mark.parametrize("title", ["Loft with artist studio", "3 bed house with 200 sqft deck"])
def test_a_guess_replaces_no_stored_value(office, heading, title):
    office.load("Ref,Title,Beds,Size (m2),Rent\nA,Home,3,140,900")
    [flat] = office.read(f"{heading}\nA,{title},950")
    assert (flat.title, flat.bedrooms, flat.size_m2, flat.rental_type) == (title, 3, 140, None)


def test_a_unit_number_alone_replaces_no_title_or_address(office):
    office.load("Ref,Title,Address,Rent\nA,Alder Court,1 Elm St,900")
    [flat] = office.read("Ref,Unit,Rent\nA,4B,950")
    assert (flat.title, flat.address, flat.rent) == ("Alder Court", "1 Elm St", 950)


def test_a_guess_fills_what_is_unknown(office):
    office.load(ONE)
    assert office.read("Ref,Title,Rent\nA,2 bed loft,900")[0].bedrooms == 2


def test_a_column_that_says_room_is_no_guess(office):
    office.load("Ref,Rent,Property type\nA,900,House\nB,950,Room")
    assert office.read("Ref,Rent,Property type\nA,900,Room\nB,950,House")[0].rental_type == "shared"


@pytest.mark.parametrize(
    ("column", "cell", "features"),
    [
        ("Property type", "Apartment", {"pets", "cats", "elevator"}),
        ("Property type", "", {"pets", "cats", "elevator"}),
        ("Property type", "Townhouse", {"pets", "cats", "elevator", "Townhouse"}),
        ("Pets", "No", {"elevator"}),
        ("Parking", "Yes", {"pets", "cats", "elevator", "parking"}),
        ("Amenities", "gym", {"gym"}),
    ],
)
def test_a_column_changes_only_the_features_that_it_speaks_for(office, column, cell, features):
    office.load('Ref,Rent,Amenities\nA,900,"cats, elevator"')
    assert set(office.read(f"Ref,Rent,{column}\nA,900,{cell}\nB,950,{cell or 'Flat'}")[0].features) == features


def test_a_new_answer_replaces_one_in_the_offices_words(office):
    office.load("Ref,Rent,Parking,Furnished,Has TV\nA,900,Waitlist,Semi-furnished,yes")
    assert office.read("Ref,Rent,Parking,Furnished,Has TV\nA,900,Yes,No,no")[0].features == ("parking",)


def linked(query, *numbers, rent=900):
    rows = (f"{n} Elm St,{n % 4},{rent + n},https://example.test/78701/view?{query}{n}\n" for n in numbers)
    return "Address,Beds,Rent,Link\n" + "".join(rows)


@pytest.mark.parametrize("query", ["id=", "utm_source=feed&listing_id=", "q="])
def test_a_new_flat_does_not_take_the_id_of_one_whose_link_differs_in_its_query(office, query):
    before = {flat.id: flat.address for flat in office.read(linked(query, 1, 2))}
    assert counts(office.load(linked(query, 3, 2, rent=950))) == (1, 1, 0)
    assert before.items() < {flat.id: flat.address for flat in office.listings()}.items()


def test_flats_that_a_query_tells_apart_are_no_twins_however_many(office):
    office.load(linked("id=", *range(1, 60)))
    assert "same flat" not in office.said
    assert counts(office.load(linked("id=", *range(60, 1, -1), rent=901).replace("Elm", "Oak"))) == (1, 58, 0)


def test_tracking_in_a_link_makes_no_new_flat(office):
    office.load("Rent,Link\n900,https://example.test/flats/123456?search_id=1")
    assert counts(office.load("Rent,Link\n950,https://example.test/flats/123456?search_id=2")) == (0, 1, 0)


def test_a_rent_that_changes_more_than_threefold_is_reported(office):
    office.load("Ref,City,Rent\nA,Sydney,650\nB,Sydney,500")
    office.load("Ref,Rent\nA,660\nB,510", rent_period="week")
    assert "threefold" not in office.said
    office.load("Ref,Rent\nA,660\nB,510")
    assert "threefold: 2, the first from 2,860 to 660 at line 2" in office.said
    office.load("Ref,City,Rent\nA,Sydney,650")
    assert "threefold: 1" in office.said


def test_text_that_chooses_tenants_is_kept_as_written_and_reported(office):
    report = office.load("id,rent,description\nA,900,Sunny.\nB,950,Sunny. No children.\n")
    assert [note.values for note in report.notes if note.key == "unfair"] == [{"count": 1, "lines": "3"}]
    assert office.listings()[1].description == "Sunny. No children."
